"""A builder's own conversations, as something for a generating network to learn from."""
