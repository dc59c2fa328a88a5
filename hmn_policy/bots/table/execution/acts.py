"""Hands a routed request to the executor of its act."""

from dataclasses import replace
from itertools import pairwise

from hmn_policy.bots.table.commands import Act, Clause, Mark, Op
from hmn_policy.bots.table.execution.conditions import conditions_of
from hmn_policy.bots.table.execution.details import tell
from hmn_policy.bots.table.execution.references import rows_meant
from hmn_policy.bots.table.execution.requests import ABOUT_ROWS, SEARCHES, Request
from hmn_policy.bots.table.execution.searches import count, no_match, refined, search
from hmn_policy.bots.table.execution.summaries import options, summary
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.outcomes import Lack, Outcome, Result
from hmn_policy.bots.table.state import Cursor, Search, State
from kb.query import Order, Query, Row
from kb.schema import Role

_EMPTY = (Result.NO_MATCH, Result.NO_MATCH_AT_ALL)


async def carry_out(request: Request, state: State, table: Table) -> Outcome:
    """Where only earlier conditions stand in the way of a whole request, it says so and answers that too."""
    outcome = await _carried_out(request, state, table)
    searched = {condition.column for condition in state.search.conditions}
    roles = {c.role for c in table.schema.columns if c.name in searched}
    stands_alone = request.breadth.stands_alone or Role.DESCRIPTION in roles  # which fits a row or two
    if outcome.result not in _EMPTY or not stands_alone or not searched:
        return outcome
    alone = await _carried_out(replace(request, marks=(*request.marks, Mark.FRESH)), state, table)
    if alone.result in _EMPTY:
        return outcome
    return replace(alone, before=(replace(outcome, result=Result.NO_MATCH_TOGETHER), *alone.before))


async def _carried_out(request: Request, state: State, table: Table) -> Outcome:
    is_search = request.act in SEARCHES or (request.summaries and not request.points)
    if is_search and (stopped := await _stopped(request, state, table)):
        return stopped
    if (
        request.act in ABOUT_ROWS or request.summaries
    ):  # "any area" is for the search, whatever rows are meant
        drops = tuple(clause for clause in request.wishes if clause.op is Op.ANY)
        state = await refined(Request(request.act, wishes=drops), state, table)
    if request.summaries:
        return await _summarise(request, state, table)
    if request.act in ABOUT_ROWS:
        return await tell(request, state, table)
    if request.act in SEARCHES:
        outcome = await (count if request.act is Act.COUNT else search)(request, state, table)
        is_empty = outcome.result in _EMPTY
        return (
            _no_better(request.than, request.wishes[0], state, outcome)
            if request.than and is_empty
            else outcome
        )

    if Mark.FRESH in request.marks:
        state = State(state.turns, state.history, earlier=state.searching(Search()).earlier)
    match request.act:
        case Act.UNDO:
            return await _undo(state, table)
        case Act.RECAP:
            return await _recap(state, table)
        case Act.BROWSE if state.search.conditions:
            return Outcome(Result.BROWSE_MORE, state.proposing(Act.FIND))
        case Act.AFFIRM | Act.DENY:
            return Outcome(Result.OKAY, state)
        case Act.TAUGHT:
            return Outcome(Result.TAUGHT, state, rows=await table.rows(state.focus[:1]))
        case _:
            return Outcome(Result(request.act.value), state)


