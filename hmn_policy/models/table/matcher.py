"""A second tuning of the encoder, which puts a message near the text that answers it.

Untuned, the encoder finds "do you sell kites?" close to "Do you sell gift cards?", and "it came in bits"
far from "Damaged goods".
"""

from collections.abc import Sequence
from statistics import median

RANK = 16
TYPICAL = 0.25  # cosine; a few of these steady the median of a short list


def entry_text(name: str, text: str) -> str:
    """A row's name, or a help sheet's question, with what is said under it."""
    return f"{name}: {text}"


def standing(cosine: float, others: Sequence[float]) -> float:
    """A cosine, less half that of a typical text. Some messages are rather like every text of a table."""
    return cosine - median([*others, *[TYPICAL] * 3]) / 2
