"""Commands that search the table: find, list, count, more and options."""

from collections.abc import Sequence
from dataclasses import replace

from hmn_policy.bots.table.commands import Act, Clause, Command, Mark, Op
from hmn_policy.bots.table.conditions import against, reordered, revised
from hmn_policy.bots.table.outcomes import MOST_FACTS, PAGE, ROWS_REMEMBERED, Outcome, Result, State
from kb.interface import KnowledgeBase
from kb.query import Operator, Page, Query, Row
from kb.schema import Kind, Schema

FACTS_IN_AN_OFFER = 2
_TELLING = (Kind.CATEGORY, Kind.NUMBER, Kind.YES_NO, Kind.TEXT)  # what says most about a row comes first


async def search(command: Command, state: State, kb: KnowledgeBase, schema: Schema) -> Outcome:
    asked = asked_columns(command.clauses, schema)
    before, state = state, await _refined(command, state, kb)
    state = replace(state, question=question(asked or ((state.order.column,) if state.order else ())))
    query = Query(state.conditions, state.order)
    for clause in command.clauses:
        if clause.op is Op.UNLISTED:
            listed = await options(clause.column, state, kb)
            return replace(listed, result=Result.UNKNOWN_VALUE, count=None, query=query)

    if command.act is Act.COUNT:
        count = (await kb.query(query := replace(query, limit=0))).count
        result = {0: Result.COUNTED_NONE, 1: Result.COUNTED_ONE}.get(count, Result.COUNTED)
        return Outcome(result, replace(state, listing=True, offered=(), listed=()), query, count=count)

    is_more = command.act is Act.MORE and bool(state.offered)
    listing = state.listing if command.act is Act.MORE else command.act is Act.LIST
    query = replace(query, without=state.offered if is_more else (), limit=PAGE if listing else 1)
    page = await kb.query(query)
    if not page.rows:
        if is_more and (await kb.query(Query(state.conditions, limit=0))).count:
            return Outcome(Result.EXHAUSTED, state, query)
        return await _no_match(query, state, kb)

    keys = tuple(row.key for row in page.rows)
    # A list or a ranking must be whole. Otherwise "anything else?" means anything that is new to the user.
    earlier = state.offered if is_more or not (listing or state.order) else ()
    state = replace(
        state,
        listing=listing,
        offered=tuple(dict.fromkeys((*earlier, *keys)))[-ROWS_REMEMBERED:],
        listed=(*before.listed, *keys)[-2 * PAGE :] if is_more and not listing else keys,
        subject=keys[0] if len(keys) == 1 else None,
    )
    if len(keys) > 1:
        return _list(page, query, state, asked, is_more)
    spoken_of = [clause.column for clause in command.clauses] + [c.column for c in reversed(state.conditions)]
    reasons = facts_about(
        page.rows[0], [state.order.column, *spoken_of] if state.order else spoken_of, schema
    )
    columns = tuple(dict.fromkeys((*asked, *reasons)))[: len(asked) or FACTS_IN_AN_OFFER]
    return Outcome(
        Result.OFFERED_ANOTHER if is_more else Result.OFFERED, state, query, page.rows, columns, asked
    )


async def options(column: str, state: State, kb: KnowledgeBase) -> Outcome:
    """A category's values among the rows that fit the other conditions, or else in the whole table."""
    query = Query(tuple(c for c in state.conditions if c.column != column), limit=PAGE)
    found = await kb.values(column, query)
    if not found.count:
        found = await kb.values(column, query := Query(limit=PAGE))
    if not found.count:
        return Outcome(Result.DECLINE, state)
    if found.count > len(found.commonest):
        return Outcome(
            Result.SOME_OPTIONS, state, query, (), (column,), count=found.count, values=found.commonest
        )
    return Outcome(Result.OPTIONS, state, query, (), (column,), values=found.commonest)


def asked_columns(clauses: Sequence[Clause], schema: Schema) -> tuple[str, ...]:
    name = schema.name_column.name  # every reply gives it anyway
    return tuple(c.column for c in clauses if c.op is Op.ASK and c.column != name)[:MOST_FACTS]


def question(asked: Sequence[str]) -> Command | None:
    return Command(Act.TELL, tuple(Clause(column, Op.ASK) for column in asked)) if asked else None


def facts_about(row: Row, wanted: Sequence[str], schema: Schema) -> list[str]:
    """The row's filled columns, the wanted ones first and then those that say most."""
    usual = [column.name for kind in _TELLING for column in schema.columns if column.kind is kind]
    telling = [c for c in usual if row.cells.get(c, schema.noun).casefold() != schema.noun.casefold()]
    return [
        column for column in dict.fromkeys((*wanted, *telling)) if column in row.cells and column in usual
    ]


async def _refined(command: Command, state: State, kb: KnowledgeBase) -> State:
    clauses = [clause for clause in command.clauses if clause.op is not Op.ASK]
    if Mark.RELAX in command.marks and state.relax:
        clauses.insert(0, Clause(state.relax, Op.ANY))
    if any(clause.op in (Op.LOWER, Op.HIGHER) for clause in clauses):
        rows = (await kb.query(Query(keys=(state.subject,)))).rows if state.subject else ()
        clauses = list(against(next(iter(rows), None), clauses))
    if Mark.FRESH in command.marks:
        state = replace(state, conditions=(), order=None)
    conditions = await revised(state.conditions, clauses, kb)
    order = reordered(state.order, clauses)
    return replace(state, conditions=conditions, order=order, relax=None)


def _list(page: Page, query: Query, state: State, asked: tuple[str, ...], is_more: bool) -> Outcome:
    wanted = asked[:1] or ((state.order.column,) if state.order else ())
    columns = tuple(column for column in wanted if all(column in row.cells for row in page.rows))
    left = page.count - len(page.rows)
    if is_more:
        result, count = (Result.LISTED_MORE, left) if left else (Result.LISTED_REST, None)
    else:
        result, count = Result.LISTED_SOME if left else Result.LISTED, page.count
    return Outcome(result, state, query, page.rows, columns, count=count)


async def _no_match(query: Query, state: State, kb: KnowledgeBase) -> Outcome:
    """Proposes to drop the oldest condition that stands in the way, and exclusions before wishes."""
    state = replace(state, subject=None, listed=())
    by_priority = sorted(state.conditions, key=lambda condition: condition.operator is not Operator.NOT)
    for column in dict.fromkeys(condition.column for condition in by_priority):
        rest = tuple(condition for condition in state.conditions if condition.column != column)
        if (await kb.query(Query(rest, limit=0))).count:
            return Outcome(Result.NO_MATCH, replace(state, relax=column), query, columns=(column,))
    return Outcome(Result.NO_MATCH_AT_ALL, state, query)
