"""One turn of a model trained on a corpus, which writes no commands: its Query is derived."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from hmn_policy.bots.corpus.inference_queue import InferenceQueue
from hmn_policy.bots.corpus.tokens import detokenise, tokenise
from hmn_policy.bots.exchanges import METADATA_VERSION, exchanges_of, rows_named, sources_of
from hmn_policy.dialogue import NUMBER, Dialogue, Message, Reply, Token, Turn, Utterance, Wordings
from hmn_policy.models.model import Model
from kb.interface import KnowledgeBase
from kb.query import Condition, Operator, Query, Row
from kb.schema import Kind, Schema

TURNS_READ = 20
ROWS_READ = 8
NAME = "name"  # what every corpus calls its name column


class CorpusBot:
    def __init__(self, model: Model, queue: InferenceQueue) -> None:
        self._columns = set(model.network.vocabulary.columns)
        self._queue = queue

    async def reply(self, messages: Sequence[Message], kb: KnowledgeBase, wordings: Wordings) -> Reply:
        """The network writes its own words, so `wordings` has no say."""
        schema = await kb.schema()
        exchanges = exchanges_of(messages)[-TURNS_READ:]
        texts = [text for exchange in exchanges for text in (exchange.said, "\n".join(exchange.replies))]
        utterances = [tokenise(*found) for found in zip(texts, await kb.find(texts), strict=True)]

        query = _derived_query(utterances[::2], schema)
        everything = tuple(token for utterance in utterances for token in utterance)
        matching = (await kb.query(query)).rows if query.conditions else ()
        named = await rows_named(everything, kb, schema)
        rows = {row.key: row for row in (*matching, *named)}

        seen = [self._as_in_corpus(utterance, schema) for utterance in utterances]
        turns = [Turn(user, reply) for user, reply in zip(seen[::2], seen[1::2], strict=True)]
        turns[-1] = replace(
            turns[-1], rows=tuple(self._row_as_in_corpus(row, schema) for row in rows.values())
        )
        written = await self._queue.generate(Dialogue(tuple(turns)))

        said = {_as_token(token.text): token.text for token in everything}
        words = tuple(_as_in_table(token, rows, said, schema) for token in written.tokens)
        sources = sources_of(words)
        names = [token.text for token in (*everything, *words) if schema.name_column.name in token.columns]
        subject = next((row for row in rows.values() if [row.name] == names[-1:]), None)
        confidence = math.exp(written.log_probability / (len(words) + 1))
        metadata = {
            "confidence": round(confidence, 4),
            "query": msgspec.to_builtins(query),
            "sources": msgspec.to_builtins(sources),
        }
        text = detokenise(_capitalised(words)) or None
        return Reply(
            text, confidence, query, sources, subject, metadata={"version": METADATA_VERSION, **metadata}
        )

    def _known(self, column: str, schema: Schema) -> str | None:
        """The corpus's name for a column of the table, if the model has learnt it."""
        name = NAME if column == schema.name_column.name else _as_token(column)
        return name if name in self._columns else None

    def _as_in_corpus(self, utterance: Utterance, schema: Schema) -> Utterance:
        return tuple(
            Token(_as_token(token.text), tuple(filter(None, (self._known(c, schema) for c in token.columns))))
            for token in utterance
        )

    def _row_as_in_corpus(self, row: Row, schema: Schema) -> Row:
        names = {column: known for column in row.cells if (known := self._known(column, schema))}
        cells = {known: _as_token(row.cells[column]) for column, known in names.items()}
        numbers = {names[c]: n for c, n in row.numbers.items() if c in names and not schema.column(c).scale}
        return Row(row.key, cells, numbers)


def _as_token(value: str) -> str:
    return "_".join(value.lower().split())


def _derived_query(said: Sequence[Utterance], schema: Schema) -> Query:
    """Equality on the latest value of each category."""
    values = (
        token for utterance in said for token in utterance if token.columns and NUMBER not in token.columns
    )
    latest = {token.columns[0]: token.text for token in values}
    conditions = (
        Condition(column, Operator.IS, (value,))
        for column, value in latest.items()
        if schema.column(column).kind is Kind.CATEGORY and value != schema.noun
    )
    return Query(tuple(conditions), limit=ROWS_READ)


def _as_in_table(token: Token, rows: dict[str, Row], said: dict[str, str], schema: Schema) -> Token:
    if token.row is None:
        return token._replace(
            text=said.get(token.text, token.text) if token.columns else token.text.replace("_", " ")
        )
    cells = rows[token.row].cells
    column = next((c for c in cells if _as_token(c) == token.columns[0]), schema.name_column.name)
    return Token(cells[column], (column,), token.row)


def _capitalised(words: Utterance) -> Utterance:
    """The corpora are in lower case."""
    opens = [True, *(bool(re.fullmatch("[.!?]", word.text)) for word in words)]
    return tuple(
        Token(word.text.capitalize()) if not word.columns and (first or word.text == "i") else word
        for word, first in zip(words, opens, strict=False)
    )