async def _stopped(request: Request, state: State, table: Table) -> Outcome | None:
    """Where any row or figure would pass for an answer to words that were not checked."""
    wished = {clause.column for clause in request.wishes if clause.op is not Op.ANY}
    if unlisted := [gap.column for gap in request.lacking(Lack.VALUE) if gap.column not in wished]:
        dropped = tuple(Clause(column, Op.ANY) for column in unlisted)
        state = await refined(replace(request, wishes=(*request.wishes, *dropped)), state, table)
        state = replace(state.focusing(()), listed=(), is_page=False, question=request.questions)
        found = await options(unlisted[0], Query(state.search.conditions), state, table)
        found = found if found.values else await options(unlisted[0], Query(), state, table)
        return replace(found, result=Result.UNLISTED) if found.values else found
    is_usable = request.degrees or request.summaries or any(c.op is not Op.ANY for c in request.wishes)
    if is_usable or not request.gaps:
        return None
    if not request.lacking(Lack.WISH, Lack.NAME):
        return (
            None
            if request.act is Act.MORE or request.questions or request.wishes
            else Outcome(Result.GAPS, state)
        )
    state = await refined(request, state, table)
    if request.breadth.seeks:  # "it" now means something that was not found
        state = replace(state.focusing(()), listed=(), is_page=False)
    if state.search.conditions:
        return Outcome(Result.GO_ON, state.proposing(request.act, *request.questions))
    return Outcome(Result.NOTHING_USABLE, state)


def _no_better(row: Row, bound: Clause, state: State, no_match: Outcome) -> Outcome:
    """Nothing is cheaper, so the search and the row under discussion stay as they were."""
    order = Order(bound.column, descending=bound.op is Op.ABOVE)
    return Outcome(Result.NO_BETTER, state, no_match.query, (row,), order=order)


async def _summarise(request: Request, state: State, table: Table) -> Outcome:
    """The figures first, and then whatever else the message asks."""
    rest = replace(request, summaries=())
    if request.points or (Mark.EACH in request.marks and state.listed and not state.is_page):
        rows = await rows_meant(request, state, table)
        query = Query(conditions_of(request.wishes), keys=tuple(row.key for row in rows))
    else:
        state = await refined(request, state, table)
        # "What other areas are there?" looks past an earlier condition on the area.
        opened = {c.column for c in request.summaries if c.op is Op.RANGE} - {
            c.column for c in request.wishes
        }
        query = Query(tuple(c for c in state.search.conditions if c.column not in opened))
        if not await table.count(query.conditions):
            if request.wishes or request.act is not Act.OPTIONS:
                return await no_match(query, Act.FIND, state, table)
            query = Query()  # after a search that failed, the user is asking what there is
        if request.limit:  # "the total of the cheapest 3"
            top = await search(replace(rest, act=Act.LIST), state, table)
            query = replace(query, keys=tuple(row.key for row in top.rows))

    parts = [await summary(clause, query, state, table) for clause in request.summaries]
    if rest.questions or rest.degrees or rest.limit or rest.rank:
        act = rest.act if rest.act in (*SEARCHES, *ABOUT_ROWS) else Act.FIND
        parts.append(await carry_out(replace(rest, act=act), state, table))
    return replace(parts[-1], before=tuple(parts[:-1]))


async def _recap(state: State, table: Table) -> Outcome:
    if state.search == Search():
        return Outcome(Result.RECAP_EMPTY, state)
    query = Query(state.search.conditions, state.search.order, limit=0)
    if not (matches := await table.count(query.conditions)):
        return await no_match(query, Act.FIND, state, table)
    return Outcome(Result.RECAP, state, query, count=matches, order=query.order)


async def _undo(state: State, table: Table) -> Outcome:
    """Back to the row before "anything else?", or else to the search before the last change."""
    offered = state.cursor.recent if state.cursor.size == 1 else ()
    before = [earlier for earlier, later in pairwise(offered) if later == state.subject]
    if rows := await table.rows(before):
        return Outcome(Result.FACTS, state.naming(rows), Query(keys=(rows[0].key,)), rows)
    if not state.earlier:
        return Outcome(Result.NO_UNDO, state)
    act = Act.FIND if state.cursor.size == 1 else Act.LIST
    state = replace(state, search=state.earlier[-1], earlier=state.earlier[:-1], cursor=Cursor())
    if state.search == Search():
        return Outcome(Result.RECAP_EMPTY, replace(state.focusing(()), listed=()))
    return await search(Request(act), state, table)
