"""Word lists and wordings, in one folder for each language."""
