"""One thing in many rows: a product in its sizes and colours, or a class on its dates.

An outcome names each thing by one row, and `Outcome.variants` has the rows that the reply speaks for.
"""

from collections.abc import Iterable
from dataclasses import replace

from hmn_policy.bots.table.commands import Act, Op
from hmn_policy.bots.table.execution.conditions import conditions_of, order_of
from hmn_policy.bots.table.execution.requests import Request
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.execution.verdicts import verdict
from hmn_policy.bots.table.outcomes import LISTS, OFFERS, VERDICTS, Outcome, Result
from hmn_policy.bots.table.rows import is_sold_out, kinds_of
from hmn_policy.bots.table.state import MOST_ROWS, State
from kb.interface import MAX_LIMIT
from kb.query import Order, Query, Row
from kb.schema import TIMED, Derived, Schema

Rows = tuple[Row, ...]


def things_of(rows: Iterable[Row]) -> dict[str, Rows]:
    things: dict[str, list[Row]] = {}
    for row in rows:
        things.setdefault(row.name, []).append(row)
    return {name: tuple(own) for name, own in things.items()}


def picks_variant(column: str, schema: Schema) -> bool:
    return column in schema.variants or (column in TIMED and schema.repeats_in_time)


async def about_thing(rows: Rows, request: Request, state: State, table: Table) -> Outcome:
    """A yes/no question picks the variants that the rest of the answer is about."""
    tests = [clause for clause in request.questions if clause.op is not Op.ASK]
    asks = [clause.column for clause in request.questions if clause.op is Op.ASK]
    is_choice = any(picks_variant(column, table.schema) for column in asks)  # "which colours are sold out?"
    picks = [
        c for c in tests if picks_variant(c.column, table.schema) or (is_choice and c.column not in asks)
    ]
    timed = {clause.column for clause in picks} & TIMED
    if timed and timed.isdisjoint((Derived.DAY, Derived.MOMENT)) and not request.names:
        rows = tuple(row for row in rows if row.key in state.focus) or rows  # a time is on the day at hand
    for column in dict.fromkeys(Derived.DAY if c.column in TIMED else c.column for c in picks):
        own = [c for c in picks if c.column == column or (column in TIMED and c.column in TIMED)]
        if not (fitting := await table.rows([row.key for row in rows], conditions_of(own))):
            # "No" would pass for the answer to "is it sold out on Friday?".
            is_no = all(
                c in picks or (c.column, c.op) == (Derived.IN_STOCK, Op.YES) for c in request.questions
            )
            rows = await _still_to_come(rows, table)
            return _outcome(Result.NO if is_no else Result.MISFIT, rows, (own[0].column,), state)
        rows = fitting
    rows = await narrowed(rows, request, state, table)

    rest = replace(request, questions=tuple(clause for clause in request.questions if clause not in picks))
    others = tuple(dict.fromkeys((*rest.asked, *(degree.column for degree in request.degrees))))
    if request.act is Act.ACCEPT and not others:
        return _outcome(Result.ACCEPT, rows, (), state)
    answer = await verdict(rows, rest, state, table) if others else (bool(picks) and not request.gaps) or None
    columns = (*(clause.column for clause in picks if not others or clause.column in TIMED), *others)
    if columns and (picks or request.wishes) and is_sold_out(rows) and not is_choice:
        columns += (Derived.IN_STOCK,)
    return _outcome(VERDICTS[answer], rows, tuple(dict.fromkeys(columns)), state)


async def narrowed(rows: Rows, request: Request, state: State, table: Table) -> Rows:
    """To the variants under discussion and the dates still to come, as far as there are any."""
    if not request.breadth.all_variants and (request.breadth.looks_back or not request.names):
        said = {clause.column for clause in (*request.wishes, *request.questions) if clause.op is not Op.ASK}
        rows = await _as_before(rows, said | TIMED if said & TIMED else said, state, table)
    rows = await _still_to_come(rows, table)
    return await _best(rows, order_of(request.degrees[0]), table) if request.degrees else rows


