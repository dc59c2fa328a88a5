"""Writes the sentences of one reply, from named responses and cells."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial

from hmn_policy.bots.table.outcomes import RESPONSE_PREFIX, Outcome
from hmn_policy.bots.table.rendering.cells import Cells, folded
from hmn_policy.bots.table.rendering.wordings import default_wordings, fill, placeholder, placeholders
from hmn_policy.dialogue import Wordings
from hmn_policy.lang.en import timing
from hmn_policy.lang.en.grammar import either
from hmn_policy.lang.en.labels import label
from hmn_policy.lang.en.phrases import Form, Sense, phrase_of
from hmn_policy.lang.en.statements import sentences, stating_flag
from kb.parsing.slots import calendar_of, has_hours
from kb.parsing.weeks import days_in, rules_in
from kb.query import Row
from kb.schema import TIMED, Derived, Kind, Role, Schema

# Each is called only if the template has it, so that the sources are those of the text.
Slots = Mapping[str, Callable[[], str]]

MOST_SEARCHABLE = 4


class Composer:
    def __init__(
        self,
        schema: Schema,
        wordings: Wordings,
        turn: int,
        today: date,
        outcome: Outcome | None = None,
    ) -> None:
        """`turn` picks among a response's lines."""
        self.schema = schema
        self.cells = Cells(schema, today, outcome)
        self.today = today
        self._wordings = wordings
        self._turn = turn

    def say(self, response: str, slots: Slots, row: Row | None = None) -> str:
        return self.fill(self.template(response, slots, row), slots, row)

    def template(self, response: str, slots: Slots, row: Row | None) -> str:
        """A builder's line, unless it needs a cell that this row lacks."""
        own = [line for line in self._wordings.get(response, ()) if self.can_fill(line, slots, row)]
        lines = own or default_wordings()[response]
        return lines[self._turn % len(lines)]

    def can_fill(self, template: str, slots: Slots, row: Row | None) -> bool:
        return self._slots(slots, row).keys() >= set(placeholders(template))

    def fill(self, template: str, slots: Slots, row: Row | None) -> str:
        known = self._slots(slots, row)
        return fill(template, lambda slot: known[slot]())

    def facts(self, rows: Sequence[Row], columns: Sequence[str], *, names_row: bool = True) -> str:
        """These cells of one row, or of the rows of one name, as sentences. It says which are empty."""
        rows, columns = self.cells.variants(rows[0]) if len(rows) == 1 else rows, folded(columns, self.schema)
        if Derived.MOMENT in columns and not any(self.cells.has(row, Derived.MOMENT) for row in rows):
            columns = self._as_written(rows[0], columns)
        filled = {c: having for c in columns if (having := [row for row in rows if self.cells.has(row, c)])}
        said = []
        if filled or (names_row and not columns):
            name = self._name(rows, columns) if names_row else None
            statements = [self.cells.statement(having, column) for column, having in filled.items()]
            said.append(sentences(statements, name, self.schema.noun) or f"{name}.")
        return " ".join(
            [*said, *(self._empty(rows[0], column) for column in columns if column not in filled)]
        )

    def _as_written(self, row: Row, columns: list[str]) -> list[str]:
        """Times that can't be read, such as "by appointment", can still be told."""
        own = [column.name for column in calendar_of(self.schema) if column.name in row.cells]
        own = [name for name in own if not days_in(name) or not rules_in(row.cells[name])]
        return [*(column for column in columns if column != Derived.MOMENT), *own] if own else columns

    def _name(self, rows: Sequence[Row], columns: Sequence[str]) -> str:
        is_clear = (len(rows) > 1 and not self.schema.variants) or set(self.cells.marks(rows[0])) <= set(
            columns
        )
        return self.cells.name(rows[0]) if is_clear else self.cells.entry(rows[0])

    def _empty(self, row: Row, name: str) -> str:
        column = self.schema.column(name)
        if column.kind is Kind.YES_NO and (said := stating_flag(column, True)).form is Form.PREDICATE:
            return self.say(f"{RESPONSE_PREFIX}empty_flag", {"predicate": lambda: said.words}, row)
        words = timing.HOURS if name in TIMED and has_hours(self.schema) else label(column)
        return self.say(f"{RESPONSE_PREFIX}empty_cell", {"label": lambda: words}, row)

    def _slots(self, slots: Slots, row: Row | None) -> dict[str, Callable[[], str]]:
        known: dict[str, Callable[[], str]] = {
            "noun": lambda: self.schema.noun,
            "plural": lambda: self.schema.plural,
            "searchable": self._searchable,
        }
        if row:
            known["name"] = lambda: self.cells.entry(row)
            for column in row.cells:
                known[placeholder(column)[1:-1]] = partial(self.cells.text, row, column)
        return {**known, **slots}

    def _searchable(self) -> str:
        columns = [c for c in self.schema.columns if c.kind in (Kind.CATEGORY, Kind.NUMBER, Kind.YES_NO)]
        columns = [c for c in columns if phrase_of(c).sense not in (Sense.IMAGE, Sense.LINK)]
        columns = [c for c in columns if c.role not in (Role.FORMER_PRICE, Role.SALE_PRICE)]
        columns.sort(
            key=lambda column: (
                column.kind is Kind.YES_NO,
                not phrase_of(column).sense and column.kind is Kind.NUMBER,
            )
        )
        return either([label(column) for column in columns[:MOST_SEARCHABLE] or [self.schema.name_column]])
