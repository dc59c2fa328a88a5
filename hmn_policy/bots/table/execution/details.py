"""Requests about particular rows: tell, test, compare and choose."""

from dataclasses import replace

from hmn_policy.bots.table.commands import Act, Clause, Mark, Op
from hmn_policy.bots.table.execution.conditions import conditions_of, order_of
from hmn_policy.bots.table.execution.references import countable, pointed_at, rows_meant
from hmn_policy.bots.table.execution.requests import Request
from hmn_policy.bots.table.execution.searches import refined, search
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.execution.variants import about_thing, narrowed, things_of
from hmn_policy.bots.table.execution.verdicts import verdict
from hmn_policy.bots.table.outcomes import VERDICTS, Lack, Outcome, Result
from hmn_policy.bots.table.rows import kinds_of
from hmn_policy.bots.table.state import PAGE, Prompt, State
from kb.interface import MAX_LIMIT
from kb.query import Condition, Query, Row
from kb.schema import DERIVED, Kind


async def tell(request: Request, state: State, table: Table) -> Outcome:
    if Mark.SAME in request.marks and not (request.questions or request.lacking(Lack.QUESTION)):
        request = replace(request, questions=state.question)
    compared = tuple(Clause(degree.column, Op.ASK) for degree in request.degrees)
    state = replace(state, question=request.questions or compared)
    if request.lacking(Lack.NAME) and not request.points:
        # "It" now means something that the table lacks, and not the row before.
        return Outcome(Result.GAPS, replace(state.focusing(()), listed=state.listed if state.is_page else ()))
    if pointed_at(request.marks, state) is None:
        count = len(countable(state))
        return _waiting(Result.OUT_OF_RANGE if count else Result.NO_SUBJECT, request, state, count=count)

    picks = conditions_of(request.wishes)
    rows = await rows_meant(request, state, table, picks)
    if not rows and not request.points and any(c.is_test or c.column in DERIVED for c in request.questions):
        rows = await _only_match(picks, table)  # "is the Leeds shop open?"
    everyone = await rows_meant(request, state, table) if picks and (request.names or not rows) else rows
    if request.points and _names(everyone) - _names(rows):
        # A row isn't as the user described it, so the reply gives the cells that differ.
        asks = tuple(Clause(condition.column, Op.ASK) for condition in picks)
        told = await _about(
            everyone, replace(request, act=Act.TELL, questions=(*asks, *request.questions)), state, table
        )
        return replace(told, result=Result.MISFIT) if told.result in VERDICTS.values() else told
    if rows:
        if request.act is Act.ACCEPT and not request.points:
            state = await refined(replace(request, degrees=()), state, table)
        if len(rows) >= MAX_LIMIT:  # more may share the name, and an answer would not be true of them all
            count = await table.count((table.naming(_names(rows)), *picks))
            return _waiting(Result.WHICH_ROW, request, state, rows, count)
        outcome = await _about(rows, request, state, table)
        query = outcome.query or Query()
        return replace(outcome, query=replace(query, conditions=(*picks, *query.conditions)))
    if request.searches and not request.points:
        tests = tuple(
            c for c in request.questions if c.is_test and (c.column in DERIVED or table.schema.variants)
        )
        questions = tuple(clause for clause in request.questions if clause not in tests)
        wishes = (*request.wishes, *tests)
        return await search(replace(request, act=Act.FIND, wishes=wishes, questions=questions), state, table)
    if request.points or state.focus or state.listed:
        return Outcome(Result.GONE, replace(state.focusing(()), listed=()))
    if request.gaps and not request.questions:
        return Outcome(Result.GAPS, state)
    return _waiting(Result.NO_SUBJECT, request, state)


async def _only_match(picks: tuple[Condition, ...], table: Table) -> tuple[Row, ...]:
    if not picks or await table.count(picks) != 1:
        return ()
    return (await table.kb.query(Query(picks, limit=MAX_LIMIT))).rows


async def _about(rows: tuple[Row, ...], request: Request, state: State, table: Table) -> Outcome:
    if not table.schema.variants:
        return await _about_rows(rows, request, state, table)
    things = things_of(rows)
    is_answerable = request.questions or request.degrees or not request.lacking(Lack.QUESTION)
    if len(things) == 1 and is_answerable:
        return await about_thing(rows, request, state, table)
    things = {name: await narrowed(own, request, state, table) for name, own in things.items()}
    outcome = await _about_rows(tuple(own[0] for own in things.values()), request, state, table)
    if len(things) == 1 and not set(state.focus).isdisjoint(row.key for row in rows):
        outcome = replace(outcome, state=state)
    return replace(outcome, variants=things)


