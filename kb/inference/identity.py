"""Works out what a table's rows are: the column that names them, their noun and their key."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean

from kb.english.abbreviations import spelt_out
from kb.english.headers import (
    ATTRIBUTES,
    CONTACTS,
    IDENTIFIERS,
    LISTED,
    NAMES,
    NUMBERED,
    PEOPLE,
    PROSE,
    SEASONS,
    VAGUE,
    VENUES,
)
from kb.english.nouns import singular
from kb.english.numbers import MONTHS
from kb.english.words import STOP_WORDS, frequency, label_words, stem, word_set
from kb.inference.header import read_header
from kb.inference.kinds import is_identifier, share, spread
from kb.parsing.shapes import shape_of
from kb.parsing.units import DATE, TIME, names_money
from kb.parsing.weeks import rules_in
from kb.schema import Column, Kind
from kb.sources.records import Record

Table = Mapping[str, list[str]]  # each column's filled cells

_PROSE_LENGTH = 35  # characters
_SAMPLE = 200  # cells
_CODE = re.compile(r"[A-Z]+[-_/]?\d{2,}[A-Z\d/_-]*")


def infer_name(columns: Sequence[Column], table: Table, row_count: int, titles: Sequence[str]) -> str:
    """Ties go to the leftmost column."""
    subject = {stem(word) for title in titles for word in label_words(title)}
    is_programme = any(column.unit in (DATE, TIME) for column in columns)

    def score(column: Column) -> float:
        filled = table[column.name]
        # A duplicate or two must not outweigh coming first, but a row with no name is lost.
        distinct = round(6 * len(set(filled)) / row_count) / 2
        gaps = 0 if len(filled) == row_count else 0.5 + 2 * (1 - len(filled) / row_count)
        return (
            distinct
            - gaps
            + 0.5 * (column is columns[0])
            + _aptness(column, filled, subject, column is columns[0])
            + 3 * _goes_with_prose(filled, table, row_count)
            + is_programme * _billing(column, subject)
        )

    return max(columns, key=score).name


def _goes_with_prose(filled: list[str], table: Table, row_count: int) -> bool:
    """Whether these short cells repeat exactly as a description does, which a product's variants share."""
    count = len(set(filled))
    if len(filled) != row_count or not 2 < count < 0.8 * row_count or fmean(map(len, filled)) > _PROSE_LENGTH:
        return False
    return any(
        len(other) == row_count
        and fmean(map(len, other)) > _PROSE_LENGTH
        and len(set(other)) == count == len(set(zip(filled, other, strict=True)))
        for other in table.values()
    )


def _billing(column: Column, subject: set[str]) -> float:
    """In a programme a name comes up again and again, so a teacher or a room may be more distinct."""
    words = [singular(word) for word in label_words(column.name) if word not in ("name", "title")][-1:]
    if LISTED.intersection(words):
        return 2
    return -2 if (PEOPLE | VENUES).intersection(words) and subject.isdisjoint(map(stem, words)) else 0


def _aptness(column: Column, filled: list[str], subject: set[str], is_first: bool) -> float:
    """How much a header and its cells look like names."""
    written = [word for each in label_words(column.name) for word in spelt_out(each).split()] or [""]
    words = [stem(word) for word in written]
    only_counts = all(cell.isdecimal() and int(cell[:9]) <= len(filled) for cell in filled)
    if is_identifier(column.name):
        return 0.5 if len(words) > 1 and subject.issuperset(words[:-1]) and not only_counts else -2
    if is_first and subject.issuperset(words) and not only_counts and not names_money(column.name):
        return 2.5  # whatever its cells are like: "Order" in orders.csv
    score = 0.0
    if words in (["name"], ["title"], ["full", "name"]):
        score += 4 if words != ["title"] else 3
    elif subject.issuperset(set(words) - {"name", "title"}):
        score += 3
    elif words[-1] in NAMES:
        score += 0.5 if ATTRIBUTES.intersection(words) else 1.5
    elif written[-1] in ATTRIBUTES:
        score -= 3
    if (
        column.kind in (Kind.NUMBER, Kind.YES_NO)
        or share(re.search(r"[^\W\d]", cell) for cell in spread(filled)) < 0.5
    ):
        score -= 4
    is_prose = written[-1] in PROSE and not _are_titles(filled)
    if is_prose or written[-1] in CONTACTS or fmean(map(len, filled)) > 60 or shape_of(filled):
        score -= 3
    if (
        share(rules_in(cell) for cell in filled[:_SAMPLE]) > 0.9 and column.kind is not Kind.NUMBER
    ):  # weekdays
        score -= 4
    elif share(map(_CODE.fullmatch, filled[:_SAMPLE])) > 0.9:
        score -= 2
    return score - column.several * share(re.search("[;|,]", cell) for cell in spread(filled))


def _are_titles(filled: list[str]) -> bool:
    """In a parts list, the "Description" is the name."""
    return share(len(cell) <= _PROSE_LENGTH and not cell.endswith(".") for cell in filled) > 0.9


def infer_noun(titles: Sequence[str], name: str, table: Table, row_count: int) -> str | None:
    """From a plain title, a column such as type=restaurant, or a header such as "Dish name"."""
    constants = [
        label_words(filled[0])
        for header, filled in table.items()
        if header.lower() in ("type", "kind", "category") and len(set(filled)) == 1 < len(filled) == row_count
    ]
    vague = VAGUE | IDENTIFIERS | NUMBERED | STOP_WORDS | SEASONS | word_set(MONTHS)
    from_titles = [_title_words(title) for title in titles]
    plurals = [[word for word in words if singular(word) != word] for words in from_titles]
    # In showings.csv, a film that is on several times is still one film.
    repeated = [word for word in label_words(name) if word in LISTED and len(set(table[name])) < row_count]
    for words in (repeated, *plurals, *constants, read_header(name).words, *from_titles):
        nouns = [singular(word) for word in words if vague.isdisjoint((word, singular(word)))]
        if nouns and len(nouns[-1]) > 2 and frequency(nouns[-1]):
            return nouns[-1]
    return None


def _title_words(title: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+", title)
    is_plain = all(word.islower() or word.istitle() or word.isupper() for word in words)  # not "CamRestDB"
    return [word.lower() for word in words] if is_plain else []


def infer_key(name: str, columns: list[Column], rows: list[Record]) -> tuple[str, ...]:
    """The name, with as few other columns as make it unique, preferring those that are seldom edited."""

    def is_unique(key: tuple[str, ...]) -> bool:
        return len({tuple(row.get(column, "") for column in key) for row in rows}) == len(rows)

    steady = [
        column for column in columns if column.kind in (Kind.CATEGORY, Kind.TEXT) and not column.several
    ]
    # An id that only counts the rows may be renumbered when they are sorted.
    counting = [str(number) for number in range(1, len(rows) + 1)]
    steady = [column for column in steady if [row.get(column.name) for row in rows] != counting]
    steady.sort(key=lambda c: (IDENTIFIERS.isdisjoint(label_words(c.name)[-1:]), c.kind is Kind.TEXT))
    others = [column.name for column in steady if PROSE.isdisjoint(label_words(column.name)[-1:])][:8]
    keys = ((name, *extra) for count in range(3) for extra in combinations(others, count))
    return next(filter(is_unique, keys), (name,))
