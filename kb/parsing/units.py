"""Units and currencies, as headers, cells and people spell them."""

import re
from collections import defaultdict
from typing import NamedTuple

from kb.english.measures import CURRENCIES, CURRENCY_CODES, MEASURE_WORDS, MEASURES, MONEY_WORDS
from kb.english.words import label_words, stem, word_set

TIME = "time"  # counted in minutes since midnight
DATE = "date"  # counted in days
_UNIT_HEADERS = word_set(
    "minutes mins hours hrs days weeks miles km kg lbs grams litres liters metres meters cm"
)


class Unit(NamedTuple):
    measure: str  # only units of one measure convert; each currency is its own
    size: float


UNITS: dict[str, list[Unit]] = defaultdict(list)  # by spelling; "pounds" and "m" have two meanings
for _sign, _spellings in CURRENCIES.items():
    for _spelling in (_sign, *_spellings.split()):
        UNITS[_spelling].append(Unit(_sign, 1))
for _measure, _sizes in MEASURES.items():
    for _spellings, _size in _sizes.items():
        for _spelling in _spellings.split():
            UNITS[_spelling].append(Unit(_measure, _size))
UNITS = dict(UNITS)


def is_currency(spelling: str) -> bool:
    return any(unit.measure in CURRENCIES for unit in UNITS.get(spelling.lower(), ()))


def names_money(header: str) -> bool:
    return any(stem(word) in MONEY_WORDS for word in label_words(header))


def suits(unit: str, header: str) -> bool:
    """Whether a column that states no unit could be in this one, as "Weight" could be in kg."""
    words = {stem(word) for word in label_words(header)}
    return any(words & MEASURE_WORDS.get(known.measure, set()) for known in UNITS.get(unit.lower(), ()))


def factor(written: str, wanted: str) -> float | None:
    """What turns an amount in one unit into the other, or None if nothing does."""
    if stem(written.lower()) == stem(wanted.lower()):
        return 1.0
    for target in UNITS.get(wanted.lower(), ())[:1]:
        for unit in UNITS.get(written.lower(), ()):
            if unit.measure == target.measure:
                return unit.size / target.size
    return None


def header_unit(header: str) -> str:
    """The unit in "Weight (kg)", "Price [€/night]", "price_usd" or "Duration in minutes"."""
    if bracket := re.search(r"[(\[]\s*(?:in )?([^()\[\]]+?)\s*[)\]]", header):
        inside = bracket[1]
        known = [part for part in (inside, *re.split(r"[/ ,]", inside)) if part.lower() in UNITS]
        if known or inside.isalpha():
            return known[0] if known else inside
    if sign := re.search("[€$£¥₹%]", header):
        return sign[0]
    words = label_words(header)
    if code := next((word for word in words if word in CURRENCY_CODES), None):  # "NZD incl. tax"
        return {"usd": "$", "eur": "€", "gbp": "£"}.get(code, code)
    words = words[: words.index("per")] if "per" in words else words
    # "Release year" and "Check in" end in a unit's name without being measured in it.
    if len(words) > 1 and words[-1] in UNITS and words[-1] not in ("in", "year", "month", "week", "day"):
        return words[-1]
    return words[0] if len(words) == 1 and words[0] in _UNIT_HEADERS else ""
