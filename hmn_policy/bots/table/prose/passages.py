"""The sentences of a table's descriptions, and how near each is to a user's words."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hmn_policy.bots.table.prose.spelling import mended
from hmn_policy.lang.en.messages import FILLER, nouns_for
from hmn_policy.models.table.matcher import entry_text
from kb.english.prose import NEGATION
from kb.english.words import STOP_WORDS, frequency, singular, stem, words_of
from kb.interface import MAX_LIMIT, KnowledgeBase
from kb.query import Condition, Operator, Query, Row
from kb.schema import Role, Schema
from kb.search.index import sentences_with
from kb.search.sentences import affirmed, sentences_of

Embed = Callable[[Sequence[str]], Awaitable[np.ndarray]]
Conditions = tuple[Condition, ...]

MOST_EMBEDDED = 300  # sentences; with more in play, only a shortlist by word is compared by meaning
SHORTLIST = 8


@dataclass(frozen=True)
class Passage:
    row: Row
    column: str
    sentence: str
    likeness: float = 0.0


@dataclass(frozen=True)
class Passages:
    kb: KnowledgeBase
    schema: Schema
    embed: Embed

    @property
    def columns(self) -> list[str]:
        return [column.name for column in self.schema.having(Role.DESCRIPTION)]

    def keywords(self, text: str) -> list[str]:
        idle, nouns = STOP_WORDS | FILLER, nouns_for(self.schema.noun)
        return [word for word in words_of(text) if word not in idle and singular(word) not in nouns]

    async def with_words(self, words: Sequence[str], conditions: Conditions = ()) -> Condition | None:
        """A condition that finds the rows in which one sentence affirms all the words, if there are any."""
        for column in self.columns if words else ():
            condition = Condition(column, Operator.IS, (" ".join(words),))
            if await self._rows((*conditions, condition), 1):
                return condition
        return None

    def meeting(self, row: Row, conditions: Sequence[Condition]) -> list[Passage]:
        """For each condition on a description, a sentence by which the row meets it."""
        return [
            Passage(row, condition.column, sentence)
            for condition in conditions
            if condition.column in self.columns
            for sentence in sentences_with(condition.values, row.cells.get(condition.column, ""))[:1]
        ]

    async def for_search(self, wordings: Sequence[str], conditions: Conditions) -> list[Passage]:
        """The nearest first. Only what a sentence affirms counts, so "not for rain" is far from "rain"."""
        stated = str if any(map(NEGATION.search, wordings)) else affirmed  # "no wiring" is a wish too
        passages = [each for each in await self._in_play(wordings[0], conditions) if stated(each.sentence)]
        texts = [entry_text(each.row.name, stated(each.sentence)) for each in passages]
        return await self._ranked(wordings, passages, texts)

    async def for_question(self, wordings: Sequence[str], row: Row) -> list[Passage]:
        """The nearest first, whether it affirms or denies."""
        passages = self._of([row])
        return await self._ranked(wordings, passages, [each.sentence for each in passages])

    async def _ranked(
        self, wordings: Sequence[str], passages: Sequence[Passage], texts: Sequence[str]
    ) -> list[Passage]:
        if not passages:
            return []
        vectors = await self.embed([*(mended(each, texts) for each in wordings), *texts])
        cosines = (vectors[len(wordings) :] @ vectors[: len(wordings)].T).mean(1).tolist()
        ranked = (replace(each, likeness=cosine) for each, cosine in zip(passages, cosines, strict=True))
        return sorted(ranked, key=lambda each: -each.likeness)

    async def _in_play(self, wish: str, conditions: Conditions) -> list[Passage]:
        page = await self.kb.query(Query(conditions, limit=0, distinct=bool(self.schema.variants)))
        passages = self._of(await self._rows(conditions, MAX_LIMIT)) if page.count <= MOST_EMBEDDED else []
        if 0 < len(passages) <= MOST_EMBEDDED:
            return passages
        passages = []
        for word in sorted(self.keywords(wish), key=frequency)[:2]:
            for column in self.columns:
                rows = await self._rows((*conditions, Condition(column, Operator.IS, (word,))), SHORTLIST)
                passages += [each for each in self._of(rows) if stem(word) in stems_of(each.sentence)]
        return passages[:SHORTLIST]

    async def _rows(self, conditions: Conditions, limit: int) -> tuple[Row, ...]:
        return (await self.kb.query(Query(conditions, limit=limit, distinct=bool(self.schema.variants)))).rows

    def _of(self, rows: Sequence[Row]) -> list[Passage]:
        passages = {
            sentence: Passage(row, column, sentence)
            for row in rows
            for column in self.columns
            for sentence in sentences_of(row.cells.get(column, ""))
        }
        return list(passages.values())


def stems_of(text: str) -> set[str]:
    return set(map(stem, words_of(text)))
