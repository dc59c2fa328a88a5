"""Questions to a table and their answers, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum


class Operator(str, Enum):
    IS = "is"  # any of the values
    NOT = "not"  # none of the values
    BELOW = "<"
    AT_MOST = "<="
    ABOVE = ">"
    AT_LEAST = ">="


@dataclass(frozen=True)
class Condition:
    """A test of one column, which an empty cell never passes.

    Values are text as people write it: "Harbour", "€100", "four", "9am", "yes".
    """

    column: str
    operator: Operator
    values: tuple[str, ...]


@dataclass(frozen=True)
class Order:
    """Sorts by a number or a scale, with empty cells last."""

    column: str
    descending: bool = False
    since: str = ""  # for the date and time: what comes soonest after this moment is first


@dataclass(frozen=True)
class Query:
    conditions: tuple[Condition, ...] = ()  # all must hold
    order: Order | None = None  # ties, and no order, go by key
    keys: tuple[str, ...] | None = None  # only these rows
    without: tuple[str, ...] = ()  # keys of rows to leave out
    limit: int = 5
    offset: int = 0  # rows that fit to skip, in the order
    preferred: tuple[Condition, ...] = ()  # rows that pass these come first, and the earlier weigh more
    distinct: bool = False  # only the first row of each name, so that counts and sums go by the thing


@dataclass(frozen=True)
class Row:
    key: str
    cells: Mapping[str, str]  # as the table spells them, name first; an empty cell is absent
    numbers: Mapping[str, float] = field(default_factory=dict)  # of the cells that have an order; yes 1, no 0

    @property
    def name(self) -> str:
        return next(iter(self.cells.values()))


@dataclass(frozen=True)
class Page:
    count: int  # of all rows that fit the query, whatever its limit
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Values:
    count: int  # of different values
    commonest: tuple[str, ...]


@dataclass(frozen=True)
class Total:
    count: int  # of the rows that fit and have a number
    sum: float


@dataclass(frozen=True)
class Mention:
    """A table value or a number at `text[start:end]`."""

    start: int
    end: int
    value: str  # as the table spells it; a number keeps the writer's spelling, with its unit
    columns: tuple[str, ...]  # that hold the value, or that the number could belong to; likeliest first
    is_number: bool = False
