"""Weighs the tables' answers to a message against each other, and against a help sheet's."""

from dataclasses import dataclass

from hmn_policy.bots.table.commands import Act, Clause, Op
from hmn_policy.bots.table.execution.requests import SEARCHES
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.outcomes import Result
from hmn_policy.bots.table.turn import Answer
from hmn_policy.lang.en.grammar import is_person
from hmn_policy.lang.en.idioms import OPEN
from hmn_policy.lang.en.messages import DOINGS, HE_OR_SHE, IS_IT, PRONOUN, nouns_for
from kb.english.words import singular, words_of
from kb.parsing.slots import has_hours
from kb.schema import DERIVED, TIMED, Kind, Role

# The evidence that a message is for a table.
NAME = 3.0  # it names a row
VALUE = 2.0  # it has a value of a category, as the table spells it
COLUMN = 1.0  # any other wish or question that a column serves
NOUN = 1.5  # it says what the rows are: "your shops"
TOPIC = 0.75  # the talk was about this table
UNMET = -1.0  # the table could not use all of it
STRANGER = -2.5  # nothing at all speaks for leaving the topic
NO_ROW = -1.0  # it asks about a row, and none is at hand
REWORDED = -VALUE + 0.6  # a name that the user did not say is hardly evidence
DECLINED = -2.0
TAUGHT = 10.0
PERSON = 1.0  # "tell me about her" is for a table of people
DOING = 4.0  # "what does Mira teach?" is for the table that refers to Mira

_PLAIN_ACTS = (Act.UNDO, Act.RECAP, Act.RESET, Act.MORE, Act.THANK, Act.BYE)


@dataclass(frozen=True)
class Candidate:
    table: Table
    said: str
    answer: Answer
    is_reworded: bool = False  # whether a row's name was put in for a pronoun

    def score(self, topic: str) -> float:
        reply, outcome, schema = self.answer.reply, self.answer.outcome, self.table.schema
        score = TOPIC * (schema.name == topic) + NOUN * self.says_noun
        if reply.text is None:
            return score + DECLINED
        is_quoted = outcome.result is Result.GAPS and not outcome.gaps  # a description had the answer
        weights = {clause.said or clause.column: self._weight(clause) for clause in self._used}
        return (
            score
            + reply.confidence / 2
            + sum(weights.values())
            + UNMET * len(outcome.gaps) ** 0.5
            + STRANGER * (not (score or weights or is_quoted))
            + NO_ROW * (outcome.result is Result.NO_SUBJECT)
            + REWORDED * self.is_reworded
            + DOING * self._asks_for_doings
            + PERSON * bool(reply.subject and is_person(schema.noun) and HE_OR_SHE.search(self.said))
            + TAUGHT * (self.answer.command.act is Act.TAUGHT)
        )

    @property
    def is_whole(self) -> bool:
        """Whether the table had a use for all of the message."""
        outcome = self.answer.outcome
        return bool(self.answer.reply.text) and not outcome.gaps and outcome.result is not Result.NO_SUBJECT

    @property
    def likeness_to_beat(self) -> float:
        """How like a help sheet's question the message must be, for that answer to be given instead."""
        if self.answer.command.act is Act.TAUGHT:
            return float("inf")
        return max(self.answer.likeness, self._standing)

    @property
    def _standing(self) -> float:
        if self.answer.command.act in _PLAIN_ACTS and self.is_whole:
            return 0.85
        described = {column.name for column in self.table.schema.having(Role.DESCRIPTION)}
        is_described = all(clause.column in described and clause.value for clause in self._used)
        if self._used and is_described and not self.says_noun:
            return 0.0  # one likeness against the other
        strongest = max(map(self._weight, self._used), default=0.0)
        is_search = self.answer.command.act in SEARCHES
        if is_search and (self.says_noun or any(clause.op is not Op.ASK for clause in self._used)):
            return (
                0.72 if self.is_whole else 0.58
            )  # "a tea for children" is rather like any question about tea
        if not self.is_whole or self.answer.outcome.result in (Result.BROWSE, Result.BROWSE_MORE):
            return {NAME: 0.62, VALUE: 0.52}.get(strongest, 0.48 if self._is_of_it else 0.0)
        is_sure = PRONOUN.search(self.said) or not self.answer.outcome.guesses
        is_of_a_row = strongest and self.answer.reply.subject and is_sure
        return 0.85 if is_of_a_row else {NAME: 0.85, VALUE: 0.72}.get(strongest, 0.55)

    @property
    def _is_of_it(self) -> bool:
        return bool(self.answer.state.subject and IS_IT.match(self.said))

    @property
    def _asks_for_doings(self) -> bool:
        referring = {column.name for column in self.table.schema.columns if column.refers_to}
        is_named = any(clause.value and clause.column in referring for clause in self._used)
        return is_named and bool(DOINGS.search(self.said))

    @property
    def _used(self) -> list[Clause]:
        unmet = {gap.said for gap in self.answer.outcome.gaps}
        return [
            c for c in self.answer.command.clauses if c.op is not Op.UNLISTED and c.said.strip() not in unmet
        ]

    def _weight(self, clause: Clause) -> float:
        kind = next((c.kind for c in self.table.schema.columns if c.name == clause.column), None)
        if clause.column in TIMED and has_hours(self.table.schema) and not OPEN.search(self.said.lower()):
            return COLUMN / 4  # any shop is open "next week"
        if not clause.value or clause.is_guess or clause.column in DERIVED:
            return COLUMN / 2 if clause.is_guess else COLUMN
        return {Kind.NAME: NAME, Kind.CATEGORY: VALUE}.get(kind, COLUMN) if kind else 0.0

    @property
    def says_noun(self) -> bool:
        nouns = nouns_for(self.table.schema.noun)
        return any(singular(word) in nouns for word in words_of(self.said))
