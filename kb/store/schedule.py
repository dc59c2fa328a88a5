"""Every row's slots as arrays. Conditions on the calendar must all hold of one slot."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime
from math import isnan

import numpy as np

from kb.english.calendar import DAYS
from kb.interface import TableError
from kb.parsing.slots import OPENING_ROLES, Slot, slots_of
from kb.parsing.weeks import DAY_LENGTH, WEEK
from kb.query import Condition, Operator
from kb.schema import Column, Derived
from kb.store.cells import encode
from kb.store.columns import compare
from kb.store.rows import Rows

_LONG_AGO = 1e7  # days added to the wait for what is over, so that it comes last


class Schedule:
    """Rows whose calendar cells are alike share a pattern, and each pattern has its slots."""

    def __init__(self, columns: Sequence[Column], rows: Rows, numbers: Mapping[str, np.ndarray]) -> None:
        names = [column.name for column in columns]
        patterns, self._codes = encode(zip(*map(rows.column, names), strict=True), ("",) * len(names))
        examples = np.zeros(len(patterns), np.intp)
        examples[self._codes] = np.arange(len(self._codes))
        read = {name: numbers[name][examples].tolist() for name in names if name in numbers and rows.size}
        owned: list[tuple[int, Slot]] = []
        for code, pattern in enumerate(patterns):
            cells = {name: cell for name, cell in zip(names, pattern, strict=True) if cell}
            known = {name: read[name][code] for name in read if not isnan(read[name][code])}
            owned += [(code, slot) for slot in slots_of(columns, cells, known) if not slot.is_shut]

        self._is_opening = any(column.role in OPENING_ROLES for column in columns)
        self._pattern_count = len(patterns)
        self._owners = np.array([code for code, _ in owned], np.intp)
        fields = [(slot.first, slot.last, slot.start, slot.end) for _, slot in owned]
        self._first, self._last, self._start, self._end = np.array(fields, float).reshape(-1, 4).T.copy()
        bits = {days: sum(1 << day for day in days or WEEK) for days in {slot.days for _, slot in owned}}
        self._weekdays = np.array([bits[slot.days] for _, slot in owned], np.uint8)
        self._has_days = any(slot.days or slot.first for _, slot in owned)
        self.numbers = self._numbers() if owned else {}

    def _numbers(self) -> dict[str, np.ndarray]:
        """What rows are sorted and compared by. What is on weekly counts from Monday."""
        days = np.where(np.isnan(self._first), self._days_until(0), self._first)
        lengths = np.where(self._last > self._first, np.nan, self._end - self._start)
        derived = {
            Derived.MOMENT: self._least(days + np.nan_to_num(self._start) / DAY_LENGTH),
            Derived.START: self._least(self._start),
            Derived.END: -self._least(-self._end),
            Derived.LENGTH: self._least(lengths),
        }
        return {name: numbers for name, numbers in derived.items() if not np.isnan(numbers).all()}

    def passing(self, conditions: Sequence[Condition]) -> np.ndarray:
        if self._is_opening and any(condition.operator is Operator.NOT for condition in conditions):
            when_open = [
                replace(c, operator=Operator.IS) if c.operator is Operator.NOT else c for c in conditions
            ]
            return self.passing([]) & ~self.passing(when_open)  # closed is open in no slot
        try:
            passes = self._passing(conditions, days_ago=0)
            if any(
                c.column in (Derived.TIME, Derived.MOMENT) and c.operator is Operator.IS for c in conditions
            ):
                passes |= self._passing(conditions, days_ago=1)  # at 1 am, last night's slot may be on still
        except (ValueError, OverflowError) as error:
            raise TableError(f"The calendar can't be searched so: {error}.") from None
        patterns = np.zeros(self._pattern_count, bool)
        patterns[self._owners[passes]] = True
        return patterns[self._codes]

    def waits(self, since: str) -> np.ndarray:
        """The days from that moment until each row is next on."""
        try:
            day, minute = _moment(since)
        except ValueError as error:
            raise TableError(f"An order's `since` must be a date and time: {error}.") from None
        waits = self._next_starts(day, minute) - day - minute / DAY_LENGTH
        is_under_way = (self._last >= day) & (self._last > self._first) | (self._last == day) & np.isnan(
            self._start
        )
        return self._least(np.where(waits >= 0, waits, np.where(is_under_way, 0, waits + _LONG_AGO)))

    def _passing(self, conditions: Sequence[Condition], days_ago: int) -> np.ndarray:
        passes = np.ones(len(self._owners), bool)
        for condition in conditions:
            operator = Operator.IS if condition.operator is Operator.NOT else condition.operator
            some = np.zeros(len(passes), bool)
            for value in condition.values:
                some |= self._test(condition.column, operator, value, days_ago)
            passes &= ~some if condition.operator is Operator.NOT else some
        return passes

    def _test(self, column: str, operator: Operator, value: str, days_ago: int) -> np.ndarray:
        if column == Derived.DAY:
            return self._day(operator, value, days_ago)
        if column == Derived.MOMENT and self.numbers:
            return self._at_moment(operator, *_moment(value), days_ago)
        if (Derived.END if column == Derived.END else Derived.START) not in self.numbers:
            raise ValueError("the table has no such times")
        hour, minute = value.split(":")
        time = int(hour) * 60 + int(minute)
        if column != Derived.TIME:
            return compare(self._start if column == Derived.START else self._end, operator, [(time, time)])
        if operator is Operator.IS:
            return self._at(time + days_ago * DAY_LENGTH)
        is_late = operator in (Operator.ABOVE, Operator.AT_LEAST)
        return compare(np.fmax(self._start, self._end) if is_late else self._start, operator, [(time, time)])

    def _day(self, operator: Operator, value: str, days_ago: int) -> np.ndarray:
        if not self._has_days:
            raise ValueError("the table has no days")
        if value in DAYS and operator is Operator.IS:
            return self._weekdays & 1 << (DAYS.index(value) - days_ago) % 7 > 0
        first, *rest = (date.fromisoformat(part).toordinal() - days_ago for part in value.split("/"))
        last = rest[-1] if rest else first
        if operator is Operator.IS:
            return self._on(first, last)
        if np.isnan(self._first).all():
            raise ValueError("the table has weekdays, and no dates")
        return compare(self._first, operator, [(first, last)])

    def _on(self, first: int, last: int) -> np.ndarray:
        bits = sum(1 << (day - 1) % 7 for day in range(first, min(last, first + 6) + 1))
        return ~(self._first > last) & ~(self._last < first) & (self._weekdays & bits > 0)

    def _at(self, time: float) -> np.ndarray:
        return (self._start == time) | (self._start <= time) & (time < self._end)

    def _at_moment(self, operator: Operator, day: int, minute: int, days_ago: int) -> np.ndarray:
        if operator is Operator.IS:
            lasts_all_day = np.isnan(self._start) & ~np.isnan(self._first) & (not days_ago)
            is_on = self._at(minute + days_ago * DAY_LENGTH) | lasts_all_day
            return self._on(day - days_ago, day - days_ago) & is_on
        moment = day + minute / DAY_LENGTH
        starts = self._next_starts(day, minute)
        return compare(
            np.where(np.isnan(self._start) & (starts == day), moment, starts), operator, [(moment, moment)]
        )

    def _next_starts(self, day: int, minute: int) -> np.ndarray:
        """As days and their fractions. What is on weekly starts next on or after that moment."""
        start = np.nan_to_num(self._start)
        weekday = (day - 1) % 7
        ahead = np.where(self._start < minute, self._days_until(weekday + 1) + 1, self._days_until(weekday))
        return np.where(np.isnan(self._first), day + ahead, self._first) + start / DAY_LENGTH

    def _days_until(self, weekday: int) -> np.ndarray:
        """From that weekday to the first of each slot's."""
        steps = np.arange(7)
        is_on = np.arange(128)[:, None] >> (weekday + steps) % 7 & 1
        return is_on.argmax(axis=1)[self._weekdays]

    def _least(self, of_slots: np.ndarray) -> np.ndarray:
        """For each row, of its slots."""
        least = np.full(self._pattern_count, np.nan)
        starts = np.flatnonzero(np.diff(self._owners, prepend=-1))
        least[self._owners[starts]] = np.fmin.reduceat(of_slots, starts)
        return least[self._codes]


def _moment(value: str) -> tuple[int, int]:
    moment = datetime.fromisoformat(value)
    return moment.toordinal(), moment.hour * 60 + moment.minute
