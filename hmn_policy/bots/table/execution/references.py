"""Finds the rows that a message means: by name, by place, by a condition, or as "it"."""

from collections.abc import Sequence
from dataclasses import replace

from hmn_policy.bots.table.commands import ORDINALS, Mark
from hmn_policy.bots.table.execution.requests import Request
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.state import MOST_ROWS, State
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


async def rows_at(keys: Sequence[str], picks: Sequence[Condition], table: Table) -> tuple[Row, ...]:
    """As many keys as a state can hold, all of one name, stand for every row of that name."""
    if table.schema.variants:  # any row stands for the whole thing
        things = dict.fromkeys(row.name for row in await table.rows(keys))
        return tuple([row for name in things for row in await table.named(name, picks)])
    if len(keys) == MOST_ROWS and len(names := {row.name for row in await table.rows(keys)}) == 1:
        return await table.named(names.pop(), picks)
    return await table.rows(keys, picks)


async def rows_meant(
    request: Request, state: State, table: Table, picks: Sequence[Condition] = ()
) -> tuple[Row, ...]:
    """`picks` narrow them down. With no name or place, they pick among ever older rows."""
    if not request.points:
        scopes = [those(state)] if Mark.EACH in request.marks else [state.focus or state.listed]
        for keys in [*scopes, state.listed, state.mentioned] if picks else scopes:
            if rows := await rows_at(keys, picks, table):
                return rows
        return ()

    rows = await rows_at(pointed_at(request.marks, state) or (), picks, table)
    if picks and not rows and not request.names:  # "the first Thai one" counts among those that fit
        fitting = tuple(row.key for row in await table.rows(countable(state), picks))
        rows = await table.rows(
            pointed_at(request.marks, replace(state, listed=fitting, is_page=True)) or (), picks
        )
    # A name alone goes on meaning the twin under discussion, unless the message looks at all of them.
    has_tests = any(question.is_test for question in request.questions)
    is_open = table.schema.variants or picks or request.degrees or has_tests or Mark.EACH in request.marks
    current = () if is_open or len(state.focus) == MOST_ROWS else state.focus
    for name in request.names:
        twins = await table.named(name, picks)
        if not any(row in rows for row in twins):  # "the second Fry Depot" is one row
            rows += tuple(row for row in twins if row.key in current) or twins
    return rows
