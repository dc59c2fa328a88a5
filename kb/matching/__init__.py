"""Finds a table's values in a message."""
