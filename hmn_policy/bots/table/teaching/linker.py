"""Links example dialogues to the table, so that what they teach carries over to every row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from hmn_policy.bots.table.bot import rows_named_in
from hmn_policy.bots.table.commands import Act, Command, Op
from hmn_policy.bots.table.execution import execute
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.outcomes import ANSWERS, COUNTS, LISTS, OFFERS, Outcome, Result
from hmn_policy.bots.table.state import State
from hmn_policy.bots.table.teaching.examples import Step
from hmn_policy.bots.table.teaching.inference import Example
from hmn_policy.bots.table.teaching.lessons import Lessons, situation
from hmn_policy.bots.table.teaching.phrasings import Request
from hmn_policy.bots.table.teaching.recall import Lesson
from hmn_policy.bots.table.teaching.templates import LinkedReply, UnusableError
from hmn_policy.lang.en.paraphrases import FILLERS, verdict_of
from kb.interface import KnowledgeBase, TableError
from kb.schema import Kind, Schema

if TYPE_CHECKING:
    from hmn_policy.bots.table.parser import Parser

# Replies that need no facts, so that any wording will do.
_SMALL_TALK = (
    Result.GREET,
    Result.THANK,
    Result.BYE,
    Result.HELP,
    Result.RESET,
    Result.BROWSE,
    Result.ACCEPT,
)
_RESPONSES = (Act.AFFIRM, Act.DENY, Act.ACCEPT, Act.MORE)


@dataclass(frozen=True)
class Report:
    """Each line starts with its step's file and line."""

    lessons: Lessons
    learnt: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        return f"Example steps: {len(self.learnt):,} learnt, {len(self.skipped):,} skipped."


