"""Carries out a command: asks the table, and gives the outcome and the conversation's next state."""

from dataclasses import replace

from hmn_policy.bots.table.commands import SUMMARIES, Act, Command, Op, PastTurn, ReplyKind
from hmn_policy.bots.table.execution.acts import carry_out
from hmn_policy.bots.table.execution.prompts import in_context
from hmn_policy.bots.table.execution.requests import request_of
from hmn_policy.bots.table.execution.routing import routed
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.execution.twins import telling_apart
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
from kb.schema import Schema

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
_REPLY_KINDS = {result: kind for kind, results in _RESULTS.items() for result in results}


async def execute(command: Command, state: State, kb: KnowledgeBase, schema: Schema) -> Outcome:
    if command.act is Act.DECLINE:  # the conversation goes on as if that had not been said
        return Outcome(Result.DECLINE, state.after(PastTurn(ReplyKind.CHAT)))
    meant = in_context(command, state, schema)
    outcome = meant if isinstance(meant, Outcome) else await _outcome(meant, state, Table(kb, schema))
    turn = _past_turn(command, outcome.result, schema)
    return replace(outcome, state=outcome.state.after(turn), lesson=command.lesson)


async def _outcome(command: Command, state: State, table: Table) -> Outcome:
    request = await routed(await request_of(command, table), state, table)
    state = replace(state, prompt=Prompt())
    try:
        outcome = await carry_out(request, state, table)
    except TableError:  # new clauses are vetted, so the table has changed under what was carried over
        state = replace(state, search=Search(), earlier=(), cursor=Cursor(), question=())
        outcome = Outcome(Result.SEARCH_LOST, state)
    rows = [row for part in (*outcome.before, outcome) for row in part.rows]
    return replace(
        outcome, apart=await telling_apart(rows, table), gaps=request.gaps, guesses=request.guesses
    )


def _past_turn(command: Command, result: Result, schema: Schema) -> PastTurn:
    clauses = [clause for clause in command.clauses if clause.column != schema.name_column.name]
    asked = [clause for clause in clauses if clause.is_test or clause.op in (Op.ASK, *SUMMARIES)]
    return PastTurn(
        _REPLY_KINDS.get(result, ReplyKind.CHAT),
        searched=tuple(dict.fromkeys(clause.column for clause in clauses if clause not in asked)),
        asked=tuple(dict.fromkeys(clause.column for clause in asked)),
    )
