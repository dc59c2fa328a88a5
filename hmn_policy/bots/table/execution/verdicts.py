"""Answers yes/no questions about a row."""

from hmn_policy.bots.table.commands import Clause, Op
from hmn_policy.bots.table.execution.conditions import conditions_of, order_of
from hmn_policy.bots.table.execution.requests import Request
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.state import State
from kb.query import Query, Row
from kb.schema import Kind


async def verdict(rows: tuple[Row, ...], request: Request, state: State, table: Table) -> bool | None:
    """Yes or no, only where one word is true of every yes/no question in the message."""
    tests = [clause for clause in request.questions if clause.op is not Op.ASK]
    if not tests and [table.schema.column(column).kind for column in request.asked] == [Kind.YES_NO]:
        tests = [Clause(request.asked[0], Op.YES)]
    # "Yes" to "doesn't it have parking?" can be taken either way.
    is_negative = any(clause.op in (Op.NO, Op.NOT) for clause in tests)
    if is_negative or request.gaps or any(degree.op in (Op.LOWER, Op.HIGHER) for degree in request.degrees):
        return None
    keys, answers = [row.key for row in rows], set()
    for column in dict.fromkeys(clause.column for clause in tests):
        if not all(_is_testable(row, column, table) for row in rows):
            return None
        answers.add(bool(await table.rows(keys, conditions_of(c for c in tests if c.column == column))))
    if len(answers) == 1 and len(rows) > 1:  # twins must pass all the tests in one row
        answers.add(bool(await table.rows(keys, conditions_of(tests))))
    for degree in request.degrees:
        if degree.is_test:
            if request.rank > 1 or degree.column not in rows[0].numbers:
                return None
            answers.add(await _is_extreme(rows[0], degree, state, table))
    return answers.pop() if len(answers) == 1 else None


def _is_testable(row: Row, column: str, table: Table) -> bool:
    is_read_as_number = table.schema.column(column).kind in (Kind.NUMBER, Kind.YES_NO)
    return column in (row.numbers if is_read_as_number else row.cells)


async def _is_extreme(row: Row, degree: Clause, state: State, table: Table) -> bool:
    """Among the matches of the search if it is one of them, and otherwise in the whole table."""
    conditions = state.search.conditions if await table.rows([row.key], state.search.conditions) else ()
    best = (await table.kb.query(Query(conditions, order_of(degree), limit=1))).rows
    return all(other.numbers.get(degree.column) == row.numbers[degree.column] for other in best)
