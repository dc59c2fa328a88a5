"""Works out what to call a column whose header is shortened, padded, or silent on what the cells hold."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from kb.english import roles as cues
from kb.english.abbreviations import spelt_out
from kb.english.headers import (
    ATTRIBUTES,
    IDENTIFIERS,
    LISTED,
    NUMBERED,
    PADDING,
    PEOPLE,
    SAYS_SHAPE,
    VAGUE_CONTACTS,
    VENUES,
)
from kb.english.words import label_words, plain, singular
from kb.inference.header import BRACKETS, PREFIX, written_words
from kb.inference.profile import Profile
from kb.parsing.shapes import Shape
from kb.parsing.units import UNITS, is_currency
from kb.schema import Column, Kind, Role

_OWN_WORDS_FOR_PRICE = cues.MONEY - cues.HIGHER | {"rate", "ticket"}
_NAMED = PEOPLE | VENUES | ATTRIBUTES | LISTED | cues.OPTIONS | {"vendor", "manufacturer", "department"}


def with_labels(columns: Mapping[str, Column], profiles: Sequence[Profile]) -> dict[str, Column]:
    """A label that two columns would share gives way to one that keeps more of the header."""
    is_timetable = any(column.role in (Role.DATE, Role.START) for column in columns.values())
    options = {p.name: _labels(columns[p.name], p, is_timetable) for p in profiles}
    for _ in range(2):
        uses = Counter(plain(labels[0]) for labels in options.values())
        options = {
            name: labels[1:] if uses[plain(labels[0])] > 1 and labels[1:] else labels
            for name, labels in options.items()
        }
    return {
        name: replace(columns[name], label="" if _is_own(labels[0], columns[name]) else labels[0])
        for name, labels in options.items()
    }


def _is_own(label: str, column: Column) -> bool:
    return label_words(label) == label_words(BRACKETS.sub("", column.name)) and not PREFIX.match(column.name)


def _labels(column: Column, profile: Profile, is_timetable: bool) -> list[str]:
    """The best first."""
    if column.kind is Kind.NAME:
        return [column.name]
    words = _spelt_out(BRACKETS.sub("", PREFIX.sub("", column.name)))
    asides = [word for aside in BRACKETS.findall(column.name) for word in _spelt_out(aside)]
    whole = [*(word for word in asides if word.lower() not in UNITS and word.isalpha()), *words]
    trimmed = _trimmed(words, column)
    best = column.label or _by_cells(profile, trimmed) or _of_price(column, profile)
    best = best or _by_role(column, profile, is_timetable) or " ".join(trimmed)
    return [label for label in (best, " ".join(words), " ".join(whole)) if label] or [column.name]


def _spelt_out(header: str) -> list[str]:
    """A word that stays keeps its capitals, by which a reply knows an acronym."""
    words = []
    for written in written_words(header):
        short = written.lower().removesuffix(".")
        own = written.lower() if written.istitle() else written
        words += [own] if spelt_out(short) == short else spelt_out(short).split()
    return words


def _trimmed(words: list[str], column: Column) -> list[str]:
    """Without what an export adds: "Default Vendor Name" is "vendor"."""
    if is_currency(column.unit):
        words = [word for word in words if not is_currency(word)] or words
    while len(words) > 1 and words[0].lower() in PADDING and words[1].lower() not in NUMBERED | {"name", "#"}:
        words = words[1:]
    if len(words) > 1 and words[-1].lower() == "name" and singular(words[-2].lower()) in _NAMED:
        return words[:-1]
    is_marked = column.kind is Kind.YES_NO and len(words) > 1 and words[-1].lower() in ("flag", "yn", "y/n")
    return words[:-1] if is_marked else words


def _by_cells(profile: Profile, words: list[str]) -> str:
    """ "Contact" is "email" if it holds emails, and "Box office" is "box office phone"."""
    shape, header = profile.shape, profile.header
    if profile.kind is Kind.TEXT and header.is_only({"address"}, {"line"}):
        shape = shape or Shape.ADDRESS
    if not shape or header.has({"fax"}) or (shape is Shape.PHONE and header.has(IDENTIFIERS | cues.CODES)):
        return ""
    if not header.rest(VAGUE_CONTACTS, SAYS_SHAPE[shape.value]):
        return "" if header.head == "website" else shape.value
    return "" if header.has(SAYS_SHAPE[shape.value]) else " ".join([*words, shape.value])


def _of_price(column: Column, profile: Profile) -> str:
    """ "Now" and "Sell incl. VAT" are just "price"."""
    header = profile.header
    if column.role is Role.PRICE and not header.rest(cues.LOWER, cues.HIGHER, cues.PRICED - cues.WITHOUT_TAX):
        if header.has({"person", "head"}):
            return "price per person"
        return "" if len(header.words) == 1 and header.head in _OWN_WORDS_FOR_PRICE else "price"
    return ""


def _by_role(column: Column, profile: Profile, is_timetable: bool) -> str:
    header = profile.header
    if column.role is Role.STOCK and column.kind is Kind.NUMBER:
        if header.is_only(cues.PLACES):
            return f"{label_words(column.name)[-1]} left"
        if header.has(cues.STOCK - {"vacancy", "availability"} | cues.QUANTITY):
            return "stock"
        names_things = header.has(cues.PLACES) or any(
            len(word) > 3 for word in header.rest(cues.LEFT, cues.FREE)
        )
        if header.has({"vacancy"}) or (names_things and header.has(cues.LEFT | cues.FREE)):
            return ""
        return "places left" if is_timetable else "stock"
    is_clear = header.is_only(cues.PERIODS) or header.has(cues.DURATION | {"length"})
    return "duration" if column.role is Role.DURATION and not is_clear else ""
