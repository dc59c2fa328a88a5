"""Searchable columns as compact arrays, one entry a row.

Testing an array takes about a millisecond for a million rows whatever the conditions are, while an
SQLite index helps only the combinations that it was made for.
"""

import calendar
import math
from collections.abc import Collection, Iterable
from datetime import date

import numpy as np

from kb.english.words import STOP_WORDS, label_words, plain, plural, singular
from kb.interface import TableError
from kb.parsing import cells
from kb.parsing.quantities import LEAP_YEAR, Quantity, Style, read_cell
from kb.parsing.units import DATE, TIME, UNITS, factor, is_currency, names_money, suits
from kb.query import Operator, Values
from kb.schema import Column, Kind
from kb.store.cells import ReadCells

Span = tuple[float, float]  # what a written value covers: "March" is many days, "4" is 4 to 4


def compare(numbers: np.ndarray, operator: Operator, spans: Iterable[Span]) -> np.ndarray:
    """The rows that pass for any of the spans. An empty cell is NaN, which fails every test."""
    passed = np.zeros(len(numbers), bool)
    for low, high in spans:
        slack = abs(low) * 1e-12  # converting units leaves rounding errors
        low, high = low - slack, high + slack
        if operator is Operator.BELOW:
            passed |= numbers < low
        elif operator is Operator.AT_MOST:
            passed |= numbers <= high
        elif operator is Operator.ABOVE:
            passed |= numbers > high
        elif operator is Operator.AT_LEAST:
            passed |= numbers >= low
        else:
            passed |= (numbers >= low) & (numbers <= high)
    return ~(passed | np.isnan(numbers)) if operator is Operator.NOT else passed


class Categories:
    """A category column. Spellings that differ only in case, accents or punctuation are one value."""

    def __init__(self, column: Column, different: list[str], codes: np.ndarray) -> None:
        self.column = column
        self._codes = codes
        self._cell_count = len(different)
        self.values: list[str] = []
        self._places: dict[str, int] = {}
        pairs = set()
        uses = np.bincount(codes, minlength=len(different))
        for code in sorted(range(1, len(different)), key=lambda code: (-uses[code], different[code])):
            for value in cells.split_values(different[code]) if column.several else [different[code]]:
                pairs.add((code, self._place(value)))
        # A value that no row has just now is still understood, and matches nothing.
        self._ranks = {self._place(value): float(rank) for rank, value in enumerate(column.scale)}
        self.other_words = [
            (word, self._place(v)) for v, words in column.value_words.items() for word in words
        ]
        self._pair_cells, self._pair_values = np.array(sorted(pairs), np.intp).reshape(-1, 2).T

    def _place(self, value: str) -> int:
        place = self._places.setdefault(plain(value), len(self.values))
        if place == len(self.values):
            self.values.append(value)
        return place

    def numbers(self) -> np.ndarray:
        """Each row's place on the scale: its lowest, if it has several."""
        by_value = np.array([self._ranks.get(place, np.nan) for place in range(len(self.values))])
        by_cell = np.full(self._cell_count, np.nan)
        np.fmin.at(by_cell, self._pair_cells, by_value[self._pair_values])
        return by_cell[self._codes]

    def rank(self, place: int) -> float | None:
        return self._ranks.get(place)

    def holding(self, places: Collection[int], negated: bool) -> np.ndarray:
        wanted = np.zeros(len(self.values), bool)
        wanted[list(places)] = True
        passes = np.zeros(self._cell_count, bool)
        passes[self._pair_cells[wanted[self._pair_values]]] = True
        if negated:
            passes[1:] = ~passes[1:]
        codes = np.flatnonzero(passes)
        return self._codes == int(codes[0]) if len(codes) == 1 else passes.take(self._codes)

    def tally(self, mask: np.ndarray, limit: int) -> Values:
        by_cell = np.bincount(self._codes * mask, minlength=self._cell_count)  # others count as empty
        uses = np.bincount(self._pair_values, by_cell[self._pair_cells], len(self.values))
        count = int(np.count_nonzero(uses))
        commonest = np.argsort(-uses, kind="stable")[: min(limit, count)]
        return Values(count, tuple(self.values[place] for place in commonest))