class Linker:
    """Learns one set of examples."""

    def __init__(self, kb: KnowledgeBase, schema: Schema, parser: "Parser") -> None:
        self._table = Table(kb, schema)
        self._parser = parser
        self._requests: dict[Request, Lesson] = {}
        self._wordings: dict[str, tuple[str, ...]] = {}
        self._fixed_answers: dict[str, int] = {}
        self._meanings: dict[tuple[str, ...], tuple[Request, str]] = {}  # of each sentence, and its place

    async def learn(self, stories: Sequence[Sequence[Step]]) -> Report:
        learnt, skipped = [], []
        for story in stories:
            state = State()
            for step in story:
                try:
                    state, lesson = await self._learn(step, state)
                except (UnusableError, TableError) as error:
                    skipped.append(f"{step.place}: skipped, because {str(error).rstrip('.')}.")
                    state = State()
                else:
                    learnt.append(f'{step.place}: "{step.said}" is {lesson}')
        return Report(Lessons(tuple(self._requests.values()), self._wordings), tuple(learnt), tuple(skipped))

    async def _learn(self, step: Step, state: State) -> tuple[State, str]:
        """The state after the step, and what it taught in words."""
        if not step.said or not step.reply:
            raise UnusableError("the user's or the bot's text is empty")
        example, schema = await self._example(step, state), self._table.schema
        command = _pointing_by_name(step.command, schema) if step.command else await example.command()
        if command.act is Act.TAUGHT:
            command = replace(
                command, lesson=self._fixed_answers.setdefault(step.reply, len(self._fixed_answers))
            )
        outcome = await execute(command, state, self._table.kb, schema)
        if outcome.gaps and not command.unmet and all(c.op is not Op.UNLISTED for c in command.clauses):
            raise UnusableError(f"the table can't be asked for {outcome.gaps[0].said!r}")

        # The bot's own replies teach it no new wording.
        template = None if step.command else self._template(example, command, outcome)
        self._learn_phrasing(example, command)
        if template:
            key = situation(outcome, command)
            self._wordings[key] = tuple(dict.fromkeys((*self._wordings.get(key, ()), template)))
        wording = f'It is answered with "{template}"' if template else "The wording stays as it is."
        return outcome.state.naming(example.named), f"{_in_words(command, schema)}. {wording}"

    async def _example(self, step: Step, state: State) -> Example:
        table = self._table
        parse = await self._parser.parse(step.said, state.history, table.kb)
        named = await rows_named_in(step.reply, table)
        about = named or await rows_named_in(step.said, table)
        if not about:
            pointer = Request(Command(Act.TELL), True).read(step.said, parse.mentions, table.schema)
            pointed = await execute(pointer.command, state, table.kb, table.schema) if pointer else None
            about = list(pointed.rows) if pointed else []
        [mentions] = await table.kb.find([step.reply])
        likely = {*step.query, *(clause.column for clause in parse.command.clauses)}
        reply = LinkedReply.about(about, step.reply, mentions, likely, table.schema)
        return Example(step, parse, reply, named, state, table)

    def _template(self, example: Example, command: Command, outcome: Outcome) -> str | None:
        """None where the reply is true, but would not be of every row."""
        step, schema, reply = example.step, self._table.schema, example.reply
        if outcome.result in (*COUNTS, *OFFERS, *LISTS) and outcome.count is not None:
            reply = reply.counting(outcome.count)
        is_fixed = command.act is Act.TAUGHT or outcome.result in _SMALL_TALK
        reply.require_no_other_values(
            step.keep, schema, allows_numbers=is_fixed and not example.is_about_a_row
        )
        verdict = verdict_of(step.reply)
        if None not in (verdict, outcome.verdict) and verdict != outcome.verdict:
            raise UnusableError(f"the table's answer is {'yes' if outcome.verdict else 'no'}")
        if command.act is Act.TAUGHT and example.is_about_a_row and verdict is not None:
            raise UnusableError(
                "its yes or no would be said of every row. Name the column, as in "
                "`metadata: {query: {parking: ask}}`"
            )
        if is_fixed:
            return reply.template
        if outcome.result in COUNTS:
            return reply.template if reply != example.reply else None
        if len({row.name for row in (*outcome.rows, *example.named)}) > 1 and outcome.result not in OFFERS:
            return None
        untold = [schema.column(column) for column in outcome.columns if column not in reply.columns]
        if outcome.result in OFFERS:
            return reply.template if schema.name_column.name in reply.columns and not untold else None
        if outcome.verdict is not None and [column.kind for column in untold] in ([], [Kind.YES_NO]):
            return reply.template
        is_whole = outcome.result in ANSWERS and outcome.columns and not untold
        return reply.template if is_whole and verdict is None else None

    def _learn_phrasing(self, example: Example, command: Command) -> None:
        step, parse, schema = example.step, example.parse, self._table.schema
        if (
            command.act is Act.DECLINE
            or command.unmet
            or any(c.is_guess or c.rivals for c in command.clauses)
        ):
            return  # a lesson would lose the doubt
        request = Request.of(command, parse.mentions, schema)
        masked = request.read(step.said, parse.mentions, schema)
        if masked is None:
            raise UnusableError("a value that it was about is no longer in the table")
        is_doubted = parse.command.unmet or any(clause.is_guess for clause in parse.command.clauses)
        is_known = not is_doubted and request.is_like(Request.of(parse.command, parse.mentions, schema))
        lesson = self._requests.get(request, Lesson(request, (), is_known=True))
        # What "yes" or "and that one?" means depends on the turn before, which only the parser sees.
        if not ((is_known or command.act in _RESPONSES) and FILLERS.issuperset(masked.words)):
            other, place = self._meanings.setdefault(tuple(masked.words), (request, step.place))
            if not request.is_like(other):
                raise UnusableError(f"the same words were taught to mean something else at {place}")
            lesson = Lesson(
                request,
                tuple(dict.fromkeys((*lesson.phrasings, masked.text))),
                tuple(sorted({*lesson.literals, *masked.unused})),
                lesson.is_known and is_known,
            )
        self._requests[request] = lesson


def _pointing_by_name(command: Command, schema: Schema) -> Command:
    """Version 1 did not tell a row's name from a yes/no question about it."""
    name = schema.name_column.name
    clauses = (replace(c, is_test=False) if c.column == name else c for c in command.clauses)
    return replace(command, clauses=tuple(clauses))


def _in_words(command: Command, schema: Schema) -> str:
    if command.act is Act.TAUGHT:
        return "given a fixed answer"
    clauses = [
        " ".join(filter(None, (clause.column, clause.op.value, clause.value)))
        for clause in command.clauses
        if clause.column != schema.name_column.name
    ]
    details = ", ".join((*clauses, *(mark.value for mark in command.marks)))
    return f"read as {command.act.value}" + (f" ({details})" if details else "")
