"""Puts a message in words that the encoder knows. It makes little of "protien", or of "my 6yo"."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz

from hmn_policy.lang.en.messages import without_ages
from kb.english.words import WORD, frequency, plain, slips, stem, words_of

ALIKE = 85  # of 100
COMMON = 2000  # by `frequency`; a rarer word is taken for the one meant only if a text has it


def mended(said: str, texts: Iterable[str]) -> str:
    said = without_ages(said)
    if not any(map(_is_unknown, WORD.findall(said))):
        return said
    known = {stem(word) for text in texts for word in words_of(text)}

    def meant(match: re.Match[str]) -> str:
        word = match[0]
        if not _is_unknown(word) or stem(word) in known:
            return word
        guesses = sorted(filter(frequency, slips(word)), key=frequency, reverse=True)
        in_texts = (guess for guess in guesses if stem(guess) in known)
        return next(in_texts, None) or next((g for g in guesses if frequency(g) > COMMON), word)

    return WORD.sub(meant, said)


def is_typo_of(said: str, value: str) -> bool:
    return fuzz.ratio(plain(said), plain(value)) >= ALIKE


def _is_unknown(word: str) -> bool:
    """A capital marks a name, and "wont" and "youre" only lack their apostrophes."""
    if not (3 < len(word) < 20 and word.isalpha() and word.islower()):
        return False
    return not any(frequency(form) for form in (word, f"{word[:-1]}'{word[-1]}", f"{word[:-2]}'{word[-2:]}"))
