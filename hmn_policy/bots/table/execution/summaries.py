"""Requests about a whole column: its values, average, total and range."""

from dataclasses import replace

from hmn_policy.bots.table.commands import Clause, Op
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.outcomes import Outcome, Result
from hmn_policy.bots.table.state import State
from kb.query import Order, Query
from kb.schema import Kind

MOST_OPTIONS = 8


async def summary(clause: Clause, query: Query, state: State, table: Table) -> Outcome:
    """Of the rows that the query selects and that have a value in the column."""
    columns = (clause.column,)
    if table.schema.column(clause.column).kind is Kind.CATEGORY:
        return await options(clause.column, query, state, table)
    total = await table.kb.total(clause.column, query)
    if not total.count:
        return Outcome(Result.NO_VALUES, state, query, columns=columns)
    if clause.op is Op.RANGE:
        ends = [replace(query, order=Order(clause.column, down), limit=1) for down in (False, True)]
        rows = [row for end in ends for row in (await table.kb.query(end)).rows]
        return Outcome(Result.RANGE, state, query, tuple(rows), columns, total.count)
    result, figure = (
        (Result.TOTAL, total.sum) if clause.op is Op.TOTAL else (Result.AVERAGE, total.sum / total.count)
    )
    return Outcome(result, state, query, columns=columns, count=total.count, figure=figure)


async def options(column: str, query: Query, state: State, table: Table) -> Outcome:
    """A category's values among the rows that fit the other conditions, or else in the whole table."""
    others = tuple(condition for condition in query.conditions if condition.column != column)
    for scope in (replace(query, conditions=others, limit=MOST_OPTIONS), Query(limit=MOST_OPTIONS)):
        found = await table.kb.values(column, scope)
        if found.count:
            result = Result.SOME_OPTIONS if found.count > len(found.commonest) else Result.OPTIONS
            return Outcome(result, state, scope, (), (column,), found.count, found.commonest)
    return Outcome(Result.NO_VALUES, state, Query(), columns=(column,))
