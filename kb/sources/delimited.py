"""CSV and its relatives, with a comma, semicolon, tab or bar between cells."""

import csv
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

from kb.interface import TableError
from kb.sources.records import Line, Record, grid_records, tidy
from kb.text import open_text


def read(path: Path) -> Iterator[Record]:
    return grid_records(_lines(open_text(path), path), str(path))


def _lines(text: TextIO, path: Path) -> Iterator[Line]:
    top = [line[:20_000].replace("\0", "") for line in islice(text, 200)]
    separator = max("\t;|,", key=lambda mark: _evenness(top, mark))
    text.seek(0)
    last_line, ended = "", False

    def remembering() -> Iterator[str]:
        nonlocal last_line, ended
        for last_line in text:
            is_code_fence = last_line.startswith("```")
            yield "\n" if is_code_fence else last_line.replace("\0", "")
        ended = True

    reader = csv.reader(remembering(), delimiter=separator, skipinitialspace=True)
    widths: Counter[int] = Counter()
    number, cells = 1, []
    try:
        for cells in reader:
            if ended:  # the reader ran off the end of the file in search of a closing quote
                raise TableError(f"{path}, line {number}: a quote is never closed. Is the file half-written?")
            widths[len(cells)] += 1
            yield number, [tidy(cell) for cell in cells]
            number = reader.line_num + 1
    except csv.Error as error:
        raise TableError(f"{path}, line {number}: {error}.") from error

    # Some programs leave out every row's empty last cells. One short row without a line end is a cut.
    is_short = len(cells) < max(widths, default=0) and widths[len(cells)] == 1 and any(map(tidy, cells))
    if is_short and not last_line.endswith(("\n", "\r")):
        raise TableError(
            f"{path}, line {number - 1}: the file stops in the middle of a row. If it is not half-written,"
            " end it with a line break."
        )


def _evenness(lines: list[str], separator: str) -> tuple[int, int]:
    """How many rows a separator cuts to one width, and that width. `csv.Sniffer` trips over titles."""
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return 0, 0
    widths = [len(row) for row in rows if len(row) > 1]
    width, uses = Counter(widths).most_common(1)[0] if widths else (0, 0)
    return len(widths) + uses, width