async def _about_rows(rows: tuple[Row, ...], request: Request, state: State, table: Table) -> Outcome:
    query = Query(keys=tuple(row.key for row in rows))
    if request.degrees and len(rows) > 1:
        return _compared(rows, request, state, query)
    asked = tuple(dict.fromkeys((*request.asked, *(degree.column for degree in request.degrees))))
    is_one_name = len(_names(rows)) == 1
    if not asked and request.lacking(Lack.QUESTION):
        return Outcome(Result.GAPS, state.naming(rows) if is_one_name or request.points else state)
    if not asked:
        return _described(rows, request, state, query, table)

    tests = conditions_of(request.questions)
    query = replace(query, conditions=tests)
    if is_one_name and len(rows) > 1 and tests:
        rows = await table.rows(query.keys or (), tests) or rows  # "does it come in black?"
    # Twins are one subject where they agree, or differ in one category: "comes in navy and red".
    differing = [table.schema.column(column) for column in asked if kinds_of(rows, [column]) > 1]
    if is_one_name and [column.kind for column in differing] in ([], [Kind.CATEGORY]):
        result = VERDICTS[await verdict(rows, request, state, table)]
        return Outcome(result, state.naming(rows), query, rows, asked)
    if len(rows) > PAGE and (is_one_name or (not request.points and Mark.EACH not in request.marks)):
        return _waiting(Result.WHICH_ROW, request, state, rows)
    prompt = Prompt(waiting=Act.TELL) if is_one_name else Prompt()
    return Outcome(Result.EACH, replace(_naming_each(rows, state), prompt=prompt), query, rows, asked)


def _described(rows: tuple[Row, ...], request: Request, state: State, query: Query, table: Table) -> Outcome:
    are_alike = kinds_of(rows, [column.name for column in table.schema.columns]) == 1
    if are_alike:
        result = Result.ACCEPT if request.act is Act.ACCEPT else Result.FACTS
        return Outcome(result, state.naming(rows[:1]), query, rows[:1])
    if request.act is not Act.ACCEPT and len(_names(rows)) == 1:
        return replace(_waiting(Result.TWINS, request, state, rows), query=query)
    if request.act is not Act.ACCEPT and len(rows) <= PAGE and (request.points or Mark.EACH in request.marks):
        return Outcome(Result.EACH, _naming_each(rows, state), query, rows)
    return _waiting(Result.WHICH_ROW, request, state, rows)


def _compared(rows: tuple[Row, ...], request: Request, state: State, query: Query) -> Outcome:
    """The winner comes first and becomes "it". Places go on counting in the order that the user knows."""
    order = order_of(request.degrees[0])
    columns = tuple(dict.fromkeys((*(degree.column for degree in request.degrees), *request.asked)))
    state = _naming_each(rows, state)
    if len(request.degrees) > 1 or any(order.column not in row.numbers for row in rows):
        return Outcome(Result.EACH, state, query, rows, columns)
    ranked = sorted(rows, key=lambda row: row.numbers[order.column], reverse=order.descending)
    rank = min(request.rank or 1, len(rows))
    winner = ranked.pop(rank - 1)
    is_tied = any(row.numbers[order.column] == winner.numbers[order.column] for row in ranked)
    is_test = request.degrees[0].is_test and len(rows) == 2 and request.degrees[0].op in (Op.LOWER, Op.HIGHER)
    verdicts = (Result.COMPARISON_NO, Result.COMPARISON_YES)
    return Outcome(
        verdicts[winner is rows[0] and not is_tied] if is_test and not request.gaps else Result.COMPARISON,
        state.naming([winner]),
        replace(query, order=order),
        (winner, *ranked[: PAGE - 1]),
        columns,
        order=order,
        rank=rank,
        is_tied=is_tied,
    )


def _naming_each(rows: tuple[Row, ...], state: State) -> State:
    is_same_list = tuple(row.key for row in rows) == state.listed
    return replace(state.naming(rows), is_page=state.is_page and is_same_list)


def _waiting(
    result: Result, request: Request, state: State, rows: tuple[Row, ...] = (), count: int = 0
) -> Outcome:
    prompt = Prompt(waiting=Act.ACCEPT if request.act is Act.ACCEPT else Act.TELL)
    return Outcome(
        result, replace(_naming_each(rows, state), prompt=prompt), rows=rows, count=count or len(rows)
    )


def _names(rows: tuple[Row, ...]) -> set[str]:
    return {row.name for row in rows}
