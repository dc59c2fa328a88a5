"""The only way for a cell to enter a reply. Each one that does is recorded."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from hmn_policy.bots.table.outcomes import Outcome, Result
from hmn_policy.bots.table.rendering.derived import Derivations
from hmn_policy.bots.table.rows import told_column
from hmn_policy.dialogue import Source
from hmn_policy.lang.en import trade
from hmn_policy.lang.en.grammar import joined, spoken_date
from hmn_policy.lang.en.labels import label, with_unit
from hmn_policy.lang.en.phrases import Form, Sense, phrase_of
from hmn_policy.lang.en.statements import Statement, stating, stating_flag
from kb.english.scales import scale_of
from kb.parsing.cells import split_values
from kb.parsing.slots import OPENING_ROLES, has_hours
from kb.parsing.units import DATE, TIME
from kb.query import Operator, Row
from kb.schema import DERIVED, TIMED, Column, Derived, Kind, Role, Schema

_DAY = re.compile(r"(?:\d{4}-?\d\d-?\d\d|\d\d?[/.-]\d\d?[/.-]\d{4})(?:[T ](\d\d:\d\d)(?::00)?)?")

MOST_PAIRS = 6  # of a value and the variants that have it


class Cells:
    def __init__(self, schema: Schema, today: date, outcome: Outcome | None = None) -> None:
        self._schema = schema
        self._today = today
        self._apart = outcome.apart if outcome else {}
        self._variants = outcome.variants if outcome else {}
        weekdays = outcome.weekdays if outcome else frozenset()
        self._derived = Derivations(schema, today, weekdays, _names_day(outcome), self._cell)
        self._sources: dict[Source, None] = {}

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(self._sources)

    def name(self, row: Row) -> str:
        return self._copy(row, self._schema.name_column.name)

    def marks(self, row: Row) -> Sequence[str]:
        """The columns that tell the row from others of its name."""
        return self._apart.get(row.name, ())

    def variants(self, row: Row) -> Sequence[Row]:
        """The rows that this one stands for in the reply."""
        return self._variants.get(row.name, (row,))

    def has(self, row: Row, column: str) -> bool:
        return self._derived.knows(row, column) if column in DERIVED else column in row.cells

    def entry(self, row: Row, columns: Sequence[str] = ()) -> str:
        """ "Fry Depot (north, €8)"."""
        name, details = self.name(row), self.details(row, (*self.marks(row), *columns))
        return f"{name} ({details})" if details else name

    def details(self, row: Row, columns: Sequence[str]) -> str:
        filled = {
            c: [each for each in self.variants(row) if self.has(each, c)]
            for c in folded(columns, self._schema)
        }
        return ", ".join(self._detail(rows, self._schema.column(c)) for c, rows in filled.items() if rows)

    def text(self, row: Row, column: str) -> str:
        if column in DERIVED:
            return self._derived.detail([row], column)
        return self._cell(row, told_column(row, column, self._schema))

    def statement(self, rows: Sequence[Row], name: str) -> Statement:
        """Of one row's cell, or of the values that several have between them."""
        if name in DERIVED:
            return self._derived.statement(rows, name)
        column, cell = self._schema.column(name), rows[0].cells[name]
        is_agreed = len({row.numbers.get(name) for row in rows}) == 1
        if column.kind is Kind.YES_NO and name in rows[0].numbers and len(cell.split()) == 1 and is_agreed:
            self._copy(rows[0], name)
            return stating_flag(column, bool(rows[0].numbers[name]))
        if (
            column.role is Role.STOCK
            and column.kind is Kind.NUMBER
            and len(rows) > 1
            and not self._schema.repeats_in_time
        ):
            total = sum(row.numbers.get(name, 0) for row in rows if self._copy(row, name))
            said = stating(column, [f"{total:g}"])
            return replace(said, words=trade.in_all(said.words))
        values = self._between(rows, column)
        if name not in self._schema.variants or column.role:
            return stating(column, values)
        values = sorted(values, key=int) if all(map(str.isdecimal, values)) else values
        said = stating(column, scale_of(values) or values)
        is_plain = said.form is not Form.PREDICATE and label(column) not in said.words.lower()
        return Statement(Form.PREDICATE, trade.coming_in(label(column), said.words)) if is_plain else said

    def _cell(self, row: Row, column: str) -> str:
        return joined(self._values(row, self._schema.column(column)))

    def _between(self, rows: Sequence[Row], column: Column) -> list[str]:
        """The rows' values. Those that differ with the variant say which has which, or else their range."""
        name = column.name
        told = {row.key: told_column(row, name, self._schema) for row in rows}
        ordered = (
            sorted(rows, key=lambda row: row.numbers.get(name, 0)) if column.role is not Role.STOCK else rows
        )
        different = {row.cells[told[row.key]]: row for row in ordered}
        if len(different) > 1 and name not in self._schema.variants and rows[0].name in self._variants:
            if pairs := self._pairs(ordered, name):
                return pairs
            if column.kind is Kind.NUMBER:
                return [trade.span(self.text(ordered[0], name), self.text(ordered[-1], name))]
        values = (
            v for row in different.values() for v in self._values(row, self._schema.column(told[row.key]))
        )
        return list(dict.fromkeys(values))

    def _pairs(self, rows: Sequence[Row], column: str) -> list[str]:
        """ "£10 (S and M)", "£12 (L)", by the fewest columns that decide the value."""
        variants = self._schema.variants
        for marks in (
            ([Derived.MOMENT],) if self._schema.repeats_in_time else (*([v] for v in variants), variants)
        ):
            telling = variants if self._schema.repeats_in_time else marks
            kinds = {tuple(row.cells.get(mark) for mark in telling): row for row in rows}
            is_decided = all(
                kinds[tuple(row.cells.get(mark) for mark in telling)].cells[column] == row.cells[column]
                for row in rows
            )
            if is_decided and len(kinds) <= MOST_PAIRS:
                having: dict[str, list[str]] = {}
                for row in kinds.values():
                    words = " ".join(self.text(row, mark) for mark in marks if self.has(row, mark))
                    having.setdefault(self.text(row, column), []).append(words)
                return [f"{value} ({joined(words)})" for value, words in having.items()]
        return []

    def _detail(self, rows: Sequence[Row], column: Column) -> str:
        """With its label where the value alone would say nothing."""
        if column.name in DERIVED:
            return self._derived.detail(rows, column.name)
        if column.kind is Kind.YES_NO and (said := self.statement(rows, column.name)).form is Form.PREDICATE:
            return said.words
        text = joined(self._between(rows, column))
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


def folded(columns: Sequence[str], schema: Schema) -> list[str]:
    """Each once. A day and a time are told together, and then their own columns need not be."""
    is_hours = has_hours(schema)
    whole = [Derived.MOMENT if c in TIMED and (is_hours or c != Derived.END) else c for c in columns]
    told = (
        {column.name for column in schema.having(Role.DATE, Role.START, *OPENING_ROLES)}
        if Derived.MOMENT in whole
        else set()
    )
    return [column for column in dict.fromkeys(whole) if column not in told]


def _names_day(outcome: Outcome | None) -> bool:
    is_start = outcome and outcome.result in (Result.LIST, Result.LIST_START)
    conditions = outcome.query.conditions if outcome and outcome.query and is_start else ()
    days = [v for c in conditions if (c.column, c.operator) == (Derived.DAY, Operator.IS) for v in c.values]
    return len(days) == 1 and days[0][0].isdigit() and "/" not in days[0]
