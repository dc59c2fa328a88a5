"""The pretrained network that reads messages about any table."""
