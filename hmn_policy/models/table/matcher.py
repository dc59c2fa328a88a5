"""A second tuning of the encoder, which puts a message near the text that answers it.

Untuned, the encoder finds "do you sell kites?" close to "Do you sell gift cards?", and "it came in bits"
far from "Damaged goods". The cosines are also trained to mean the same in every table.
"""

RANK = 16
EVEN = 0.5  # the cosine at which a text is as likely to answer a message as not


def entry_text(name: str, text: str) -> str:
    """A row's name, or a help sheet's question, with what is said under it."""
    return f"{name}: {text}"
