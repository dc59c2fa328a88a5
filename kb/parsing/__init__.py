"""What cells and headers mean."""
