"""The parse step of a turn."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tokenizers import Encoding

from hmn_policy.bots.table.commands import Act, Clause, Command, Mark, Op, PastTurn, Unmet
from hmn_policy.bots.table.parser.features import (
    EncodedTable,
    column_texts,
    encode_message,
    encode_table,
    words_in,
)
from hmn_policy.bots.table.parser.grounding import Grounder
from hmn_policy.bots.table.parser.labels import LIMIT, RANK
from hmn_policy.bots.table.parser.numbers import number_in
from hmn_policy.bots.table.parser.spans import softmax, spans_of
from hmn_policy.models.table.runner import Prediction, Runner
from kb.english.words import CORPUS_WORDS, frequency, words_of
from kb.interface import KnowledgeBase
from kb.query import Mention, Query
from kb.schema import Schema

ROWS_SAMPLED = 200
TABLES_REMEMBERED = 32
LEAST_ACT_PROBABILITY = 0.3
RARE_NAME, RARE_VALUE = 1e-8, 1e-6  # the chance of its words
_ABOUT_NOTHING = (Act.BROWSE, Act.GREET, Act.THANK, Act.AFFIRM, Act.DENY, Act.BYE, Act.HELP)


@dataclass(frozen=True)
class Attention:
    """What the network attended to in choosing the act. Together the weights come to at most 1."""

    words: tuple[tuple[str, float], ...] = ()
    columns: tuple[tuple[str, float], ...] = ()
    turns: tuple[tuple[PastTurn, float], ...] = ()  # newest first
    # For each span: its words, and the probability of each column. What is missing from 1 is the sentinel's.
    pointers: tuple[tuple[str, tuple[float, ...]], ...] = ()


@dataclass(frozen=True)
class Parse:
    command: Command
    confidence: float
    mentions: tuple[Mention, ...] = ()
    relevance: float = 1.0  # the probability that the message is meant for this table
    attention: Attention = field(default_factory=Attention, compare=False, repr=False)


class Parser:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._tables: deque[EncodedTable] = deque(maxlen=TABLES_REMEMBERED)
        self.embed, self.match, self.close = runner.embed, runner.match, runner.close

    @classmethod
    def load(cls, device: str = "auto", encoder: str | Path | None = None) -> "Parser":
        """`encoder` is a folder to use in place of the model hub."""
        return cls(Runner(device, encoder))

    async def parse(self, said: str, history: Sequence[PastTurn], kb: KnowledgeBase) -> Parse:
        """`history` has the oldest turn first."""
        config, encoding = self._runner.config, self._runner.tokenizer.encode(said)
        if not words_in(encoding) or encoding.overflowing:  # to answer its start would pass over the rest
            return Parse(Command(Act.DECLINE), 1.0, relevance=0.0)
        table, [mentions] = await self.encoded(kb), await kb.find([said])
        prediction = await self._runner.predict(
            encode_message(said, encoding, mentions, history, table, config)
        )

        acts = softmax(prediction.acts)
        relevance = 1 - float(acts[config.acts.index(Act.DECLINE.value)])
        act, confidence = Act(config.acts[acts.argmax()]), float(acts.max())
        names = [each for each in mentions if _is_rare_name(each, said, table.schema)]
        act = Act.TELL if names and act is Act.DECLINE else act
        spans = spans_of(said, encoding, prediction, mentions, needs_one=act in (Act.FIND, Act.TELL))
        grounder = Grounder(said, mentions, table, kb, self._runner, is_alone=len(spans) == 1)
        parts: list[Clause | Unmet] = []
        numbers: dict[str, int] = {}
        for span in spans if act is not Act.DECLINE else ():
            role = config.roles[span.roles.argmax()]
            if role in (LIMIT, RANK) and (number := number_in(span.said)).isdigit():
                numbers[role] = int(number)
            else:
                parts += await grounder.ground(span)
            confidence *= float(span.columns.max() * span.roles.max())
        for name in names:  # whatever the network made of it, a row that was named is meant
            if not any(isinstance(part, Clause) and part.value == name.value for part in parts):
                parts.append(Clause(name.columns[0], Op.IS, name.value, said[name.start : name.end]))

        if act is Act.BROWSE and not parts:  # "I need an Ethernet socket" is more than a wish for any row
            rare = [each for each in mentions if _is_rare(each, said, RARE_VALUE)]
            parts += [
                Clause(each.columns[0], Op.IS, each.value, said[each.start : each.end]) for each in rare
            ]

        marks = tuple(
            Mark(mark) for mark, logit in zip(config.marks, prediction.marks, strict=True) if logit > 0
        )
        command = _command(act, marks, parts, numbers)
        if acts.max() < LEAST_ACT_PROBABILITY and not parts:
            command = Command(Act.DECLINE)
        pointers = tuple((span.said, tuple(span.columns[1:].tolist())) for span in spans)
        attention = Attention(*_attended(said, encoding, table, history, prediction), pointers)
        return Parse(command, confidence, tuple(mentions), relevance, attention)

    async def encoded(self, kb: KnowledgeBase) -> EncodedTable:
        """The KB memory of a table. It is made once for each schema, so a new column needs no training."""
        schema = await kb.schema()
        if known := next((table for table in tuple(self._tables) if table.schema == schema), None):
            return known
        groups = column_texts(schema, (await kb.query(Query(limit=ROWS_SAMPLED))).rows)
        vectors = await self.embed([text for texts in groups for text in texts])
        self._tables.appendleft(table := encode_table(schema, groups, vectors, self._runner.config))
        return table


def _is_rare_name(mention: Mention, said: str, schema: Schema) -> bool:
    """Whether the message has a row's whole name, and hardly by chance."""
    return mention.columns[:1] == (schema.name_column.name,) and _is_rare(mention, said, RARE_NAME)


def _is_rare(mention: Mention, said: str, most: float) -> bool:
    words = words_of(said[mention.start : mention.end])
    is_whole = not mention.is_number and words == words_of(mention.value)
    return is_whole and math.prod(frequency(word) / CORPUS_WORDS for word in words) < most


def _command(
    act: Act, marks: tuple[Mark, ...], parts: Sequence[Clause | Unmet], numbers: dict[str, int]
) -> Command:
    clauses = tuple(dict.fromkeys(part for part in parts if isinstance(part, Clause)))
    unmet = tuple(dict.fromkeys(part for part in parts if isinstance(part, Unmet)))
    if parts and act in _ABOUT_NOTHING:  # a wish or a question outranks the small talk around it
        asks = all(each.op is Op.ASK or each.is_test for each in clauses) and all(
            each.is_question for each in unmet
        )
        act = Act.TELL if asks else Act.FIND
    return Command(act, clauses, marks, unmet, numbers.get(LIMIT, 0), numbers.get(RANK, 0))


def _attended(
    said: str, encoding: Encoding, table: EncodedTable, history: Sequence[PastTurn], prediction: Prediction
) -> tuple[tuple[tuple[str, float], ...], tuple[tuple[str, float], ...], tuple[tuple[PastTurn, float], ...]]:
    words = (
        (said[start:end], float(prediction.word_attention[pieces].sum()))
        for pieces, start, end in words_in(encoding)
    )
    return (
        tuple(words),
        tuple(zip(table.places, prediction.column_attention.tolist(), strict=True)),
        tuple(zip(history[::-1], prediction.turn_attention.tolist(), strict=False)),
    )
