"""The experiments of both papers, each from one command."""
