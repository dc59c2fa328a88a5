"""Looks in a table's descriptions for the words that no column could serve.

A false match would pass for an answer, so whatever is in doubt stays unmet.
"""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hmn_policy.bots.table.commands import Act, Clause, Command, Op, Unmet
from hmn_policy.bots.table.outcomes import Gap, Lack, Outcome
from hmn_policy.lang.en.messages import CLAUSE_END, DEGREE_WORDS, EXCLUSION, FILLER, RIVALS, nouns_for
from kb.english.prose import NEGATION
from kb.english.words import STOP_WORDS, frequency, singular, stem, words_of
from kb.interface import MAX_LIMIT, KnowledgeBase
from kb.query import Condition, Operator, Query, Row
from kb.schema import Role, Schema
from kb.search.index import sentences_with
from kb.search.sentences import affirmed, sentences_of

Embed = Callable[[Sequence[str]], Awaitable[np.ndarray]]

# Cosines of the user's words with a sentence.
SURE = 0.6
LIKELY = 0.45  # is enough with this lead over the other sentences:
LEAD = 0.13
UNRELATED = 0.35  # what it has to lead where it is the only sentence
ANSWERS = 0.5  # of a question about one row
MARGIN = 0.04  # from the best, within which another sentence matches too
MOST_SENTENCES = 3
MOST_EMBEDDED = 150  # sentences; with more in play, only a shortlist by word is compared by meaning
SHORTLIST = 12


@dataclass(frozen=True)
class Passage:
    row: Row
    column: str
    sentence: str


