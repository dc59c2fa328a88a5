"""Decides what a request is for. Where its act and its clauses disagree, the clauses win."""

from dataclasses import replace

from hmn_policy.bots.table.commands import ORDINALS, Act, Clause, Mark, Op
from hmn_policy.bots.table.execution.conditions import conditions_of
from hmn_policy.bots.table.execution.references import pointed_at, rows_meant, those
from hmn_policy.bots.table.execution.requests import Request, gap_of
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.outcomes import Lack
from hmn_policy.bots.table.state import State
from kb.schema import Kind

SEARCHES = (Act.FIND, Act.LIST, Act.COUNT, Act.MORE)
ABOUT_ROWS = (Act.TELL, Act.ACCEPT)
_COMPARATIVES = (Op.LOWER, Op.HIGHER)


async def routed(request: Request, state: State, table: Table) -> Request:
    """The request with the act that will serve it, and with its clauses as that act takes them."""
    if request.act is Act.RESET:
        request = replace(request, marks=(*request.marks, Mark.FRESH))
    request = await _answering_which(_summing(request, table), state, table)
    if request.degrees:
        request = await _ranking(request, state, table)
    else:
        request = replace(request, act=_act(request, state))

    if request.act in ABOUT_ROWS and (request.points or state.focus):
        # Of a row at hand, "with parking" is far more often a question than a way to pick it.
        flags = [c for c in request.wishes if c.op in (Op.YES, Op.NO) and request.act is Act.TELL]
        wishes = tuple(clause for clause in request.wishes if clause not in flags)
        tests = tuple(replace(clause, is_test=True) for clause in flags)
        return replace(request, wishes=wishes, questions=(*request.questions, *tests))
    if request.act in (Act.LIST, Act.COUNT) or (request.act is Act.FIND and not request.searches):
        tests = tuple(clause for clause in request.questions if clause.op is not Op.ASK)
        questions = tuple(clause for clause in request.questions if clause not in tests)
        request = replace(request, wishes=(*request.wishes, *tests), questions=questions)
    if request.act is Act.COUNT and (request.questions or request.degrees):
        return replace(request, act=Act.FIND if request.degrees else Act.LIST)  # which give the count too
    return request


def _act(request: Request, state: State) -> Act:
    act, has_rows = request.act, bool(state.focus or state.listed)
    if request.points:
        return act if act is Act.ACCEPT else Act.ACCEPT if act is Act.AFFIRM else Act.TELL
    if request.lacking(Lack.NAME) and not request.wishes:
        return Act.TELL
    if act in ABOUT_ROWS:
        is_new_wish = Mark.FRESH in request.marks or any(clause.op is Op.ANY for clause in request.wishes)
        lacks_value = request.lacking(Lack.VALUE) and not (request.questions and has_rows)
        return Act.FIND if (request.wishes and is_new_wish) or lacks_value else act
    if act in (Act.LIST, Act.COUNT, Act.MORE):
        return act
    if request.wishes or request.limit or request.rank:
        return Act.FIND
    if request.questions:
        is_search = (
            act is Act.FIND
            and not has_rows
            and (state.search.conditions or any(q.is_test for q in request.questions))
        )
        return Act.FIND if is_search or (act is Act.FIND and Mark.FRESH in request.marks) else Act.TELL
    if request.lacking(Lack.VALUE) or (request.gaps and act in (Act.BROWSE, Act.AFFIRM, Act.DENY)):
        return Act.FIND
    return act


def _summing(request: Request, table: Table) -> Request:
    """Asking for a column's options is asking for its range, where it has one."""
    if request.act is Act.OPTIONS and not request.points:
        has_range = (Kind.CATEGORY, Kind.NUMBER)
        asks = [
            c for c in request.questions if c.op is Op.ASK and table.schema.column(c.column).kind in has_range
        ]
        return replace(
            request,
            act=Act.OPTIONS if asks or request.summaries else Act.LIST,
            questions=tuple(clause for clause in request.questions if clause not in asks),
            summaries=(*request.summaries, *(replace(clause, op=Op.RANGE) for clause in asks)),
        )
    if request.points and len(request.names) + len(request.marks) == 1:
        # One row's "average rating" or "price range" is its cell.
        asks = [replace(clause, op=Op.ASK, is_test=False) for clause in request.summaries]
        return replace(request, questions=(*request.questions, *asks), summaries=())
    return request


