"""Answers yes/no questions about a row."""

from hmn_policy.bots.table.commands import Clause, Op
from hmn_policy.bots.table.execution.conditions import conditions_of, order_of
from hmn_policy.bots.table.execution.requests import Request
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.state import State
from kb.parsing.slots import calendar_of, has_hours, slots_of
from kb.parsing.weeks import WEEK, weekdays_of
from kb.query import Query, Row
from kb.schema import DERIVED, TIMED, Derived, Kind


async def verdict(rows: tuple[Row, ...], request: Request, state: State, table: Table) -> bool | None:
    """Yes or no, only where one word is true of every yes/no question in the message."""
    tests = [clause for clause in request.questions if clause.op is not Op.ASK]
    is_flag = [table.schema.column(column).kind for column in request.asked] == [Kind.YES_NO]
    if not tests and is_flag and request.asked[0] not in DERIVED:
        tests = [Clause(request.asked[0], Op.YES)]
    # "Yes" to "doesn't it have parking?" can be taken either way.
    is_negative = any(clause.op in (Op.NO, Op.NOT) and clause.column not in DERIVED for clause in tests)
    if is_negative or request.gaps or any(degree.op in (Op.LOWER, Op.HIGHER) for degree in request.degrees):
        return None
    keys, answers = [row.key for row in rows], set()
    for group in dict.fromkeys(map(_group, tests)):
        own = [clause for clause in tests if _group(clause) == group]
        if not all(_is_testable(row, own, table) for row in rows):
            return None
        passing = await table.rows(keys, conditions_of(own))
        is_sold_out = group == Derived.IN_STOCK and own[0].op is Op.NO  # only if every variant is
        answers.add(len(passing) == len(rows) if is_sold_out else bool(passing))
    if answers == {True} and len(rows) > 1:  # twins must pass all the tests in one row
        answers.add(bool(await table.rows(keys, conditions_of(tests))))
    for degree in request.degrees:
        if degree.is_test:
            if request.rank > 1 or degree.column not in rows[0].numbers:
                return None
            answers.add(await _is_extreme(rows[0], degree, state, table))
    return answers.pop() if len(answers) == 1 else None


def _group(test: Clause) -> str:
    """A day and a time make one question."""
    return Derived.MOMENT if test.column in TIMED else test.column


def _is_testable(row: Row, tests: list[Clause], table: Table) -> bool:
    column = tests[0].column
    if column in TIMED:
        slots = slots_of(calendar_of(table.schema), row.cells, row.numbers)
        days = {
            day for c in tests if c.column in (Derived.DAY, Derived.MOMENT) for day in weekdays_of(c.value)
        }
        is_timed = any(clause.column != Derived.DAY for clause in tests)
        if not has_hours(table.schema):
            return any(slot.start is not None or not is_timed for slot in slots)
        known = [slot for slot in slots if slot.is_shut or slot.start is not None or not is_timed]
        return bool(known) and days <= {
            day for slot in known for day in slot.days or (WEEK if is_timed else ())
        }
    is_read_as_number = table.schema.column(column).kind in (Kind.NUMBER, Kind.YES_NO)
    return column in (row.numbers if is_read_as_number else row.cells)


async def _is_extreme(row: Row, degree: Clause, state: State, table: Table) -> bool:
    """Among the matches of the search if it is one of them, and otherwise in the whole table."""
    conditions = state.search.conditions if await table.rows([row.key], state.search.conditions) else ()
    best = (await table.kb.query(Query(conditions, order_of(degree), limit=1))).rows
    return all(other.numbers.get(degree.column) == row.numbers[degree.column] for other in best)
