"""How a bot that leads speaks when a corpus such as DuConv taught it: word by word."""

import math
import re

from hmn_policy.bots.corpus.inference_queue import InferenceQueue
from hmn_policy.bots.corpus.segments import LONGEST_WORD, join, segment
from hmn_policy.bots.lead.bot import LeadTurn
from hmn_policy.dialogue import Dialogue, Fact, Goal, Reply, Source, Token, Turn, Utterance, Wordings
from hmn_policy.models.inputs.goals import ENTITY_RELATIONS
from hmn_policy.models.model import Model
from kb.interface import KnowledgeBase
from kb.query import Row
from kb.schema import Schema
from kb.sources.records import tidy

TURNS_READ = 8
LONGEST_TEXT = 100  # words of a message or a cell that the model reads


class CorpusSpeech:
    """A row is read as one fact for each cell, with the column's header as its relation."""

    def __init__(self, model: Model, queue: InferenceQueue) -> None:
        self._words = model.network.vocabulary.word_ids
        self._queue = queue

    async def next_reply(self, turn: LeadTurn, kb: KnowledgeBase, wordings: Wordings) -> Reply:
        lead, schema, exchanges = turn.lead, turn.schema, turn.exchanges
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
        written = await self._queue.generate(Dialogue(tuple(turns if turn.number else turns[-1:]), goal=goal))

        text = join(token.text for token in written.tokens)
        stated = [(row, schema.name_column.name, row.name) for row in (lead.topic, lead.target)] + cells
        told = tidy(text)  # as the table would hold it
        found = sorted((cell for cell in stated if cell[2] in told), key=lambda cell: told.rfind(cell[2]))
        sources = tuple(Source(row.key, column, value) for row, column, value in found)
        named = [row for row, column, _ in found if column == schema.name_column.name]
        confidence = math.exp(written.log_probability / (len(written.tokens) + 1))
        return Reply(text or None, confidence, sources=sources, subject=named[-1] if named else turn.subject)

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
