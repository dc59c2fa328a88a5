"""Works out what to call a column whose header is shortened, padded, or silent on what the cells hold."""

import re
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
from kb.english.values import SORTS
from kb.english.words import label_words, plain, singular
from kb.inference.header import BRACKETS, PREFIX, written_words
from kb.inference.kinds import share
from kb.inference.profile import Profile
from kb.parsing.cells import split_values
from kb.parsing.shapes import Shape
from kb.parsing.units import UNITS
from kb.schema import Column, Kind, Role

_OWN_WORDS_FOR_PRICE = cues.MONEY - cues.HIGHER | {"rate", "ticket"}
_NAMED = PEOPLE | VENUES | ATTRIBUTES | LISTED | cues.OPTIONS | {"vendor", "manufacturer", "department"}


def with_labels(columns: Mapping[str, Column], profiles: Sequence[Profile]) -> dict[str, Column]:
    """A label that two columns would share gives way to one that keeps more of the header."""
    options = {p.name: _labels(columns[p.name], p) for p in profiles}
    for _ in range(2):
        uses = Counter(plain(labels[0]) for labels in options.values())
        options = {
            name: labels[1:] if uses[plain(labels[0])] > 1 and labels[1:] else labels
            for name, labels in options.items()
        }
    said = {word for profile in profiles for word in profile.header.words}
    labelled = {}
    for profile in profiles:
        column, label = columns[profile.name], options[profile.name][0]
        is_own = label_words(label) == label_words(BRACKETS.sub("", column.name))
        words = column.words or _sort_of(profile, said)
        labelled[column.name] = replace(column, label="" if is_own else label, words=words)
    return labelled


def _labels(column: Column, profile: Profile) -> list[str]:
    """The best first."""
    if column.kind is Kind.NAME:
        return [column.name]
    words = _spelt_out(BRACKETS.sub("", PREFIX.sub("", column.name)))
    asides = [word for aside in BRACKETS.findall(column.name) for word in _spelt_out(aside)]
    whole = [*(word for word in asides if word.lower() not in UNITS and word.isalpha()), *words]
    trimmed = _trimmed(words, column)
    best = column.label or _by_cells(profile, trimmed) or _by_role(column, profile) or " ".join(trimmed)
    return [label for label in (best, " ".join(words), " ".join(whole)) if label] or [column.name]


def _spelt_out(header: str) -> list[str]:
    """A word that stays keeps its capitals, by which a reply knows an acronym."""
    words = written_words(header)
    wholes = [spelt_out(word.lower().removesuffix(".")) for word in words]
    return [
        piece
        for word, whole in zip(words, wholes, strict=True)
        for piece in (
            [word.lower() if word.istitle() else word]
            if whole == word.lower().removesuffix(".")
            else whole.split()
        )
    ]


def _trimmed(words: list[str], column: Column) -> list[str]:
    """Without what an export adds: "Default Vendor Name" is "vendor"."""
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


def _by_role(column: Column, profile: Profile) -> str:
    header = profile.header
    if column.role is Role.PRICE:
        if header.rest(cues.LOWER, cues.HIGHER, cues.PRICED - cues.WITHOUT_TAX) or (
            header.head in _OWN_WORDS_FOR_PRICE and len(header.words) == 1
        ):
            return ""
        return "price per person" if header.has({"person", "head"}) else "price"
    if column.role is Role.STOCK and column.kind is Kind.NUMBER:
        if header.is_only(cues.PLACES):
            return f"{label_words(column.name)[-1]} left"
        return (
            ""
            if header.has(cues.PLACES | cues.LEFT | cues.FREE | {"vacancy"})
            and not header.has(cues.STOCK | cues.QUANTITY)
            else "stock"
        )
    is_told_so = header.is_only(cues.PERIODS) or header.has({"duration", "length", "runtime", "runningtime"})
    return "duration" if column.role is Role.DURATION and not is_told_so else ""


def _sort_of(profile: Profile, said: set[str]) -> tuple[str, ...]:
    """Other words for an option that is headed only "Variation", unless another column has them."""
    if profile.kind is not Kind.CATEGORY or profile.header.rest(cues.UNNAMED_OPTIONS):
        return ()
    values = [set(label_words(value)) for cell in profile.different for value in split_values(cell)]
    sorts = [names for names, known in SORTS.items() if values and share(known & v for v in values) >= 0.25]
    return tuple(dict.fromkeys(name for names in sorts for name in names if name not in said))
