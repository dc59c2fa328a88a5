"""From a command and a state to a reply: the half of a turn that needs no network."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

import msgspec

from hmn_policy.bots.table.commands import Command
from hmn_policy.bots.table.execution import execute
from hmn_policy.bots.table.outcomes import Outcome
from hmn_policy.bots.table.prose.consulting import Consultation, Consulted
from hmn_policy.bots.table.prose.passages import Embed, Passages
from hmn_policy.bots.table.prose.quoting import with_quotes
from hmn_policy.bots.table.rendering import render
from hmn_policy.bots.table.rendering.composer import Composer
from hmn_policy.bots.table.state import State
from hmn_policy.dialogue import NO_WORDINGS, Reply, Wordings
from kb.interface import KnowledgeBase
from kb.query import Query, Row
from kb.schema import Role, Schema

Template = str | Callable[[Outcome], str | None] | None  # a taught wording, or what finds one for an outcome


@dataclass(frozen=True)
class Answer:
    reply: Reply
    outcome: Outcome
    command: Command  # as it was carried out
    likeness: float = 0.0  # of the message to a description that served it

    @property
    def state(self) -> State:
        return self.outcome.state


async def answer(
    command: Command,
    state: State,
    kb: KnowledgeBase,
    wordings: Wordings = NO_WORDINGS,
    *,
    confidence: float = 1.0,
    now: datetime | None = None,
    template: Template = None,
    said: str = "",
    embed: Embed | None = None,
) -> Answer:
    """With `embed`, descriptions are searched for the words of `said` that no column serves."""
    schema = await kb.schema()
    run = partial(execute, state=state, kb=kb, schema=schema, now=local_time(now, schema), said=said)
    if embed and schema.having(Role.DESCRIPTION):
        consulted = await Consultation(said, state, run, Passages(kb, schema, embed)).of(command)
    else:
        consulted = Consulted(command, await run(command))
    command, outcome = consulted.command, consulted.outcome
    taught = template(outcome) if callable(template) else template
    told = render(outcome, schema, wordings, today(now, schema), taught)
    if consulted.passages:
        told = with_quotes(told, consulted, Composer(schema, wordings, state.turns, today(now, schema)))
    details = {
        "confidence": round(confidence, 4),
        "command": command,
        "response": outcome.response,
        "query": outcome.query,
        "sources": told.sources,
        "unmet": told.unmet,
    }
    reply = Reply(
        told.text,
        confidence,
        outcome.query,
        told.sources,
        await _subject(outcome, kb),
        metadata=as_json(details),
        unmet=told.unmet,
        image=told.image,
        buttons=told.buttons,
        custom=told.custom,
    )
    return Answer(reply, outcome, outcome.command or command, consulted.likeness)


def today(now: datetime | None, schema: Schema) -> date:
    return local_time(now, schema).date()


def local_time(now: datetime | None, schema: Schema) -> datetime:
    """In the table's time zone. A time with no zone is in it already."""
    zone = ZoneInfo(schema.timezone) if schema.timezone else None
    now = now or datetime.now(zone)
    return (now.astimezone(zone) if now.tzinfo else now).replace(tzinfo=None)


def as_json(value: Any) -> Any:
    """As it comes back from a tracker store, with lists for tuples."""
    return json.loads(json.dumps(msgspec.to_builtins(value)))


async def _subject(outcome: Outcome, kb: KnowledgeBase) -> Row | None:
    key, rows = outcome.state.subject, outcome.rows
    if key and all(row.key != key for row in rows):
        rows = (await kb.query(Query(keys=(key,)))).rows
    return next((row for row in rows if row.key == key), None)
