"""Recognises the columns that hold prose: a help sheet's answers, and descriptions."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from statistics import mean

from kb.english.headers import CONTACTS, LISTED, PEOPLE, PROSE
from kb.english.prose import ADDRESSING, ANSWERS, ASKING, BODIES, HELP, NOT_DESCRIPTIONS, QUESTIONS, TOPICS
from kb.english.roles import MONEY, STOCK
from kb.english.words import label_words
from kb.inference.header import read_header
from kb.inference.identity import Table
from kb.inference.kinds import is_identifier, share
from kb.parsing.shapes import Shape, shape_of
from kb.parsing.units import DATE, TIME, is_currency
from kb.schema import Column, Kind, Role

_ENOUGH_SIGNS = 3
_SAMPLE = 200  # cells
_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,}[,.;:!?]?(?!\S)")
_ADDRESS_OR_HOURS = re.compile(
    r"^\d+\w?,? [A-Z]\w+ [A-Z]|\d(?::\d\d| ?[ap]m)? ?[-\u2013] ?\d+(?::\d\d| ?[ap]m)"
)


def help_columns(columns: Mapping[str, Column], table: Table, titles: Sequence[str]) -> dict[str, Column]:
    """A help sheet's question and its answer, in that order. Any other table has neither."""
    worded = [
        name
        for name, column in columns.items()
        if column.kind in (Kind.TEXT, Kind.CATEGORY) and not _is_coded(name) and not shape_of(table[name])
    ]
    if len(worded) < 2:
        return {}
    askers = [name for name in worded if share(map(ASKING.match, table[name][:_SAMPLE])) > 0.5]
    askers += [name for name in worded if _is_headed(name, QUESTIONS)]
    named = [name for name in worded if _is_headed(name, ANSWERS) and name not in askers[:1]]
    longest = max(worded, key=lambda name: (name not in askers, _words(table[name])))
    # "Policy" heads the topics as often as the answers.
    named = [name for name in named if name == longest or not _is_headed(name, TOPICS)]
    answer = max(named, key=lambda name: _words(table[name]), default=longest)
    if not named and _words(table[answer]) < 4:
        return {}
    question = next((name for name in askers if name != answer), None)
    if question is None:
        others = (name for name in worded if name != answer)
        question = max(
            others, key=lambda n: (not columns[n].several, len(set(table[n])), _is_headed(n, TOPICS))
        )
        if _signs_of_help(question, answer, columns, table, titles) < _ENOUGH_SIGNS:
            return {}
    return {question: Column(question, Kind.NAME), answer: Column(answer, Kind.TEXT, role=Role.ANSWER)}


def _signs_of_help(
    topic: str, answer: str, columns: Mapping[str, Column], table: Table, titles: Sequence[str]
) -> int:
    """Talks have a topic and an abstract too, and goods a title and a body, but with times or prices."""
    for name, column in columns.items():
        is_place = shape_of(table[name]) is Shape.ADDRESS
        if (
            is_place
            or column.unit == TIME
            or is_currency(column.unit)
            or (column.kind is Kind.NUMBER and read_header(name).has(MONEY | STOCK))
        ):
            return 0
    facts = [c for c in columns.values() if c.unit != DATE and not is_identifier(c.name)]
    is_named = _is_headed(answer, ANSWERS)
    is_bare = len(facts) <= 3 + is_named and all(c.kind in (Kind.TEXT, Kind.CATEGORY) for c in facts)
    is_topic = _is_headed(topic, TOPICS)
    is_thing = not is_topic and _is_headed(topic, LISTED | PEOPLE | {"name", "product", "item"})
    is_titled = any(read_header(title).has(HELP) for title in titles)
    is_described = not (is_bare or is_titled) and _is_headed(answer, PROSE - BODIES - ANSWERS)
    return (
        2 * (is_named + is_topic + is_titled)
        - 2 * (is_thing + is_described)
        + is_bare
        + _is_headed(answer, BODIES)
        + any(_is_headed(name, HELP) for name in columns if name not in (topic, answer))
        + (share(map(ADDRESSING.search, table[answer][:_SAMPLE])) >= 0.25)
    )


def with_descriptions(columns: Mapping[str, Column], table: Table) -> dict[str, Column]:
    return {
        name: replace(column, role=Role.DESCRIPTION) if _describes(column, table[name]) else column
        for name, column in columns.items()
    }


def _describes(column: Column, filled: list[str]) -> bool:
    header = label_words(column.name)
    if column.kind is not Kind.TEXT or column.role or _is_coded(column.name) or shape_of(filled):
        return False
    if NOT_DESCRIPTIONS.intersection(header) or share(map(_ADDRESS_OR_HOURS.search, filled[:_SAMPLE])) > 0.5:
        return False
    return _words(filled) >= (2 if PROSE.intersection(header) else 4)


def _is_coded(header: str) -> bool:
    return is_identifier(header) or not CONTACTS.isdisjoint(label_words(header))


def _is_headed(header: str, words: Set[str]) -> bool:
    written = read_header(header).words
    return any(word in words and (len(word) > 1 or len(written) == 1) for word in written)


def _words(filled: list[str]) -> float:
    return mean(len(_WORD.findall(cell)) for cell in filled[:_SAMPLE])
