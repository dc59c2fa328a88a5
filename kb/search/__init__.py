"""Searches descriptions by word."""
