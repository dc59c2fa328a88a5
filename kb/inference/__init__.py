"""What `hmn init` works out about a table, to write it down in kb.yml."""
