"""Answers from text: descriptions and help sheets. The text is quoted, and never reworded."""