@dataclass(frozen=True)
class Descriptions:
    kb: KnowledgeBase
    schema: Schema
    embed: Embed

    async def unvetted(self, command: Command) -> Command:
        """With unmet words, to be looked for as warily as any, in place of two kinds of clause.

        One is the parser's own condition on a description. The other is its guess at a value, where a
        description has the very phrase.
        """
        own = [c for c in command.clauses if c.column in self._columns and c.op not in (Op.ASK, Op.ANY)]
        guesses = [c for c in command.clauses if c.is_guess and c.op in (Op.IS, Op.AND) and c not in own]
        own += [clause for clause in guesses if await self._with_phrase(clause.said)]
        return replace(
            command,
            clauses=tuple(clause for clause in command.clauses if clause not in own),
            unmet=(*command.unmet, *(Unmet(clause.said or clause.value, clause.is_test) for clause in own)),
        )

    async def rescued(self, said: str) -> Command:
        """For a declined message: a search, if it has several words and one sentence has them all."""
        clause = await self._with_phrase(said) if _is_searchable(Gap(said, Lack.WISH), said) else None
        return Command(Act.FIND, (clause,)) if clause else Command(Act.DECLINE)

    async def searching(self, command: Command, outcome: Outcome, said: str) -> Command:
        """The command, with a condition on a description for each unmet wish that one meets."""
        columns = self._columns
        conditions = tuple(c for c in outcome.state.search.conditions if c.column not in columns)
        found: list[Clause] = []
        for gap in outcome.gaps:
            if not _is_searchable(gap, said):
                continue
            match = await self._values_for(gap.said, conditions)
            if not match and conditions and not command.clauses:
                match = await self._values_for(
                    gap.said, ()
                )  # the bot then offers to drop an earlier condition
            if match:
                column, values = match
                is_further = any(clause.column == column for clause in found)
                values = values[:1] if is_further else values
                found += [
                    Clause(column, Op.AND if is_further else Op.IS, value, gap.said) for value in values
                ]
                conditions += (Condition(column, Operator.IS, values),)
        met = {clause.said for clause in found}
        if not met:
            return command
        return replace(
            command,
            act=command.act if command.act in (Act.LIST, Act.COUNT, Act.MORE) else Act.FIND,
            clauses=(*(clause for clause in command.clauses if clause.said.strip() not in met), *found),
            unmet=tuple(unmet for unmet in command.unmet if unmet.said not in met),
        )

    async def answering(self, question: str, row: Row) -> Passage | None:
        """The sentence of the row's that speaks of this, whether it affirms or denies it."""
        passages, stems = self._passages([row]), set(map(stem, self._keywords(question)))
        if not stems:
            return None
        for passage in passages:
            if stems <= _stems(passage.sentence):
                return passage
        return next(
            (each for cosine, each in await self._ranked(question, passages) if cosine >= ANSWERS), None
        )

    def matched(self, row: Row, conditions: Sequence[Condition]) -> list[Passage]:
        """For each condition on a description, a sentence by which the row meets it."""
        return [
            Passage(row, condition.column, sentence)
            for condition in conditions
            if condition.column in self._columns
            for sentence in sentences_with(condition.values, row.cells.get(condition.column, ""))[:1]
        ]

    @property
    def _columns(self) -> list[str]:
        return [column.name for column in self.schema.having(Role.DESCRIPTION)]

    async def _with_phrase(self, said: str) -> Clause | None:
        """One word could be in a description by chance, but hardly several in one sentence."""
        words = self._keywords(said)
        for column in self._columns if len(words) > 1 else ():
            if await self._rows((Condition(column, Operator.IS, (" ".join(words),)),), 1):
                return Clause(column, Op.IS, " ".join(words), said)
        return None

    async def _values_for(
        self, wish: str, conditions: tuple[Condition, ...]
    ) -> tuple[str, tuple[str, ...]] | None:
        """A column and what to search it for: the wish's own words, or else sentences that mean the same."""
        if not (words := self._keywords(wish)):
            return None
        for column in self._columns:
            if await self._rows((*conditions, Condition(column, Operator.IS, (" ".join(words),))), 1):
                return column, (" ".join(words),)
        [mentions] = await self.kb.find([wish])
        if any(self.schema.name_column.name in mention.columns for mention in mentions):
            return None  # a row's name is like its description, but is no wish
        ranked = await self._ranked(wish, await self._shortlist(words, conditions))
        alike = [each for each in _standing_out(ranked) if not _may_contradict(words, each.sentence)]
        if not alike:
            return None
        own = (passage.sentence.rstrip(".!") for passage in alike if passage.column == alike[0].column)
        return alike[0].column, tuple(own)[:MOST_SENTENCES]

    async def _shortlist(self, words: list[str], conditions: tuple[Condition, ...]) -> list[Passage]:
        """An encoder hardly tells "for rain" from "not for rain", so no sentence with a denial is on it."""
        page = await self.kb.query(Query(conditions, limit=0))
        passages = self._passages(await self._rows(conditions, MAX_LIMIT)) if page.count <= MAX_LIMIT else []
        if not 0 < len(passages) <= MOST_EMBEDDED:
            passages = []
            for word in sorted(words, key=frequency)[:2]:
                for column in self._columns:
                    rows = await self._rows((*conditions, Condition(column, Operator.IS, (word,))), SHORTLIST)
                    passages += [each for each in self._passages(rows) if stem(word) in _stems(each.sentence)]
            passages = passages[:SHORTLIST]
        return [passage for passage in passages if affirmed(passage.sentence) == passage.sentence]

    async def _ranked(self, words: str, passages: Sequence[Passage]) -> list[tuple[float, Passage]]:
        """With their cosines, the best first."""
        if not passages:
            return []
        vectors = await self.embed([words, *(passage.sentence for passage in passages)])
        return sorted(
            zip((vectors[1:] @ vectors[0]).tolist(), passages, strict=True), key=lambda pair: -pair[0]
        )

    async def _rows(self, conditions: tuple[Condition, ...], limit: int) -> tuple[Row, ...]:
        return (await self.kb.query(Query(conditions, limit=limit))).rows

    def _passages(self, rows: Sequence[Row]) -> list[Passage]:
        cells = {(column, row.cells.get(column, "")): row for row in rows for column in self._columns}
        passages = {
            sentence: Passage(row, column, sentence)
            for (column, cell), row in cells.items()
            for sentence in sentences_of(cell)
        }
        return list(passages.values())

    def _keywords(self, text: str) -> list[str]:
        idle, nouns = STOP_WORDS | FILLER, nouns_for(self.schema.noun)
        return [word for word in words_of(text) if word not in idle and singular(word) not in nouns]


def _standing_out(ranked: Sequence[tuple[float, Passage]]) -> list[Passage]:
    if not ranked:
        return []
    best = ranked[0][0]
    close = [passage for cosine, passage in ranked if cosine >= best - MARGIN]
    others = max((cosine for cosine, _ in ranked[1:]), default=UNRELATED)
    if best >= SURE:
        return close
    return close if best >= LIKELY and best - others >= LEAD else []


def _is_searchable(gap: Gap, said: str) -> bool:
    """A description that has the words can't meet a wish to be without them, or a bound."""
    before = said[: max(said.casefold().find(gap.said.casefold()), 0)]
    wish = f"{CLAUSE_END.split(before)[-1]} {gap.said}"
    is_bound = re.search(r"\d", gap.said) or DEGREE_WORDS.intersection(words_of(gap.said))
    is_excluded = NEGATION.search(wish) or EXCLUSION.search(before)
    return gap.lack is not Lack.QUESTION and not (is_bound or is_excluded)


def _may_contradict(words: Sequence[str], sentence: str) -> bool:
    """To an encoder "wide feet" is much like "narrow feet", and "sleeps five" like "sleeps two"."""
    wished, stated = set(map(stem, words)), _stems(sentence)
    return any((wished & rivals) - stated and stated & rivals - wished for rivals in RIVALS)


def _stems(text: str) -> set[str]:
    return set(map(stem, words_of(text)))
