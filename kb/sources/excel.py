"""Excel workbooks, as their owners see them."""

import warnings
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from kb.english.headers import ASIDES
from kb.english.words import label_words
from kb.interface import TableError
from kb.sources.grid import Grid
from kb.sources.headers import TOP, Line, find_header
from kb.sources.limits import MAX_WIDTH, most_unpacked
from kb.sources.number_formats import Formatter
from kb.sources.records import Record
from kb.sources.source import Reading

_MOST_UNPACKED = 1_000_000_000  # bytes, whatever the file's size
_ELEMENT_COST = 30  # characters that take about as long to read as an empty XML element
# A SyntaxError is broken XML. The others are how openpyxl meets XML that is not a workbook's.
_BROKEN = (BadZipFile, zlib.error, expat.ExpatError, SyntaxError, LookupError, TypeError, ValueError, OSError)

warnings.filterwarnings("ignore", module=r"openpyxl\.")  # of features that saving would lose; we never save


def read(path: Path, reading: Reading) -> Iterator[Record]:
    with _opened(path) as book:
        yield from _records(_Sheet(_choose_sheet(book, reading), reading), reading)


def sheet_names(path: Path) -> tuple[list[str], list[str]]:
    """All of them, and the hidden ones."""
    with _opened(path) as book:
        sheets = book.worksheets
        return [sheet.title for sheet in sheets], [s.title for s in sheets if s.sheet_state != "visible"]


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    data = path.read_bytes()
    try:
        _check_size(data, path)
        with closing(load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
            yield book
    except TableError:
        raise
    except _BROKEN as error:  # its message may quote a cell
        raise TableError(f"{path} is not a whole Excel workbook ({type(error).__name__}).") from error


def _check_size(data: bytes, path: Path) -> None:
    limit = min(most_unpacked(len(data)), _MOST_UNPACKED)
    if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > limit:
        raise TableError(f"{path} unpacks to over the limit of {limit / 1e6:.0f} MB for a file of its size.")


def _records(sheet: "_Sheet", reading: Reading) -> Iterator[Record]:
    grid = Grid(sheet.lines(), reading, has_fixed_width=False)
    yield from grid.records()
    reading.hidden = {grid.names[at] for at in sheet.hidden_columns}
    reading.unsaved = {grid.names[at] for at in sheet.unsaved_columns}
    for name in sorted(reading.hidden & reading.wanted):
        reading.note(f"{name!r} is hidden in the sheet, but is told because kb.yml lists it.")
    for name in sorted(filter(reading.wants, reading.unsaved - (reading.hidden - reading.wanted))):
        reading.note(
            f"{name!r} has formulas with no saved result. Save the workbook in a spreadsheet program."
        )


def _choose_sheet(book: Any, reading: Reading) -> Any:
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    if (table := reading.source.table) is not None:
        if table not in sheets:
            raise TableError(f"{reading.source} has no sheet {table!r}, only {', '.join(sheets)}.")
        return sheets[table]
    visible = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
    if not visible:
        raise TableError(f"{reading.source} has only hidden sheets. Say which of them is the table.")
    chosen = (
        visible[0] if len(visible) == 1 else _likeliest({title: sheets[title] for title in visible}, reading)
    )
    if others := [repr(title) + " (hidden)" * (title not in visible) for title in sheets if title != chosen]:
        reading.note(
            f"The sheet {chosen!r} is read, and not {', '.join(others)}. To read another, name it with"
            " `--sheet`, or with `table` in kb.yml. `--all-sheets` takes them all."
        )
    reading.settle(table=chosen)
    return sheets[chosen]


def _likeliest(sheets: dict[str, Any], reading: Reading) -> str:
    """The sheet with kb.yml's columns, or else the first that is no cover page or aside."""
    names = {}
    for title, sheet in sheets.items():
        top = list(islice(_Sheet(sheet, Reading(reading.source)).lines(), TOP))
        names[title] = find_header(top, reading.wanted).names if len(top) > 1 else []
    if reading.wanted:
        return max(
            names, key=lambda title: (len(reading.wanted.intersection(names[title])), len(names[title]))
        )
    tables = [title for title in names if names[title] and ASIDES.isdisjoint(label_words(title))] or [*names]
    widest = max(len(names[title]) for title in tables)
    return next(title for title in tables if len(names[title]) * 2 > widest or not widest)


class _RowParser(WorkSheetParser):
    """openpyxl's public readers make every empty cell up to the furthest, or can't tell what is hidden."""

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell = super().parse_cell(element)
        if cell["value"] is None and cell["data_type"] == "n" and element.find(FORMULA_TAG) is not None:
            cell["data_type"] = "f"
        return cell


class _Sheet:
    def __init__(self, sheet: Any, reading: Reading) -> None:
        self._sheet, self._reading = sheet, reading
        self._formatter = Formatter()
        self.hidden_columns: set[int] = set()
        self.unsaved_columns: set[int] = set()
        self._merges: dict[tuple[int, int], tuple[int, int]] = {}  # from the first row and column to the last
        assert reading.source.path
        self._elements_left = most_unpacked(reading.source.path.stat().st_size) // _ELEMENT_COST
        layout = expat.ParserCreate()  # merges are listed after the rows, so they need a pass of their own
        layout.StartElementHandler = self._note_layout
        with sheet._get_source() as xml:
            layout.ParseFile(xml)

    def _note_layout(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements_left -= 1
        if self._elements_left < 0:
            raise TableError(f"{self._reading.source} unpacks to more cells than the limit for its size.")
        if (tag := tag.rpartition(":")[2]) == "mergeCell":
            left, top, right, bottom = range_boundaries(attributes["ref"])
            self._merges[top, left - 1] = bottom, min(right, MAX_WIDTH) - 1
        elif tag == "col" and _is_hidden(attributes, "width"):
            self.hidden_columns.update(
                range(int(attributes["min"]) - 1, min(int(attributes["max"]), MAX_WIDTH))
            )

    def lines(self) -> Iterator[Line]:
        merged: dict[int, tuple[int, str]] = {}  # by column: the range's last row, and its text
        for number, own, is_hidden in self._rows():
            hangs = any(last_row >= number for last_row, _ in merged.values())
            for at, text in own.items():
                if corner := self._merges.get((number, at)):
                    merged.update(dict.fromkeys(range(at, corner[1] + 1), (corner[0], text)))
            merged = {at: fill for at, fill in merged.items() if fill[0] >= number}
            if is_hidden and not self._reading.source.hidden_rows:
                self._reading.note_line(
                    number, "hidden, so left out. Unhide it, or put `hidden_rows: true` in kb.yml."
                )
                continue
            copies = {at: text for at, (_, text) in merged.items() if (number, at) not in self._merges}
            cells = [""] * (max(own.keys() | copies.keys()) + 1)
            for at, text in (own | copies).items():
                cells[at] = text
            yield Line(number, cells, copies.keys(), hangs)

    def _rows(self) -> Iterator[tuple[int, dict[int, str], bool]]:
        """Each filled row's number, its filled cells by column, and whether it is hidden."""
        sheet, book = self._sheet, self._sheet.parent
        with sheet._get_source() as xml:
            parser = _RowParser(
                xml, sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
            )
            for number, cells in parser.parse():
                is_hidden = _is_hidden(parser.row_dimensions.pop(str(number), {}), "ht")
                if own := {cell["column"] - 1: text for cell in cells if (text := self._text(cell))}:
                    yield number, own, is_hidden

    def _text(self, cell: dict[str, Any]) -> str:
        if cell["column"] > MAX_WIDTH:
            if cell["value"] is not None:
                self._reading.note_line(cell["row"], f"a cell beyond column {MAX_WIDTH} is left out.")
            return ""
        if cell["data_type"] == "f":
            self.unsaved_columns.add(cell["column"] - 1)
        if cell["value"] is None or cell["data_type"] == "e":  # "#DIV/0!"
            return ""
        return self._formatter.shown(cell["value"], ReadOnlyCell(self._sheet, **cell).number_format)


def _is_hidden(attributes: dict[str, str], size: str) -> bool:
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(size, 1)) == 0
