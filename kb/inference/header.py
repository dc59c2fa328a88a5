"""A header as words, so that rules can go by its head word and qualifiers and not by its spelling."""

import re
from collections.abc import Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from kb.english.abbreviations import spelt_out
from kb.english.roles import IDLE
from kb.english.words import label_words, singular, word_set
from kb.parsing.units import is_currency

PREFIX = re.compile(r"^(?:C:|Meta: ?|\*)")  # by which an export marks a field
BRACKETS = re.compile(r"\s*[(\[](.*?)[)\]]")
# Besides marks that say nothing, the joints of "compareAtPrice", "productID" and "asin1".
_CUTS = re.compile(
    r"\(s\)|\b[A-Z]{1,2}(?=\$)|\b[Yy]/[Nn]\b"
    r"|(?<=[a-z][A-Z][a-z])(?=[A-Z][a-z]{2})|(?<=[a-z]{3})(?=[A-Z]{2}|\d)"
)
_PREPOSITIONS = word_set("per for of at in on from to by with")


@dataclass(frozen=True)
class Header:
    words: tuple[str, ...]  # singular and spelt out, with no currency
    head: str  # what the column holds: "price" in "Adult price per night (£)"

    def has(self, cues: Set[str]) -> bool:
        return not cues.isdisjoint((*self.words, *map("".join, pairwise(self.words))))

    def rest(self, *known: Set[str]) -> list[str]:
        """The words that say something, and are none of these."""
        cues = IDLE.union(*known)
        paired = {word for pair in pairwise(self.words) if "".join(pair) in cues for word in pair}
        return [word for word in self.words if word not in cues and word not in paired]

    def has_participle(self, *known: Set[str]) -> bool:
        """Such a word tells of something else that happened: "Date submitted", "Forecasted quantity"."""
        return any(re.fullmatch(r"\w{2,}[^e]ed", word) for word in self.rest(*known))

    def is_only(self, cues: Set[str], *qualifiers: Set[str]) -> bool:
        return self.has(cues) and not self.rest(cues, *qualifiers)


@lru_cache(maxsize=1024)
def read_header(header: str) -> Header:
    header = PREFIX.sub("", header)
    main = _words(BRACKETS.sub("", header))
    before = next((main[:at] for at, word in enumerate(main) if at and word in _PREPOSITIONS), main)
    return Header(tuple(_words(header)), before[-1] if before else "")


def written_words(header: str) -> list[str]:
    """As they are spelt, for telling."""
    return re.findall(r"[^\s_?:]+", re.sub(r"(?<=[A-Za-z][a-z])(?=[A-Z][a-z])", " ", header))


def _words(text: str) -> list[str]:
    words = label_words(_CUTS.sub(" ", text))
    return [
        word if word in ("was", "has") else singular(word)
        for written in words
        if not is_currency(written) and not written.isdigit()
        for word in spelt_out(written).split()
    ]
