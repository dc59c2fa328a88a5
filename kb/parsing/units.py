"""Units and currencies, as headers, cells and people spell them."""

import re
from collections import defaultdict
from typing import NamedTuple

from kb.english.words import label_words, stem, word_set

TIME = "time"  # counted in minutes since midnight
DATE = "date"  # counted in days


class Unit(NamedTuple):
    measure: str  # only units of one measure convert; each currency is its own
    size: float


_CURRENCIES = {
    "€": "eur euro euros",
    "$": "usd us$ dollar dollars buck bucks",
    "£": "gbp pound pounds quid",
    "¥": "jpy yen cny yuan",
    "₹": "inr rs rupee rupees",
    "chf": "franc francs",
    "kr": "sek nok dkk krona kronor krone kroner",
    "cad": "c$ $ dollar dollars",
    "aud": "a$ $ dollar dollars",
    "zł": "pln zloty",
}
_MEASURES: dict[str, dict[str, float]] = {
    "mass": {
        "mg milligram milligrams": 0.001,
        "g gr gram grams gramme grammes": 1,
        "kg kgs kilo kilos kilogram kilograms": 1000,
        "tonne tonnes": 1e6,
        "oz ounce ounces": 28.349523125,
        "lb lbs pound pounds": 453.59237,
    },
    "length": {
        "mm millimetre millimetres millimeter millimeters": 0.001,
        "cm centimetre centimetres centimeter centimeters": 0.01,
        "m metre metres meter meters": 1,
        "km kms kilometre kilometres kilometer kilometers": 1000,
        'in " inch inches': 0.0254,
        "ft foot feet": 0.3048,
        "mi mile miles": 1609.344,
    },
    "duration": {
        "s sec secs seconds": 1 / 60,
        "m min mins minute minutes": 1,
        "h hr hrs hour hours": 60,
        "day days": 1440,
        "wk wks week weeks": 10_080,
        "mo month months": 43_830,
        "yr yrs year years": 525_960,
    },
    "volume": {"ml millilitres milliliters": 1, "cl": 10, "l litre litres liter liters": 1000},
    "data": {"mb megabytes": 0.001, "gb gig gigs gigabyte gigabytes": 1, "tb terabyte terabytes": 1000},
    "area": {"m² m2 sqm": 1, "ft² sqft": 0.09290304},
    "power": {"w watt watts": 1, "kw kilowatts": 1000, "hp bhp horsepower": 745.7},
    "speed": {"km/h kmh kph": 1, "mph": 1.609344},
    "energy": {"kcal cal cals calorie calories": 1},
    "share": {"% percent pct": 1},
    "celsius": {"°c ° degrees celsius": 1},
    "fahrenheit": {"°f ° degrees fahrenheit": 1},
}
_MONEY_WORDS = word_set(
    "price cost fee fare rent salary pay wage rate budget charge tuition deposit amount revenue msrp"
)
# Headers that say what is measured, though not in which unit.
_MEASURE_WORDS = {
    "mass": word_set("weight mass load payload protein fat sugar"),
    "length": word_set(
        "length distance height width depth size range elevation ascent altitude screen mileage"
    ),
    "duration": word_set("duration time runtime length age battery life experience warranty prep"),
    "volume": word_set("volume capacity size"),
    "data": word_set("ram memory storage capacity data size"),
    "area": word_set("area size"),
    "power": word_set("power output"),
    "speed": word_set("speed"),
    "energy": word_set("energy calory"),
    "share": word_set("discount share rate abv alcohol score"),
    "celsius": word_set("temperature temp"),
    "fahrenheit": word_set("temperature temp"),
}

UNITS: dict[str, list[Unit]] = defaultdict(list)  # by spelling; "pounds" and "m" have two meanings
for _sign, _spellings in _CURRENCIES.items():
    for _spelling in (_sign, *_spellings.split()):
        UNITS[_spelling].append(Unit(_sign, 1))
for _measure, _sizes in _MEASURES.items():
    for _spellings, _size in _sizes.items():
        for _spelling in _spellings.split():
            UNITS[_spelling].append(Unit(_measure, _size))
UNITS = dict(UNITS)


def is_currency(spelling: str) -> bool:
    return any(unit.measure in _CURRENCIES for unit in UNITS.get(spelling.lower(), ()))


def names_money(header: str) -> bool:
    return any(stem(word) in _MONEY_WORDS for word in label_words(header))


def suits(unit: str, header: str) -> bool:
    """Whether a column that states no unit could be in this one, as "Weight" could be in kg."""
    words = {stem(word) for word in label_words(header)}
    return any(words & _MEASURE_WORDS.get(known.measure, set()) for known in UNITS.get(unit.lower(), ()))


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
    words = words[: words.index("per")] if "per" in words else words
    # "Release year" and "Check in" end in a unit's name without being measured in it.
    if len(words) > 1 and words[-1] in UNITS and words[-1] not in ("in", "year", "month", "week", "day"):
        unit = words[-1]
        return {"usd": "$", "eur": "€", "gbp": "£"}.get(unit, unit)
    return words[0] if words in (["minutes"], ["hours"], ["days"], ["weeks"], ["miles"]) else ""
