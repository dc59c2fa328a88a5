"""One turn of a table bot: recall the conversation, parse the message, and answer the command."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

import msgspec

from hmn_policy.bots.exchanges import Exchange, exchanges_of
from hmn_policy.bots.table.commands import PastTurn, ReplyKind
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.state import MOST_ROWS, Prompt, State
from hmn_policy.bots.table.turn import Answer, answer, as_json
from hmn_policy.dialogue import NO_WORDINGS, Message, Reply, Wordings
from kb.interface import MAX_TEXT_LENGTH, KnowledgeBase
from kb.query import Row
from kb.schema import Schema

if TYPE_CHECKING:
    from hmn_policy.bots.table.parser import Parser
    from hmn_policy.bots.table.teaching import Lessons

METADATA_VERSION = 2


class TableBot:
    """A conversation's state is its text. A reply's metadata only caches it."""

    def __init__(self, parser: "Parser", lessons: "Lessons") -> None:
        self._parser = parser
        self._lessons = lessons

    async def reply(
        self, messages: Sequence[Message], kb: KnowledgeBase, wordings: Wordings = NO_WORDINGS
    ) -> Reply:
        *earlier, latest = messages
        state = await self.recall(earlier, kb, wordings)
        answered = await self.respond(latest.text, state, kb, wordings, latest.time)
        cache = cache_of(answered.state, await kb.schema())
        return replace(answered.reply, metadata={**answered.reply.metadata, **cache})

    async def respond(
        self,
        said: str,
        state: State,
        kb: KnowledgeBase,
        wordings: Wordings = NO_WORDINGS,
        now: datetime | None = None,
    ) -> Answer:
        parse = await self._parser.parse(said, state.history, kb)
        parse = await self._lessons.revise(said, parse, self._parser, kb)
        return await answer(
            parse.command,
            state,
            kb,
            wordings,
            confidence=parse.confidence,
            now=now,
            template=lambda outcome: self._lessons.wording(outcome, parse.command),
        )

    async def recall(
        self, messages: Sequence[Message], kb: KnowledgeBase, wordings: Wordings = NO_WORDINGS
    ) -> State:
        """The state after these messages: the latest that is cached, and a replay of the rest."""
        exchanges, schema = exchanges_of(messages), await kb.schema()
        state, start = State(), 0
        for at in reversed(range(len(exchanges))):
            if cached := cached_state(exchanges[at], schema):
                state, start = cached, at + 1
                break
        for exchange in exchanges[start:]:
            state = await self._replay(exchange, state, Table(kb, schema), wordings)
        return state

    async def _replay(self, exchange: Exchange, state: State, table: Table, wordings: Wordings) -> State:
        again = await self.respond(exchange.said, state, table.kb, wordings) if exchange.said else None
        if again and (again.reply.text in exchange.replies or not exchange.replies):
            return again.state
        # A rule or form replied, or the wording or the table has changed since. What was really named counts.
        rows = await rows_named_in("\n".join(exchange.replies), table)
        if not again or not (exchange.metadata.get("version") or (rows and again.outcome.rows)):
            return replace(state.naming(rows), prompt=Prompt()).after(PastTurn(ReplyKind.CHAT))
        keys = tuple(row.key for row in rows)
        if not rows or {row.name for row in rows} == {row.name for row in again.outcome.rows}:
            return again.state
        cursor = again.state.cursor
        if cursor != state.cursor:  # so "anything else?" leaves out the rows that the user saw
            unseen = {row.key for row in again.outcome.rows}.difference(keys)
            skipped = tuple(key for key in (*cursor.skipped, *keys) if key not in unseen)[-MOST_ROWS:]
            cursor = replace(
                cursor, recent=tuple(k for k in cursor.recent if k not in unseen), skipped=skipped
            )
        seen = replace(again.state, focus=state.focus, listed=(), mentioned=state.mentioned, cursor=cursor)
        return replace(seen.naming(rows), is_page=again.state.is_page)


def cache_of(state: State, schema: Schema) -> dict[str, object]:
    return {"version": METADATA_VERSION, "schema": _signature(schema), "state": as_json(state)}


def cached_state(exchange: Exchange, schema: Schema) -> State | None:
    """None for metadata of another version, or from before a column changed."""
    metadata = exchange.metadata
    if (metadata.get("version"), metadata.get("schema")) != (METADATA_VERSION, _signature(schema)):
        return None
    try:
        return msgspec.convert(metadata.get("state"), State)
    except msgspec.ValidationError:
        return None


async def rows_named_in(text: str, table: Table) -> list[Row]:
    [mentions] = await table.kb.find([text[:MAX_TEXT_LENGTH]])
    names = dict.fromkeys(m.value for m in mentions if table.schema.name_column.name in m.columns[:1])
    return [row for name in list(names)[:MOST_ROWS] for row in await table.named(name)]


def _signature(schema: Schema) -> str:
    columns = sorted((column.name, column.kind.value) for column in schema.columns)
    return f"{zlib.crc32(repr((columns, schema.key)).encode()):08x}"
