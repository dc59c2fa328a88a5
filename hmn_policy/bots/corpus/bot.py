"""One turn of a model that was trained on dialogues."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec

from hmn_policy.bots.corpus.context import context_of
from hmn_policy.bots.corpus.corpus_form import CorpusForm, as_word
from hmn_policy.bots.corpus.inference_queue import InferenceQueue
from hmn_policy.bots.corpus.spelling import spelt
from hmn_policy.bots.corpus.tokens import detokenise
from hmn_policy.bots.exchanges import METADATA_VERSION, exchanges_of, sources_of
from hmn_policy.dialogue import COUNT, Dialogue, Message, Reply, Token, Turn, Utterance, Wordings
from hmn_policy.models.model import Model
from kb.interface import KnowledgeBase
from kb.query import Row


class CorpusBot:
    def __init__(self, model: Model, queue: InferenceQueue) -> None:
        self._columns = set(model.network.vocabulary.columns)
        self._spellings = model.spellings
        self._queue = queue

    async def reply(self, messages: Sequence[Message], kb: KnowledgeBase, wordings: Wordings) -> Reply:
        """The network writes its own words, so `wordings` has no say."""
        schema = await kb.schema()
        context = await context_of(exchanges_of(messages), kb, schema, COUNT in self._columns)
        form = CorpusForm(schema, self._columns)
        seen = [form.utterance(utterance) for utterance in context.utterances]
        turns = [Turn(user, reply) for user, reply in zip(seen[::2], seen[1::2], strict=True)]
        turns[-1] = replace(turns[-1], rows=form.rows(context.rows))
        written = await self._queue.generate(Dialogue(tuple(turns)))

        rows = {row.key: row for row in context.rows}
        everything = [token for utterance in context.utterances for token in utterance]
        said = {as_word(token.text): token.text for token in everything}
        named = [token.text for token in everything if schema.name_column.name in token.columns]
        restored = (form.restored(token, rows, said) for token in written.tokens)
        words, subject = _attributed(restored, context.rows, named[-1] if named else "")
        sources = sources_of(words)
        confidence = math.exp(written.log_probability / (len(words) + 1))
        metadata = {
            "version": METADATA_VERSION,
            "confidence": round(confidence, 4),
            "query": msgspec.to_builtins(context.query),
            "sources": msgspec.to_builtins(sources),
        }
        text = detokenise(spelt(words, self._spellings)) or None
        return Reply(text, confidence, context.query, sources, subject, metadata=metadata)


def _attributed(words: Iterable[Token], rows: Sequence[Row], name: str) -> tuple[Utterance, Row | None]:
    """Gives its row to a cell that was copied from the conversation. With the row that is named last."""
    by_name = {row.name: row for row in reversed(rows)}
    subject, attributed = by_name.get(name), []
    for word in words:
        if word.columns:
            subject = by_name.get(word.text, subject)
        if subject and word.columns and word.row is None:
            columns = (column for column, cell in subject.cells.items() if cell == word.text)
            word = next((Token.cell(subject, column) for column in columns), word)
        attributed.append(word)
    return tuple(attributed), subject
