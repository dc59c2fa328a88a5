"""How a bot that leads finds its words: in English from a table, or as a corpus such as DuConv taught it."""

import asyncio
import math
import re
from collections.abc import Sequence

from hmn_policy.bots.corpus.inference_queue import InferenceQueue
from hmn_policy.bots.corpus.segments import LONGEST_WORD, join, segment
from hmn_policy.bots.corpus.tokens import detokenise
from hmn_policy.bots.exchanges import Exchange, sources_of
from hmn_policy.bots.lead.leads import Lead
from hmn_policy.bots.lead.plans import Plan, Remark
from hmn_policy.bots.table.hearing import Hearing
from hmn_policy.bots.table.labels import spelt_out
from hmn_policy.bots.table.outcomes import LEAST_REPLY_PROBABILITY
from hmn_policy.dialogue import Dialogue, Fact, Goal, Source, Token, Turn, Utterance
from hmn_policy.models.inputs.goals import ENTITY_RELATIONS
from hmn_policy.models.model import Model
from kb.interface import KnowledgeBase
from kb.query import Row
from kb.schema import Schema
from kb.sources.records import tidy

Spoken = tuple[str | None, tuple[Source, ...], float]

TURNS_READ = 8
LONGEST_TEXT = 100  # words of a message or a cell that a corpus model reads


class TableSpeech:
    """The network writes a plan, the table fills it in, and the network words each remark."""

    def __init__(self, hearing: Hearing, queue: InferenceQueue) -> None:
        self._hearing = hearing
        self._queue = queue

    async def schema(self, kb: KnowledgeBase) -> Schema:
        await self._hearing.check_table(kb)
        return self._hearing.schema

    async def next_reply(
        self, lead: Lead, number: int, exchanges: Sequence[Exchange], kb: KnowledgeBase, schema: Schema
    ) -> Spoken:
        messages = ["", "", *(exchange.said for exchange in exchanges[1:] if number)]
        before, now = await self._hearing.hear(messages[-2:], kb)
        told = _told([reply for exchange in exchanges for reply in exchange.replies], lead)
        if any(exchange.metadata.get("arrived") for exchange in exchanges):
            told.insert(0, lead.target.name)  # even if that reply is no longer read
        written = await self._queue.generate(lead.dialogue(number, told, before, now))

        plan = Plan.parse(written.tokens, lead, schema)
        remarks = plan.remarks(lead, told, schema) if plan else []
        parts = await asyncio.gather(*(self._put_into_words(remark, number, schema) for remark in remarks))
        words = tuple(token for part in parts for token in part) if all(parts) else ()
        return detokenise(spelt_out(words, schema)) or None, sources_of(words), written.log_probability

    async def _put_into_words(self, remark: Remark, style: int, schema: Schema) -> Utterance:
        written = await self._queue.generate(Dialogue((remark.turn(schema, style),)))
        is_sure = math.exp(written.log_probability) >= LEAST_REPLY_PROBABILITY
        return written.tokens if is_sure and remark.about.is_told_by(written.tokens, schema) else ()


def _told(replies: Sequence[str], lead: Lead) -> list[str]:
    """The two rows' cells that these replies hold, in order."""
    cells = sorted({*lead.topic.cells.values(), *lead.target.cells.values()}, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?<!\d\.)(?:{'|'.join(map(re.escape, cells))})(?!\w|\.\d)")
    return [cell for reply in replies for cell in pattern.findall(reply)]


class CorpusSpeech:
    """A row is read as one fact for each cell, with the column's header as its relation."""

    def __init__(self, model: Model, queue: InferenceQueue) -> None:
        self._words = model.network.vocabulary.word_ids
        self._queue = queue

    async def schema(self, kb: KnowledgeBase) -> Schema:
        return await kb.schema()

    async def next_reply(
        self, lead: Lead, number: int, exchanges: Sequence[Exchange], kb: KnowledgeBase, schema: Schema
    ) -> Spoken:
        cells = [(row, *cell) for row in (lead.topic, lead.target) for cell in _values(row, schema)]
        names = {value for _, column, value in cells if self._is_one_word(column, value)}
        names |= {lead.topic.name, lead.target.name}

        def words(text: str) -> list[str]:
            return segment(text, self._words, names)[:LONGEST_TEXT]

        def said(text: str) -> Utterance:
            return tuple(map(Token, words(text)))

        facts = [Fact(row.name, column, " ".join(words(value))) for row, column, value in cells]
        direct = [fact for fact in facts if fact.value in (lead.topic.name, lead.target.name)]
        shared = [fact for fact, (_, *cell) in zip(facts, cells, strict=True) if tuple(cell) == lead.link]
        goal = Goal(lead.topic.name, lead.target.name, tuple(direct[:1] or shared), tuple(facts))
        turns = [Turn(said(each.said), said(" ".join(each.replies))) for each in exchanges[-TURNS_READ:]]
        # The goal takes the place of the first message.
        written = await self._queue.generate(Dialogue(tuple(turns if number else turns[-1:]), goal=goal))

        text = join(token.text for token in written.tokens)
        stated = [(row, schema.name_column.name, row.name) for row in (lead.topic, lead.target)] + cells
        told = tidy(text)  # as the table would hold it
        found = sorted((cell for cell in stated if cell[2] in told), key=lambda cell: told.rfind(cell[2]))
        sources = tuple(Source(row.key, column, value) for row, column, value in found)
        return text or None, sources, written.log_probability / (len(written.tokens) + 1)

    def _is_one_word(self, column: str, value: str) -> bool:
        """A name, or a short value that falls apart into anything but whole known words."""
        is_phrase = all(len(word) > 1 and word in self._words for word in segment(value, self._words))
        return column in ENTITY_RELATIONS or (
            value.isalnum() and len(value) <= LONGEST_WORD and not is_phrase
        )


def _values(row: Row, schema: Schema) -> list[tuple[str, str]]:
    return [
        (column, value.strip())
        for column, cell in list(row.cells.items())[1:]
        for value in (re.split("[;,|/\u3001\uff1b]", cell) if schema.column(column).several else [cell])
        if value.strip()
    ]
