"""A bot made from a table. Each turn is matched, parsed, executed and rendered."""