async def _as_before(rows: Rows, said: set[str], state: State, table: Table) -> Rows:
    """After "navy, size M", "and in red?" is still about M. A thing from a list is as the search had it."""
    schema, focus = table.schema, things_of(await table.rows(state.focus)).get(rows[0].name)
    if not focus or len(focus) == MOST_ROWS:
        kept = [
            c for c in state.search.conditions if picks_variant(c.column, schema) and c.column not in said
        ]
        return await table.rows([row.key for row in rows], kept) or rows
    if schema.repeats_in_time:
        return rows if said & TIMED else tuple(row for row in rows if row.key in state.focus) or rows
    for column in schema.variants:
        if column not in said and kinds_of(focus, [column]) == 1:
            rows = tuple(row for row in rows if row.cells.get(column) == focus[0].cells.get(column)) or rows
    return rows


def naming_thing(state: State, rows: Rows) -> State:
    """The thing keeps its one place among the rows that have come up, and "it" is these variants."""
    keys = tuple(row.key for row in rows)[:MOST_ROWS]
    is_same = not set(keys).isdisjoint(state.focus)
    named = state.naming(rows[:1])
    return replace(named, focus=keys, previous=state.previous if is_same else named.previous)


async def with_variants(outcome: Outcome, table: Table) -> Outcome:
    """Completes any outcome from a table that has variants."""
    variants, state = dict(outcome.variants), outcome.state
    if outcome.rows and outcome.query and outcome.result in (*OFFERS, *LISTS):
        names = table.naming(row.name for row in outcome.rows)
        query = replace(outcome.query, conditions=(names, *outcome.query.conditions), distinct=False)
        for name, rows in things_of((await table.kb.query(replace(query, limit=MAX_LIMIT))).rows).items():
            order = outcome.order
            variants[name] = await (_best(rows, order, table) if order else _still_to_come(rows, table))
        if outcome.result in OFFERS:
            state = replace(state, focus=tuple(row.key for row in variants[outcome.rows[0].name])[:MOST_ROWS])
    known = {row.key: row.name for row in await table.rows((*state.listed, *state.mentioned))}
    listed, mentioned = (
        tuple({known.get(key, key): key for key in keys}.values()) for keys in (state.listed, state.mentioned)
    )
    state = replace(state, listed=listed, mentioned=mentioned)
    return replace(outcome, state=state, variants=variants, apart=await _marks(variants, table))


def _outcome(result: Result, rows: Rows, columns: tuple[str, ...], state: State) -> Outcome:
    query = Query(keys=tuple(row.key for row in rows))
    return Outcome(result, naming_thing(state, rows), query, rows[:1], columns, variants={rows[0].name: rows})


async def _still_to_come(rows: Rows, table: Table) -> Rows:
    """Soonest first."""
    if len(rows) < 2 or not table.schema.repeats_in_time or Derived.MOMENT not in rows[0].numbers:
        return rows
    query = Query(
        (table.still_to_come,),
        Order(Derived.MOMENT, since=table.moment),
        tuple(row.key for row in rows),
        limit=MAX_LIMIT,
    )
    return (await table.kb.query(query)).rows or rows


async def _best(rows: Rows, order: Order, table: Table) -> Rows:
    [best] = (await table.kb.query(Query(order=order, keys=tuple(row.key for row in rows), limit=1))).rows
    return tuple(row for row in rows if row.numbers.get(order.column) == best.numbers.get(order.column))


async def _marks(variants: dict[str, Rows], table: Table) -> dict[str, tuple[str, ...]]:
    """What sets these rows apart from the thing's others: "Storm Shell (Navy)"."""
    if not variants:
        return {}
    whole = things_of((await table.kb.query(Query((table.naming(variants),), limit=MAX_LIMIT))).rows)
    marks = {}
    for name, rows in variants.items():
        own = [
            c for c in table.schema.variants if kinds_of(rows, [c]) == 1 < kinds_of(whole.get(name, ()), [c])
        ]
        is_one_date = own and table.schema.repeats_in_time and kinds_of(rows, table.schema.variants) == 1
        marks[name] = (Derived.MOMENT,) if is_one_date else tuple(own)
    return marks
