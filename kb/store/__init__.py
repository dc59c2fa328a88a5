"""One snapshot of a table, and queries over it."""
