"""A bot that leads the conversation from one row to another."""
