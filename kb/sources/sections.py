"""What people put between a table's rows: headings, and the header of another table."""

import re
from collections.abc import Sequence

from kb.parsing.privacy import private_header
from kb.sources.headers import Line

_DECORATED = re.compile(r"[-=*_#~]{2}.*|.*:")
_LABEL = re.compile(r"\D{1,40}")


def is_heading(line: Line, following: Line | None) -> bool:
    """Whether a cell that is alone in its row is a heading, such as "STARTERS", and not a new row's name."""
    [cell] = filter(None, line.cells)
    below = next(filter(None, following.cells)) if following else ""
    is_shouted = cell.isupper() and _LABEL.fullmatch(cell) and below and not below.isupper()
    return bool(is_shouted or _DECORATED.fullmatch(cell))


def heads_another_table(cells: Sequence[str], names: Sequence[str], above: Sequence[list[str]]) -> bool:
    """Whether a row after a gap is a header of its own. The rows below it would be read as other columns."""
    labels = {at: cell.strip().casefold() for at, cell in enumerate(cells) if cell}
    own = [name.casefold() for name in names]
    if len(labels) < 2 or not all(map(_LABEL.fullmatch, labels.values())):
        return False
    if any(row[at : at + 1] == [cells[at]] for row in above for at in labels):
        return False  # it has a value that rows have
    moved = [label for at, label in labels.items() if own[at : at + 1] != [label]]
    shared = [label in own for label in labels.values()]
    is_private = any(map(private_header, moved)) and all(len(label.split()) < 3 for label in moved)
    return is_private or (bool(moved) and (shared[0] or sum(shared) > 1))
