"""Joins a row's facts into sentences, and a search's conditions into a relative clause."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from hmn_policy.lang.en import timing, trade
from hmn_policy.lang.en.cues import BEGAN
from hmn_policy.lang.en.grammar import (
    bare_number,
    capitalised,
    either,
    in_plural,
    is_person,
    joined,
    negated,
    ordinal,
    sentence,
)
from hmn_policy.lang.en.labels import label, with_unit
from hmn_policy.lang.en.phrases import Form, Sense, phrase_of, superlative
from kb.english.words import singular
from kb.parsing.cells import truth
from kb.parsing.slots import has_hours
from kb.parsing.units import DATE, TIME
from kb.query import Condition, Operator
from kb.schema import TIMED, Column, Derived, Kind, Role, Schema
from kb.search.sentences import is_whole_sentence

PREDICATES_IN_A_SENTENCE = 3
LONGEST_PHRASE = 3  # words; a longer text is prose, which can't follow "its ... is"

_AMOUNTS = {
    Operator.BELOW: "under",
    Operator.AT_MOST: "at most",
    Operator.ABOVE: "over",
    Operator.AT_LEAST: "at least",
}
_TIMES = {
    Operator.BELOW: "before",
    Operator.AT_MOST: "no later than",
    Operator.ABOVE: "after",
    Operator.AT_LEAST: "no earlier than",
}
_DATES = {**_TIMES, Operator.AT_MOST: "on or before", Operator.AT_LEAST: "on or after"}


@dataclass(frozen=True)
class Statement:
    form: Form
    words: str  # the whole predicate, or else the value
    label: str = ""
    is_negative: bool = False


def stating(column: Column, values: Sequence[str]) -> Statement:
    phrase = phrase_of(column)
    value = joined([phrase.value(value) for value in values])
    if phrase.before == "costs " and value.lower() == "free":
        return Statement(Form.PREDICATE, "is free", label(column))
    is_prose = column.kind is Kind.TEXT and len(value.split()) > LONGEST_PHRASE
    is_prose = is_prose and phrase.form is not Form.PREDICATE
    if is_prose or column.kind is Kind.YES_NO:  # such as "Yes (€5 a day)"
        return Statement(Form.PLAIN, joined(values), label(column))
    return Statement(phrase.form, phrase.saying(value), label(column))


def stating_flag(column: Column, is_true: bool) -> Statement:
    phrase = phrase_of(column)
    if phrase.form is Form.PREDICATE and (words := phrase.before if is_true else negated(phrase.before)):
        return Statement(Form.PREDICATE, words, is_negative=not is_true)
    return Statement(Form.PLAIN, "yes" if is_true else "no", label(column), is_negative=not is_true)


def sentences(statements: Sequence[Statement], name: str | None, noun: str) -> str:
    """About the row of that name or, with no name, about one that has just been named."""
    subject, possessive = ("They", "Their") if is_person(noun) else ("It", "Its")
    by_form = {form: [s for s in statements if s.form is form] for form in Form}
    said: list[str] = []

    predicates = sorted(by_form[Form.PREDICATE], key=lambda statement: statement.is_negative)
    size = PREDICATES_IN_A_SENTENCE + (len(predicates) % PREDICATES_IN_A_SENTENCE == 1)
    for start in range(0, len(predicates), size):
        is_named = bool(name) and not said
        words = _predicates(predicates[start : start + size], is_plural=subject == "They" and not is_named)
        said.append(f"{name if is_named else subject} {words}")

    owned = by_form[Form.OWNED]
    for start in range(0, len(owned), PREDICATES_IN_A_SENTENCE):
        group = owned[start : start + PREDICATES_IN_A_SENTENCE]
        clauses = [f"{possessive.lower()} {s.label} is {s.words}" for s in group]
        if name and not said:
            clauses[0] = f"the {group[0].label} of {name} is {group[0].words}"
        said.append(capitalised(joined(clauses)))

    for statement in by_form[Form.PLAIN]:
        whose = f" for {name}" if name and not said else ""
        said.append(f"{capitalised(statement.label)}{whose}: {statement.words}")
    return " ".join(map(sentence, said))


def described(schema: Schema, conditions: Sequence[Condition], is_plural: bool, today: date) -> str:
    """ "hotels that are in Harbour and cost under €50"."""
    noun = schema.plural if is_plural else schema.noun
    bounds, between = ([], "") if has_hours(schema) else timing.starts_between(conditions)
    conditions = [condition for condition in conditions if condition not in bounds]
    criteria = [_worked_out(c, schema, today) or _criterion(schema.column(c.column), c) for c in conditions]
    criteria += [Statement(Form.PREDICATE, between)] if between else []
    that = "who" if is_person(schema.noun) else "that"
    predicates = [s.words for s in criteria if s.form is Form.PREDICATE]
    clauses = (
        [f"{that} {joined([in_plural(p) if is_plural else p for p in predicates])}"] if predicates else []
    )
    clauses += [f"whose {s.label} is {s.words}" for s in criteria if s.form is Form.OWNED]
    plain = "; ".join(f"{s.label}: {s.words}" for s in criteria if s.form is Form.PLAIN)
    return " ".join(filter(None, (noun, joined(clauses), plain and f"({plain})")))


def ranking(column: Column, is_highest: bool, rank: int = 1, is_tied: bool = False) -> str:
    """ "is the cheapest", "ties for the second highest mileage"."""
    place = f"{ordinal(rank)} " if rank > 1 else ""
    word = superlative(column, is_highest)
    verb = "ties for" if is_tied else "is" if word else "has"
    return f"{verb} the {place}{word or _extreme(column, is_highest)}"


def leaders(column: Column, is_highest: bool, count: int) -> str:
    """ "the 3 cheapest", "the 3 with the highest mileage"."""
    return f"the {count} {superlative(column, is_highest) or f'with the {_extreme(column, is_highest)}'}"


def comparative(column: Column, is_higher: bool) -> str:
    """ "a lower price"."""
    words = ("an earlier", "a later") if column.unit in (TIME, DATE) else ("a lower", "a higher")
    return f"{words[is_higher]} {measure(column)}"


def those(kinds: str) -> str:
    return f"those {kinds}"


def in_order(kinds: str, column: Column, is_highest: bool) -> str:
    return f"{kinds}, {superlative(column, is_highest) or _extreme(column, is_highest)} first"


def counted(matches: str, having: int, count: int) -> str:
    """The rows behind a figure, of `count` that match."""
    return matches if having == count else f"the {having:,} of {matches} for which I have it"


def measure(column: Column) -> str:
    """The label as a singular noun, which can follow "the average"."""
    words = label(column)
    is_count = phrase_of(column).counts or (not column.unit and singular(words) != words)
    return f"number of {words}" if is_count and column.kind is Kind.NUMBER and " of " not in words else words


def reading(said: str, meaning: str) -> str:
    return f"{quoted(said)} as {meaning}"


def quoted(words: str) -> str:
    return f"“{words}”"


def _extreme(column: Column, is_highest: bool) -> str:
    if BEGAN.intersection(label(column).split()[-1:]):
        return "latest start" if is_highest else "earliest start"
    words = ("earliest", "latest") if column.unit in (TIME, DATE) else ("lowest", "highest")
    return f"{words[is_highest]} {measure(column)}"


def _predicates(statements: Sequence[Statement], is_plural: bool) -> str:
    """ "has 2 beds and 1 bath, and rents for 2,650, but does not allow pets"."""
    halves = []
    for _, alike in groupby(statements, key=lambda statement: statement.is_negative):
        predicates = [statement.words for statement in alike]
        things = [
            p for p in predicates if p.startswith("has ") and not re.search("^has an? .+ of | and | in ", p)
        ]
        if len(things) > 1:
            predicates[predicates.index(things[0])] = "has " + joined(
                [p.removeprefix("has ") for p in things]
            )
            predicates = [predicate for predicate in predicates if predicate not in things]
        halves.append(joined([in_plural(p) if is_plural else p for p in predicates]))
    return ", but ".join(halves)


def _worked_out(condition: Condition, schema: Schema, today: date) -> Statement | None:
    if condition.column in TIMED:
        return Statement(Form.PREDICATE, timing.criterion(condition, has_hours(schema), today))
    if condition.column == Derived.IN_STOCK:
        return Statement(Form.PREDICATE, trade.stock(bool(truth(condition.values[0])), schema))
    return None


def _criterion(column: Column, condition: Condition) -> Statement:
    operator, phrase = condition.operator, phrase_of(column)
    if column.role is Role.DESCRIPTION and is_whole_sentence(condition.values[0]):
        return Statement(Form.PREDICATE, "comes close")  # the reply goes on to quote the sentence
    if column.role is Role.DESCRIPTION:
        return Statement(Form.PREDICATE, f"mentions {either([quoted(value) for value in condition.values])}")
    if column.kind is Kind.YES_NO and len(answers := {truth(value) for value in condition.values}) == 1:
        return stating_flag(column, bool(answers.pop()) == (operator is Operator.IS))
    values = [bare_number(v) if phrase.counts else with_unit(v, column) for v in condition.values]
    is_predicate = phrase.form is Form.PREDICATE and column.kind is not Kind.YES_NO
    value = either([phrase.value(value) for value in values])
    if operator in _AMOUNTS:
        is_time = column.unit in (TIME, DATE) or phrase.sense is Sense.YEAR
        bounds = _DATES if column.unit == DATE else _TIMES if is_time else _AMOUNTS
        value = f"{bounds[operator]} {value}"
        if is_predicate and is_time and phrase.before.endswith((" at ", " on ", " in ")):
            return Statement(Form.PREDICATE, phrase.before[:-3] + value + phrase.after)
        is_predicate = is_predicate and column.kind is Kind.NUMBER
    words = phrase.saying(value) if is_predicate else None
    if words and (words := negated(words) if operator is Operator.NOT else words):
        return Statement(Form.PREDICATE, words)
    form = Form.OWNED if phrase.form is Form.OWNED or column.kind is Kind.NAME or column.scale else Form.PLAIN
    return Statement(form, f"not {value}" if operator is Operator.NOT else value, label(column))
