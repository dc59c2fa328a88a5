"""Gathers a corpus's loose facts into rows."""

import re
from collections.abc import Iterable, Sequence

from kb.query import Row

NAME = "name"
WEEK = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

# Ratings, distances and temperatures. Three digits at most, so that a phone number is no quantity.
_QUANTITY = re.compile(r"(-?\d{1,3}(?:\.\d+)?)(?:f|_[a-z]+)?")


def column_name(column: str) -> str:
    return NAME if column == "poi" else column


class RowBuilder:
    """Takes facts in the order of the file. A repeated column starts a new row."""

    def __init__(self) -> None:
        self._records: list[dict[str, str]] = []
        self._open: dict[tuple[str, ...], dict[str, str]] = {}
        self._today: str | None = None

    def add(self, fact: Sequence[str]) -> None:
        match fact:
            case ["today", day] if day in WEEK:
                self._today = day
            # A forecast has a row for each city and day, since those two are what people ask by.
            case [city, day, sky] if day in WEEK:
                self._set({NAME: city, "date": day}, "weather_attribute", sky)
            case [city, day, "low" | "high" as column, temperature] if day in WEEK:
                self._set({NAME: city, "date": day}, column, temperature)
            case [_, *_, column, _] if column_name(column) == NAME:
                pass  # only repeats the row's other facts
            case [name, column, value]:
                self._set({NAME: name}, column, value)
            case _:
                raise ValueError("expected a fact, 'N name column value', or a turn, 'N user<TAB>bot'")

    def rows(self) -> list[Row]:
        return [_row(self._with_relative_day(cells)) for cells in self._records]

    def _set(self, subject: dict[str, str], column: str, value: str) -> None:
        identity = tuple(subject.values())
        if identity not in self._open or column in self._open[identity]:
            self._open[identity] = subject
            self._records.append(subject)
        self._open[identity][column] = value

    def _with_relative_day(self, cells: dict[str, str]) -> dict[str, str]:
        if self._today is None or cells.get("date") not in WEEK:
            return cells
        day = WEEK.index(cells["date"])
        ahead = (day - WEEK.index(self._today)) % len(WEEK)
        word = {0: "today", 1: "tomorrow"}.get(ahead, "weekend" if day >= WEEK.index("saturday") else None)
        return {**cells, "weekly_time": word} if word else cells


def distinct(rows: Iterable[Row]) -> tuple[Row, ...]:
    return tuple({row.key: row for row in rows}.values())


def _row(cells: dict[str, str]) -> Row:
    quantities = {column: _QUANTITY.fullmatch(value) for column, value in cells.items()}
    numbers = {column: float(match[1]) for column, match in quantities.items() if match}
    # Events can share a name, so nothing less than all its cells identifies a row.
    return Row(" ".join(cells.values()), cells, numbers)
