"""The kinds of bot, and the engine that serves any of them."""
