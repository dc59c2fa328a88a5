"""The networks that generate a reply word by word, and their layers."""
