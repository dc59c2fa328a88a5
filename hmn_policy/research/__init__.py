"""The public corpora, their metrics and the papers' studies."""
