"""Works out what the user of an example must have asked for, to be given its reply."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from hmn_policy.bots.table.commands import Act, Clause, Command, Mark, Op
from hmn_policy.bots.table.execution import execute
from hmn_policy.bots.table.execution.conditions import conditions_of
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.outcomes import ANSWERS, COUNTS, LISTS, OFFERS, Outcome
from hmn_policy.bots.table.state import State
from hmn_policy.bots.table.teaching.examples import Step
from hmn_policy.bots.table.teaching.phrasings import Request, is_noun
from hmn_policy.bots.table.teaching.queries import stated_clauses
from hmn_policy.bots.table.teaching.templates import LinkedReply, UnusableError
from hmn_policy.lang.en.labels import label
from hmn_policy.lang.en.paraphrases import ELLIPSIS, FILLERS, ROW, references, verdict_of
from kb.english.words import words_of
from kb.query import Mention, Row
from kb.schema import Kind

if TYPE_CHECKING:
    from hmn_policy.bots.table.parser import Parse

SURE = 0.9  # the parser's confidence in small talk, below which a reply is taken as a fixed answer
_SMALL_TALK = (Act.GREET, Act.THANK, Act.BYE, Act.RESET, Act.ACCEPT)
_OPENINGS = (Act.HELP, Act.BROWSE)  # which the parser also makes of questions that it has never met


@dataclass(frozen=True)
class Example:
    """One step, with all that bears on its meaning."""

    step: Step
    parse: "Parse"
    reply: LinkedReply
    named: Sequence[Row]  # in the reply
    state: State  # before the step
    table: Table

    async def command(self) -> Command:
        """The parser's own where that leads to this reply. A fixed answer has yet to get its number."""
        if self.step.query:
            return self._stated()
        if await self._is_read_right():
            # The example settles a guess at a question's column.
            clauses = (replace(c, is_guess=c.is_guess and bool(c.value)) for c in self.parse.command.clauses)
            return replace(self.parse.command, clauses=tuple(clauses))
        if self._is_offer:
            wishes = await self._equalities()
            is_next = self.state.mentioned and not wishes
            return Command(Act.LIST if self._is_list else Act.MORE if is_next else Act.FIND, wishes)
        if self._asks:
            return self._question()
        if self.named:
            raise UnusableError("its reply names a row, but gives none of that row's cells as they are now")
        return await self._count() or Command(Act.TAUGHT, self._names)

    @property
    def is_about_a_row(self) -> bool:
        """Then a number in the reply is likely a cell as it once was."""
        points = self.state.focus and references(self.table.schema.noun).search(self.step.said)
        asks = self.state.focus and any(clause.op is Op.ASK for clause in self.parse.command.clauses)
        return bool(self._names or self.reply.blanks or points or asks)

    @cached_property
    def _names(self) -> tuple[Clause, ...]:
        column = self.table.schema.name_column.name
        return tuple(Clause(column, Op.IS, m.value) for m in self.parse.mentions if column in m.columns)

    @cached_property
    def _values(self) -> list[Mention]:
        names = {clause.value for clause in self._names}
        return [m for m in self.parse.mentions if m.value not in names and not is_noun(m, self.table.schema)]

    @cached_property
    def _asks(self) -> list[str]:
        """The columns whose cells the reply gives, or else the yes/no columns that the step speaks of."""
        schema, words = self.table.schema, set(words_of(f"{self.step.said} {self.step.reply}"))
        if told := [column for column in self.reply.columns if column != schema.name_column.name]:
            return told
        flags = [c for c in schema.columns if c.kind is Kind.YES_NO and words >= set(words_of(label(c)))]
        return [column.name for column in flags if self._names or self.state.focus]

    @property
    def _is_list(self) -> bool:
        return len({row.name for row in self.named}) > 1

    @property
    def _is_offer(self) -> bool:
        is_new = any(row.key not in self.state.focus for row in self.named)
        is_pointed_at = any(references(self.table.schema.noun).findall(self.step.said))
        return is_new and not self._names and not is_pointed_at

    async def _execute(self, command: Command) -> Outcome:
        return await execute(command, self.state, self.table.kb, self.table.schema)

    async def _is_read_right(self) -> bool:
        command = self.parse.command
        outcome = await self._execute(command)
        if command.unmet or outcome.gaps:
            return False
        if command.act in (*_SMALL_TALK, *_OPENINGS) and not self._values:
            nouns = words_of(f"{self.table.schema.noun} {self.table.schema.plural}")
            is_bare = FILLERS.union(nouns).issuperset(words_of(self.step.said))
            is_sure = is_bare or (command.act in _SMALL_TALK and self.parse.confidence >= SURE)
            return is_sure and {row.key for row in self.named} <= {row.key for row in outcome.rows}
        if outcome.result in ANSWERS:
            is_same_row = {row.name for row in self.named} <= {row.name for row in outcome.rows}
            is_verdict = not self._asks and outcome.verdict is not None
            says_verdict = is_verdict and verdict_of(self.step.reply) is not None
            return is_same_row and (says_verdict or bool(self._asks and {*self._asks} == {*outcome.columns}))
        if not {value.value for value in self._values if value.columns} <= {c.value for c in command.clauses}:
            return False
        if outcome.result in COUNTS:
            return not self.named and self.reply.counting(outcome.count or 0) != self.reply
        if outcome.result not in (LISTS if self._is_list else OFFERS) or not (self.named and outcome.query):
            return False
        fitting = await self.table.rows([row.key for row in self.named], outcome.query.conditions)
        if order := outcome.order:
            best = outcome.rows[0].numbers.get(order.column)
            return any(row.numbers.get(order.column) == best for row in fitting)
        return {row.name for row in fitting} == {row.name for row in self.named}

    def _stated(self) -> Command:
        clauses = (*self._names, *stated_clauses(self.step.query, self._values, self.table.schema))
        searches = any(clause.op is not Op.ASK for clause in clauses[len(self._names) :])
        if not self._is_offer and (not searches or (self._names and not self.named)):
            return Command(Act.TELL, clauses)
        if not self.named and self.reply.numbers(self.step.keep):
            return Command(Act.COUNT, clauses)
        return Command(Act.LIST if self._is_list else Act.FIND, clauses)

    def _question(self) -> Command:
        masked = Request(Command(Act.TELL), True).read(self.step.said, self.parse.mentions, self.table.schema)
        marks = masked.command.marks if masked else ()
        if masked and ROW in masked.words and ELLIPSIS.fullmatch(" ".join(masked.words)):
            return Command(Act.TELL, self._names, (*marks, Mark.SAME))
        tested = {
            column: value.value
            for value in self._values
            for column in value.columns
            if not value.is_number and verdict_of(self.step.reply) is not None
        }
        questions = (
            Clause(column, Op.IS, tested[column], is_test=True)
            if column in tested
            else Clause(column, Op.ASK)
            for column in self._asks
        )
        return Command(Act.TELL, (*self._names, *questions), marks)

    async def _count(self) -> Command | None:
        """None where the reply's numbers are part of a fixed answer."""
        bare = self.reply.counts(self.step.keep, self.table.schema)
        is_of_rows = self._values or self.table.schema.plural in self.step.said.lower()
        if self._names or not bare or not is_of_rows:
            return None
        command = Command(Act.COUNT, await self._equalities())
        count = (await self._execute(command)).count or 0
        if self.reply.counting(count) != self.reply:
            return command
        if command.clauses or self.parse.command.act is Act.COUNT:
            raise UnusableError(f"its reply has {bare[0]}, but the table has {count:,} such rows")
        return None

    async def _equalities(self) -> tuple[Clause, ...]:
        if any(value.is_number and value.columns for value in self._values):
            raise UnusableError(
                "the user compares with a number. Say how, as in `metadata: {query: {price: below}}`"
            )
        wishes = tuple(Clause(v.columns[0], Op.IS, v.value) for v in self._values if not v.is_number)
        for condition in conditions_of(wishes):
            fitting = await self.table.rows([row.key for row in self.named], [condition])
            if unfit := {row.name for row in self.named} - {row.name for row in fitting}:
                wanted = " or ".join(condition.values)
                raise UnusableError(f"the {condition.column} of {min(unfit)} is not {wanted} in the table")
        return wishes
