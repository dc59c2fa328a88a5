"""Dialogues as the tensors that the generating networks read."""
