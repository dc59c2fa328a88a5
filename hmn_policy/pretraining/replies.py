"""The replies that the network is trained to write."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache

from hmn_policy.bots.corpus.tokens import split
from hmn_policy.bots.table.commands import column_symbol
from hmn_policy.bots.table.labels import NOUN, PLURAL, label
from hmn_policy.bots.table.outcomes import PAGE, Outcome, Result, fact_of
from hmn_policy.dialogue import Token, Utterance
from hmn_policy.pretraining.concepts import Meaning, kind_of, quality
from hmn_policy.pretraining.grammar import wording
from kb.english.words import STOP_WORDS, singular, word_set
from kb.query import Row
from kb.schema import Column, Kind, Schema

_COMPASS = word_set("north south east west centre center northeast northwest southeast southwest")
_PREPOSITIONS = word_set("by for from in of on to with at")


class Replier:
    def __init__(
        self,
        schema: Schema,
        meanings: Mapping[str, Meaning],
        values: Mapping[str, Collection[str]],
        searchable: Sequence[str],
    ) -> None:
        self._schema = schema
        self._searchable = searchable[:3]
        self._facts = wording("bot")["facts"]
        self._is_person = schema.noun.split()[-1].lower() in wording("bot")["people"].split()
        allowed = STOP_WORDS.union(*(label(column).lower().split() for column in schema.columns))
        self._values = {value.lower() for own in values.values() for value in own} - allowed
        self._predicates = {
            name: self._predicate(schema.column(name), meaning, values[name])
            for name, meaning in meanings.items()
        }

    def reply(self, outcome: Outcome, style: int) -> Utterance:
        rule = {True: "told_yes", False: "told_no", None: outcome.result.value}[outcome.verdict]
        if outcome.result in (Result.BROWSE, Result.HELP) and not self._searchable:
            rule = Result.GREET.value
        return self.say(wording("bot")["results"][rule], style, outcome, {})

    def say(self, rule: str, style: int, outcome: Outcome, more: Mapping[str, Sequence[Token]]) -> Utterance:
        """One of a rule's lines, filled from the outcome and from `more` slots."""
        lines = rule.splitlines()
        lines = [line for line in lines if self._is_free_of_values(line)] or lines
        line = lines[style % len(lines)]
        column = outcome.columns[0] if outcome.columns else None
        slots: dict[str, Callable[[], Sequence[Token]]] = {
            "name": lambda: [Token.name(outcome.rows[0])],
            "facts": lambda: self._about(outcome, is_named="{name}" in line),
            "more_facts": lambda: self._about(outcome, is_named=True),
            "rows": lambda: _joined([self._entry(row, column) for row in outcome.rows], "and"),
            "choices": lambda: _joined([self._entry(row, column) for row in outcome.rows], "or"),
            "values": lambda: _joined([[value] for value in outcome.value_tokens], "and"),
            "count": lambda: [outcome.count_token],
            "label": lambda: [column_symbol(outcome.columns[0])],
            "searchable": lambda: _joined([[column_symbol(name)] for name in self._searchable], "or"),
            "noun": lambda: [NOUN],
            "plural": lambda: [PLURAL],
        }
        return _fill(line, **more, **{name: slot() for name, slot in slots.items() if f"{{{name}}}" in line})

    def _about(self, outcome: Outcome, is_named: bool) -> list[Token]:
        [row] = outcome.rows
        tokens: list[Token] = []
        for column in outcome.columns:
            tokens += self._fact(row, self._schema.column(column), is_named and not self._is_person)
            is_named = True
        if outcome.verdict is not None and tokens[0] == Token("The"):
            tokens[0] = Token("the")
        return tokens or ([] if is_named else [Token.name(row), Token(".")])

    def _fact(self, row: Row, column: Column, is_named: bool) -> Utterance:
        slots = {
            "name": [Token.name(row)],
            "subject": [Token("It") if is_named else Token.name(row)],
            "object": [Token("it") if is_named else Token.name(row)],
            "label": [column_symbol(column.name)],
        }
        fact = fact_of(row, column.name, self._schema)
        if column.kind is Kind.YES_NO and fact != "value":
            predicate = _fill(quality(column)["is_not" if fact == "false" else "is"], **slots)
            return _fill(
                self._facts["undecided" if fact == "empty" else "predicate"], predicate=predicate, **slots
            )
        if fact == "empty":
            return _fill(self._facts["empty"], **slots)

        slots["value"] = [Token.cell(row, column.name)]
        if template := self._predicates[column.name]:
            return _fill(self._facts["predicate"], predicate=_fill(template, **slots), **slots)
        is_plural = singular(label(column)) != label(column)
        if is_plural and kind_of(column) == "number" and not column.unit:
            slots["label"], is_plural = list(_fill(self._facts["counted"], **slots)), False
        verb = {"is": [Token("are" if is_plural else "is")]}
        return _fill(self._facts["later" if is_named else "first"], **slots, **verb)

    def _entry(self, row: Row, column: str | None) -> Sequence[Token]:
        if column is None:
            return [Token.name(row)]
        return _fill(self._facts["entry"], name=[Token.name(row)], value=[Token.cell(row, column)])

    def _predicate(self, column: Column, meaning: Meaning, values: Collection[str]) -> str | None:
        """ "costs {value}", where the header leaves no doubt. Otherwise the reply uses the header."""
        says = meaning.concept.get("says") if meaning.is_exact and meaning.is_first else None
        says = says.get(kind_of(column)) if isinstance(says, dict) else says
        if says and self._is_free_of_values(says):
            points = len(_COMPASS.intersection(values))  # the practice table has invented up to PAGE more
            return says.replace(
                "{place}", "the {value}" if points >= max(len(values) - PAGE, 2) else "{value}"
            )
        first, *rest = label(column).split()
        if rest and rest[-1] in _PREPOSITIONS and column.kind is not Kind.YES_NO:  # "pairs with", "taught by"
            return "{label} {value}" if first.endswith("s") else "is {label} {value}"
        return None

    def _is_free_of_values(self, template: str) -> bool:
        return self._values.isdisjoint(re.findall(r"(?<![{\w])\w+", template.lower()))


def _joined(items: Sequence[Sequence[Token]], conjunction: str) -> list[Token]:
    joints = [[], *[[Token(",")]] * (len(items) - 2), [Token(conjunction)]]
    return [token for joint, item in zip(joints, items, strict=False) for token in (*joint, *item)]


def _fill(template: str, **slots: Sequence[Token]) -> Utterance:
    return tuple(
        token for part in _parts(template) for token in (slots[part] if isinstance(part, str) else part)
    )


@cache
def _parts(template: str) -> list[str | list[Token]]:
    """Slots' names, and the words between them."""
    return [part if i % 2 else split(part) for i, part in enumerate(re.split(r"\{(\w+)\}", template))]
