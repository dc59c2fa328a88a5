"""Ties each span to the table. It becomes clauses or else it is unmet, so that none is ever dropped."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from hmn_policy.bots.table.commands import WITH_VALUE, Clause, Op, Unmet
from hmn_policy.bots.table.parser.features import EncodedTable
from hmn_policy.bots.table.parser.labels import TEST, column_kind, suits
from hmn_policy.bots.table.parser.numbers import number_in
from hmn_policy.bots.table.parser.polarity import with_polarity
from hmn_policy.bots.table.parser.second_opinion import is_far_fetched, reconsidered
from hmn_policy.bots.table.parser.spans import SURE, Span
from hmn_policy.lang.en.cues import AGAINST, CALENDAR_WORDS, HOW_FAR, LIFTING
from hmn_policy.lang.en.labels import label
from hmn_policy.lang.en.messages import nouns_for
from hmn_policy.lang.en.phrases import Sense, phrase_of
from hmn_policy.models.table.runner import Runner
from kb.english.words import STOP_WORDS, label_words, stem, words_of
from kb.interface import MAX_LIMIT, KnowledgeBase
from kb.query import Mention, Query
from kb.schema import Column, Kind, Schema

LEAST_COLUMN_PROBABILITY = 0.5
LEAST_ROLE_PROBABILITY = 0.15
LEAST_VALUE_PROBABILITY = 0.5
BOTH = 0.8  # what two guesses at a question's column must come to
RIVAL_SHARE = 0.5  # of the likeliest reading's probability, above which another is asked about

_AS_BOUNDS = {Op.LOWER.value: Op.BELOW.value, Op.HIGHER.value: Op.ABOVE.value}


@dataclass(frozen=True)
class Grounder:
    said: str
    mentions: Sequence[Mention]
    table: EncodedTable
    kb: KnowledgeBase
    runner: Runner
    is_alone: bool  # whether the message has one span, so that all its words bear on that

    @property
    def schema(self) -> Schema:
        return self.table.schema

    async def ground(self, span: Span) -> Sequence[Clause | Unmet]:
        role = self.runner.config.roles[span.roles.argmax()]
        unmet = Unmet(span.said, role == Op.ASK.value or role.startswith(TEST))
        columns = await self._columns(span, role)
        if (
            columns
            and self._is_by_meaning(span)
            and await is_far_fetched(self.said, columns[0], self.table, self.runner)
        ):  # the cell may still help, but it settles nothing
            return [unmet, *[Clause(columns[0].name, Op.ASK)] * unmet.is_question]
        readings = [clauses for column in columns if (clauses := await self._clauses(span, column))]
        if not readings:  # the table may have the span's very words, however the network doubts it
            op = Op.NOT if role in (Op.NOT.value, Op.NO.value) and AGAINST.search(self.said) else Op.IS
            return self._spelt(Clause("", op, is_test=unmet.is_question), span) or [unmet]

        asks = [clauses[0] for clauses in readings if clauses[0].op is Op.ASK]
        if len(asks) > 1:  # telling both is quicker than asking which
            is_wild = all(each.is_guess for each in asks) and np.sort(span.columns[1:])[-2:].sum() < BOTH
            return [unmet] if is_wild else asks
        listed = [each for each in readings if each[0].op is not Op.UNLISTED]
        listed = [each for each in listed if not each[0].is_guess] or listed
        if not listed:  # the "cuisine" of "Thai cuisine" is no value that the table lacks
            return readings[0] if self._other_words(span, [], columns[0]) else []
        (first, *rest), (rival, *_) = listed[0], listed[-1]
        if (first.column, first.value) == (rival.column, rival.value):
            return listed[0]
        return asks or [replace(first, rivals=(*first.rivals, replace(rival, rivals=()))), *rest]

    async def _columns(self, span: Span, role: str) -> list[Column]:
        """That the span may be about: one, two that are as likely, or none."""
        chances = span.columns[1:]
        places = [at for at in np.argsort(-chances)[:2] if chances[at] >= RIVAL_SHARE * chances.max()]
        if chances[places].sum() < LEAST_COLUMN_PROBABILITY:
            return []
        columns = [self.schema.columns[place] for place in places]
        if role == Op.ASK.value:
            if self.is_alone and self._is_by_meaning(span):
                columns = await reconsidered(self.said, columns, self.table, self.runner)
            if HOW_FAR.search(self.said):  # where it is doesn't say how far that is
                columns = [c for c in columns if phrase_of(c).sense not in (Sense.PLACE, Sense.ADDRESS)]
        return [column for column in columns if _is_named(column, span)] or columns

    def _role(self, span: Span, column: Column, has_number: bool) -> str | None:
        """The likeliest that suits both the column and the span's words."""
        kind, is_bare = column_kind(column), not self._other_words(span, [], column)
        every = zip(self.runner.config.roles, span.roles, strict=True)
        chances = {role: chance for role, chance in every if suits(role, kind)}
        role = max(chances, key=chances.__getitem__)
        if chances[role] < LEAST_ROLE_PROBABILITY:
            return None
        if role == Op.ANY.value and not is_bare and not LIFTING.search(self.said):  # "any reggae?" is a wish
            del chances[role]
            role = Op.IS.value if column.kind is Kind.CATEGORY else max(chances, key=chances.__getitem__)
        if kind == "number" and is_bare and not has_number:
            valueless = (each for each in chances if Op(each.removeprefix(TEST)) not in WITH_VALUE)
            return max(valueless, key=chances.__getitem__)
        is_bound = kind == "number" and has_number and "than" in words_of(span.said)  # "shorter than an hour"
        return _AS_BOUNDS.get(role, role) if is_bound else role

    def _spelt(self, clause: Clause, span: Span) -> list[Clause]:
        """A clause for each name and value in the span, if it has no other words."""
        found = [each for each in self._within(span) if not each.is_number]
        columns = [
            self.schema.column(clause.column if clause.column in each.columns else each.columns[0])
            for each in found
        ]
        is_stray_name = not clause.column and [column.kind for column in columns] == [Kind.NAME]
        if not found or (is_stray_name and clause.is_test) or self._other_words(span, found, columns[0]):
            return []
        return [
            self._with_mention(replace(clause, column=column.name), column, each)
            for column, each in zip(columns, found, strict=True)
        ]

    def _is_by_meaning(self, span: Span) -> bool:
        has_header_word = any(stem(word) in self.table.header_words for word in words_of(span.said))
        return not (has_header_word or self._within(span))

    def _within(self, span: Span) -> list[Mention]:
        return [each for each in self.mentions if each.start < span.end and each.end > span.start]

    async def _clauses(self, span: Span, column: Column) -> list[Clause]:
        """What the span means if it is about this column."""
        found = self._within(span)
        number = next((each.value for each in found if each.is_number), "") or number_in(span.said)
        if not (role := self._role(span, column, bool(number))):
            return []
        clause = Clause(
            column.name, Op(role.removeprefix(TEST)), said=span.said, is_test=role.startswith(TEST)
        )
        clause = with_polarity(clause, column, self.said[: span.start], self.said)
        is_value = column.kind is Kind.CATEGORY and not _is_named(column, span)
        is_value = is_value and any(column.name in each.columns for each in found)
        if clause.op is Op.ASK and is_value and (own := self._spelt(clause, span)):
            return [replace(each, op=Op.IS, is_test=True) for each in own]  # "is it waterproof?"
        if clause.op in (Op.LOWEST, Op.HIGHEST) and any(
            _stems(each.value) == _stems(span.said) for each in found if column.scale
        ):
            clause = replace(clause, op=Op.IS)  # "cheap" is one of this column's values
        if clause.op not in WITH_VALUE:
            is_unsure = span.columns[1 + self.schema.columns.index(column)] < SURE
            return [replace(clause, is_guess=bool(is_unsure and self._other_words(span, [], column)))]
        if column.kind in (Kind.NAME, Kind.CATEGORY):
            return await self._with_listed_values(clause, column, span, found)
        if column_kind(column) == "number":
            numbers = [each.value for each in found if each.is_number] or [number or span.said]
            return [replace(clause, value=number) for number in numbers]
        # The KB finds "3 pm" in "tomorrow at 3 pm", and the rest must not be lost.
        says_more = CALENDAR_WORDS & self._other_words(span, found, column)
        is_whole = len(found) == 1 and found[0].is_number and column.kind is Kind.NUMBER and not says_more
        return [replace(clause, value=found[0].value if is_whole else span.said)]

    async def _with_listed_values(
        self, clause: Clause, column: Column, span: Span, found: Sequence[Mention]
    ) -> list[Clause]:
        own = [each for each in found if column.name in each.columns and not each.is_number]
        has_more = bool(self._other_words(span, own, column))
        if own and (column.kind is Kind.NAME or len(own) > 1 or not has_more):
            return [self._with_mention(clause, column, each) for each in own]
        spelt = self._spelt(clause, span)  # the network may take one kind of value for another
        if len(spelt) > 1 or (spelt and " " in spelt[0].said):
            return spelt
        if column.kind is Kind.CATEGORY and (meant := await self._values_meant(span.said, column)):
            meant = meant[:1] if own and own[0].value == meant[0] else meant  # "herbal teas" is Herbal
            first, *rivals = (replace(clause, value=value, is_guess=True) for value in meant)
            return [replace(first, rivals=tuple(rivals))]
        if own:
            return [replace(clause, value=own[0].value, is_guess=True)]
        return spelt or [replace(clause, op=Op.UNLISTED)]

    def _with_mention(self, clause: Clause, column: Column, mention: Mention) -> Clause:
        written = self.said[mention.start : mention.end]
        is_guess = column.kind is Kind.CATEGORY and _stems(written) != _stems(mention.value)
        return replace(clause, value=mention.value, said=written, is_guess=is_guess)

    async def _values_meant(self, phrase: str, column: Column) -> list[str]:
        """One value, or two that are as likely, or none."""
        values = (await self.kb.values(column.name, Query(limit=MAX_LIMIT))).commonest
        if not values:
            return []
        linked = await self.runner.link(phrase, values)
        close = [(value, chance) for value, chance in linked[:2] if chance >= RIVAL_SHARE * linked[0][1]]
        if sum(chance for _, chance in close) >= LEAST_VALUE_PROBABILITY:
            return [value for value, _ in close]
        words = set(words_of(phrase))
        wholes = [value for value in values if words - STOP_WORDS and words < set(words_of(value))]
        return wholes if len(wholes) <= 2 else []  # "Delhi" is a part of "New Delhi"

    def _other_words(self, span: Span, mentions: Sequence[Mention], column: Column) -> set[str]:
        """The stems beside these mentions that could change their meaning: the "South" of "South Bend"."""
        matched = [stem(word) for each in mentions for word in words_of(self.said[each.start : each.end])]
        labels = (
            column.name,
            *column.words,
            self.schema.plural,
            *nouns_for(self.schema.noun),
            self.schema.noun,
        )
        harmless = {stem(word) for each in labels for word in label_words(each)}
        return (
            {stem(word) for word in words_of(span.said) if word not in STOP_WORDS} - harmless - set(matched)
        )


def _is_named(column: Column, span: Span) -> bool:
    return set(map(stem, words_of(label(column)))) <= set(map(stem, words_of(span.said)))


def _stems(text: str) -> str:
    return "".join(map(stem, words_of(text)))
