"""Scores a model's replies against a corpus."""