async def _answering_which(request: Request, state: State, table: Table) -> Request:
    """After "which do you mean?", or after twins were named, a bare name, place or value picks a row."""
    waiting = state.prompt.waiting
    if request.act not in (Act.FIND, Act.AFFIRM, Act.BROWSE, *ABOUT_ROWS) or Mark.FRESH in request.marks:
        return request
    picks = conditions_of(request.wishes)
    candidates = (
        state.listed if waiting else state.focus if len(state.focus) > 1 and not state.is_page else ()
    )
    is_pick = bool(picks) and 0 < len(await table.rows(candidates, picks)) < len(candidates)
    if not waiting:
        return replace(request, act=Act.TELL) if is_pick and request.act is Act.FIND else request
    if request.points or is_pick or Mark.EACH in request.marks:
        return replace(request, act=waiting, marks=(*request.marks, Mark.SAME))
    return replace(request, marks=(*request.marks, Mark.SAME)) if request.searches else request


async def _ranking(request: Request, state: State, table: Table) -> Request:
    """A degree compares the rows at hand, or else it orders or bounds a search."""
    places = [mark for mark in request.marks if mark in ORDINALS]
    is_extreme = all(degree.op not in _COMPARATIVES for degree in request.degrees)
    is_test = any(degree.is_test for degree in request.degrees)
    if is_extreme and len(places) == 1 and not (request.names or is_test):  # "the second cheapest"
        marks = tuple(mark for mark in request.marks if mark not in places)
        request = replace(request, marks=marks, rank=request.rank or ORDINALS.index(places[0]) + 1)

    act = request.act if request.act in ABOUT_ROWS else Act.TELL
    is_search = request.act in SEARCHES and not is_test
    if request.points:
        several = len(request.names) + len(pointed_at(request.marks, state) or ()) > 1
        if several or is_extreme:
            return replace(request, act=act)
        if not is_search:  # "is it cheaper than X?"
            subject = [row.name for row in await table.rows(state.focus[:1])]
            return replace(request, act=act, names=tuple(dict.fromkeys((*subject, *request.names))))
    elif (is_test and is_extreme and state.focus) or (
        len(state.focus) > 1 and not (is_search or state.is_page)
    ):
        return replace(request, act=act)
    elif (Mark.EACH in request.marks or not is_search) and len(those(state)) > 1 and not request.limit:
        is_at_hand = len(state.listed) > 1 or Mark.EACH in request.marks or not is_extreme
        if is_at_hand and not state.is_page and not request.wishes:
            return replace(request, act=act, marks=(*request.marks, Mark.EACH))
    if is_test and state.focus and not request.points:
        return replace(request, act=act)
    return await _bounding(request, state, table)


async def _bounding(request: Request, state: State, table: Table) -> Request:
    """Makes "cheaper" a bound at the row's own cell or, with nothing to compare to, an order."""
    rows = await rows_meant(request, state, table) if request.points else await table.rows(state.focus)
    if Mark.EACH in request.marks:
        rows = ()
    bounds, orders, gaps = [], [], []
    for degree in request.degrees:
        if degree.op in _COMPARATIVES and rows and degree.column in rows[0].numbers:
            op = Op.BELOW if degree.op is Op.LOWER else Op.ABOVE
            bound = Clause(degree.column, op, rows[0].cells[degree.column])
            if await table.try_count(conditions_of([bound])[0]) is not None:
                bounds.append(bound)
                continue
        if orders or (request.points and degree.op in _COMPARATIVES):  # a query has one order
            gaps.append(gap_of(degree, Lack.WISH, table.schema.column(degree.column)))
        else:
            orders.append(degree)
    return replace(
        request,
        act=request.act if request.act in SEARCHES else Act.FIND,
        marks=tuple(mark for mark in request.marks if mark in (Mark.FRESH, Mark.SAME)),
        names=(),
        wishes=(*request.wishes, *bounds),
        degrees=tuple(orders),
        gaps=(*request.gaps, *gaps),
    )
