"""Builds the network for any table from public and simulated dialogues."""
