"""What holds for any table and any commands, however wrong the parser is."""

import json
import re
from dataclasses import replace
from random import Random

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from hmn_policy.bots.table.commands import (
    DEGREES,
    SUMMARIES,
    WITH_VALUE,
    Act,
    Clause,
    Command,
    Mark,
    Op,
    Unmet,
)
from hmn_policy.bots.table.outcomes import COUNTS, MISSES, OFFERS, Result
from hmn_policy.bots.table.state import State
from kb.query import Query
from kb.schema import Column, Kind
from tests.inns import ROWS, SCHEMA, run
from tests.random_tables import Table, tables
from tests.talk import Talk

ACTS = [act for act in Act if act not in (Act.DECLINE, Act.TAUGHT)] + [Act.FIND, Act.TELL] * 6
OPS = [*Op, *[Op.IS] * 8, *[Op.ASK] * 4]
COLUMNS = (
    *SCHEMA.columns,
    Column("Rating", Kind.NUMBER),
    Column("Comfort", Kind.CATEGORY, scale=("low", "high")),
)
MORE_CELLS = [
    ("4.5", "high"),
    ("3", "low"),
    ("", "low"),
    ("4.5", ""),
    ("2", "high"),
    ("3", "low"),
    ("5", "high"),
]
INNS = Table(
    replace(SCHEMA, columns=COLUMNS),
    [
        dict(zip((c.name for c in COLUMNS), (*row, *more), strict=True))
        for row, more in zip(ROWS, MORE_CELLS, strict=True)
    ],
)
# These ask back or say that there is no answer, so none can pass for one.
OPEN_ENDED = (
    *MISSES,
    Result.GAPS,
    Result.UNLISTED,
    Result.NO_VALUES,
    Result.NOTHING_USABLE,
    Result.GO_ON,
    Result.WHICH_ROW,
    Result.NO_SUBJECT,
    Result.OUT_OF_RANGE,
)
VALUE = re.compile(r"[QXZ][a-z]{2}[qxz][a-z]")
NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")


def any_command(table, random):
    """Each clause has a column and words of its own, so that it can be traced."""
    clauses = []
    columns = table.schema.columns
    for said, column in zip(
        "abc", random.sample(columns, min(len(columns), random.randint(0, 3))), strict=False
    ):
        op, cell = random.choice(OPS), random.choice(table.records)[column.name].split(";")[0]
        value = random.choice([cell] * 8 + ["", "teatime"]) if op in WITH_VALUE else ""
        clauses.append(Clause(column.name, op, value, said * 3, is_test=random.random() < 0.2))
    return Command(
        random.choice(ACTS),
        tuple(clauses),
        tuple(random.sample(list(Mark), random.choice([0, 0, 0, 0, 1, 1, 2]))),
        (Unmet("zzz", random.random() < 0.5),) if random.random() < 0.15 else (),
        limit=random.choice([0] * 12 + [1, 3]),
        rank=random.choice([0] * 12 + [2]),
    )


def is_used(clause, outcome):
    parts = (*outcome.before, outcome)
    queries = [part.query for part in parts if part.query]
    conditions = [c for query in queries for c in query.conditions if c.column == clause.column]
    is_told = any(clause.column in part.columns for part in parts)
    if clause.op is Op.ANY and not clause.is_test:
        return is_told or all(c.column != clause.column for c in outcome.state.search.conditions)
    if clause.column == "Name" and clause.op in (Op.IS, Op.OR, Op.AND):
        is_named = any(row.name == clause.value for part in parts for row in part.rows)
        is_reference = any(c.operator.value in "<>" for query in queries for c in query.conditions)
        return is_named or is_reference or any(query.keys for query in queries)
    if clause.op in (Op.ASK, Op.ANY):
        return is_told or clause.column == "Name"
    if clause.op in DEGREES:
        return is_told or conditions or any(q.order and q.order.column == clause.column for q in queries)
    return is_told or (conditions and clause.op not in SUMMARIES)


def check_nothing_is_dropped(command, talk):
    text, outcome = talk.reply.text, talk.outcome
    assert all(f"“{words}”" in text for words in talk.reply.unmet)
    assert all(unmet.said in talk.reply.unmet for unmet in command.unmet)
    if outcome.result not in OPEN_ENDED:
        for clause in command.clauses:
            assert clause.said in talk.reply.unmet or is_used(clause, outcome), (clause, command, text)


@pytest.mark.parametrize("seed", range(8))
def test_every_clause_is_used_or_quoted_as_unmet(seed):
    random, talk = Random(seed), Talk(INNS.kb)
    for _ in range(400):
        talk.obey(command := any_command(INNS, random))
        check_nothing_is_dropped(command, talk)
        assert msgspec.convert(json.loads(json.dumps(msgspec.to_builtins(talk.state))), State) == talk.state


@settings(derandomize=True, max_examples=60, deadline=None, phases=[Phase.generate])
@given(tables(), st.integers(0, 999))
def test_every_value_and_number_in_a_reply_is_a_source_a_condition_or_computed(table, seed):
    random, talk = Random(seed), Talk(table.kb)
    rows = {row.key: row for row in run(talk.kb.query(Query(limit=50))).rows}
    for _ in range(25):
        text = talk.obey(command := any_command(table, random))
        check_nothing_is_dropped(command, talk)
        known = [column.name for column in table.schema.columns]
        for source in talk.reply.sources:
            assert rows[source.row].cells[source.column] == source.value
            assert source.value in text.replace(",", "") or source.value in ("yes", "no")
            known.append(source.value)
        for part in (*talk.outcome.before, talk.outcome):
            conditions = part.query.conditions if part.query else part.state.search.conditions
            known += [value for condition in conditions for value in condition.values]
            known += [*part.values, *map(str, computed(part, talk.kb))]
        assert set(VALUE.findall(text)) <= set(VALUE.findall(" ".join(known)))
        assert numbers_in(text) <= numbers_in(" ".join(known)), text


def computed(outcome, kb):
    """The figures that a reply may give, worked out again from the rows."""
    if outcome.result in (Result.AVERAGE, Result.TOTAL, Result.RANGE):
        rows = run(kb.query(replace(outcome.query, limit=50))).rows
        numbers = [row.numbers[outcome.columns[0]] for row in rows if outcome.columns[0] in row.numbers]
        return [len(rows), len(numbers), sum(numbers), sum(numbers) / len(numbers)]
    if outcome.result in (*OFFERS, *COUNTS, Result.LIST, Result.LIST_START, Result.LIST_RANKED, Result.RECAP):
        return [run(kb.query(outcome.query)).count, len(outcome.rows)]
    return [outcome.count or 0, max((outcome.count or 0) - 5, 0)]


def numbers_in(text):
    return {round(float(number.replace(",", "")), 2) for number in NUMBER.findall(text)}
