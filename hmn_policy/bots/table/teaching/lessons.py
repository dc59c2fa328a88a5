"""Links example dialogues to the table, so that what they teach carries over to every row."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import msgspec
from rapidfuzz import fuzz, process

from hmn_policy.bots.corpus.tokens import split, tokenise
from hmn_policy.bots.exchanges import rows_named
from hmn_policy.bots.table.commands import WITH_VALUE, Act, Clause, Command, Op, suits
from hmn_policy.bots.table.execution import execute
from hmn_policy.bots.table.labels import label, with_unit
from hmn_policy.bots.table.outcomes import Outcome, Result, State
from hmn_policy.bots.table.teaching.examples import Step
from hmn_policy.dialogue import COUNT, NUMBER, Token, Utterance
from kb.english.words import frequency, plain, words_of
from kb.interface import KnowledgeBase, TableError
from kb.query import Mention, Query, Row
from kb.schema import Kind, Schema

logger = logging.getLogger(__name__)

SAME_SMALL_TALK = 88  # of 100, by edit distance
_OPERATORS = {op.value: op for op in Op} | {"<": Op.BELOW, "<=": Op.AT_MOST, ">": Op.ABOVE, ">=": Op.AT_LEAST}

Situation = tuple[Result, tuple[str, ...], bool | None, int]


class UnusableError(Exception):
    """Why a step teaches nothing."""


@dataclass(frozen=True)
class Phrasing:
    """A user's turn, whose values the simulator swaps for others."""

    text: str
    mentions: Sequence[Mention]
    command: Command


@dataclass
class Lessons:
    phrasings: list[Phrasing] = field(default_factory=list)
    replies: dict[Situation, list[Utterance]] = field(default_factory=dict)

    @cached_property
    def columns(self) -> list[str]:
        """Those that some reply tells although the user did not ask for them."""
        replies = ((asked, reply) for (_, asked, _, _), own in self.replies.items() for reply in own)
        return sorted(
            {t.columns[0] for asked, reply in replies for t in reply if t.row and t.columns[0] not in asked}
        )

    def reply(self, outcome: Outcome, style: int) -> Utterance | None:
        """The examples' wording for this outcome, with its row's cells, if they have one that fits."""
        if len(outcome.rows) > 1:
            return None
        cells = outcome.rows[0].cells if outcome.rows else {}
        fitting = [
            r
            for r in self.replies.get(_situation(outcome), ())
            if all(t.columns[0] in cells for t in r if t.row)
        ]
        if not fitting:
            return None

        def filled(token: Token) -> Token:
            if token.row:
                return Token.cell(outcome.rows[0], token.columns[0])
            return outcome.count_token if token.columns else token

        return tuple(map(filled, fitting[style % len(fitting)]))


def _situation(outcome: Outcome) -> Situation:
    return outcome.result, outcome.asked, outcome.verdict, outcome.lesson


