"""One turn of a bot made from a table: the network writes a command, the KB answers, the network replies."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import msgspec

from hmn_policy.bots.corpus.tokens import detokenise, tokenise
from hmn_policy.bots.corpus.writer import Writer
from hmn_policy.bots.exchanges import METADATA_VERSION, Exchange, exchanges_of, rows_named, sources_of
from hmn_policy.bots.table.commands import Act, Command
from hmn_policy.bots.table.execution import execute
from hmn_policy.bots.table.hearing import Hearing, described_columns
from hmn_policy.bots.table.labels import spelt_out
from hmn_policy.bots.table.outcomes import LEAST_REPLY_PROBABILITY, STYLES, Outcome, Result, State, heard
from hmn_policy.dialogue import Dialogue, Message, Reply, Turn, Utterance
from hmn_policy.models.model import Model
from kb.interface import KnowledgeBase, TableError
from kb.query import Query, Row
from kb.schema import Schema


@dataclass(frozen=True)
class Memory:
    """Where a conversation stands. A reply's metadata caches it; replaying the text gives it too."""

    turns: int = 0
    state: State = field(default_factory=State)
    # The last exchange that the network understood, which it reads again as context.
    said: str = ""
    after: Result = Result.NOTHING
    command: Command | None = None


class TableBot:
    def __init__(self, model: Model, hearing: Hearing, writer: Writer) -> None:
        self._schema = hearing.schema
        self._threshold: float = model.extras["threshold"]
        self._taught_columns: list[str] = model.extras["taught_columns"]
        self._hearing = hearing
        self._writer = writer

    async def reply(self, messages: Sequence[Message], kb: KnowledgeBase) -> Reply:
        await self._hearing.check_table(kb)
        *earlier, latest = exchanges_of(messages)
        return (await self._answer(latest.said, await self._recall(earlier, kb), kb))[0]

    async def _recall(self, exchanges: list[Exchange], kb: KnowledgeBase) -> Memory:
        memory, start = Memory(), 0
        for at in reversed(range(len(exchanges))):
            if cached := self._cached(exchanges[at]):
                memory, start = cached, at + 1
                break
        for exchange in exchanges[start:]:
            memory = await self._replay(exchange, memory, kb)
        return memory

    def _cached(self, exchange: Exchange) -> Memory | None:
        """Metadata from another format, or from a model with other columns, is replayed instead."""
        if exchange.metadata.get("version") != METADATA_VERSION:
            return None
        try:
            memory = msgspec.convert(exchange.metadata.get("memory"), Memory)
        except msgspec.ValidationError:
            return None
        return memory if exchange.metadata.get("schema") == _signature(self._schema) else None

    async def _replay(self, exchange: Exchange, memory: Memory, kb: KnowledgeBase) -> Memory:
        reply, after = await self._answer(exchange.said, memory, kb)
        if reply.text in exchange.replies or not exchange.replies:
            return after
        # A rule or form replied, or the table has changed since. The rows that were really named count.
        text = "\n".join(exchange.replies)
        rows = await rows_named(tokenise(text, (await kb.find([text]))[0]), kb, self._schema)
        state = replace(memory.state, result=Result.NOTHING) if reply.text else memory.state
        if rows and reply.sources:
            state = replace(
                after.state, listed=state.listed, offered=(*state.offered, *(row.key for row in rows))
            )
            return replace(after, state=state.naming(rows))
        return replace(memory, turns=after.turns, state=state.naming(rows))

    async def _answer(self, said: str, memory: Memory, kb: KnowledgeBase) -> tuple[Reply, Memory]:
        command, confidence = await self._understand(said, memory, kb)
        try:
            outcome = await execute(command, memory.state, kb, self._schema)
        except TableError:  # such as "under 9am" for a price
            outcome = Outcome(Result.DECLINE, memory.state)
        words = await self._put_into_words(outcome, memory.turns)
        if words:
            memory = Memory(memory.turns + 1, outcome.state, said, memory.state.result, command)
        else:
            memory = replace(memory, turns=memory.turns + 1)

        query, sources = outcome.query and replace(outcome.query, without=()), sources_of(words)
        metadata = {
            "version": METADATA_VERSION,
            "schema": _signature(self._schema),
            "confidence": round(confidence, 4),
            "query": msgspec.to_builtins(query),
            "sources": msgspec.to_builtins(sources),
            "memory": msgspec.to_builtins(memory),
        }
        text = detokenise(spelt_out(words, self._schema)) or None
        subject = await _subject(memory.state, outcome.rows, kb)
        return Reply(text, confidence, query, sources, subject, metadata=metadata), memory

    async def _understand(self, said: str, memory: Memory, kb: KnowledgeBase) -> tuple[Command, float]:
        before, now = await self._hearing.hear([memory.said, said], kb)
        if not now:
            return Command(Act.DECLINE), 1.0
        context = (
            (Turn(heard(before, memory.after), memory.command.tokens(before)),) if memory.command else ()
        )
        written = await self._writer.write(Dialogue((*context, Turn(heard(now, memory.state.result)))))
        confidence = math.exp(written.log_probability)
        is_sure = confidence >= self._threshold
        return Command.parse(written.tokens, self._schema) if is_sure else Command(Act.DECLINE), confidence

    async def _put_into_words(self, outcome: Outcome, turn: int) -> Utterance:
        """In this turn's style or, if the network stumbles over that, in another."""
        for style in range(turn, turn + STYLES) if outcome.result is not Result.DECLINE else ():
            seen = outcome.turn(self._schema, style % STYLES, self._taught_columns)
            written = await self._writer.write(Dialogue((seen,)))
            is_sure = math.exp(written.log_probability) >= min(LEAST_REPLY_PROBABILITY, self._threshold)
            if is_sure and outcome.is_told_by(written.tokens, self._schema):
                return written.tokens
        return ()


async def _subject(state: State, at_hand: Sequence[Row], kb: KnowledgeBase) -> Row | None:
    if state.subject and all(row.key != state.subject for row in at_hand):
        at_hand = (await kb.query(Query(keys=(state.subject,)))).rows
    return next((row for row in at_hand if row.key == state.subject), None)


def _signature(schema: Schema) -> str:
    return f"{zlib.crc32(repr((described_columns(schema), schema.key)).encode()):08x}"
