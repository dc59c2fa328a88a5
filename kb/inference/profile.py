"""A column with what is known of its header and cells, which the rules for roles share."""

from collections.abc import Sequence
from functools import cached_property

from kb.inference.header import read_header
from kb.parsing.cells import BLANKS, amount
from kb.parsing.notation import Notation
from kb.parsing.shapes import Shape, shape_of
from kb.parsing.units import DATE, TIME, UNITS
from kb.parsing.weeks import Rule, rules_in
from kb.schema import Column, Kind, Role
from kb.sources.records import Record, Typed

Roles = dict[str, Role]  # by header

_SAMPLE = 200  # different cells that are read as schedules
_NEARLY_ALL = 0.9  # of the rows


class Profile:
    def __init__(self, column: Column, rows: Sequence[Record], notation: Notation) -> None:
        self.column = column
        self.name, self.kind = column.name, column.kind
        self.header = read_header(column.name)
        self._notation = notation
        self._cells = {
            at: cell for at, row in enumerate(rows) if (cell := row.get(self.name, "")) not in BLANKS
        }
        self.filled = list(self._cells.values())
        self.different = list(dict.fromkeys(self.filled))

    @property
    def unit(self) -> str:
        """Only a known one: the "Leeds" of "Stock (Leeds)" measures nothing."""
        unit = self.column.unit
        return unit if unit.lower() in UNITS or unit in (DATE, TIME) else ""

    @cached_property
    def numbers(self) -> dict[int, float]:
        """By row."""
        if self.kind is not Kind.NUMBER:
            return {}
        read = {
            cell: amount(cell.exact, self.column.unit, Notation().style)
            if isinstance(cell, Typed)
            else amount(cell, self.column.unit, self._notation.style)
            for cell in self.different
        }
        return {at: number for at, cell in self._cells.items() if (number := read[cell]) is not None}

    @cached_property
    def is_count(self) -> bool:
        if self.kind is not Kind.NUMBER or self.unit:
            return False
        if all(map(str.isdecimal, self.different)):  # the commonest case, which needs no cell read
            return True
        return bool(self.numbers) and all(number % 1 == 0 for number in self.numbers.values())

    @cached_property
    def shape(self) -> Shape | None:
        return shape_of(self.filled) if self.kind in (Kind.TEXT, Kind.CATEGORY) else None

    @cached_property
    def schedules(self) -> list[tuple[Rule, ...]]:
        """For each of the first different cells. One that is no schedule has no rules."""
        return [rules_in(cell) for cell in self.different[:_SAMPLE]]

    @property
    def rules(self) -> list[Rule]:
        return [rule for its in self.schedules for rule in its]

    def is_at_most(self, other: "Profile") -> bool:
        """In nearly every row that has both. Shops write 0 for "none", so that counts as empty."""
        pairs = [(own, its) for at, own in self.numbers.items() if (its := other.numbers.get(at))]
        return sum(own <= its for own, its in pairs) >= _NEARLY_ALL * len(pairs)
