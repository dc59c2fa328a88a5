"""Carries out a command: asks the table, and gives the outcome and the conversation's next state."""

from dataclasses import replace
from datetime import datetime

from hmn_policy.bots.table.commands import SUMMARIES, Act, Command, Op, PastTurn, ReplyKind
from hmn_policy.bots.table.execution.acts import carry_out
from hmn_policy.bots.table.execution.prompts import in_context
from hmn_policy.bots.table.execution.requests import Breadth, Request, request_of
from hmn_policy.bots.table.execution.resolution import resolved
from hmn_policy.bots.table.execution.routing import routed
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.execution.twins import telling_apart
from hmn_policy.bots.table.execution.variants import with_variants
from hmn_policy.bots.table.outcomes import (
    ANSWERS,
    CHOICES,
    COUNTS,
    FIGURES,
    LISTS,
    MISSES,
    OFFERS,
    Outcome,
    Result,
)
from hmn_policy.bots.table.state import Cursor, Prompt, Search, State
from kb.interface import KnowledgeBase, TableError
from kb.parsing.weeks import weekdays_of
from kb.query import Operator
from kb.schema import DERIVED, Derived, Kind, Role, Schema

_RESULTS = {
    ReplyKind.OFFER: OFFERS,
    ReplyKind.LIST: LISTS,
    ReplyKind.COUNT: (*COUNTS, *FIGURES),
    ReplyKind.FACTS: (*ANSWERS, Result.ACCEPT, Result.GAPS),
    ReplyKind.NO_MATCH: MISSES,
    ReplyKind.WHICH: (
        Result.WHICH_ROW,
        Result.WHICH_READING,
        Result.CONFIRM_READING,
        Result.NO_SUBJECT,
        Result.OUT_OF_RANGE,
    ),
    ReplyKind.PROMPT: (
        *CHOICES,
        Result.BROWSE,
        Result.BROWSE_MORE,
        Result.RESET,
        Result.NOTHING_USABLE,
        Result.GO_ON,
    ),
}
_ON_A_DAY = (Op.IS, Op.NOT, Op.ASK)
_STAND_INS: dict[str, tuple[Role, ...]] = {
    **dict.fromkeys(DERIVED, (Role.START, Role.DATE, Role.HOURS, Role.OPENS)),
    **dict.fromkeys((Derived.IN_STOCK, Derived.LEFT), (Role.STOCK, Role.SOLD_OUT, Role.BOOKED)),
    Derived.DAY: (Role.DATE, Role.START, Role.HOURS, Role.OPENS),
    Derived.ON_SALE: (Role.FORMER_PRICE, Role.SALE_PRICE),
}
_REPLY_KINDS = {result: kind for kind, results in _RESULTS.items() for result in results}


async def execute(
    command: Command,
    state: State,
    kb: KnowledgeBase,
    schema: Schema,
    now: datetime | None = None,
    said: str = "",
) -> Outcome:
    """`now` is on the table's clock, and `said` is the message that the command was made of."""
    table = Table(kb, schema, now or datetime.now())
    draft = await resolved(command, said, state, table)
    command = draft.command()
    if command.act is Act.DECLINE:  # the conversation goes on as if that had not been said
        return Outcome(Result.DECLINE, state.after(PastTurn(ReplyKind.CHAT)))
    meant = in_context(command, state, schema)
    outcome = meant if isinstance(meant, Outcome) else await _outcome(meant, draft.breadth, state, table)
    turn = _past_turn(command, outcome.result, schema)
    state = outcome.state.after(turn)
    return replace(outcome, state=state, lesson=command.lesson, command=command, unused=draft.unused)


async def _outcome(command: Command, breadth: Breadth, state: State, table: Table) -> Outcome:
    request = await routed(replace(await request_of(command, table), breadth=breadth), state, table)
    state = replace(state, prompt=Prompt())
    try:
        outcome = await carry_out(request, state, table)
    except TableError:  # new clauses are vetted, so the table has changed under what was carried over
        state = replace(state, search=Search(), earlier=(), cursor=Cursor(), question=())
        outcome = Outcome(Result.SEARCH_LOST, state)
    if table.schema.variants:
        outcome = await with_variants(outcome, table)
    else:
        rows = [row for part in (*outcome.before, outcome) for row in part.rows]
        outcome = replace(outcome, apart=await telling_apart(rows, table))
    return replace(outcome, gaps=request.gaps, guesses=request.guesses, weekdays=_weekdays(outcome, request))


def _weekdays(outcome: Outcome, request: Request) -> frozenset[int]:
    """Of the question, or else of the search."""
    questions = (*(request.questions or outcome.state.question), *request.wishes)
    values = [c.value for c in questions if c.column in (Derived.DAY, Derived.MOMENT) and c.op in _ON_A_DAY]
    if not values and outcome.query:
        conditions = (c for c in outcome.query.conditions if c.column in (Derived.DAY, Derived.MOMENT))
        values = [v for c in conditions if c.operator in (Operator.IS, Operator.NOT) for v in c.values]
    return frozenset(day for value in values if value for day in weekdays_of(value))


def _past_turn(command: Command, result: Result, schema: Schema) -> PastTurn:
    """The network knows only the table's own columns."""
    clauses = [
        replace(clause, column=column.name)
        for clause in command.clauses
        for column in (
            schema.having(*_STAND_INS[clause.column])[:1] if clause.column in DERIVED else schema.columns
        )
        if column.kind is not Kind.NAME and clause.column in (column.name, *DERIVED)
    ]
    asked = [clause for clause in clauses if clause.is_test or clause.op in (Op.ASK, *SUMMARIES)]
    return PastTurn(
        _REPLY_KINDS.get(result, ReplyKind.CHAT),
        searched=tuple(dict.fromkeys(clause.column for clause in clauses if clause not in asked)),
        asked=tuple(dict.fromkeys(clause.column for clause in asked)),
    )
