"""The plural and singular of a noun, for writing. A served kb.yml has its plural, and never needs these."""

from functools import cache
from typing import TYPE_CHECKING

from kb.english.words import frequency, word_set

if TYPE_CHECKING:
    import inflect

_UNCOUNTED = word_set("staff equipment software hardware furniture clothing luggage news series species")


@cache
def _engine() -> "inflect.engine":
    import inflect  # takes a second

    return inflect.engine()


def plural(noun: str) -> str:
    if not noun.strip() or noun.split()[-1].lower() in _UNCOUNTED:
        return noun
    return _engine().plural_noun(noun)


def singular(noun: str) -> str:
    """A singular stays as it is: inflect alone would make "clas" of "class"."""
    if not noun.strip() or noun in _UNCOUNTED or noun.endswith(("ss", "is")):
        return noun
    guesses = [_engine().singular_noun(noun) or noun, noun.removesuffix("s")]
    best = max((guess for guess in guesses if plural(guess) == noun), key=frequency, default=noun)
    return noun if noun.endswith("us") and frequency(best) < frequency(noun) else best
