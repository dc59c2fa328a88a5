"""Recognises the columns that hold prose: a help sheet's answers, and descriptions."""

import re
from collections.abc import Mapping
from dataclasses import replace
from statistics import mean

from kb.english.headers import CONTACTS, PROSE
from kb.english.prose import ANSWERS, NOT_DESCRIPTIONS, QUESTIONS, TOPICS
from kb.english.words import label_words
from kb.inference.identity import Table
from kb.inference.kinds import is_identifier, share
from kb.parsing.units import DATE
from kb.schema import Column, Kind, Role

_MOST_COLUMNS_BESIDE_TOPICS = 4
_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,}[,.;:!?]?(?!\S)")
_ADDRESS_OR_HOURS = re.compile(
    r"^\d+\w?,? [A-Z]\w+ [A-Z]|\d(?::\d\d| ?[ap]m)? ?[-\u2013] ?\d+(?::\d\d| ?[ap]m)"
)


def help_columns(columns: Mapping[str, Column], table: Table) -> dict[str, Column]:
    """A help sheet's question and its answer, in that order. Any other table has neither."""
    worded = [
        name for name, c in columns.items() if c.kind in (Kind.TEXT, Kind.CATEGORY) and not _is_coded(name)
    ]
    if not (answers := [name for name in worded if _is_headed(name, ANSWERS)] or worded):
        return {}
    askers = [name for name in worded if share(cell.endswith("?") for cell in table[name]) > 0.5]
    askers += [name for name in worded if _is_headed(name, QUESTIONS)]
    answer = max(answers, key=lambda name: (name not in askers, _words(table[name])))
    is_named = _is_headed(answer, ANSWERS)
    if not askers:
        # Talks have a topic and an abstract too, but with times, prices or speakers beside them.
        facts = [c for c in columns.values() if c.unit != DATE and not is_identifier(c.name)]
        is_bare = len(facts) <= (_MOST_COLUMNS_BESIDE_TOPICS if is_named else 3) and all(
            column.kind in (Kind.TEXT, Kind.CATEGORY) for column in facts
        )
        topics = [name for name in worded if is_named or _is_headed(name, TOPICS)] if is_bare else []
        askers = sorted(topics, key=lambda name: -len(set(table[name])))
    question = next((name for name in askers if name != answer), None)
    if question is None or not (is_named or _words(table[answer]) >= 4):
        return {}
    return {question: Column(question, Kind.NAME), answer: Column(answer, Kind.TEXT, role=Role.ANSWER)}


def with_descriptions(columns: Mapping[str, Column], table: Table) -> dict[str, Column]:
    return {
        name: replace(column, role=Role.DESCRIPTION) if _describes(column, table[name]) else column
        for name, column in columns.items()
    }


def _describes(column: Column, filled: list[str]) -> bool:
    header = label_words(column.name)
    if column.kind is not Kind.TEXT or column.role or _is_coded(column.name):
        return False
    if NOT_DESCRIPTIONS.intersection(header) or share(map(_ADDRESS_OR_HOURS.search, filled[:200])) > 0.5:
        return False
    return _words(filled) >= (2 if PROSE.intersection(header) else 4)


def _is_coded(header: str) -> bool:
    return is_identifier(header) or not CONTACTS.isdisjoint(label_words(header))


def _is_headed(header: str, words: frozenset[str]) -> bool:
    written = label_words(header)
    return any(word in words and (len(word) > 1 or len(written) == 1) for word in written)


def _words(filled: list[str]) -> float:
    return mean(len(_WORD.findall(cell)) for cell in filled[:200])
