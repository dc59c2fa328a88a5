"""Weighs the tables' answers to a message against each other, and against a help sheet's."""

from dataclasses import dataclass
from itertools import pairwise

from hmn_policy.bots.table.commands import Act, Clause, Op
from hmn_policy.bots.table.execution.requests import SEARCHES
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.outcomes import Result
from hmn_policy.bots.table.turn import Answer
from hmn_policy.lang.en.idioms import ABOUT_A_ROW, ABOUT_GOODS, FOLLOW_UP, HOW_DO_I, OPEN
from hmn_policy.lang.en.messages import DOINGS, HE_OR_SHE, PRONOUN, nouns_for
from kb.english.headers import PEOPLE
from kb.english.words import singular, stem, words_of
from kb.interface import MAX_TEXT_LENGTH
from kb.parsing.slots import has_hours
from kb.schema import DERIVED, TIMED, Kind, Role

# The evidence that a message is for a table.
NAME = 3.0  # it names a row
VALUE = 2.0  # it has a value of a category, as the table spells it
COLUMN = 1.0  # any other wish or question that a column serves
NOUN = 1.5  # it says what the rows are: "your shops"
TOPIC = 0.75  # the talk was about this table
FOLLOWS_UP = 0.75  # and the message goes on with it: "and on Friday?"
UNMET = -1.0  # the table could not use all of it
STRANGER = -2.5  # nothing at all speaks for leaving the topic
NO_ROW = -1.0  # it asks about a row, and none is at hand
REWORDED = -VALUE + 0.6  # a name that the user did not say is hardly evidence
DECLINED = -2.0
TAUGHT = 10.0
PERSON = 1.5  # "tell me about her" is for a table of people
DOING = 4.0  # "what does Mira teach?" is for the table that refers to Mira

WEAK, FAIR, STRONG, FIRM = 0.5, 0.58, 0.72, 0.85  # cosines

_PLAIN_ACTS = (Act.UNDO, Act.RECAP, Act.RESET, Act.MORE, Act.THANK, Act.BYE)

_VAGUE = (Result.BROWSE, Result.BROWSE_MORE, Result.OFFER_ANY, Result.HELP)


@dataclass(frozen=True)
class Candidate:
    table: Table
    said: str
    answer: Answer
    is_reworded: bool = False  # whether a row's name was put in for a pronoun
    is_of_people: bool = False  # whether its rows are people

    def score(self, topic: str) -> float:
        reply, outcome, schema = self.answer.reply, self.answer.outcome, self.table.schema
        goes_on = bool(FOLLOW_UP.search(self.said.lower()) and self.is_whole and self._used)
        score = (TOPIC + FOLLOWS_UP * goes_on) * (schema.name == topic) + NOUN * self.says_noun
        score += PERSON * bool(reply.subject and self.is_of_people and _speaks_of_person(self.said))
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
            + TAUGHT * (self.answer.command.act is Act.TAUGHT)
        )

    @property
    def is_whole(self) -> bool:
        """Whether the table had a use for all of the message."""
        outcome = self.answer.outcome
        return bool(self.answer.reply.text) and not outcome.gaps and outcome.result is not Result.NO_SUBJECT

    @property
    def is_sure(self) -> bool:
        """Whether no table of which the message says nothing could do better."""
        outcome = self.answer.outcome
        if not self.is_whole or outcome.guesses or outcome.unused or _speaks_of_person(self.said):
            return False
        return self.answer.command.act in _PLAIN_ACTS or self._firmness >= STRONG

    @property
    def likeness_to_beat(self) -> float:
        """How like a help sheet's question the message must be, for that answer to be given instead."""
        if self.answer.command.act is Act.TAUGHT:
            return float("inf")
        return max(self.answer.likeness, self._firmness)

    @property
    def _firmness(self) -> float:
        """How far the table's answer can be trusted, as a likeness."""
        command, outcome = self.answer.command, self.answer.outcome
        described = {column.name for column in self.table.schema.having(Role.DESCRIPTION)}
        wishes = [clause for clause in self._used if clause.op is not Op.ASK]
        if self.is_of_people and self.answer.reply.subject and HE_OR_SHE.search(self.said):
            return FIRM  # "how old is he?" is not about the minimum age
        if self._misses_on_goods:
            return FAIR
        values = sum(self._weight(clause) == VALUE for clause in wishes)
        if values > 1 or (values and command.act is Act.COUNT):
            return STRONG
        if self._answers_a_scrap:
            return WEAK
        if wishes and all(clause.column in described for clause in self._used) and not self.says_noun:
            return WEAK
        if command.act in SEARCHES and (self.says_noun or wishes):  # "a tea for children" is like any on tea
            return STRONG if self.is_whole else FAIR
        strongest = max(map(self._weight, self._used), default=0.0)
        if outcome.result is Result.NO_SUBJECT and [c.said for c in self._used] == [self.said.strip(" ?")]:
            return STRONG  # a bare "price?" lacks only its row
        if not self.is_whole or outcome.result in _VAGUE:
            return FAIR if strongest == NAME else WEAK
        is_of_a_row = (
            strongest and self.answer.reply.subject and (PRONOUN.search(self.said) or not outcome.guesses)
        )
        if is_of_a_row or strongest == NAME or command.act in _PLAIN_ACTS:
            return FIRM
        return STRONG if strongest == VALUE else FAIR

    @property
    def _misses_on_goods(self) -> bool:
        """ "How tall is the heel?" is somewhat like "Foot measuring", and is not answered by it."""
        lower, has_row = self.said.lower(), self.answer.reply.subject
        is_lost = not self.is_whole or self.answer.outcome.result in _VAGUE
        return is_lost and bool(ABOUT_GOODS.search(lower) or (has_row and ABOUT_A_ROW.search(lower)))

    @property
    def _answers_a_scrap(self) -> bool:
        """The "where" of "where do I leave the car?", or the "knives" of "my knives have gone dull"."""
        lower, outcome = self.said.lower(), self.answer.outcome
        if self.answer.command.act is Act.TELL and HOW_DO_I.search(lower):
            return not PRONOUN.search(lower) and NAME not in map(self._weight, self._used)
        return len(outcome.unused) > 1 and not (self.says_noun or outcome.state.question)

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
        return _says_noun(self.table, self.said)


async def is_spoken_of(table: Table, said: str) -> bool:
    """Whether the message has the table's noun, or one of its names or values."""
    [mentions] = await table.kb.find([said[:MAX_TEXT_LENGTH]])
    return _says_noun(table, said) or any(not mention.is_number for mention in mentions)


def _says_noun(table: Table, said: str) -> bool:
    nouns = nouns_for(table.schema.noun)
    return any(singular(word) in nouns for word in words_of(said))


def _speaks_of_person(said: str) -> bool:
    """ "Her email", "where does the speaker work?", but not "who is the speaker?"."""
    words = words_of(said)
    is_titled = any(first == "the" and stem(second) in PEOPLE for first, second in pairwise(words))
    return bool(HE_OR_SHE.search(said)) or (is_titled and not {"who", "whos"} & set(words))
