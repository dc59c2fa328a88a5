"""Works out one column's kind and unit from its header and cells."""

import re
from collections import Counter
from collections.abc import Iterable
from random import Random
from statistics import fmean

from kb.english.headers import (
    CONTACTS,
    COUNTS,
    DATES,
    FLAGS,
    IDENTIFIERS,
    LISTS,
    NUMBERED,
    PEOPLE,
    PROSE,
    WORKS,
)
from kb.english.roles import MONEY, QUANTITY, STOCK
from kb.english.scales import everyday_words, scale_of
from kb.english.words import label_words, plain, stem
from kb.inference.header import BRACKETS, read_header
from kb.parsing import cells
from kb.parsing.quantities import LONGEST_QUANTITY
from kb.parsing.shapes import shape_of
from kb.parsing.units import DATE, TIME, UNITS, factor, header_unit, names_money
from kb.schema import Column, Kind
from kb.sources.records import Listed, Typed

_LONGEST_CATEGORY = 1000  # characters of a cell, on average
_MOST_VALUES = 5000  # of a category
_ENOUGH = 2000  # cells
_LETTER_SIZE = re.compile(r"X*[SL]|M|small|medium|large", re.IGNORECASE)
_CODED = re.compile(
    r"https?://\S+|www\.\S+|\S+@\S+\.\S+"  # links and mail
    r"|-?\d+\.\d{3,}, ?-?\d+\.\d{3,}"  # coordinates
    r"|0\d{2,}|\+\d{7,}|\d{12,}"  # codes
    r"|(?=(?:\D*\d){7})(?:[+(0][\d ()./-]+|\d{3}[ .-](?:\d{3}[ .-])?\d{4})"  # phones
)


def share(flags: Iterable[object]) -> float:
    return fmean(map(bool, flags))


def spread(filled: list[str]) -> list[str]:
    """Enough cells, from all over a column, to tell what share of them pass a test."""
    return filled if len(filled) <= _ENOUGH else Random(0).sample(filled, _ENOUGH)


def is_identifier(header: str) -> bool:
    *before, last = label_words(BRACKETS.sub("", header)) or [""]
    return last in IDENTIFIERS or (bool(before) and last in NUMBERED) or bool(last and header.endswith("#"))


def infer_column(header: str, filled: list[str]) -> Column:
    words = label_words(header) or [""]
    different = list(dict.fromkeys(filled))
    if _is_yes_no(header, different, filled):
        return Column(header, Kind.YES_NO)
    is_contact = words[-1] in CONTACTS or (
        words[0] in CONTACTS and words[-1] in ("number", "no", "code", "1", "2")
    )
    is_contact = is_contact and not read_header(header).has(MONEY | QUANTITY | STOCK)  # "Stock Mill Street"
    if is_contact or (is_identifier(header) and (len(different) > 0.9 * len(filled) or filled[0].isdigit())):
        return Column(header, Kind.TEXT)
    if share(map(_is_code, spread(different))) > 0.3 or shape_of(filled):
        return Column(header, Kind.TEXT)
    if (unit := _unit(header, filled)) is not None:
        return Column(header, Kind.NUMBER, unit)
    return Column(header, Kind.TEXT) if words[-1] in PROSE else _category(header, filled, different)


def _is_code(cell: str) -> bool:
    if not _CODED.fullmatch(cell[:LONGEST_QUANTITY]):
        return False
    found = cells.quantity(cell)
    is_amount = isinstance(cell, Typed) and re.fullmatch(r"\(?\d+\.\d+\)?", cell)
    return not is_amount and (found is None or found.unit != DATE)


def _is_yes_no(header: str, different: list[str], filled: list[str]) -> bool:
    if share(cells.truth(cell) is not None for cell in spread(filled)) < 0.9:
        return False
    spelt = {cell.lower() for cell in different}
    if spelt <= {"0", "1", "0.0", "1.0"}:
        return _is_flag(header, spelt)
    if any(cell.isdigit() and cell not in "01" for cell in spelt):
        return False
    return spelt not in ({"f"}, {"n"}, {"t"}, {"none"})


def _is_flag(header: str, digits: set[str]) -> bool:
    """Whether ones and zeros say yes and no, and don't count anything."""
    words = label_words(header) or [""]
    if words[0] in FLAGS or words[-1] in FLAGS - {"in"}:
        return True
    if COUNTS.intersection(words) or names_money(header) or header_unit(header) or is_identifier(header):
        return False
    return not digits.isdisjoint({"0", "0.0"})


