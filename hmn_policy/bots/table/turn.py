"""From a command and a state to a reply: the half of a turn that needs no network."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

import msgspec

from hmn_policy.bots.table.commands import Command
from hmn_policy.bots.table.execution import execute
from hmn_policy.bots.table.outcomes import Outcome
from hmn_policy.bots.table.rendering import render
from hmn_policy.bots.table.state import State
from hmn_policy.dialogue import NO_WORDINGS, Reply, Wordings
from kb.interface import KnowledgeBase
from kb.query import Query, Row
from kb.schema import Schema

Template = str | Callable[[Outcome], str | None] | None  # a taught wording, or what finds one for an outcome


@dataclass(frozen=True)
class Answer:
    reply: Reply
    outcome: Outcome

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
) -> Answer:
    schema = await kb.schema()
    outcome = await execute(command, state, kb, schema)
    taught = template(outcome) if callable(template) else template
    said = render(outcome, schema, wordings, today(now, schema), taught)
    details = {
        "confidence": round(confidence, 4),
        "command": command,
        "response": outcome.response,
        "query": outcome.query,
        "sources": said.sources,
        "unmet": said.unmet,
    }
    reply = Reply(
        said.text,
        confidence,
        outcome.query,
        said.sources,
        await _subject(outcome, kb),
        metadata=as_json(details),
        unmet=said.unmet,
        image=said.image,
        buttons=said.buttons,
        custom=said.custom,
    )
    return Answer(reply, outcome)


def today(now: datetime | None, schema: Schema) -> date:
    """In the table's time zone. A time with no zone is in it already."""
    zone = ZoneInfo(schema.timezone) if schema.timezone else None
    now = now or datetime.now(zone)
    return (now.astimezone(zone) if now.tzinfo else now).date()


def as_json(value: Any) -> Any:
    """As it comes back from a tracker store, with lists for tuples."""
    return json.loads(json.dumps(msgspec.to_builtins(value)))


async def _subject(outcome: Outcome, kb: KnowledgeBase) -> Row | None:
    key, rows = outcome.state.subject, outcome.rows
    if key and all(row.key != key for row in rows):
        rows = (await kb.query(Query(keys=(key,)))).rows
    return next((row for row in rows if row.key == key), None)
