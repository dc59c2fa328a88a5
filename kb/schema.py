"""What a table's columns mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

MAX_COLUMNS = 100
MAX_TABLES = 20  # in a bot, which parses each message once for each


class Kind(str, Enum):
    NAME = "name"
    CATEGORY = "category"
    NUMBER = "number"  # also clock times and dates: anything that has an order
    YES_NO = "yes/no"
    TEXT = "text"  # told, and searched only if its role says how


class Role(str, Enum):
    """What a column is for, where the bot does more with it than its kind allows."""

    ID = "id"  # an SKU, a reference or a phone number, which finds its row
    PRICE = "price"
    FORMER_PRICE = "former price"  # a row is on sale if this is above its price
    SALE_PRICE = "sale price"  # where it is filled, it is paid in place of the price
    STOCK = "stock"  # how many are left, or whether any are
    SOLD_OUT = "sold out"  # yes where none are left
    CAPACITY = "capacity"  # what is left is this, less what is booked
    BOOKED = "booked"
    DATE = "date"  # a date, or the weekdays of something that is on every week
    START = "start"  # a time, a date, both, or a range such as "10:00-11:30"
    END = "end"
    DURATION = "duration"
    HOURS = "hours"  # opening hours, of the weekdays in the header or else in the cell
    OPENS = "opens"
    CLOSES = "closes"
    RATING = "rating"  # how good the row is, which "the best" goes by
    DESCRIPTION = "description"  # prose about the row, which is searched
    ANSWER = "answer"  # makes the table a help sheet, whose names are questions or topics


_AMOUNT = (Kind.NUMBER,)
_WORDED = (Kind.NUMBER, Kind.CATEGORY, Kind.TEXT)
KINDS_FOR_ROLE = {
    **dict.fromkeys((Role.ID, Role.DESCRIPTION, Role.ANSWER), (Kind.TEXT,)),
    Role.STOCK: (Kind.NUMBER, Kind.YES_NO, Kind.CATEGORY),
    Role.SOLD_OUT: (Kind.YES_NO,),
    **dict.fromkeys((Role.PRICE, Role.FORMER_PRICE, Role.SALE_PRICE, Role.CAPACITY, Role.BOOKED), _AMOUNT),
    **dict.fromkeys((Role.DATE, Role.START, Role.END, Role.HOURS, Role.OPENS, Role.CLOSES), _WORDED),
    **dict.fromkeys((Role.DURATION, Role.RATING), _AMOUNT),
}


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
    role: Role | None = None
    refers_to: str = ""  # the table whose rows its cells name
    label: str = ""  # what the bot calls it, if not by its header


class Derived:
    """Columns that the KB works out from those with a role. They can be searched, and have no cells."""

    IN_STOCK = "_in stock"
    LEFT = "_places left"
    ON_SALE = "_on sale"
    DAY = "_day"  # "2031-03-01", "2031-03-01/2031-03-07" or "Saturday"
    TIME = "_time"  # at which it is on or open: "14:30"
    START = "_start time"
    END = "_end time"
    MOMENT = "_date and time"  # it is on at "2031-03-01T14:30", or starts before or after that
    LENGTH = "_duration"


_DERIVED = (
    Column(Derived.IN_STOCK, Kind.YES_NO),
    Column(Derived.LEFT, Kind.NUMBER),
    Column(Derived.ON_SALE, Kind.YES_NO),
    Column(Derived.LENGTH, Kind.NUMBER, "min"),
    *(Column(name, Kind.NUMBER, "date") for name in (Derived.DAY, Derived.MOMENT)),
    *(Column(name, Kind.NUMBER, "time") for name in (Derived.TIME, Derived.START, Derived.END)),
)
DERIVED = {column.name: column for column in _DERIVED}
TIMED = frozenset({Derived.DAY, Derived.TIME, Derived.START, Derived.END, Derived.MOMENT})


@dataclass(frozen=True)
class Schema:
    noun: str  # what one row is: "hotel"
    plural: str
    columns: tuple[Column, ...]
    key: tuple[str, ...]  # the columns that identify a row
    timezone: str = ""  # an IANA name such as "Europe/London"; empty for the machine's
    variants: tuple[str, ...] = ()  # if any, rows that share a name are one thing, and differ in these
    # These two are empty where a bot has one table.
    name: str = ""
    tables: tuple[str, ...] = ()  # the names of all the bot's tables

    @property
    def name_column(self) -> Column:
        return next(column for column in self.columns if column.kind is Kind.NAME)

    @property
    def is_first(self) -> bool:
        return self.tables[:1] in ((), (self.name,))

    @property
    def is_help_sheet(self) -> bool:
        return bool(self.having(Role.ANSWER))

    @property
    def has_stock(self) -> bool:
        return bool(
            self.having(Role.STOCK, Role.SOLD_OUT) or all(map(self.having, (Role.CAPACITY, Role.BOOKED)))
        )

    @property
    def repeats_in_time(self) -> bool:
        """Whether a thing's rows are its dates."""
        return any(self.column(name).role in (Role.DATE, Role.START) for name in self.variants)

    def column(self, name: str) -> Column:
        return (DERIVED | {column.name: column for column in self.columns})[name]

    def having(self, *roles: Role) -> tuple[Column, ...]:
        """The columns with these roles, in the order of the roles."""
        return tuple(column for role in roles for column in self.columns if column.role is role)