def _unit(header: str, filled: list[str]) -> str | None:
    """The unit of a column of numbers, "" if it has none, and None for any other column."""
    filled = [cell.exact if isinstance(cell, Typed) else cell for cell in spread(filled)]
    worded = [cell for cell in filled if not any(letter.isdigit() or letter in "★⭐" for letter in cell)]
    if len({cell.lower() for cell in worded if _LETTER_SIZE.fullmatch(cell)}) > 1:
        return None  # boots in 9 and 10, beside coats in M and L
    read = {cell: cells.quantity(cell) for cell in set(filled).difference(worded)}
    found = [quantity for cell in filled if (quantity := read.get(cell))]
    # A few words among the numbers are normal: "free", "on request".
    if not found or len(found) < 0.85 * (len(filled) - len(worded)) or len(found) < 0.6 * len(filled):
        return None
    units = Counter(quantity.unit for quantity in found if quantity.unit)
    if not units:
        return DATE if _holds_bare_dates(header, list(read)) else header_unit(header)
    unit = units.most_common(1)[0][0]
    agreeing = sum(uses for other, uses in units.items() if factor(other, unit))
    if unit == "m" and any(factor(other, "min") for other in units if other != unit):
        return "min"
    if agreeing < 0.9 * units.total() or (len(unit) == 1 and unit.isalpha() and unit.lower() not in UNITS):
        return None  # "12 Mill Lane", "4B", or prices in several currencies
    if unit in (TIME, DATE) and agreeing < len(found) / 2:
        return header_unit(header)
    stated = header_unit(header)
    return stated if stated and factor(unit, stated) and units.total() < len(found) else unit


def _holds_bare_dates(header: str, numbers: list[str]) -> bool:
    """Whether bare numbers are dates: 44280 needs a header that says so, and 20240311 hardly does."""
    if names_money(header) and "date" not in label_words(header)[-1:]:
        return False
    is_named = not DATES.isdisjoint(label_words(header))
    if is_named and COUNTS.isdisjoint(label_words(header)) and all(map(cells.is_serial_date, numbers)):
        return True
    return (is_named or len(numbers) > 2) and share(map(cells.compact_date, numbers)) >= 0.8


def _category(header: str, filled: list[str], different: list[str]) -> Column:
    """Short values can be searched for, even if each occurs once. Sentences and addresses can't."""
    if fmean(map(len, different)) > _LONGEST_CATEGORY:
        return Column(header, Kind.TEXT)
    split = [cells.split_values(cell) for cell in different]
    several = any(isinstance(cell, Listed) for cell in different) or _holds_lists(header, different, split)
    spellings = Counter(
        value for cell in filled for value in (cells.split_values(cell) if several else [cell])
    )
    values = list({plain(value): value for value, _ in reversed(spellings.most_common())}.values())
    if not values:
        return Column(header, Kind.TEXT)
    length = fmean(len(value.split()) for value in values)
    repeats = len(values) <= 0.6 * spellings.total()
    longest = 6 if repeats or _names_things(header) else 3.5
    if length > longest or len(values) > _MOST_VALUES:
        return Column(header, Kind.TEXT)
    if share(re.search(r"\d(?::\d\d|\s?[ap]m)|\w{3}[.!?]$", value) for value in values) >= 0.5:
        return Column(header, Kind.TEXT)  # opening hours, or short sentences
    if not repeats and not _names_things(header) and share(re.search(r"\d", value) for value in values) > 0.7:
        return Column(header, Kind.TEXT)
    scale = () if several else scale_of(values)
    return Column(header, Kind.CATEGORY, "", several, scale, (), everyday_words(header, values, scale))


def _names_things(header: str) -> bool:
    return any(stem(word) in PEOPLE | WORKS for word in label_words(header)[-1:])


def _holds_lists(header: str, different: list[str], split: list[list[str]]) -> bool:
    lists = [values for values in split if len(values) > 1]
    if not lists:
        return False
    if (
        LISTS.intersection(label_words(header))
        or share(re.search("[;|]| > ", cell) for cell in different) > 0.2
    ):
        return True
    # "Austen, Jane" and "Portland, OR" are single values: their halves never stand alone or swap places.
    firsts = {plain(values[0]) for values in split if values}
    laters = {plain(value) for values in lists for value in values[1:]}
    is_plural = any(
        word.endswith("s") and not word.endswith(("ss", "us", "is")) for word in label_words(header)[-1:]
    )
    return bool(firsts & laters) or is_plural or share(len(values) > 2 for values in lists) > 0.2
