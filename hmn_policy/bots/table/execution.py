"""Carries out a command. The simulator and the engine both come through here."""

from dataclasses import replace

from hmn_policy.bots.table.commands import Act, Command, Op
from hmn_policy.bots.table.details import answer
from hmn_policy.bots.table.outcomes import Outcome, Result, State
from hmn_policy.bots.table.searches import asked_columns, options, question, search
from kb.interface import KnowledgeBase
from kb.schema import Kind, Schema


async def execute(command: Command, state: State, kb: KnowledgeBase, schema: Schema) -> Outcome:
    outcome = await _outcome(command, state, kb, schema)
    if outcome.result is Result.DECLINE:
        return outcome  # the conversation goes on as if that had not been said
    return replace(outcome, state=replace(outcome.state, result=outcome.result))


async def _outcome(command: Command, state: State, kb: KnowledgeBase, schema: Schema) -> Outcome:
    match command.act:
        case Act.FIND if command.clauses and all(clause.op is Op.ASK for clause in command.clauses):
            return await answer(command, state, kb, schema)  # nothing to search by
        case Act.FIND | Act.LIST | Act.COUNT | Act.MORE:
            return await search(command, state, kb, schema)
        case Act.TELL | Act.CHECK:
            return await answer(command, state, kb, schema)
        case Act.OPTIONS:
            categories = (c.column for c in command.clauses if schema.column(c.column).kind is Kind.CATEGORY)
            column = next(categories, None)
            return await options(column, state, kb) if column else Outcome(Result.DECLINE, state)
        case Act.RESET:
            return Outcome(Result.RESET, State())
        case Act.UNKNOWN_NAME:
            # "It" now means something that the table lacks, not the row before.
            asking = question(asked_columns(command.clauses, schema)) or state.question
            listed = state.listed if state.listing else ()
            return Outcome(Result.UNKNOWN_NAME, replace(state, subject=None, listed=listed, question=asking))
        case _:
            return Outcome(Result(command.act.value), state, lesson=command.lesson)
