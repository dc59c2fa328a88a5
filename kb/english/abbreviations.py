"""Spells out the words that headers shorten or run together: "Stk Qty", "UNITPRICE"."""

import re
from functools import lru_cache

from kb.english.words import frequency, word_set

# A header may cut these short ("addr") or drop their vowels ("mgr"). Of two that fit, the first is meant.
_SHORTENED = """
    quantity stock available inventory remaining amount count capacity booked enrolled registered price cost
    original previous standard special discount retail member average total current default estimated
    duration length start finish departure arrival date time weekday appointment required included
    address street phone telephone email website image picture location manager instructor teacher
    description category department manufacturer vendor product service session customer language level
    difficulty rating review number weight height width colour size material warehouse question answer
    allowed accessible experience destination open close item
""".split()
# Those that no rule gives, or that are words themselves.
_IRREGULAR = {
    "avail": "available",
    "dept": "department",
    "dep": "departure",
    "reg": "regular",
    "mob": "mobile",
    "pic": "picture",
    "appt": "appointment",
    "yrs": "years",
    "wt": "weight",
    "dt": "date",
    "tm": "time",
    "sz": "size",
    "px": "price",
    "pp": "per person",
    "ea": "each",
    "qoh": "quantity on hand",
    "soh": "stock on hand",
    "moq": "minimum order quantity",
    "oos": "out of stock",
}
_ACRONYMS = word_set("app lte ltr prs src str")  # that look like one of these, and are not
_PIECES = frozenset(_SHORTENED) | word_set("""
    qty avail in on hand unit units sale list name item seats spaces places spots left sold out end open close
    max opening hours url code id type day
""")
_RARE = 600  # as `frequency` counts. A commoner word means itself: "star" is no "start"


@lru_cache(maxsize=4096)
def spelt_out(word: str) -> str:
    """Of a word in lower case. The result may be several words."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if not 2 < len(word) < 25 or not word.isalpha() or word in _ACRONYMS or word in _PIECES - {"qty"}:
        return word
    if frequency(word) > _RARE:
        return word
    if whole := next((whole for whole in _SHORTENED if _shortens(word, whole)), None):
        return whole
    pieces = [] if frequency(word) else _pieces(word)
    return " ".join(map(spelt_out, pieces)) if len(pieces) > 1 else word


def _shortens(word: str, whole: str) -> bool:
    if whole.startswith(word):
        return len(word) <= 6 and len(whole) - len(word) > 1
    has_no_vowels = not re.search("[aeiou]", word[1:])
    ending = whole.rstrip("e")[-1]
    return has_no_vowels and word[-1] == ending and re.match(".*".join(word), whole) is not None


def _pieces(word: str) -> list[str]:
    if word in _PIECES:
        return [word]
    for at in range(2, len(word) - 1):
        if word[:at] in _PIECES and (rest := _pieces(word[at:])):
            return [word[:at], *rest]
    return []
