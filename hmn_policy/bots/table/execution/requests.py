"""Sorts a command's clauses by their use. A clause that the table can't serve becomes a gap."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hmn_policy.bots.table.commands import DEGREES, ORDINALS, SUMMARIES, Act, Clause, Command, Mark, Op
from hmn_policy.bots.table.execution.conditions import conditions_of
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.outcomes import Gap, Lack
from hmn_policy.lang.en.labels import label
from kb.parsing.units import DATE, TIME
from kb.query import Condition, Operator, Row
from kb.schema import DERIVED, Column, Kind, Role

SEARCHES = (Act.FIND, Act.LIST, Act.COUNT, Act.MORE)
ABOUT_ROWS = (Act.TELL, Act.ACCEPT)

_MATCHES = (Op.IS, Op.NOT, Op.OR, Op.AND)
_POINTERS = (*ORDINALS, Mark.LAST, Mark.OTHER)


class Breadth(NamedTuple):
    """How far a message looks past what was said before it."""

    all_variants: bool = False  # "what sizes are there?", whichever one was under discussion
    stands_alone: bool = False  # it makes sense without the search so far
    looks_back: bool = False  # "the sushi one": as the search had it
    seeks: bool = False  # "something for a cold": it turns away from the row under discussion
    wants_all: bool = False  # "pillows under 50": all the matches, if they are few


@dataclass(frozen=True)
class Request:
    """A command of which every clause can be carried out."""

    act: Act
    marks: tuple[Mark, ...] = ()
    limit: int = 0
    rank: int = 0
    names: tuple[str, ...] = ()
    wishes: tuple[Clause, ...] = ()  # conditions to set or drop
    degrees: tuple[Clause, ...] = ()
    questions: tuple[Clause, ...] = ()  # ASK clauses and tests
    summaries: tuple[Clause, ...] = ()
    breadth: Breadth = field(default_factory=Breadth)
    than: Row | None = None  # the row that "cheaper" was measured against, if that is the only wish
    gaps: tuple[Gap, ...] = ()
    guesses: tuple[Clause, ...] = ()

    @property
    def asked(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(clause.column for clause in self.questions))

    @property
    def references(self) -> int:
        """How many rows it singles out, by name or by place."""
        return len(self.names) + sum(mark in _POINTERS for mark in self.marks)

    @property
    def points(self) -> bool:
        return self.references > 0

    @property
    def searches(self) -> bool:
        return bool(self.wishes or self.degrees)

    def lacking(self, *lacks: Lack) -> tuple[Gap, ...]:
        return tuple(gap for gap in self.gaps if gap.lack in lacks)


async def request_of(command: Command, table: Table) -> Request:
    columns = DERIVED | {column.name: column for column in table.schema.columns}
    gaps = [Gap(unmet.said, Lack.QUESTION if unmet.is_question else Lack.WISH) for unmet in command.unmet]
    usable: list[Clause] = []
    for clause in dict.fromkeys(command.clauses):
        column = columns.get(clause.column)
        vetted = await _vetted(_suited(clause, column), column, table) if column else Lack.WISH
        if isinstance(vetted, Clause):
            usable.append(vetted)
            continue
        is_question = clause.is_test or clause.op in (Op.ASK, *SUMMARIES)
        gaps.append(gap_of(clause, Lack.QUESTION if is_question and vetted is Lack.WISH else vetted, column))
        if column and clause.is_test and column.kind is not Kind.NAME:
            usable.append(Clause(column.name, Op.ASK))  # the cell may answer what the bot can't

    name_column = table.schema.name_column.name
    names = [c for c in usable if c.column == name_column and c.op in (Op.IS, Op.OR, Op.AND)]
    # Every reply about a row gives its name, so asking for it adds nothing.
    rest = [c for c in usable if c not in names and (c.column, c.op) != (name_column, Op.ASK)]
    plain = [c for c in rest if c.op not in (*DEGREES, *SUMMARIES)]
    return Request(
        command.act,
        command.marks,
        max(command.limit, 0),
        max(command.rank, 0),
        names=tuple(dict.fromkeys(clause.value for clause in names)),
        wishes=tuple(c for c in plain if c.op is not Op.ASK and not c.is_test),
        degrees=tuple(c for c in rest if c.op in DEGREES),
        questions=tuple(c for c in plain if c.op is Op.ASK or c.is_test),
        summaries=tuple(c for c in rest if c.op in SUMMARIES),
        gaps=tuple(gap for gap in gaps if gap.said.strip()),
        guesses=tuple(c for c in usable if c.is_guess and c.said),
    )


def gap_of(clause: Clause, lack: Lack, column: Column | None) -> Gap:
    said = clause.said.strip() or clause.value.strip() or (label(column) if column else clause.column)
    return Gap(said, lack, clause.column)


def _suited(clause: Clause, column: Column) -> Clause:
    """The nearest clause that means something for this kind of column, where there is an obvious one."""
    if clause.op is Op.ANY and clause.is_test:
        return replace(clause, op=Op.ASK, is_test=False)
    if column.kind is Kind.YES_NO and clause.op in _MATCHES and not clause.value:
        return replace(clause, op=Op.NO if clause.op is Op.NOT else Op.YES)
    if _is_amount(column) and clause.op in (Op.YES, Op.NO):  # "with seats left", "no fee"
        return replace(clause, op=Op.ABOVE if clause.op is Op.YES else Op.AT_MOST, value="0")
    return clause


async def _vetted(clause: Clause, column: Column, table: Table) -> Clause | Lack:
    is_ordered = column.kind is Kind.NUMBER or bool(column.scale)
    if clause.op in (Op.ASK, Op.ANY):
        return clause
    if column.name in DERIVED and not clause.value and not await table.can_sort_by(column.name):
        return Lack.WISH
    if clause.op in DEGREES or clause.op is Op.RANGE:
        return clause if is_ordered or (clause.op is Op.RANGE and column.kind is Kind.CATEGORY) else Lack.WISH
    if clause.op in SUMMARIES:
        return clause if _is_amount(column) else Lack.WISH
    if clause.op in (Op.YES, Op.NO):
        return clause if column.kind is Kind.YES_NO else Lack.WISH

    absence = {Kind.NAME: Lack.NAME, Kind.CATEGORY: Lack.VALUE}.get(column.kind)
    if clause.op is Op.UNLISTED:
        return absence or Lack.WISH
    if not clause.value.strip() or (column.role is Role.ID and clause.value.replace(" ", "").isalpha()):
        return Lack.WISH
    if absence and clause.op in _MATCHES:
        # A word that no cell has may be a synonym, so neither "none has it" nor "all lack it" is known.
        is_known = clause.value in column.scale or await table.try_count(
            Condition(column.name, Operator.IS, (clause.value,))
        )
        return clause if is_known else Lack.WISH if clause.op is Op.NOT else absence
    return Lack.WISH if await table.try_count(conditions_of([clause])[0]) is None else clause


def _is_amount(column: Column) -> bool:
    return column.kind is Kind.NUMBER and column.unit not in (TIME, DATE)
