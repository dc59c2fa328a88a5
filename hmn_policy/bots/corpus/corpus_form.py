"""A table's values and columns as corpora have them: in lower case, each as one word."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from hmn_policy.dialogue import Token, Utterance
from kb.query import Row
from kb.schema import Schema

NAME = "name"  # what every corpus calls its name column


def as_word(value: str) -> str:
    return "_".join(value.lower().split())


@dataclass(frozen=True)
class CorpusForm:
    schema: Schema
    known: Collection[str] | None = None  # the columns that a model has learnt, to leave out the others

    def utterance(self, utterance: Utterance) -> Utterance:
        return tuple(
            Token(as_word(token.text), tuple(filter(None, map(self._column, token.columns))))
            for token in utterance
        )

    def rows(self, rows: Iterable[Row]) -> tuple[Row, ...]:
        return tuple(map(self._row, rows))

    def restored(self, token: Token, rows: Mapping[str, Row], said: Mapping[str, str]) -> Token:
        """A token that the network wrote, as the table has it. `said` has the conversation's, by word."""
        if token.row is None:
            text = said.get(token.text, token.text) if token.columns else token.text.replace("_", " ")
            return token._replace(text=text)
        row = rows[token.row]
        return Token.cell(row, next(name for name in row.cells if self._column(name) == token.columns[0]))

    def _column(self, column: str) -> str | None:
        name = as_word(column)
        if column == self.schema.name_column.name:
            name = NAME
        elif name == NAME:  # of a table whose rows are known by another column
            name = f"other_{NAME}"
        return name if self.known is None or name in self.known else None

    def _row(self, row: Row) -> Row:
        names = {column: known for column in row.cells if (known := self._column(column))}
        cells = {known: as_word(row.cells[column]) for column, known in names.items()}
        ranked = (c for c in row.numbers if c in names and not self.schema.column(c).scale)
        return Row(row.key, cells, {names[column]: row.numbers[column] for column in ranked})
