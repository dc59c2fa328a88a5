"""Finds the rows that a message means: by name, by place, by a condition, or as "it"."""

from collections.abc import Sequence

from hmn_policy.bots.table.commands import ORDINALS, Mark
from hmn_policy.bots.table.execution.requests import Request
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.state import State
from kb.query import Condition, Row


def countable(state: State) -> tuple[str, ...]:
    """What "the second one" counts in: the last list, or else all the rows that have come up."""
    return state.listed if len(state.listed) > 1 or state.is_page else state.mentioned


def pointed_at(marks: Sequence[Mark], state: State) -> tuple[str, ...] | None:
    """The keys that the marks point at, or None if one points past the rows named."""
    rows = countable(state)
    keys: list[str] = []
    for mark in marks:
        if mark in ORDINALS:
            found = rows[ORDINALS.index(mark) :][:1]
        elif mark is Mark.LAST:
            found = rows[-1:]
        elif mark is Mark.OTHER:
            others = tuple(key for key in state.listed if key not in state.focus)
            found = others if len(others) == 1 else state.previous or others
        else:
            continue
        if not found:
            return None
        keys += found
    return tuple(dict.fromkeys(keys))


def those(state: State) -> tuple[str, ...]:
    """ "Both", "each of them"."""
    return state.listed if len(state.listed) > 1 else tuple(dict.fromkeys((*state.previous, *state.focus)))


async def rows_meant(
    request: Request, state: State, table: Table, picks: Sequence[Condition] = ()
) -> tuple[Row, ...]:
    """`picks` narrow them down. With no name or place, they pick among ever older rows."""
    if not request.points:
        scopes = [those(state)] if Mark.EACH in request.marks else [state.focus or state.listed]
        for keys in [*scopes, state.listed, state.mentioned] if picks else scopes:
            if rows := await table.rows(keys, picks):
                return rows
        return ()

    rows = await table.rows(pointed_at(request.marks, state) or (), picks)
    is_open = (
        picks or request.degrees or Mark.EACH in request.marks or any(q.is_test for q in request.questions)
    )
    for name in request.names:
        twins = await table.named(name, picks)
        if not any(row in rows for row in twins):  # "the second Fry Depot" is one row
            rows += (() if is_open else tuple(row for row in twins if row.key in state.focus)) or twins
    return rows
