"""Decides what "cheapest" or "cheaper" does: it compares the rows at hand, or orders or bounds a search."""

from dataclasses import replace

from hmn_policy.bots.table.commands import ORDINALS, Act, Clause, Mark, Op
from hmn_policy.bots.table.execution.conditions import conditions_of
from hmn_policy.bots.table.execution.references import pointed_at, rows_meant, those
from hmn_policy.bots.table.execution.requests import ABOUT_ROWS, SEARCHES, Request, gap_of
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.outcomes import Lack
from hmn_policy.bots.table.rows import told_column
from hmn_policy.bots.table.state import State
from hmn_policy.lang.en.idioms.topics import is_of_kinds
from hmn_policy.lang.en.labels import names_extreme
from kb.query import Row
from kb.schema import DERIVED, Kind

_COMPARATIVES = (Op.LOWER, Op.HIGHER)


async def with_degrees_placed(request: Request, state: State, table: Table) -> Request:
    is_comparative = any(degree.op in _COMPARATIVES for degree in request.degrees)
    is_test = any(degree.is_test for degree in request.degrees)
    is_search = request.act in SEARCHES and not is_test
    places = [mark for mark in request.marks if mark in ORDINALS]
    if len(places) == 1 and not (request.names or is_comparative or is_test):  # "the second cheapest"
        marks = tuple(mark for mark in request.marks if mark not in places)
        request = replace(request, marks=marks, rank=request.rank or ORDINALS.index(places[0]) + 1)
    about_rows = replace(request, act=request.act if request.act in ABOUT_ROWS else Act.TELL)

    if request.points:
        keys = pointed_at(request.marks, state)
        if keys is None or len(keys) + len(request.names) > 1 or not is_comparative:
            return about_rows
        if not is_search:  # "is it cheaper than X?"
            subject = [row.name for row in await table.rows(state.focus[:1])]
            return replace(about_rows, names=tuple(dict.fromkeys((*subject, *request.names))))
    elif not (is_test and not is_comparative) and _compares_those(request, state, is_search, is_comparative):
        return replace(about_rows, marks=(*request.marks, Mark.EACH))
    elif state.focus and (is_test or request.act is Act.ACCEPT or _asks_for_cell(request, table)):
        return about_rows
    return await _searching(request, state, table)


def _compares_those(request: Request, state: State, is_search: bool, is_comparative: bool) -> bool:
    """A page of a list stands for all the matches, so there it is a search after all."""
    if state.is_page or request.limit or request.wishes or len(those(state)) < 2:
        return False
    return Mark.EACH in request.marks or (not is_search and (len(state.listed) > 1 or is_comparative))


def _asks_for_cell(request: Request, table: Table) -> bool:
    """ "The lowest temperature it can stand" is a cell of the column "Min temperature"."""
    headers = (names_extreme(table.schema.column(d.column), d.op is Op.HIGHEST) for d in request.degrees)
    return request.act is Act.TELL and Mark.EACH not in request.marks and not request.wishes and all(headers)


async def _searching(request: Request, state: State, table: Table) -> Request:
    """Makes "cheaper" a bound at the row's own cell or, with nothing to compare to, an order."""
    if request.points:
        rows = await rows_meant(request, state, table)
    else:
        rows = await table.rows(() if Mark.EACH in request.marks else state.focus)
    bounds: list[Clause] = []
    orders: list[Clause] = []
    gaps = list(request.gaps)
    for degree in request.degrees:
        if degree.op in _COMPARATIVES and rows and degree.column in rows[0].numbers:
            op = Op.BELOW if degree.op is Op.LOWER else Op.ABOVE
            bound = Clause(
                degree.column,
                op,
                f"{rows[0].numbers[degree.column]:g}"
                if degree.column in DERIVED
                else rows[0].cells[told_column(rows[0], degree.column, table.schema)],
            )
            if await table.try_count(conditions_of([bound])[0]) is not None:
                bounds.append(bound)
                continue
        if orders or (request.points and degree.op in _COMPARATIVES):  # a query has one order
            gaps.append(gap_of(degree, Lack.WISH, table.schema.column(degree.column)))
        else:
            orders.append(degree)
    is_alone = len(bounds) == 1 and not request.wishes
    return replace(
        request,
        act=request.act if request.act in SEARCHES else Act.FIND,
        marks=tuple(mark for mark in request.marks if mark in (Mark.FRESH, Mark.SAME)),
        names=(),
        wishes=(*request.wishes, *bounds, *(_same_kind(rows[0], state, table) if is_alone else ())),
        degrees=tuple(orders),
        than=rows[0] if is_alone else None,
        gaps=tuple(gaps),
    )


def _same_kind(row: Row, state: State, table: Table) -> list[Clause]:
    """Who asks a shop for "anything cheaper?" than a tent wants a tent, and no socks."""
    kinds = [
        c for c in table.schema.columns if c.kind is Kind.CATEGORY and is_of_kinds(c.name) and not c.several
    ]
    if not table.schema.has_stock or state.search.conditions:
        return []
    return [
        Clause(column.name, Op.IS, row.cells[column.name]) for column in kinds[:1] if column.name in row.cells
    ]
