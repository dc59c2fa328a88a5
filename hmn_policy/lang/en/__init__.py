"""English word lists and wordings."""
