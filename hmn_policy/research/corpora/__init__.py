"""Readers that turn dialogue corpora into Dialogues with typed rows."""
