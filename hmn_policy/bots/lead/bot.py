"""One turn of a bot that leads: finds the conversation's goal and its two rows, and has the network speak."""

import json
import math
import re
from collections.abc import Sequence
from typing import Protocol

import msgspec

from hmn_policy.bots.corpus.tokens import tokenise
from hmn_policy.bots.exchanges import METADATA_VERSION, Exchange, exchanges_of, rows_named
from hmn_policy.bots.lead.leads import Lead, nearest
from hmn_policy.dialogue import LEAD, Message, Reply, Source, Utterance
from kb.interface import KnowledgeBase
from kb.query import Condition, Operator, Query, Row
from kb.schema import Schema

USAGE = f'{LEAD}{{"topic": "A", "target": "B"}}'
_COMMAND = re.compile(rf"\s*{LEAD}\b(.*)", re.DOTALL)


class GoalError(ValueError):
    """The conversation has no goal that the table can serve. The message is for the user."""


class Speech(Protocol):
    """The part that depends on what the model was trained on."""

    async def schema(self, kb: KnowledgeBase) -> Schema: ...

    async def next_reply(
        self, lead: Lead, number: int, exchanges: Sequence[Exchange], kb: KnowledgeBase, schema: Schema
    ) -> tuple[str | None, tuple[Source, ...], float]:
        """Reply `number` since the goal was set: its text, the cells that it tells, its log-probability."""


class LeadBot:
    def __init__(self, speech: Speech) -> None:
        self._speech = speech

    async def reply(self, messages: Sequence[Message], kb: KnowledgeBase) -> Reply:
        schema = await self._speech.schema(kb)
        exchanges = [exchange for exchange in exchanges_of(messages) if "error" not in exchange.metadata]
        try:
            topic, target, exchanges = await _goal(exchanges, kb, schema)
        except GoalError as error:
            return Reply(str(error), 1.0, metadata={"error": "no_goal"})
        lead = await Lead.between(topic, target, kb, schema)
        ours = [exchange.metadata for exchange in exchanges if "goal" in exchange.metadata]
        number = ours[-1]["number"] + 1 if ours else sum(bool(exchange.replies) for exchange in exchanges)

        text, sources, log_probability = await self._speech.next_reply(lead, number, exchanges, kb, schema)
        names = [source.row for source in sources if source.column == schema.name_column.name]
        last_named = names[-1] if names else ours[-1]["last_named"] if ours else topic.key
        has_arrived = target.key in names or any(own["arrived"] for own in ours)
        confidence = math.exp(log_probability)
        metadata = {
            "version": METADATA_VERSION,
            "confidence": round(confidence, 4),
            "sources": msgspec.to_builtins(sources),
            "goal": {"topic": topic.name, "target": target.name},
            "number": number if text else number - 1,  # a fallback is no step on the way
            "last_named": last_named,
            "arrived": has_arrived,
        }
        query, subject = Query(keys=(topic.key, target.key)), target if last_named == target.key else topic
        return Reply(text, confidence, query, sources, subject, has_arrived, metadata)


async def _goal(
    exchanges: list[Exchange], kb: KnowledgeBase, schema: Schema
) -> tuple[Row, Row, list[Exchange]]:
    """The topic, the target, and the exchanges since they were set."""
    starts = [at for at, exchange in enumerate(exchanges) if _COMMAND.match(exchange.said)]
    exchanges = exchanges[starts[-1] if starts else 0 :]
    # A reply's metadata keeps the goal when its message is no longer read, and a chosen target the same.
    if kept := [at for at, exchange in enumerate(exchanges) if "goal" in exchange.metadata]:
        wanted, exchanges = exchanges[kept[-1]].metadata["goal"], exchanges[0 if starts else kept[0] :]
    elif starts:
        wanted = _parsed(exchanges[0].said)
    else:
        wanted, exchanges = await _first_named(exchanges, kb, schema)

    topic = await _row(wanted["topic"], kb, schema)
    target = await (
        _row(wanted["target"], kb, schema) if wanted.get("target") else nearest(topic, kb, schema)
    )
    if target is None or target.name == topic.name:
        raise GoalError(f"To lead on from {topic.name}, I need a different {schema.noun} to arrive at.")
    return topic, target, exchanges


def _parsed(command: str) -> dict[str, str]:
    try:
        wanted = json.loads(command.strip().removeprefix(LEAD), parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        wanted = None
    is_sound = isinstance(wanted, dict) and "topic" in wanted and wanted.keys() <= {"topic", "target"}
    if (
        not is_sound
        or not isinstance(wanted["topic"], str)
        or not isinstance(wanted.get("target") or "", str)
    ):
        raise GoalError(f"Sorry, I can't read that goal. It takes the form {USAGE}.")
    return wanted


async def _first_named(
    exchanges: list[Exchange], kb: KnowledgeBase, schema: Schema
) -> tuple[dict[str, str], list[Exchange]]:
    """With no goal, the first row that the user names is the topic."""
    texts = [exchange.said for exchange in exchanges]
    for at, found in enumerate(zip(texts, await kb.find(texts), strict=True)):
        said: Utterance = tokenise(*found)
        if rows := await rows_named(said, kb, schema):
            return {"topic": rows[0].name}, exchanges[at:]
    raise GoalError(f"Name one of my {schema.plural} that you like, and I will suggest another.")


async def _row(name: str, kb: KnowledgeBase, schema: Schema) -> Row:
    column, name = schema.name_column.name, name.strip()
    [mentions] = await kb.find([name])
    mended = [m.value for m in mentions if column in m.columns and m.end - m.start == len(name)]
    for spelling in filter(None, (name, *mended)):
        if rows := (await kb.query(Query((Condition(column, Operator.IS, (spelling,)),), limit=1))).rows:
            return rows[0]
    raise GoalError(f'Sorry, I don\'t know any {schema.noun} called "{name}".')
