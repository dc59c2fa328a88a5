"""A bot that was trained on dialogues, and writes its own replies."""
