"""A grid of cells, from CSV or a sheet, as records. Every row that is skipped gets a note."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from kb.english.headers import FOOTNOTES, TOTALS
from kb.interface import TableError
from kb.parsing.cells import BLANKS
from kb.parsing.quantities import Style, read_cell
from kb.sources.headers import TOP, UNNAMED, Line, find_header, unnamed
from kb.sources.limits import MAX_HEADER, MAX_WIDTH
from kb.sources.records import Record, Typed
from kb.sources.sections import heads_another_table, is_heading
from kb.sources.source import Reading

_TOTAL = re.compile(TOTALS, re.IGNORECASE)
_FOOTNOTE = re.compile(FOOTNOTES, re.IGNORECASE)
_ADDED_UP = 2000  # rows, at most, that a row of totals is checked against
_CHECKED = 20  # rows of totals, at most, that are checked


class Grid:
    def __init__(self, lines: Iterable[Line], reading: Reading, *, has_fixed_width: bool) -> None:
        """Without a fixed width, as in a sheet, cells beyond the header are in columns with no name."""
        self._reading, self._has_fixed_width = reading, has_fixed_width
        self._above: list[list[str]] = []  # the first rows
        self._checked = 0  # rows named like totals
        filled = (line for line in lines if any(line.cells))
        if not (top := list(islice(filled, TOP))):
            raise TableError(f"{reading.source} has no rows.")
        header = find_header(top, reading.wanted)
        self._header_cells = [line.cells for line in top[header.first : header.end]]
        self._lines = chain(top[header.end :], filled)
        self.names = header.names
        self._named = sum(not UNNAMED.fullmatch(name) for name in self.names)
        reading.headers = dict.fromkeys(self.names)
        if not has_fixed_width:
            self.names = self.names + [unnamed(at) for at in range(len(self.names), MAX_WIDTH)]
        self._check_names(top[header.first].number)
        for line in top[: header.first]:
            reading.note_line(line.number, "skipped, as a title above the header.")

    def _check_names(self, line: int) -> None:
        if missing := self._reading.wanted.difference(self.names):
            raise self._reading.lacking(missing)
        name, uses = Counter(filter(self._reading.wants, self.names)).most_common(1)[0]
        if uses > 1:
            raise self._reading.error(line, f"{uses} columns are headed {name!r}. Give each its own header.")
        if max(map(len, self.names)) > MAX_HEADER:
            raise self._reading.error(line, f"a header is over the limit of {MAX_HEADER} characters.")

    def records(self) -> Iterator[Record]:
        reading, width = self._reading, len(self.names)
        names = [name if reading.wants(name) else None for name in self.names]
        could_leak = any(
            reading.wants(left) and not reading.wants(right) and not UNNAMED.fullmatch(right)
            for left, right in pairwise(self.names)
        )
        for line, following in self._own_lines():
            number, cells = line.number, line.cells
            if len(cells) > width and any(cells[width:]):
                raise reading.error(
                    number,
                    f"{len(cells)} cells under {width} headers. Put quotes around a cell that holds the"
                    " separator, or give the column a header.",
                )
            if what := self._not_a_row(line, following):
                reading.note_line(number, f"skipped, as {what}.")
                continue
            if self._has_fixed_width and self._above and len(cells) < width == len(self._above[0]):
                if could_leak and len(cells) == width - 1:
                    reading.note_line(
                        number, "left out, as it lacks a cell and a private one may have moved."
                    )
                    continue
                reading.note_line(number, "has fewer cells than others. Check that each is in its column.")
            if len(self._above) < _ADDED_UP:
                self._above.append(cells)
            record = Record({name: cell for name, cell in zip(names, cells, strict=False) if name and cell})
            for at in line.copies:  # a cell that is merged into a column with no header is only wide
                if UNNAMED.fullmatch(self.names[at]) and at and cells[at] == cells[at - 1]:
                    record.pop(self.names[at], None)
            record.line = number
            yield record

    def _own_lines(self) -> Iterator[tuple[Line, Line | None]]:
        """Each with the next, less those of another table that stands below this one."""
        is_own, is_after_gap = True, False
        for line, following in pairwise(chain(self._lines, [None])):
            assert line
            if not is_own:
                is_own = line.cells in self._header_cells
            elif self._starts_another(line if is_after_gap else None):
                is_own = False
                self._reading.note_line(line.number, "skipped with the rows below it, as another table.")
            elif is_after_gap and following and _is_lone(line) and self._starts_another(following):
                self._reading.note_line(line.number, "skipped, as another table's title.")
                continue
            else:
                yield line, following
            is_after_gap = bool(following and following.number > line.number + 1)

    def _starts_another(self, line: Line | None) -> bool:
        if not (line and self._above) or line.cells in self._header_cells:
            return False
        return heads_another_table(line.cells, self.names, self._above)

    def _not_a_row(self, line: Line, following: Line | None) -> str | None:
        cells, copies = line.cells, line.copies
        first = cells[0] or next(filter(None, cells))
        if cells in self._header_cells:
            return "a repeat of the header"
        if copies and set(cells) <= {first, ""} and len(copies) >= self._named / 2:
            return "a heading across the table"
        if self._named > 1 and _is_lone(line):
            if _FOOTNOTE.match(first):
                return "a footnote"
            if is_heading(line, following):
                return "a heading"
        if _TOTAL.fullmatch(first):
            self._checked += 1
            if _is_totals(cells, self._above if self._checked <= _CHECKED else self._above[:3]):
                return "a row of totals"
        return None


def _is_lone(line: Line) -> bool:
    return len(line.cells) - line.cells.count("") == 1


def _is_totals(cells: list[str], above: list[list[str]]) -> bool:
    """Whether a row named "Total" adds up others, and is not the filling station or the yogurt."""
    (_, label), *others = ((at, cell) for at, cell in enumerate(cells) if cell not in BLANKS)
    if not all(read_cell(cell) for _, cell in others):
        return False
    if not others or label.lower() not in ("total", "sum"):
        return True
    gaps = (at for at in range(len(above[0]) if above else 0) if not any(cells[at : at + 1]))
    has_gap = any(all(any(row[at : at + 1]) for row in above) for at in gaps)
    for style in (Style(), Style(decimal_comma=True)):
        columns = [
            (_amount(cell, style), [_amount(row[at], style) for row in above if at < len(row)])
            for at, cell in others
        ]
        # A total that was typed in goes stale, but it still outweighs every row and leaves gaps.
        if has_gap and any(total > max(parts, default=math.inf) for total, parts in columns):
            return True
        if len(above) > 1 and all(_adds_up(total, parts) for total, parts in columns):
            return True
    return False


def _adds_up(total: float, parts: list[float]) -> bool:
    if len(parts) == _ADDED_UP:  # there are more rows than these
        return total >= sum(parts)
    return math.isclose(total, sum(parts), rel_tol=0.005)


def _amount(cell: str, style: Style) -> float:
    found = read_cell(cell.exact) if isinstance(cell, Typed) else read_cell(cell, style)
    return found.amount if found else 0.0
