"""Requests about a whole column: its values, average, total and range."""

from dataclasses import replace

from hmn_policy.bots.table.commands import Clause, Op
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.outcomes import Outcome, Result
from hmn_policy.bots.table.state import State
from kb.query import Order, Query
from kb.schema import Derived, Kind, Role

MOST_OPTIONS = 12

_OF_EACH_ROW = (Role.STOCK, Role.CAPACITY, Role.BOOKED)  # these add up over a thing's variants


async def summary(clause: Clause, query: Query, state: State, table: Table) -> Outcome:
    """Of the rows that the query selects and that have a value in the column."""
    columns = (clause.column,)
    if table.schema.column(clause.column).kind is Kind.CATEGORY:
        return await options(clause.column, query, state, table)
    query = replace(query, distinct=bool(table.schema.variants))
    total = await table.kb.total(clause.column, query)
    if not total.count:
        return Outcome(Result.NO_VALUES, state, query, columns=columns)
    count = (await table.kb.query(replace(query, limit=0))).count
    outcome = Outcome(Result.TOTAL, state, query, columns=columns, count=count, having=total.count)
    if clause.op is Op.RANGE:
        ends = [replace(query, order=Order(clause.column, down), limit=1) for down in (False, True)]
        rows = [row for end in ends for row in (await table.kb.query(end)).rows]
        return replace(outcome, result=Result.RANGE, rows=tuple(rows))
    if clause.op is Op.AVERAGE:
        return replace(outcome, result=Result.AVERAGE, figure=total.sum / total.count)
    if query.distinct and (
        table.schema.column(clause.column).role in _OF_EACH_ROW or clause.column == Derived.LEFT
    ):
        total = await table.kb.total(clause.column, replace(query, distinct=False))
    return replace(outcome, figure=total.sum)


async def options(column: str, query: Query, state: State, table: Table) -> Outcome:
    """A category's values among the rows that fit."""
    found = await table.kb.values(column, query := replace(query, limit=MOST_OPTIONS))
    if not found.count:
        return Outcome(Result.NO_VALUES, state, query, columns=(column,))
    result = Result.SOME_OPTIONS if found.count > len(found.commonest) else Result.OPTIONS
    return Outcome(result, state, query, (), (column,), found.count, found.commonest)
