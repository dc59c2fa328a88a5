"""What the action server and its client share."""
