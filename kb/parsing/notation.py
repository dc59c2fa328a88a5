"""How a column writes what can be read two ways: "1,200" and "01/02/2024"."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from kb.parsing.quantities import LONGEST_QUANTITY, Style, day_comes_first, decimal_mark

DecimalMark = Literal["point", "comma"]
DateOrder = Literal["day-first", "month-first", "year-first"]  # under the last, 01/02/2024 is no date

_TWO_WAY_DATE = re.compile(r"0?(\d\d?)[-/](?!0?\1\b)\d\d?[-/]\d\d")


@dataclass(frozen=True)
class Notation:
    decimal: DecimalMark | None = None  # None where nobody has said
    dates: DateOrder | None = None

    def __or__(self, other: "Notation") -> "Notation":
        """With what is unsaid here taken from the other."""
        return Notation(self.decimal or other.decimal, self.dates or other.dates)

    @property
    def style(self) -> Style:
        return Style(self.decimal == "comma", self.dates != "month-first")

    def breach(self, cell: str, is_date: bool) -> str | None:
        """The line of kb.yml that a cell goes against."""
        if is_date:
            proven = day_comes_first(cell)
            if self.dates == "year-first":
                return f"dates: {self.dates}" if is_two_way_date(cell) else None
            return None if proven in (None, self.style.day_first) else f"dates: {self.dates}"
        own = "," if self.style.decimal_comma else "."
        return None if decimal_mark(cell) in (None, own) else f"decimal: {self.decimal}"


def shown_decimal(cells: Iterable[str]) -> DecimalMark | None:
    """The mark that most cells show. "1,200" counts as English, so that one "4,50" can't outvote several."""
    votes = Counter(
        decimal_mark(cell) or ("1,200" if re.search(r"\d,\d", cell) else None)
        for cell in cells
        if len(cell) <= LONGEST_QUANTITY and ("," in cell or "." in cell)
    )
    if not votes[","] and not votes["."]:
        return None
    return "comma" if votes[","] > votes["."] + votes["1,200"] else "point"


def shown_dates(cells: Iterable[str]) -> DateOrder | None:
    """The order that most cells show. None if it matters, and they don't."""
    cells = list(cells)
    votes = Counter(map(day_comes_first, cells))
    if votes[True] != votes[False]:
        return "day-first" if votes[True] > votes[False] else "month-first"
    return None if any(map(is_two_way_date, cells)) else "year-first"


def is_two_way_date(cell: str) -> bool:
    """Whether it is another day in another country, as 01/02/2024 is."""
    return day_comes_first(cell) is None and _TWO_WAY_DATE.match(cell) is not None
