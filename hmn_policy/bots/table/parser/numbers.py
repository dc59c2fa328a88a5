"""Reads a span that the network takes for a number, where the KB's matching is too wary to."""

import re

from hmn_policy.lang.en.cues import SMALL_NUMBERS
from kb.english.words import words_of
from kb.parsing.quantities import quantities


def number_in(words: str) -> str:
    """Its digits, or "" if the words hold no number."""
    if found := next(quantities(words), None):
        return f"{found.amount:.12g}"
    digits = (re.match(r"\d+", word) for word in words_of(words))
    spelt = (str(SMALL_NUMBERS[word]) for word in words_of(words) if word in SMALL_NUMBERS)
    return next((match[0] for match in digits if match), None) or next(spelt, "")
