"""What `hmn chat` says in place of a reply. In Rasa, the domain has its own."""

FALLBACK = "Sorry, I can't help with that. You can ask me what I can do."
TOO_LONG = "Sorry, that message is too long for me. Please shorten it."
