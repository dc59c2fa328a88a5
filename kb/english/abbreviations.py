"""Spells out the words that headers shorten or run together: "Stk Qty", "UNITPRICE"."""

import re
from functools import lru_cache

from kb.english.words import frequency, word_set

# A header may cut these short ("addr") or drop their vowels ("mgr"). Of two that fit, the first is meant.
_SHORTENED = """
    quantity stock available inventory remaining amount count capacity booked enrolled registered price cost
    original previous standard special discount retail member average total current duration length start
    finish departure arrival date time weekday appointment required included address street phone telephone
    email website image picture location manager instructor teacher description category department
    manufacturer vendor product service session customer language level difficulty rating review number
    weight height width colour size material warehouse question answer destination open close item group
    format
""".split()
# Of three letters, the start of a word is as likely an acronym, so only these count.
_STARTS = word_set("ans arr col dep dur enr inc inv len loc num rem req tel")
_ACRONYMS = word_set("crt csr ctr dst lte ltr prs src str")  # that look like a word with no vowels
_IRREGULAR = {
    "avail": "available",
    "reg": "regular",
    "lang": "language",
    "tix": "tickets",
    "rm": "room",
    "ext": "extension",
    "mob": "mobile",
    "pic": "picture",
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
_PIECES = frozenset(_SHORTENED) | word_set("""
    qty avail in on hand unit units sale list name item seats spaces places spots left sold out end open close
    max opening hours url code id type day
""")
_RARE = 100  # as `frequency` counts. A commoner word means itself: "star" is no "start"


@lru_cache(maxsize=4096)
def spelt_out(word: str) -> str:
    """Of a word in lower case. The result may be several words."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if not 2 < len(word) < 25 or not word.isalpha() or word in _ACRONYMS or word in _PIECES - {"qty"}:
        return word
    if frequency(word) > _RARE and word not in _STARTS:
        return word
    if whole := next((whole for whole in _SHORTENED if _shortens(word, whole)), None):
        return whole
    pieces = [] if frequency(word) else _pieces(word)
    return " ".join(map(spelt_out, pieces)) if len(pieces) > 1 else word


def _shortens(word: str, whole: str) -> bool:
    if whole.startswith(word):
        return word in _STARTS or 3 < len(word) < len(whole) - 1
    if word[-1] != whole.rstrip("e")[-1]:
        return False
    if len(word) > 3 and whole.startswith(word[:-1]):  # "dept"
        return True
    return not re.search("[aeiou]", word[1:]) and re.match(".*".join(word), whole) is not None


def _pieces(word: str) -> list[str]:
    if word in _PIECES:
        return [word]
    for at in range(2, len(word) - 1):
        if word[:at] in _PIECES and (rest := _pieces(word[at:])):
            return [word[:at], *rest]
    return []