class Numbers:
    """A number or yes/no column, which also reads what people write in its terms."""

    def __init__(self, column: Column, read: ReadCells) -> None:
        self.column = column
        self._style = read.notation.style
        self._shown = read.shown
        self.numbers = read.numbers
        self._levels = np.unique(read.numbers[np.isfinite(read.numbers)])
        ends = self._levels if len(self._levels) else np.zeros(1)
        self._low, self._high = float(ends[0]), float(ends[-1])
        self._is_money = is_currency(column.unit) or (not column.unit and names_money(column.name))
        self.nouns = self._nouns()

    def _nouns(self) -> frozenset[str]:
        """The words that can follow this column's numbers: "4 stars", "2 bedrooms"."""
        if self.column.unit in (TIME, DATE) or self._is_money:
            return frozenset()
        words = set(label_words(self.column.unit))
        if self.column.unit.lower() not in UNITS:
            for label in (self.column.name, *self.column.words):
                words.update(label_words(label.lower().partition(" per ")[0]))
        words = {
            singular(word) for word in words - STOP_WORDS if len(word) > 2 or word == self.column.unit.lower()
        }
        return frozenset(words | {plural(word) for word in words} | ({self.column.unit.lower()} - {""}))

    def span(self, text: str) -> Span:
        """What a condition's value means here."""
        span = None
        if text in self._shown:
            return self._shown[text], self._shown[text]
        if self.column.kind is Kind.YES_NO:
            if (answer := cells.truth(text)) is not None:
                span = answer, answer
        elif (own := cells.amount(text, self.column.unit, self._style)) is not None and self._holds(own):
            found = None if cells.compact_date(text) else read_cell(text, self._style)
            span = self.convert(found or Quantity(0, 0, own)) or (own, own)
        elif found := read_cell({"one": "1", "free": "0"}.get(text.lower(), text), self._spoken_style()):
            span = self.convert(found)
        if span is None:
            raise TableError(f"{text!r} is not a value that {self.column.name!r} can be compared with.")
        return span

    def misfit(self, quantity: Quantity) -> tuple[int, float] | None:
        """How badly a quantity suits this column, or None if it can't belong here.

        The first number is 0 if its unit says so, 1 if it lies within the column's range and 2 if near it.
        """
        span = self.convert(quantity)
        if span is None:
            return None
        low, high, number = self._low, self._high, span[0]
        gap = max(low - span[1], number - high, 0.0)
        width = high - low or abs(high) or 1.0
        if quantity.unit and self._claims(quantity.unit):
            return 0, gap / width
        if quantity.unit and (self.column.unit or not suits(quantity.unit, self.column.name)):
            return None
        if not gap:
            if self.column.unit in (TIME, DATE):
                return 1, math.inf
            # A narrow range is the likelier one, and a price is what people most often leave unnamed.
            return 1, width / (abs(number) + 1) / (4 if self._is_money else 1)
        return (2, gap / width) if self._is_near(number) else None

    def _is_near(self, number: float) -> bool:
        low, high = self._low, self._high
        if high > 1.2 * low > 0:  # prices and sizes, where ratios count; years are not like that
            return low / 4 <= number <= high * 4
        return max(low - number, number - high) <= max(high - low, abs(high) / 10)

    def _claims(self, unit: str) -> bool:
        if unit.lower() in self.nouns or factor(unit, self.column.unit):
            return True
        return self._is_money and not self.column.unit and is_currency(unit)

    def _spoken_style(self) -> Style:
        return Style(day_first=self._style.day_first)

    def _holds(self, number: float) -> bool:
        place = self._levels.searchsorted(number)
        return bool(place < len(self._levels) and self._levels[place] == number)

    def convert(self, quantity: Quantity) -> Span | None:
        """The quantity in this column's unit, if it can be."""
        unit, number = self.column.unit, quantity.amount
        if unit == DATE:
            return self._days(quantity)
        if unit == TIME:
            return self._minutes(quantity)
        if quantity.unit in (TIME, DATE):
            return None
        if quantity.unit.lower() in UNITS and unit:
            if (scale := factor(quantity.unit, unit)) is None:
                return None
            number *= scale
        elif quantity.unit.lower() in UNITS and not self._claims(quantity.unit) and not self._is_near(number):
            return None  # "2 hours", and the column's bare numbers look like minutes
        return number, number

    def _minutes(self, quantity: Quantity) -> Span | None:
        if quantity.unit == TIME:
            minutes = quantity.amount
        elif not quantity.unit and 0 <= quantity.amount <= 24:
            minutes = quantity.amount * 60
        else:
            return None
        if quantity.half_day_open or not quantity.unit:  # "after 7" is the evening if the table's times are
            halves = (minutes, minutes + 720) if minutes < 720 else (minutes,)
            minutes = min(halves, key=lambda time: max(self._low - time, time - self._high, 0))
        return minutes, minutes

    def _days(self, quantity: Quantity) -> Span | None:
        first, days = quantity.amount, quantity.days
        if not quantity.unit and first in range(1000, 3000):
            first = date(int(first), 1, 1).toordinal()
            days = date(int(quantity.amount), 12, 31).toordinal() - int(first) + 1
        elif quantity.unit != DATE:
            return None
        elif quantity.yearless and not self._holds(first):
            first, days = self._in_nearest_year(date.fromordinal(int(first)), days)
        return (first, first) if first % 1 else (first, first + days - 1e-4)

    def _in_nearest_year(self, day: date, days: int) -> tuple[int, int]:
        """The "5 March" that lies in the column's range, or nearest to it."""
        since_new_year = day - date(LEAP_YEAR, 1, 1)
        options = []
        for year in {date.fromordinal(max(int(end), 1)).year for end in (self._low, self._high)}:
            short = not calendar.isleap(year)
            first = (date(year, 1, 1) + since_new_year).toordinal() - (short and day.month > 2)
            length = days - (short and days == 29)
            options.append((max(self._low - first - length + 1, first - self._high, 0), -first, length))
        _, latest, length = min(options)
        return -latest, length
