"""Requests that search the table: find, list, count and more."""

from dataclasses import replace

from hmn_policy.bots.table.commands import Act, Clause, Mark, Op
from hmn_policy.bots.table.execution.conditions import order_of, revised
from hmn_policy.bots.table.execution.precedence import query_for, rating_order
from hmn_policy.bots.table.execution.requests import Request
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.outcomes import Lack, Outcome, Result
from hmn_policy.bots.table.state import MOST_ROWS, PAGE, Cursor, Search, State
from kb.query import Operator, Page, Query
from kb.schema import TIMED, Role

LONGEST_LIST = 20


async def refined(request: Request, state: State, table: Table) -> State:
    """The state with the request's conditions and order in its search."""
    search = Search() if Mark.FRESH in request.marks else state.search
    if request.lacking(Lack.WISH, Lack.VALUE):  # a new need takes the place of one that a description met
        described = {column.name for column in table.schema.having(Role.DESCRIPTION)}
        search = replace(search, conditions=tuple(c for c in search.conditions if c.column not in described))
    order = search.order
    if request.degrees:
        order = order_of(request.degrees[0])
    elif order and any((c.column, c.op) == (order.column, Op.ANY) for c in request.wishes):
        order = None
    if request.breadth.stands_alone and request.wishes and not request.degrees and order and not order.since:
        order = None  # "the strongest red", and then "whites under 12"
    if order and order.since and not request.degrees and any(c.column in TIMED for c in request.wishes):
        order = None  # "what's next" is over once the user asks about another time
    search = Search(await revised(search.conditions, request.wishes, table.kb), order)
    if search == state.search:
        return state
    cursor = state.cursor
    offered = (*cursor.skipped, *cursor.recent)[-MOST_ROWS:] if cursor.size == 1 else ()
    return replace(state.searching(search), cursor=Cursor(cursor.size, skipped=offered))


async def count(request: Request, state: State, table: Table) -> Outcome:
    state = await refined(request, state, table)
    query = Query(state.search.conditions, limit=0, distinct=bool(table.schema.variants))
    if not (matches := await table.count(query.conditions)):
        return await no_match(query, Act.COUNT, state, table)
    state = replace(state.focusing(()), cursor=Cursor(PAGE), listed=(), is_page=True).proposing(Act.LIST)
    return Outcome(Result.COUNT_ONE if matches == 1 else Result.COUNT, state, query, count=matches)


async def search(request: Request, state: State, table: Table) -> Outcome:
    before, state = state, await refined(request, state, table)
    goes_on = request.act is Act.MORE and state.search == before.search and not request.rank
    cursor = _cursor(request, state, goes_on)
    is_ranking = bool(request.rank or request.limit > 1)  # "the top 3" are the best rated, if any are rated
    ranked = replace(state.search, order=state.search.order or (rating_order(table) if is_ranking else None))
    query = await query_for(ranked, cursor.size, table)
    left_out = (*cursor.skipped, *cursor.recent) if request.act is Act.MORE else ()
    page = await table.kb.query(replace(query, without=left_out, offset=cursor.passed))
    matches = await table.count(query.conditions) if left_out else page.count
    is_plain = request.act is Act.FIND and not (state.search.order or request.rank or request.limit)
    if is_plain and request.breadth.wants_all and 1 < matches <= PAGE:
        return await search(replace(request, act=Act.LIST), before, table)
    if not matches:
        return await no_match(query, Act.FIND if cursor.size == 1 else Act.LIST, state, table)
    if not page.rows and (goes_on or request.rank):
        return Outcome(Result.NO_MORE if goes_on else Result.TOO_FEW, state, query, count=matches)
    if not page.rows:  # all that fit the new conditions were offered under the old ones
        page = await table.kb.query(query)

    is_more = goes_on and bool(left_out)
    asked = request.asked
    if not asked and Mark.SAME in request.marks:
        asked = tuple(dict.fromkeys(clause.column for clause in state.question))
    keys = tuple(row.key for row in page.rows)
    topics = asked or [degree.column for degree in request.degrees]
    state = replace(
        state.naming(page.rows),
        cursor=cursor.after(keys),
        listed=(*before.listed, *keys)[-MOST_ROWS:] if is_more and cursor.size == 1 else keys,
        is_page=cursor.size > 1 and not request.limit,
        question=request.questions or tuple(Clause(column, Op.ASK) for column in topics),
    )
    outcome = Outcome(Result.OFFER, state, query, page.rows, asked, matches, rank=cursor.passed + 1)
    order = query.order if state.search.order or is_ranking else None
    if order and order.column in page.rows[0].numbers:
        outcome = replace(outcome, order=order)
    if len(keys) > 1:
        return _list(outcome, request, page.count - cursor.passed - len(keys), is_more)
    return await _offer(outcome, is_more, table)


