"""One turn of a bot that leads: finds the conversation's goal, and keeps track of the way there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Protocol

import msgspec

from hmn_policy.bots.exchanges import METADATA_VERSION, Exchange, exchanges_of
from hmn_policy.bots.lead.goals import GoalError, goal_of
from hmn_policy.bots.lead.leads import Lead
from hmn_policy.dialogue import Message, Reply, Wordings
from kb.interface import KnowledgeBase
from kb.query import Query, Row
from kb.schema import Schema


@dataclass(frozen=True)
class LeadTurn:
    lead: Lead
    exchanges: Sequence[Exchange]  # since the goal was set; the last awaits its reply
    schema: Schema
    now: datetime | None = None

    @property
    def earlier(self) -> list[Exchange]:
        """Those that this bot answered, and not a rule or a form."""
        return [exchange for exchange in self.exchanges if "goal" in exchange.metadata]

    @property
    def number(self) -> int:
        """Of this reply since the goal was set, from 0."""
        return self._kept("number", -1) + 1

    @property
    def has_arrived(self) -> bool:
        return self._kept("arrived", False)

    @property
    def subject(self) -> Row:
        """Whichever of the two rows was named last."""
        return self.lead.target if self._kept("last_named", None) == self.lead.target.key else self.lead.topic

    def _kept(self, key: str, default: Any) -> Any:
        return self.earlier[-1].metadata[key] if self.earlier else default


class Speech(Protocol):
    async def next_reply(self, turn: LeadTurn, kb: KnowledgeBase, wordings: Wordings) -> Reply: ...


class LeadBot:
    def __init__(self, speech: Speech) -> None:
        self._speech = speech

    async def reply(self, messages: Sequence[Message], kb: KnowledgeBase, wordings: Wordings) -> Reply:
        schema = await kb.schema()
        exchanges = [exchange for exchange in exchanges_of(messages) if "error" not in exchange.metadata]
        try:
            topic, target, exchanges = await goal_of(exchanges, kb, schema)
        except GoalError as error:
            return Reply(str(error), 1.0, metadata={"error": "no_goal"})
        turn = LeadTurn(await Lead.between(topic, target, kb, schema), exchanges, schema, messages[-1].time)
        return await self._reply(
            turn if turn.earlier else await self._replayed(turn, kb, wordings), kb, wordings
        )

    async def _replayed(self, turn: LeadTurn, kb: KnowledgeBase, wordings: Wordings) -> LeadTurn:
        """With the metadata that a conversation of text alone lacks, as a test story does."""
        done: list[Exchange] = []
        for exchange in turn.exchanges:
            if exchange.replies:
                again = await self._reply(
                    replace(turn, exchanges=[*done, Exchange(exchange.said)]), kb, wordings
                )
                exchange = replace(exchange, metadata=again.metadata)
            done.append(exchange)
        return replace(turn, exchanges=done)

    async def _reply(self, turn: LeadTurn, kb: KnowledgeBase, wordings: Wordings) -> Reply:
        reply = await self._speech.next_reply(turn, kb, wordings)
        topic, target = turn.lead.topic, turn.lead.target
        name = (target.key, turn.schema.name_column.name)
        names_target = any((source.row, source.column) == name for source in reply.sources)
        has_arrived = turn.has_arrived or names_target or bool(reply.has_arrived)
        metadata = {
            "version": METADATA_VERSION,
            **reply.metadata,
            "confidence": round(reply.confidence, 4),
            "sources": [msgspec.to_builtins(source) for source in reply.sources],
            "goal": {"topic": topic.name, "target": target.name},
            "number": turn.number if reply.text else turn.number - 1,  # a fallback is no step on the way
            "last_named": (reply.subject or turn.subject).key,
            "arrived": has_arrived,
        }
        query = reply.query or Query(keys=turn.lead.keys)
        return replace(reply, query=query, has_arrived=has_arrived, metadata=metadata)
