"""Follows a cell that names a row of another table, in either direction."""

from collections.abc import Sequence
from dataclasses import replace

from hmn_policy.bots.table.commands import PastTurn, ReplyKind
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.state import PAGE, State
from hmn_policy.lang.en.grammar import is_person
from hmn_policy.lang.en.messages import PRONOUN
from kb.english.headers import names_people
from kb.parsing.cells import split_values
from kb.query import Operator, Query
from kb.schema import Schema


async def followed(topic: Table, state: State, other: Table, its_state: State) -> State:
    """The other table's state, with the rows at hand that the topic's row names: a class's teacher."""
    columns = [column for column in topic.schema.columns if column.refers_to == other.schema.name]
    asked = {clause.column for clause in state.question}
    columns = [column for column in columns if column.name in asked] or columns
    cells = [
        (c, row.cells[c.name])
        for row in await topic.rows(state.focus if columns else ())
        for c in columns
        if c.name in row.cells
    ]
    names = dict.fromkeys(name for c, cell in cells for name in (split_values(cell) if c.several else [cell]))
    if not state.focus:  # "what does Mira teach?", and then "where is she from?"
        searched = (c for c in state.search.conditions if c.operator is Operator.IS)
        names = dict.fromkeys(v for c in searched if c.column in {r.name for r in columns} for v in c.values)
    if not names:
        return replace(its_state.focusing(()), listed=()) if columns and state.focus else its_state
    rows = (await other.kb.query(Query((other.naming(list(names)[:PAGE]),), limit=PAGE))).rows
    # A name that the other table lacks must not leave an earlier row as "her".
    return replace(its_state.focusing(()), listed=()).naming(rows).after(PastTurn(ReplyKind.FACTS))


async def with_name(said: str, topic: Table, state: State, other: Table) -> str | None:
    """For a table that refers to the topic: "what does she teach?" as "what does Mira Holt teach?"."""
    refers = any(column.refers_to == topic.schema.name for column in other.schema.columns)
    if not (refers and PRONOUN.search(said)) or not (rows := await topic.rows(state.focus[:1])):
        return None
    return PRONOUN.sub(lambda _: rows[0].name, said, count=1)


def holds_people(schema: Schema, schemas: Sequence[Schema]) -> bool:
    """By its noun, or by the header of a column that refers to it: Coach."""
    headers = (c.name for other in schemas for c in other.columns if c.refers_to == schema.name)
    return is_person(schema.noun) or any(map(names_people, headers))
