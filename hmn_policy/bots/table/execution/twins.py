"""Rows that share a name: branches, sizes, dates."""

from collections import defaultdict
from collections.abc import Sequence

from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.rows import kinds_of
from hmn_policy.bots.table.state import MOST_ROWS
from hmn_policy.lang.en.phrases import Sense, columns_with
from kb.interface import MAX_LIMIT
from kb.parsing.slots import is_timetable
from kb.query import Query, Row
from kb.schema import Derived, Kind, Role, Schema

MOST_MARKS = 3  # cells that follow a name
_CLEAREST = (Kind.CATEGORY, Kind.NUMBER, Kind.TEXT, Kind.YES_NO)


async def telling_apart(rows: Sequence[Row], table: Table) -> dict[str, tuple[str, ...]]:
    """For each of the rows' names that other rows have too, the columns in which they differ."""
    names = list(dict.fromkeys(row.name for row in rows))[:MOST_ROWS]
    if not names:
        return {}
    twins = defaultdict(list)
    page = await table.kb.query(Query((table.naming(names),), limit=MAX_LIMIT))
    for row in (*rows, *page.rows):
        twins[row.name].append(row)
    return {name: marks for name in names if (marks := _differences(twins[name], table.schema))}


def _differences(twins: Sequence[Row], schema: Schema) -> tuple[str, ...]:
    """Branches are known by where they are, and variants by a category."""
    groups = [columns_with(Sense.PLACE, schema), columns_with(Sense.ADDRESS, schema)]
    groups += [[column for column in schema.columns if column.kind is kind] for kind in _CLEAREST]
    chosen: list[str] = []
    for group in groups:
        for column in sorted((column.name for column in group), key=lambda name: -kinds_of(twins, [name])):
            if kinds_of(twins, [*chosen, column]) > kinds_of(twins, chosen):
                chosen.append(column)
    timed = [column.name for column in schema.having(Role.DATE, Role.START) if is_timetable(schema)]
    marks = (
        Derived.MOMENT if column in timed and Derived.MOMENT in twins[0].numbers else column
        for column in chosen
    )
    return tuple(dict.fromkeys(marks))[:MOST_MARKS]
