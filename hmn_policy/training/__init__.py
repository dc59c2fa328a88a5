"""The one loop that trains a generating network, and its presets."""
