"""Writes the sentences of one reply, from named responses and cells."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial

from hmn_policy.bots.table.outcomes import RESPONSE_PREFIX
from hmn_policy.bots.table.rendering.cells import Cells
from hmn_policy.bots.table.rendering.wordings import default_wordings, fill, placeholder, placeholders
from hmn_policy.dialogue import Wordings
from hmn_policy.lang.en.grammar import either
from hmn_policy.lang.en.labels import label
from hmn_policy.lang.en.phrases import Form, Sense, phrase_of
from hmn_policy.lang.en.statements import sentences, stating_flag
from kb.query import Row
from kb.schema import Kind, Schema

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
        apart: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        """`turn` picks among a response's lines. `apart` is an Outcome's."""
        self.schema = schema
        self.cells = Cells(schema, today, apart or {})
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
        filled = {column: having for column in columns if (having := [r for r in rows if column in r.cells])}
        said = []
        if filled or (names_row and not columns):
            name = self._name(rows, columns) if names_row else None
            statements = [self.cells.statement(having, column) for column, having in filled.items()]
            said.append(sentences(statements, name, self.schema.noun) or f"{name}.")
        return " ".join(
            [*said, *(self._empty(rows[0], column) for column in columns if column not in filled)]
        )

    def _name(self, rows: Sequence[Row], columns: Sequence[str]) -> str:
        is_clear = len(rows) > 1 or set(self.cells.marks(rows[0])) <= set(columns)
        return self.cells.name(rows[0]) if is_clear else self.cells.entry(rows[0])

    def _empty(self, row: Row, name: str) -> str:
        column = self.schema.column(name)
        if column.kind is Kind.YES_NO and (said := stating_flag(column, True)).form is Form.PREDICATE:
            return self.say(f"{RESPONSE_PREFIX}empty_flag", {"predicate": lambda: said.words}, row)
        return self.say(f"{RESPONSE_PREFIX}empty_cell", {"label": lambda: label(column)}, row)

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
        columns.sort(
            key=lambda column: (
                column.kind is Kind.YES_NO,
                not phrase_of(column).sense and column.kind is Kind.NUMBER,
            )
        )
        return either([label(column) for column in columns[:MOST_SEARCHABLE] or [self.schema.name_column]])