async def no_match(query: Query, act: Act, state: State, table: Table) -> Outcome:
    """Proposes to drop the oldest condition that stands in the way, and exclusions before wishes."""
    state = replace(state.focusing(()), listed=(), is_page=False)
    by_priority = sorted(query.conditions, key=lambda condition: condition.operator is not Operator.NOT)
    for column in dict.fromkeys(condition.column for condition in by_priority):
        if await table.count(condition for condition in query.conditions if condition.column != column):
            state = state.proposing(act, Clause(column, Op.ANY))
            return Outcome(Result.NO_MATCH, state, query, columns=(column,), count=0)
    return Outcome(Result.NO_MATCH_AT_ALL, state, query, count=0)


def _cursor(request: Request, state: State, goes_on: bool) -> Cursor:
    old = state.cursor
    usual = {Act.MORE: old.size, Act.LIST: 1 if request.rank else PAGE}.get(request.act, 1)
    size = min(request.limit or usual, LONGEST_LIST)
    if goes_on and old.recent:
        return replace(old, size=size)
    # A list or a ranking must be whole. Otherwise "anything else?" means anything that is new to the user.
    if size > 1 or request.rank or state.search.order:
        return Cursor(size, passed=max(request.rank - 1, 0))
    return Cursor(
        size,
        skipped=tuple(dict.fromkeys((*old.skipped, *state.focus)))[-MOST_ROWS:]
        if request.act is Act.MORE
        else old.skipped,
    )


async def _offer(outcome: Outcome, is_more: bool, table: Table) -> Outcome:
    outcome = replace(outcome, state=outcome.state.proposing(Act.ACCEPT))
    if is_more:
        return replace(outcome, result=Result.OFFER_ANOTHER)
    if outcome.count == 1:
        return replace(outcome, result=Result.OFFER_ONLY)
    conditions = outcome.state.search.conditions
    if not outcome.order:
        return replace(outcome, result=Result.OFFER if conditions else Result.OFFER_ANY)
    neighbours = await table.kb.query(
        replace(outcome.query or Query(), limit=3, offset=max(outcome.rank - 2, 0))
    )
    return replace(
        outcome, result=Result.OFFER_RANKED, is_tied=_ties(outcome, neighbours, outcome.order.column)
    )


def _ties(outcome: Outcome, neighbours: Page, column: str) -> bool:
    [row] = outcome.rows
    return any(
        other.key != row.key and other.numbers.get(column) == row.numbers[column] for other in neighbours.rows
    )


def _list(outcome: Outcome, request: Request, left: int, is_more: bool) -> Outcome:
    if left > 0:
        outcome = replace(outcome, state=outcome.state.proposing(Act.MORE))
    if is_more or outcome.rank > 1:
        return replace(outcome, result=Result.LIST_MORE if left else Result.LIST_REST, count=left)
    if outcome.order and request.limit and left:
        return replace(outcome, result=Result.LIST_RANKED)
    return replace(outcome, result=Result.LIST_START if left else Result.LIST)
