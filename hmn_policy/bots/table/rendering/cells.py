"""The only way for a cell to enter a reply. Each one that does is recorded."""

import re
from collections.abc import Mapping, Sequence
from datetime import date

from hmn_policy.dialogue import Source
from hmn_policy.lang.en.grammar import joined, spoken_date
from hmn_policy.lang.en.labels import label, with_unit
from hmn_policy.lang.en.phrases import Form, Sense, phrase_of
from hmn_policy.lang.en.statements import Statement, stating, stating_flag
from kb.parsing.cells import split_values
from kb.parsing.units import DATE, TIME
from kb.query import Row
from kb.schema import Column, Kind, Schema

_DAY = re.compile(r"(?:\d{4}-?\d\d-?\d\d|\d\d?[/.-]\d\d?[/.-]\d{4})(?:[T ](\d\d:\d\d)(?::00)?)?")


class Cells:
    def __init__(self, schema: Schema, today: date, apart: Mapping[str, Sequence[str]]) -> None:
        self._schema = schema
        self._today = today
        self._apart = apart
        self._sources: dict[Source, None] = {}

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(self._sources)

    def name(self, row: Row) -> str:
        return self._copy(row, self._schema.name_column.name)

    def marks(self, row: Row) -> Sequence[str]:
        """The columns that tell the row from others of its name."""
        return self._apart.get(row.name, ())

    def entry(self, row: Row, columns: Sequence[str] = ()) -> str:
        """ "Fry Depot (north, €8)"."""
        name, details = self.name(row), self.details(row, (*self.marks(row), *columns))
        return f"{name} ({details})" if details else name

    def details(self, row: Row, columns: Sequence[str]) -> str:
        filled = [self._schema.column(column) for column in dict.fromkeys(columns) if column in row.cells]
        return ", ".join(self._detail(row, column) for column in filled)

    def text(self, row: Row, column: str) -> str:
        return joined(self._values(row, self._schema.column(column)))

    def statement(self, rows: Sequence[Row], name: str) -> Statement:
        """Of one row's cell, or of the values that several have between them."""
        column, cell = self._schema.column(name), rows[0].cells[name]
        if column.kind is Kind.YES_NO and name in rows[0].numbers and len(cell.split()) == 1:
            self._copy(rows[0], name)
            return stating_flag(column, bool(rows[0].numbers[name]))
        different = {row.cells[name]: row for row in reversed(rows)}
        values = (
            value for row in rows if different[row.cells[name]] is row for value in self._values(row, column)
        )
        return stating(column, list(dict.fromkeys(values)))

    def _detail(self, row: Row, column: Column) -> str:
        """With its label where the value alone would say nothing."""
        if column.kind is Kind.YES_NO and (said := self.statement([row], column.name)).form is Form.PREDICATE:
            return said.words
        text = self.text(row, column.name)
        if column.kind is Kind.YES_NO or (column.kind is Kind.NUMBER and not column.unit):
            phrase = phrase_of(column)
            return phrase.saying(text).removeprefix("has ") if phrase.counts else f"{label(column)}: {text}"
        return text

    def _values(self, row: Row, column: Column) -> list[str]:
        cell = self._copy(row, column.name)
        if column.several:
            return split_values(cell)
        if column.kind is not Kind.NUMBER or column.name not in row.numbers or column.unit == TIME:
            return [cell]
        if column.unit == DATE and (day := _DAY.fullmatch(cell)):
            spoken = spoken_date(date.fromordinal(int(row.numbers[column.name])), self._today)
            return [f"{spoken}, {day[1]}" if day[1] else spoken]
        is_amount = column.unit or phrase_of(column).sense in (Sense.PRICE, Sense.PAY)  # and no year or code
        if is_amount and column.unit != DATE and re.fullmatch(r"[1-9]\d{3,14}", cell):
            cell = f"{int(cell):,}"
        return [with_unit(cell, column)]

    def _copy(self, row: Row, column: str) -> str:
        self._sources[Source(row.key, column, row.cells[column])] = None
        return row.cells[column]
