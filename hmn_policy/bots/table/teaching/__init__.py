"""What a builder's example dialogues teach a table bot."""
