"""What a table's columns mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

MAX_COLUMNS = 100


class Kind(str, Enum):
    NAME = "name"
    CATEGORY = "category"
    NUMBER = "number"  # also clock times and dates: anything that has an order
    YES_NO = "yes/no"
    TEXT = "text"  # told, never searched


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    unit: str = ""  # of a number, as the table spells it: "€", "kg"; or "time" or "date"
    several: bool = False  # a category whose cells can hold several values
    scale: tuple[str, ...] = ()  # a category's values from low to high, if they have an order
    words: tuple[str, ...] = ()  # other words for the column
    value_words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # other words for its values
    phrase: str = ""  # how a reply states a cell, after the row's name: "rents for {value}"


@dataclass(frozen=True)
class Schema:
    noun: str  # what one row is: "hotel"
    plural: str
    columns: tuple[Column, ...]
    key: tuple[str, ...]  # the columns that identify a row
    timezone: str = ""  # an IANA name such as "Europe/London"; empty for the machine's

    @property
    def name_column(self) -> Column:
        return next(column for column in self.columns if column.kind is Kind.NAME)

    def column(self, name: str) -> Column:
        return {column.name: column for column in self.columns}[name]
