"""A command beside its message, while resolvers take the words that they understand."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from hmn_policy.bots.table.commands import (
    ORDINALS,
    WITH_VALUE,
    Act,
    Clause,
    Command,
    Mark,
    Op,
    ReplyKind,
    Unmet,
)
from hmn_policy.bots.table.execution.requests import Breadth
from hmn_policy.bots.table.state import State
from hmn_policy.lang.en import idioms
from hmn_policy.lang.en.messages import CHATTER, nouns_for
from kb.english.headers import LISTED
from kb.english.words import STOP_WORDS, WORD, fold, label_words, stem, words_of
from kb.parsing.quantities import quantities
from kb.parsing.slots import CALENDAR_ROLES, has_hours, is_timetable
from kb.parsing.units import DATE, TIME
from kb.schema import DERIVED, Kind, Role, Schema

Span = tuple[int, int]

_HIDDEN = "\0"
_POINTERS = (*ORDINALS, Mark.LAST, Mark.OTHER)
_READ_HERE = (*CALENDAR_ROLES, Role.STOCK, Role.SOLD_OUT)


class Draft:
    def __init__(self, command: Command, said: str, state: State, schema: Schema) -> None:
        self.state, self.schema = state, schema
        self.act, self.rank, self.limit = command.act, command.rank, command.limit
        self.clauses, self.unmet, self.marks = list(command.clauses), list(command.unmet), list(command.marks)
        self.has_message = bool(said)
        words = (*map(_words_of, command.clauses), *map(_words_of, command.unmet))
        self.said = said or ", ".join(filter(None, words))
        self.lower = "".join(letter.lower()[0] for letter in self.said).replace("\u2019", "'")
        self.free = self.lower  # with values and names hidden: "Sunday Roast" is no day
        self.beyond: list[Unmet] = []  # words that were understood, and that no query can say
        self.breadth = Breadth()
        self._parsed = command
        self._taken = bytearray(len(self.said))
        self._nouns = {stem(word) for word in (*label_words(schema.plural), *nouns_for(schema.noun))}
        self._nouns |= set(map(stem, nouns_for("branch"))) if has_hours(schema) else set()
        self._synonyms = set(map(stem, LISTED)) if is_timetable(schema) else set()
        for clause in command.clauses:
            if self._is_settled(clause) and (span := self.span_of(clause)):
                self._hide(span)

    def command(self) -> Command:
        is_aside = self._parsed.act in (Act.DECLINE, Act.GREET) and not self._parsed.clauses
        if is_aside and self._left((0, len(self.said)), idioms.CALENDAR_FILLER):
            return self._parsed  # "what's the weather tomorrow?"
        clauses, marks = tuple(dict.fromkeys(self.clauses)), tuple(dict.fromkeys(self.marks))
        return replace(
            self._parsed,
            act=self.act,
            clauses=clauses,
            marks=marks,
            unmet=(*self.unmet, *self.beyond),
            rank=self.rank,
        )

    @property
    def unused(self) -> tuple[str, ...]:
        """The words that say something, and that neither the parser nor a resolver gave a thought to."""
        parts: list[Clause | Unmet] = [*self._parsed.clauses, *self._parsed.unmet, *self.clauses]
        known = {stem(word) for part in parts for word in words_of(_words_of(part))}
        known |= {stem(w) for c in self.clauses for w in (*label_words(c.column), *words_of(c.value))}
        words = (fold(self.lower[start:end]) for start, end in self._left((0, len(self.said)), CHATTER))
        return tuple(w for w in words if w.isalpha() and stem(w) not in known and not self.is_noun(w))

    def has(self, cue: re.Pattern[str]) -> bool:
        return bool(cue.search(self.free))

    def role_of(self, clause: Clause) -> Role | None:
        return next((column.role for column in self.schema.columns if column.name == clause.column), None)

    def kind_of(self, clause: Clause) -> Kind | None:
        return next((column.kind for column in self.schema.columns if column.name == clause.column), None)

    def span_of(self, part: Clause | Unmet) -> Span | None:
        words = _words_of(part).lower().replace("\u2019", "'")
        match = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", self.lower) if words else None
        return match.span() if match else None

    def is_noun(self, words: str) -> bool:
        """Whether the words only say what the rows are."""
        stems = {stem(word) for word in words_of(words) if word not in STOP_WORDS}
        header = set(map(stem, label_words(self.schema.name_column.name))) - {"name", "title"}
        return bool(stems) and stems <= self._nouns | self._synonyms | header | idioms.IDLE

    def clauses_at(self, span: Span) -> list[Clause]:
        return [clause for clause in self.clauses if (own := self.span_of(clause)) and _overlap(own, span)]

    def rewrite(self, change: Callable[[Clause], Clause]) -> None:
        """Changes each clause and its rivals, and drops the rivals that then mean the same."""
        for at, clause in enumerate(self.clauses):
            first, *rivals = (change(replace(each, rivals=())) for each in (clause, *clause.rivals))
            others = tuple(r for r in rivals if (r.column, r.value) != (first.column, first.value))
            self.clauses[at] = replace(first, rivals=others)

    def is_in_other_question(self, spans: Collection[Span], filler: Collection[str]) -> bool:
        """Whether the words belong to a question that no column serves: "will it rain tomorrow?"."""
        for span in (self.span_of(unmet) for unmet in self.unmet if unmet.is_question):
            if span and any(_overlap(span, other) for other in spans):
                left = self._left(span, filler)
                if any(not any(_overlap(word, other) for other in spans) for word in left):
                    return True
        return False

    def take(self, spans: Collection[Span], filler: Collection[str] = ()) -> None:
        """Drops the clauses and unmet words of which nothing else is left."""
        for start, end in spans:
            self._hide((start, end))
            self._taken[start:end] = b"\1" * (end - start)
        touched = [clause for span in spans for clause in self.clauses_at(span)]
        for clause in list(self.clauses):
            span = self.span_of(clause)
            if span and clause.column not in DERIVED and not self._left(span, filler):
                is_stray = clause.op in WITH_VALUE and self.role_of(clause) in CALENDAR_ROLES  # "on"
                if is_stray or clause in touched:
                    self.clauses.remove(clause)
        for unmet in list(self.unmet):
            if span := self.span_of(unmet):
                if not (left := self._left(span, filler)):
                    self.unmet.remove(unmet)
                elif any(_overlap(span, other) for other in spans):
                    self.unmet[self.unmet.index(unmet)] = replace(
                        unmet, said=self.said[left[0][0] : left[-1][1]]
                    )
        for at, clause in enumerate(
            self.clauses
        ):  # what is left of these is unmet, whichever column it was for
            if clause.op in WITH_VALUE and self.role_of(clause) in CALENDAR_ROLES and clause in touched:
                self.clauses[at] = replace(clause, rivals=())
        met = {clause.said for clause in self.clauses if self.role_of(clause) is Role.DESCRIPTION}
        self.unmet = [unmet for unmet in self.unmet if unmet.said not in met]

    @property
    def names(self) -> list[str]:
        name = self.schema.name_column.name
        return [clause.value for clause in self.clauses if clause.column == name and clause.op in WITH_VALUE]

    @property
    def points(self) -> bool:
        return bool(self.names) or any(mark in _POINTERS for mark in self.marks)

    @property
    def names_table(self) -> bool:
        return any(stem(word) in self._nouns for word in WORD.findall(self.lower))

    @property
    def is_open_question(self) -> bool:
        return bool(idioms.OPEN_QUESTION.search(idioms.FOLLOW_UP.sub("", self.free)))

    @property
    def follows_facts(self) -> bool:
        """ "And on Saturday?", after an answer about a row."""
        last = self.state.history[-1].reply if self.state.history else None
        return bool(self.state.focus) and last is ReplyKind.FACTS and Mark.FRESH not in self.marks

    @property
    def is_about_row(self) -> bool:
        """Whether the message asks about rows at hand, and doesn't search."""
        if self.points or not self.has_message:
            return self.points or self.act is Act.TELL
        wishes = [c for c in self.clauses if c.op is not Op.ASK and not c.is_test and c.column not in DERIVED]
        if any(c.column not in self.schema.variants and self.role_of(c) not in _READ_HERE for c in wishes):
            return False
        if not self.state.focus or self.act is Act.MORE:
            return False
        is_question = self.act is Act.TELL or self.has(idioms.YES_OR_NO)
        return (is_question and self.has(idioms.IT)) or (
            self.act is Act.TELL and not self.has(idioms.IS_THERE)
        )

    def drop(self, part: Clause | Unmet) -> None:
        self.clauses = [clause for clause in self.clauses if clause is not part]
        self.unmet = [unmet for unmet in self.unmet if unmet is not part]

    def ask(self, *clauses: Clause) -> None:
        self.act = Act.TELL
        self.clauses += clauses

    def search(self, *clauses: Clause) -> None:
        self.act = self.act if self.act in (Act.LIST, Act.COUNT, Act.MORE, Act.OPTIONS) else Act.FIND
        self.clauses = [replace(clause, is_test=False) for clause in (*self.clauses, *clauses)]

    def _is_settled(self, clause: Clause) -> bool:
        column = next((column for column in self.schema.columns if column.name == clause.column), None)
        if column is None or column.role in _READ_HERE:
            return False
        if column.kind is Kind.YES_NO:  # such as "Open late" or "On sale"
            return not set(label_words(column.name)).isdisjoint(set(label_words(clause.said)) - STOP_WORDS)
        if column.kind is Kind.NUMBER:
            is_hour = (
                clause.value.isdigit() and len(clause.value) < 3 and idioms.TIME_BOUND.match(clause.said)
            )
            is_hour = is_hour or (
                idioms.STARTS.search(self.lower) and idioms.BARE_HOUR.fullmatch(clause.value)
            )
            if is_hour or any(self.role_of(rival) in CALENDAR_ROLES for rival in clause.rivals):
                return False
            return clause.op in WITH_VALUE and (column.unit in (DATE, TIME) or any(quantities(clause.value)))
        return clause.op in WITH_VALUE and column.kind is not Kind.TEXT and not clause.is_guess

    def _hide(self, span: Span) -> None:
        self.free = self.free[: span[0]] + _HIDDEN * (span[1] - span[0]) + self.free[span[1] :]

    def _left(self, span: Span, filler: Collection[str]) -> list[Span]:
        """The words in a span that are not taken, and that say something."""
        words = ((match.span(), fold(match[0])) for match in WORD.finditer(self.lower, *span))
        return [
            place
            for place, word in words
            if not self._taken[place[0]] and word not in STOP_WORDS and word not in filler
            if stem(word) not in self._nouns
        ]


def _words_of(part: Clause | Unmet) -> str:
    return part.said or (part.value if isinstance(part, Clause) else "")


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