class Linker:
    def __init__(self, kb: KnowledgeBase, schema: Schema, small_talk: Mapping[str, Act]) -> None:
        """`small_talk` is a sample of what the simulator's users say, by its `plain` spelling."""
        self._kb = kb
        self._schema = schema
        self._small_talk = small_talk
        self._taught: dict[str, int] = {}
        self._name = schema.name_column.name

    async def learn(self, stories: Sequence[Sequence[Step]]) -> Lessons:
        lessons = Lessons()
        for story in stories:
            state = State()
            for step in story:
                try:
                    state = await self._learn(step, state, lessons)
                except (UnusableError, TableError) as error:
                    logger.warning("%s: skipped, because %s.", step.place, str(error).rstrip("."))
                    state = State()
        return lessons

    async def _learn(self, step: Step, state: State, lessons: Lessons) -> State:
        in_said, in_reply = await self._kb.find([step.said, step.reply])
        said = tokenise(step.said, in_said)
        named = await rows_named(tokenise(step.reply, in_reply), self._kb, self._schema)
        about = named or await rows_named(said, self._kb, self._schema)
        if not about and state.subject:
            about = (await self._kb.query(Query(keys=(state.subject,)))).rows
        cells = sorted(mention for row in about for mention in self._cells_in(step.reply, row))
        reply = self._linked(step.reply, cells)

        command = (
            msgspec.convert(step.command, Command)
            if step.command
            else self._command(step, said, reply, named, state)
        )
        outcome = await execute(command, state, self._kb, self._schema)
        if outcome.count is not None:
            reply = tuple(
                Token(t.text, (COUNT,)) if t == Token(outcome.count_token.text) else t for t in reply
            )
        if not step.command:  # the network's own replies teach it no new wording
            self._require_no_other_values(reply, step, (await self._kb.find([_plain_text(reply)]))[0])
            is_of_one_row = len({token.row for token in reply if token.row}) <= len(outcome.rows) <= 1
            if is_of_one_row and outcome.is_told_by(reply, self._schema):
                wordings = lessons.replies.setdefault(_situation(outcome), [])
                if _shape(reply) not in map(_shape, wordings):
                    wordings.append(reply)
        lessons.phrasings.append(Phrasing(step.said, in_said, command))
        return outcome.state.naming(named)

    def _command(
        self, step: Step, said: Utterance, reply: Utterance, named: Sequence[Row], state: State
    ) -> Command:
        """What the user must have asked for, to be given this reply."""
        values = [token for token in said if token.columns]
        names = [Clause(self._name, Op.IS, token.text) for token in values if self._name in token.columns]
        stated = self._stated(step.query, [token for token in values if self._name not in token.columns])
        asks = [clause for clause in stated if clause.op is Op.ASK] or self._asks(step, reply)
        wishes = [clause for clause in stated if clause.op is not Op.ASK]
        is_offer = bool(named) and not names and (named[0].key != state.subject or bool(wishes))
        is_count = not named and any(token.text.isdigit() and not token.columns for token in reply)
        if not step.query and (is_offer or is_count):
            wishes = self._equalities(values, named)

        if is_offer:
            act = Act.LIST if len(named) > 1 else Act.MORE if state.offered and not wishes else Act.FIND
            return Command(act, tuple(stated or wishes))
        if asks:
            return Command(Act.TELL, (*names, *asks))
        if names or named:
            raise UnusableError(
                "its reply names a row, but gives none of that row's cells as the table has them now"
            )
        if is_count and wishes:
            return Command(Act.COUNT, tuple(wishes))
        if alike := process.extractOne(
            plain(step.said), list(self._small_talk), scorer=fuzz.ratio, score_cutoff=SAME_SMALL_TALK
        ):
            return Command(self._small_talk[alike[0]])
        return Command(Act.TAUGHT, lesson=self._taught.setdefault(step.reply, len(self._taught)))

    def _asks(self, step: Step, reply: Utterance) -> list[Clause]:
        columns = [token.columns[0] for token in reply if token.row and token.columns[0] != self._name]
        words = set(words_of(f"{step.said} {step.reply}"))
        qualities = [
            c for c in self._schema.columns if c.kind is Kind.YES_NO and words >= set(words_of(label(c)))
        ]
        return [
            Clause(name, Op.ASK) for name in dict.fromkeys(columns or [column.name for column in qualities])
        ]

    def _equalities(self, values: Sequence[Token], named: Sequence[Row]) -> list[Clause]:
        if any(NUMBER in token.columns and token.columns[1:] for token in values):
            raise UnusableError(
                "the user compares with a number. Say how, as in `metadata: {query: {price: below}}`"
            )
        wishes = [Clause(t.columns[0], Op.IS, t.text) for t in values if t.columns[0] != NUMBER]
        for wish in wishes:
            alternatives = [other.value for other in wishes if other.column == wish.column]
            for row in named:
                if not any(value in row.cells.get(wish.column, "") for value in alternatives):
                    raise UnusableError(f"the {wish.column} of {row.name} is not {wish.value} in the table")
        return wishes

    def _stated(self, query: Mapping[str, str], values: Sequence[Token]) -> list[Clause]:
        clauses, unused = [], list(values)
        for name, operator in query.items():
            column = next((c for c in self._schema.columns if plain(c.name) == plain(name)), None)
            if column is None or (op := _OPERATORS.get(operator.lower())) is None:
                raise UnusableError(
                    f"its query needs a column of the table and one of {', '.join(_OPERATORS)}"
                )
            own = [value for value in unused if suits(column, op, value)][
                : 1 if column.kind is Kind.NUMBER else None
            ]
            if not own and not suits(column, op, None):
                why = "the user gives no value for it" if op in WITH_VALUE else f"it is a {column.kind.value}"
                raise UnusableError(f"`{operator}` does not suit {name}: {why}")
            unused = [value for value in unused if value not in own]
            clauses += [Clause(column.name, op, value.text) for value in own] or [Clause(column.name, op)]
        return clauses

    def _cells_in(self, text: str, row: Row) -> list[tuple[int, int, Token]]:
        found = []
        for name, cell in row.cells.items():
            column = self._schema.column(name)
            if column.kind is not Kind.YES_NO and cell.lower() != self._schema.noun:
                spellings = "|".join(re.escape(" ".join(s.split())) for s in (with_unit(cell, column), cell))
                matches = re.finditer(rf"(?<![\w.])(?:{spellings})(?!\w|\.\d)", text, re.IGNORECASE)
                found += [(match.start(), -match.end(), Token(cell, (name,), row.key)) for match in matches]
        return found

    def _linked(self, text: str, cells: Sequence[tuple[int, int, Token]]) -> Utterance:
        """`cells` are sorted by start, the longest first."""
        tokens, done = [], 0
        for start, negated_end, cell in cells:
            if start >= done:
                tokens += [*split(text[done:start]), cell]
                done = -negated_end
        return (*tokens, *split(text[done:]))

    def _require_no_other_values(self, reply: Utterance, step: Step, mentions: Sequence[Mention]) -> None:
        """Whatever is not copied would be said of every row, and long after the table has changed."""
        own = {
            word for text in (*step.keep, self._schema.noun, self._schema.plural) for word in words_of(text)
        }
        own.update(word for column in self._schema.columns for word in words_of(column.name))
        strays = [m.value for m in mentions if not m.is_number and not own.issuperset(words_of(m.value))]
        strays += [token.text for token in reply if not token.columns and any(map(str.isdigit, token.text))]
        if strays:
            raise UnusableError(f"the table does not hold {strays[0]!r} for the row that this reply is about")
        for before, token in zip((Token("."), *reply), reply, strict=False):
            is_name = (
                token.text.istitle()
                and len(token.text) > 1
                and (before.text not in '.!?:"' or not frequency(token.text.lower()))
            )
            if is_name and not token.columns and not own.issuperset(words_of(token.text)):
                raise UnusableError(
                    f"the table does not hold {token.text!r}. If it is no table value, "
                    f"give the story `metadata: {{keep: [{token.text}]}}`"
                )


def _shape(reply: Utterance) -> list[str]:
    return [token.columns[0] if token.columns else token.text for token in reply]


def _plain_text(reply: Utterance) -> str:
    return " ".join("," if token.columns else token.text for token in reply)
