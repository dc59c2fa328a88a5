"""One turn of a table bot: recall the conversation, parse the message, and answer the command."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from hmn_policy.bots.exchanges import Exchange, exchanges_of
from hmn_policy.bots.table.cache import cache_of, cached_state
from hmn_policy.bots.table.commands import PastTurn, ReplyKind
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.several.desk import Desk
from hmn_policy.bots.table.state import MOST_ROWS, Prompt, State
from hmn_policy.bots.table.teaching import Lessons
from hmn_policy.bots.table.turn import Answer, answer
from hmn_policy.dialogue import NO_WORDINGS, Message, Reply, Wordings
from kb.interface import MAX_TEXT_LENGTH, KnowledgeBase
from kb.query import Row

if TYPE_CHECKING:
    from hmn_policy.bots.table.parser import Parser


class TableBot:
    """A conversation's state is its text. A reply's metadata only caches it."""

    def __init__(self, parser: "Parser", lessons: Lessons) -> None:
        self._parser = parser
        self._lessons = lessons

    async def reply(
        self, messages: Sequence[Message], kb: KnowledgeBase, wordings: Wordings = NO_WORDINGS
    ) -> Reply:
        schema = await kb.schema()
        if schema.tables or schema.is_help_sheet:
            return await (await Desk.of(self, self._parser.match, kb, wordings)).reply(messages)
        *earlier, latest = messages
        state = await self.recall(earlier, kb, wordings)
        answered = await self.respond(latest.text, state, kb, wordings, latest.time)
        cache = cache_of(answered.state, schema)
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
        schema = await kb.schema()
        lessons = self._lessons if schema.is_first else Lessons()  # the examples are of the first table
        parse = await lessons.revise(said, parse, self._parser, kb)
        return await answer(
            parse.command,
            state,
            kb,
            wordings,
            confidence=parse.confidence,
            now=now,
            template=lambda outcome: lessons.wording(outcome, parse.command),
            said=said,
            embed=None if lessons.is_exclusive else self._parser.match,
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
            state = await self.replay(exchange, state, Table(kb, schema), wordings)
        return state

    async def replay(self, exchange: Exchange, state: State, table: Table, wordings: Wordings) -> State:
        """The state after an exchange whose reply did not cache it."""
        again = (
            await self.respond(exchange.said, state, table.kb, wordings, exchange.time)
            if exchange.said
            else None
        )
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


async def rows_named_in(text: str, table: Table) -> list[Row]:
    [mentions] = await table.kb.find([text[:MAX_TEXT_LENGTH]])
    names = dict.fromkeys(m.value for m in mentions if table.schema.name_column.name in m.columns[:1])
    return [row for name in list(names)[:MOST_ROWS] for row in await table.named(name)]
