"""A bot with several tables or a help sheet: each table answers a message, and the best answer is sent."""
