"""States what is worked out from several cells: when a row is on or open, its stock, and its price."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from hmn_policy.bots.table.rows import told_column
from hmn_policy.lang.en import timing, trade
from hmn_policy.lang.en.grammar import shortened
from hmn_policy.lang.en.phrases import Form
from hmn_policy.lang.en.statements import Statement
from kb.parsing.slots import Slot, calendar_of, has_hours, slots_of
from kb.query import Row
from kb.schema import TIMED, Derived, Role, Schema

MOST_DATES = 5


@dataclass(frozen=True)
class Derivations:
    schema: Schema
    today: date
    weekdays: frozenset[int]  # that the user spoke of
    is_day_known: bool  # whether the reply names the one day that all its rows are on
    text: Callable[[Row, str], str]  # of a cell, which then counts as a source

    def knows(self, row: Row, column: str) -> bool:
        is_slot = column in TIMED and (column != Derived.END or has_hours(self.schema))
        return bool(self._slots(row)) if is_slot else column in row.numbers

    def statement(self, rows: Sequence[Row], column: str) -> Statement:
        if column in TIMED and has_hours(self.schema):
            words = timing.opening(self._cited(rows[0]), self.weekdays)
        elif column in TIMED and column != Derived.END:
            words = timing.taking_place(self._occasions(rows, False), self._slots(rows[0])[0])
        elif column == Derived.IN_STOCK:
            self._cite(rows, Role.STOCK, Role.SOLD_OUT, Role.CAPACITY, Role.BOOKED)
            words = trade.stock(any(row.numbers[column] for row in rows), self.schema)
        elif column == Derived.ON_SALE:
            words = self._sale(next((row for row in rows if row.numbers[column]), rows[0]))
        elif column == Derived.LEFT:
            self._cite(rows, Role.CAPACITY, Role.BOOKED)
            words = trade.places_left(self._by_date(rows, lambda row: f"{row.numbers[column]:g}"))
        else:
            words = timing.ending_or_lasting(self.detail(rows, column), column == Derived.END)
        return Statement(Form.PREDICATE, words)

    def detail(self, rows: Sequence[Row], column: str) -> str:
        """Short enough to follow a name in a list."""
        if column in (Derived.END, Derived.LENGTH) and not has_hours(self.schema):
            self._cite(rows, Role.START, Role.END, Role.DURATION)
            spell = timing.time_of_day if column == Derived.END else timing.length
            return self._by_date(rows, lambda row: spell(row.numbers[column]))
        if column not in TIMED or has_hours(self.schema):
            return self.statement(rows, column).words.removeprefix("is ").removeprefix("has ")
        return self._occasions(rows, self.is_day_known)

    def _occasions(self, rows: Sequence[Row], is_day_known: bool) -> str:
        """Where only some of the dates are fully booked, it says which."""
        full = [row for row in rows if row.numbers.get(Derived.IN_STOCK) == 0]
        dates = []
        for row in rows[:MOST_DATES]:
            note = (
                f" ({self.detail([row], Derived.IN_STOCK)})" if row in full and len(full) < len(rows) else ""
            )
            dates += [timing.occasion(slot, self.today, is_day_known) + note for slot in self._cited(row)]
        dates = list(dict.fromkeys(dates))
        return shortened(dates, len(dates) + len(rows[MOST_DATES:]))

    def _by_date(self, rows: Sequence[Row], value_of: Callable[[Row], str]) -> str:
        """One value for all, or else each with its date."""
        if len(set(map(value_of, rows))) == 1:
            return value_of(rows[0])
        return shortened(
            [f"{value_of(row)} ({self._occasions([row], False)})" for row in rows[:MOST_DATES]], len(rows)
        )

    def _sale(self, row: Row) -> str:
        price = self.schema.having(Role.PRICE)[0].name
        paid = self.text(row, told_column(row, price, self.schema))
        if not row.numbers[Derived.ON_SALE]:
            return trade.no_sale(paid)
        formers = (column.name for column in self.schema.having(Role.FORMER_PRICE))
        former = next((name for name in formers if row.numbers.get(name, 0) > row.numbers[price]), price)
        return trade.sale(paid, self.text(row, former))

    def _slots(self, row: Row) -> list[Slot]:
        """Those on the days spoken of. Of an event that is on other days, all."""
        slots = slots_of(calendar_of(self.schema), row.cells, row.numbers)
        asked = [slot for slot in slots if not (self.weekdays and slot.days) or slot.days & self.weekdays]
        return asked if has_hours(self.schema) else asked or slots

    def _cited(self, row: Row) -> list[Slot]:
        slots = self._slots(row)
        for column in dict.fromkeys(column for slot in slots for column in slot.columns):
            self.text(row, column)
        return slots

    def _cite(self, rows: Sequence[Row], *roles: Role) -> None:
        for row in rows[:MOST_DATES]:
            for column in self.schema.having(*roles):
                if column.name in row.cells:
                    self.text(row, column.name)
