"""How headers and units are written in a reply."""

import re

from kb.english.words import frequency, word_set
from kb.inference.header import BRACKETS, written_words
from kb.parsing.units import DATE, TIME, header_unit
from kb.schema import Column, Kind

COMMON_WORD = 10_000  # as `frequency` counts: "AGE" is a word, and "RAM" is not
_ACRONYMS = word_set("id sku isbn url ram os cpu gpu abv gps usb tv vat")
_SYMBOLS = {"mb": "MB", "gb": "GB", "tb": "TB", "celsius": "°C", "fahrenheit": "°F", "kw": "kW", "w": "W"}


def label(column: Column) -> str:
    """A header as it would stand in a sentence: "Weight (kg)" is "weight", and "hasWifi" is "wifi"."""
    header = BRACKETS.sub("", column.label or column.name) or column.name
    words = written_words(header) or [header]
    if (
        column.kind is Kind.NUMBER
        and len(words) > 1
        and header_unit(" ".join(words[-2:]))
        and "per" not in words
    ):
        words = words[: -2 if words[-2] == "in" and len(words) > 2 else -1]
    if column.kind is Kind.YES_NO and len(words) > 1 and words[0].lower() in ("has", "is"):
        words = words[1:]
    return " ".join(word.upper() if _is_acronym(word) else word.lower() for word in words)


def names_extreme(column: Column, is_highest: bool) -> bool:
    words = ("min minimum lowest", "max maximum highest top")[is_highest]
    return not word_set(words).isdisjoint(label(column).split())


def _is_acronym(word: str) -> bool:
    is_rare_capitals = word.isupper() and len(word) < 5 and frequency(word.lower()) < COMMON_WORD
    return is_rare_capitals or word.lower() in _ACRONYMS


def with_unit(cell: str, column: Column) -> str:
    if column.unit in ("", TIME, DATE) or not re.fullmatch(r"-?[\d.,]+", cell):
        return cell
    if column.unit in "$€£¥₹":
        return f"-{column.unit}{cell[1:]}" if cell.startswith("-") else column.unit + cell
    return cell + column.unit if column.unit == "%" else f"{cell} {_SYMBOLS.get(column.unit, column.unit)}"
