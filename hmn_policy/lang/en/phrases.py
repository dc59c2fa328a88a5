"""Chooses how a column's cells are stated, by the rules in phrases.yml."""

import re
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path

import msgspec

from hmn_policy.lang.en.grammar import as_place, with_article
from hmn_policy.lang.en.labels import label
from kb.english.roles import HIGHER, LOWER, PRICED
from kb.english.words import STOP_WORDS, singular
from kb.inference.header import read_header
from kb.parsing.quantities import quantities
from kb.parsing.units import DATE, TIME, is_currency
from kb.schema import Column, Kind, Role, Schema


class Sense(str, Enum):
    PRICE = "price"
    PAY = "pay"
    RATING = "rating"
    WHEN = "when"
    YEAR = "year"
    AGE = "age"
    WEIGHT = "weight"
    LENGTH = "length"
    PLACE = "place"
    ADDRESS = "address"
    IMAGE = "image"
    LINK = "link"


class Form(Enum):
    PREDICATE = "costs €40"
    OWNED = "its genre is Folk"
    PLAIN = "Seats held: 0"


@dataclass(frozen=True)
class Phrase:
    form: Form
    before: str = ""  # a predicate's words on either side of the value
    after: str = ""
    counts: bool = False
    is_place: bool = False
    sense: Sense | None = None

    def saying(self, value: str) -> str:
        after = self.after
        if self.counts and value.replace(" ", "").isalpha() and not any(quantities(value)) and value != "one":
            return f"is listed as {value}"  # "FULL", among the numbers of seats
        if self.counts and value.rpartition(" ")[2] in ("1", "one"):
            after = re.sub(r"\w+s\b", lambda noun: singular(noun[0]), after, count=1)
        return self.before + value + after

    def value(self, value: str) -> str:
        return as_place(value) if self.is_place else value


class _Rule(msgspec.Struct, forbid_unknown_fields=True):
    header: str
    holds: frozenset[str]
    says: str = ""
    owned: bool = False
    counts: bool = False
    sense: Sense | None = None


class _Rules(msgspec.Struct):
    rules: list[_Rule]
    nouns: str
    superlatives: dict[Sense, tuple[str, str]]


_ROLE_HEADERS: dict[Role | None, str] = {
    role: role.value for role in (Role.PRICE, Role.RATING, Role.DATE, Role.START, Role.END, Role.DURATION)
}


def phrase_of(column: Column) -> Phrase:
    phrase = _by_header(column.label or column.name, column.kind, column.unit)
    if column.role in _ROLE_HEADERS and not phrase.sense:
        phrase = _by_role(column, phrase, _by_header(_ROLE_HEADERS[column.role], column.kind, column.unit))
    if not column.phrase:
        return phrase
    before, _, after = column.phrase.partition("{value}")
    return Phrase(Form.PREDICATE, before, after, sense=phrase.sense)


def columns_with(sense: Sense, schema: Schema) -> list[Column]:
    return [column for column in schema.columns if phrase_of(column).sense is sense]


def superlative(column: Column, is_highest: bool) -> str | None:
    """ "cheapest", where the column has such a word."""
    sense = phrase_of(column).sense
    is_ordered_so = sense is not Sense.WHEN or column.kind is Kind.NUMBER
    return (
        _rules().superlatives[sense][is_highest] if sense in _rules().superlatives and is_ordered_so else None
    )


def _by_role(column: Column, own: Phrase, usual: Phrase) -> Phrase:
    """ "Kick-off" is told as any start is. "Adult entry" says more than "price", and keeps its words."""
    header = read_header(column.label or column.name)
    says_more = column.role is Role.RATING or (
        column.role is Role.PRICE and header.rest(PRICED, LOWER, HIGHER)
    )
    if says_more or own.form is Form.PREDICATE or usual.form is not Form.PREDICATE:
        return replace(own, sense=usual.sense)
    return usual


@cache
def _rules() -> _Rules:
    return msgspec.yaml.decode(Path(__file__).with_name("phrases.yml").read_bytes(), type=_Rules)


@lru_cache(maxsize=4096)
def _by_header(header: str, kind: Kind, unit: str) -> Phrase:
    words = label(Column(header, kind, unit))
    holds = _holds(kind, unit, words)
    for rule in _rules().rules:
        if holds & rule.holds and (match := re.fullmatch(rule.header, words, re.IGNORECASE)):
            if rule.owned:
                return Phrase(Form.OWNED, sense=rule.sense)
            rest = next(filter(None, match.groups()), "")
            return _predicate(rule, {"label": words, "a_label": with_article(words), "rest": rest})
    if kind is Kind.YES_NO:
        verb = re.match(r"(has|is)(?=[ _A-Z])", header[:1].lower() + header[1:])
        return Phrase(Form.PREDICATE, f"{verb[0]} {words}") if verb else Phrase(Form.PLAIN)
    parts = words.lower().split()
    is_noun = len(parts) <= 3 and parts[-1] in _rules().nouns.split() and STOP_WORDS.isdisjoint(parts[:-1])
    phrase = Phrase(Form.OWNED if is_noun else Form.PLAIN)
    return replace(phrase, sense=Sense.PRICE) if is_currency(unit) and "price" in parts else phrase


def _predicate(rule: _Rule, slots: dict[str, str]) -> Phrase:
    before, after = (*re.split(r"\{value\}|\{place\}", rule.says), "")[:2]
    return Phrase(
        Form.PREDICATE,
        before.format(**slots),
        after.format(**slots),
        rule.counts,
        "{place}" in rule.says,
        rule.sense,
    )


def _holds(kind: Kind, unit: str, words: str) -> set[str]:
    if kind is not Kind.NUMBER:
        holds = {Kind.CATEGORY: {"category"}, Kind.YES_NO: {"flag"}, Kind.TEXT: {"text"}}.get(kind, set())
        return holds | {"weekday"} if kind is Kind.CATEGORY and "date" not in words else holds
    if unit in (TIME, DATE):
        return {unit}
    return {"number", "measure" if unit else "count"}
