"""CSV and its relatives, with a comma, semicolon, tab or bar between cells."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from kb.interface import TableError
from kb.sources.grid import Grid
from kb.sources.headers import Line
from kb.sources.limits import MAX_CELL, MAX_WIDTH
from kb.sources.records import Record, tidy
from kb.sources.source import Reading

_MOST_REREAD = 200_000  # lines that stray quotes may make us read again


def read(reading: Reading) -> Iterator[Record]:
    reading.line_word = "line"
    text = ("\n" if line.startswith("```") else line.replace("\0", "") for line in reading.open_text())
    top = list(islice(text, 200))
    separator = reading.source.separator or _choose_separator([line[:20_000] for line in top])
    reading.settle(separator=separator)
    rows = _Rows(chain(top, text), separator, reading)
    yield from Grid(_whole(rows, reading), reading, has_fixed_width=True).records()


def _choose_separator(lines: list[str]) -> str:
    """The one that cuts most rows to one width. `csv.Sniffer` trips over titles."""

    def evenness(separator: str) -> tuple[int, int]:
        try:
            rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            return 0, 0
        is_cut = [len(row) > 1 for row in rows if row]
        if not any(is_cut[:1]) and not all(is_cut[-2:]) and sum(is_cut) <= len(is_cut) / 2:
            return 0, 0  # a list of names, some of which hold the mark
        widths = [len(row) for row in rows if len(row) > 1]
        width, uses = Counter(widths).most_common(1)[0] if widths else (0, 0)
        return len(widths) + uses, width

    return max("\t;|,", key=evenness)


class _Rows:
    """Splits lines as RFC 4180 says, but takes a quote as text where it would swallow cells or rows."""

    def __init__(self, lines: Iterable[str], separator: str, reading: Reading) -> None:
        self._lines, self._separator, self._reading = iter(lines), separator, reading
        mark = re.escape(separator)
        self._cell = re.compile(rf'{mark}(?: *"([^"]*(?:""[^"]*)*)" *(?={mark}|$)|([^{mark}]*))')
        self._again: deque[str] = deque()
        self._reread = 0
        self.width = 0  # of the widest row so far
        self.has_line_end = True  # of the latest row

    def _next_line(self) -> str:
        return self._again.popleft() if self._again else next(self._lines, "")

    def __iter__(self) -> Iterator[Line]:
        number = 1
        while line := self._next_line():
            if not line.strip("\r\n"):  # the cheap way past a file of blank lines
                number += 1
                continue
            taken = [line]
            cells = self._quoted(taken, number) if '"' in line else line.split(self._separator)
            self.has_line_end = taken[-1].endswith(("\n", "\r"))
            self.width = max(self.width, len(cells))
            if len(cells) > MAX_WIDTH and any(map(str.strip, cells[MAX_WIDTH:])):
                raise self._reading.error(number, f"a row is over the limit of {MAX_WIDTH} cells.")
            yield Line(number, [tidy(cell) for cell in cells[:MAX_WIDTH]])
            number += len(taken)

    def _quoted(self, taken: list[str], number: int) -> list[str]:
        """The row that starts at `taken[0]`. Any further lines of it are added to `taken`."""

        def lines() -> Iterator[str]:
            yield taken[0]
            while line := self._next_line():
                taken.append(line)
                yield line

        try:
            cells = next(csv.reader(lines(), delimiter=self._separator, skipinitialspace=True, strict=True))
        except csv.Error as error:
            if "field limit" in str(error) and len(taken) == 1:
                raise self._reading.error(
                    number, f"a cell is over the limit of {MAX_CELL:,} characters."
                ) from None
        else:
            if len(taken) == 1 or not self._are_rows(taken, cells, number):
                return cells
        self._again.extendleft(reversed(taken[1:]))
        self._reread += len(taken) - 1
        del taken[1:]
        return self._literal(taken[0], number)

    def _are_rows(self, lines: list[str], cells: list[str], number: int) -> bool:
        """Whether lines that a pair of quotes joins are really rows, as with two inch marks."""
        filled = (line for line in lines if line.strip())
        if self.width < 2 or any(len(self._split(line)) != self.width for line in filled):
            return False
        if len(cells) != self.width or self._separator == "\t":  # nobody types a tab into a cell
            return True
        self._reading.note_line(number, "a quoted cell runs on into the next line, which looks like a row.")
        return False

    def _split(self, line: str) -> list[str]:
        found = self._cell.findall(self._separator + line.rstrip("\r\n"))
        return [quoted.replace('""', '"') or bare for quoted, bare in found]

    def _literal(self, line: str, number: int) -> list[str]:
        cells = self._split(line)
        is_open = any(cell.lstrip().startswith('"') and cell.count('"') % 2 for cell in cells)
        is_cut = cells[-1].lstrip().startswith('"') and not line.endswith(("\n", "\r"))
        if (is_open and (len(cells) != self.width or is_cut)) or self._reread > _MOST_REREAD:
            raise self._reading.error(number, "a quote is never closed. Is the file half-written?")
        if is_open:
            self._reading.note_line(number, "a quote is never closed, so it is read as part of its cell.")
        return cells


def _whole(rows: _Rows, reading: Reading) -> Iterator[Line]:
    """Refuses a file that was cut off."""
    widths: Counter[int] = Counter()
    line = Line(0, [])
    for line in rows:
        if any(line.cells):
            widths[len(line.cells)] += 1
        yield line
    if rows.has_line_end or not any(line.cells):
        return
    if widths.total() == 1:
        raise TableError(f"{reading.source} has no rows.")
    # Some programs leave out every row's empty last cells. One short row without a line end is a cut.
    if len(line.cells) < max(widths) and widths[len(line.cells)] == 1:
        raise reading.error(
            line.number,
            "the file stops in the middle of a row. If it is not half-written, end it with a line break.",
        )
