"""Where a table is, and what one pass over it asks for and notices."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from pathlib import Path
from typing import TextIO

from kb.interface import TableError
from kb.text import open_text

_LINES_NAMED = 10  # in one note


@dataclass(frozen=True)
class Source:
    """A file or a database. The first reading chooses whatever is None and applies."""

    path: Path | None = None
    url: str | None = field(default=None, repr=False)  # SQLAlchemy's; ${NAME} is read from the environment
    table: str | None = None  # a database's table or view, a workbook's sheet, or a list in JSON or YAML
    refresh: float = 60.0  # seconds between reads of a database
    encoding: str | None = None
    separator: str | None = None
    hidden_rows: bool = False  # whether a sheet's hidden rows are read

    def __str__(self) -> str:
        return str(self.path or f"the database table {self.table!r}")


class Reading:
    """One pass over a source. Its notes and errors are served, so they never quote an unwanted cell."""

    def __init__(self, source: Source, wanted: Collection[str] = (), zone: tzinfo | None = None) -> None:
        self.source = source  # with the choices made so far
        self.wanted = frozenset(wanted)  # the columns to read; none means all
        self.zone = zone  # None is the machine's
        self.line_word = "row"  # what a record's number counts
        self.headers: dict[str, None] = {}  # in order, with those of empty columns
        self.hidden: set[str] = set()  # columns that the sheet hides
        self.unsaved: set[str] = set()  # columns with formulas that have no saved result
        self._notes: list[str] = []
        self._lines: dict[str, list[int]] = defaultdict(list)

    def wants(self, header: str) -> bool:
        return not self.wanted or header in self.wanted

    def settle(self, **choices: str | None) -> None:
        self.source = replace(self.source, **choices)  # type: ignore[arg-type]

    def open_text(self) -> TextIO:
        assert self.source.path
        text = open_text(self.source.path, self.source.encoding)
        if self.source.encoding is None and not text.encoding.startswith("utf"):
            self.note(
                f"The file is not UTF-8, and is read as {text.encoding}. If its accents come out wrong,"
                " name another with `encoding` in kb.yml."
            )
        self.settle(encoding=text.encoding)
        return text

    def note(self, text: str) -> None:
        self._notes.append(text)

    def note_line(self, line: int, text: str) -> None:
        """Lines with the same text share one note."""
        self._lines[text].append(line)

    @property
    def notes(self) -> list[str]:
        return self._notes + [f"{self._listed(lines)}: {text}" for text, lines in self._lines.items()]

    def _listed(self, lines: list[int]) -> str:
        more = f" and {len(lines) - _LINES_NAMED:,} more" if len(lines) > _LINES_NAMED else ""
        word = self.line_word.title() + "s" * (len(lines) > 1)
        return f"{word} {', '.join(map(str, lines[:_LINES_NAMED]))}{more}"

    def error(self, line: int, text: str) -> TableError:
        return TableError(f"{self.source}, {self.line_word} {line}: {text}")

    def lacking(self, columns: Collection[str]) -> TableError:
        separator = f" (with {self.source.separator!r} between cells)" if self.source.separator else ""
        return TableError(
            f"{self.source} has no column {', '.join(map(repr, sorted(columns)))}. If the columns have"
            f" changed, update kb.yml{separator}."
        )
