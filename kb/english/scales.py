"""Well-known ordered values, and everyday words for common values."""

from collections.abc import Collection
from functools import cache

from kb.english.words import WEEKDAYS, label_words, plain, stem
from kb.parsing.units import names_money

# From low to high. Values between two bars are other spellings of one step.
_SCALES = (
    "free | very cheap | cheap, budget, inexpensive, economy | moderate, mid-range, medium, mid, standard"
    " | expensive, upscale, premium, pricey, high-end | very expensive, luxury",
    "$, €, £ | $$, €€, ££ | $$$, €€€, £££ | $$$$, €€€€, ££££",
    "xxs | xs, tiny, extra small, mini | s, small, compact | m, medium, mid-size | l, large, big"
    " | xl, extra large, x-large, very large | xxl, giant, huge",
    "very easy | easy | moderate, medium, intermediate | hard, difficult, challenging, strenuous"
    " | very hard, very difficult, expert, extreme",
    "beginner, novice, introductory, basic | elementary | intermediate | advanced | expert",
    "none | very low | low | medium, moderate, mid, average, normal | high | very high | critical, urgent",
    "none | mild | medium | hot, spicy | very hot, extra hot",
    "light | medium, moderate | heavy, dark, strong, full",
    "short | medium | long",
    "slow | medium, moderate | fast",
    "poor, bad | fair | average | good | very good | excellent",
    "bronze | silver | gold | platinum",
    "intern | junior | mid, mid-level | senior | lead, principal",
)
_CHEAP = ("cheap", "inexpensive", "budget", "affordable", "low-cost", "low-priced", "economical")
_MODERATE = (
    "moderate",
    "mid-range",
    "mid-price",
    "mid-priced",
    "medium price",
    "medium-priced",
    "reasonably priced",
)
_EXPENSIVE = ("expensive", "pricey", "upscale", "high-end", "upmarket", "fancy", "costly", "high-priced")
_PRICES = (_CHEAP, _MODERATE, _EXPENSIVE)
_ALIKE = (
    *_PRICES,
    ("centre", "downtown", "city centre", "town centre"),
    ("small", "little"),
    ("large", "big"),
    ("easy", "simple"),
    ("hard", "difficult", "challenging", "tough"),
    ("beginner", "novice", "introductory"),
    ("vegetarian", "veggie"),
    ("science fiction", "sci-fi"),
    ("bed and breakfast", "B&B"),
)
_LETTER_SIZES = {"s": ("small",), "m": ("medium",), "l": ("large",), "xl": ("extra large",)}


def scale_of(values: Collection[str]) -> tuple[str, ...]:
    """The values from low to high, if they all lie on one well-known scale."""
    for scale in _SCALES:
        steps = {plain(value): at for at, step in enumerate(scale.split("|")) for value in step.split(",")}
        if len(values) > 1 and all(plain(value) in steps for value in values):
            return tuple(sorted(values, key=lambda value: (steps[plain(value)], value)))
    return ()


def everyday_words(
    header: str, values: Collection[str], scale: tuple[str, ...]
) -> dict[str, tuple[str, ...]]:
    """Other words for each value, leaving out any that is itself a value."""
    taken = {_form(value) for value in values}
    is_price = names_money(header) or any(_form(value) in ("cheap", "expensive") for value in values)
    found = {}
    for value in scale or sorted(values):
        words = _groups().get(_form(value), ())
        if scale and not value.strip("$€£"):
            words = _PRICES[len(value) - 1] if len(value) < 4 else ("very expensive", "luxury")
        elif scale and is_price and plain(value) in ("low", "medium", "high"):
            words = _PRICES[("low", "medium", "high").index(plain(value))]
        elif scale and plain(value) in _LETTER_SIZES:
            words = _LETTER_SIZES[plain(value)]
        elif len(values) > 1 and all(map(_weekday, values)):
            words = (_weekday(value).title(),)
        elif words in _PRICES and not is_price:
            words = ()  # a moderate hike is not mid-priced
        if words := tuple(word for word in words if _form(word) not in taken):
            found[value] = words
            taken.update(map(_form, words))
    return found


@cache
def _groups() -> dict[str, tuple[str, ...]]:
    return {_form(word): group for group in _ALIKE for word in group}


def _weekday(value: str) -> str:
    """The day of which "Tue" or "Thurs" is the start."""
    return next((day for day in WEEKDAYS if len(value) > 2 and day.startswith(plain(value))), "")


def _form(value: str) -> str:
    return "".join(stem(word) for word in label_words(value))
