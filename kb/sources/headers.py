"""Finds a grid's header, which may stand below titles and may take several rows."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple

_TALLEST = 4  # rows of a header
TOP = 50  # filled rows among which the header is looked for
_PREAMBLE = re.compile(r"# (?!of ).+|[^\0]+:\0[^\0]*[^:\0]")  # a comment, or "Shop:" and its value
_AMOUNT = re.compile(r"(?!(?:19|20)\d\d$)\W?[\d.,]+\W?")  # a year may head a column
UNNAMED = re.compile(r"Column \d+|Unnamed: \d+")  # ours, and those of pandas


class Line(NamedTuple):
    number: int
    cells: list[str]
    copies: Collection[int] = ()  # the cells that a merged range fills, but for its first
    hangs: bool = False  # whether a merged range joins it to the line above

    @property
    def own(self) -> list[str]:
        return ["" if at in self.copies else " ".join(cell.split()) for at, cell in enumerate(self.cells)]


class Header(NamedTuple):
    first: int  # its place among the top lines
    end: int  # that of the first row below it
    names: list[str]


def find_header(top: Sequence[Line], wanted: Collection[str]) -> Header:
    """Once kb.yml names the columns, only they decide, so that no edit of a row can move the header."""
    if wanted:
        every = (header for at in range(len(top)) for header in _headers_at(top, at))
        named = {name for name in wanted if not UNNAMED.fullmatch(name)} or set(wanted)
        return max(every, key=lambda header: len(named.intersection(header.names)))
    # The first row that fills most of the table's width. Titles and notes fill a cell or two.
    counts = [
        0 if _PREAMBLE.fullmatch("\0".join(filter(None, line.own))) else _filled(line.own) for line in top
    ]
    width = sorted(counts)[len(counts) * 3 // 4]
    start = next((at for at, count in enumerate(counts) if count > width * 2 / 3), 0)
    for at in range(max(start - _TALLEST + 1, 0), start + 1):
        if (header := _merged(top, at)) and header.end > start:
            return header
    for at in range(max(start - 2, 0), start + 1):
        if names := _stacked(top, at):
            return Header(at, at + 2, names)
    return Header(start, start + 1, _named(top[start].own))


def _filled(cells: list[str]) -> int:
    """An index column, as pandas writes it, has no header but counts as filled."""
    return len(cells) if len(cells) > 2 and all(cells[1:]) else sum(map(bool, cells))


def unnamed(at: int) -> str:
    return f"Column {at + 1}"


def _named(cells: list[str]) -> list[str]:
    return [cell or unnamed(at) for at, cell in enumerate(cells)]


def _headers_at(top: Sequence[Line], at: int) -> Iterator[Header]:
    if header := _merged(top, at):
        yield header
    if names := _stacked(top, at):
        yield Header(at, at + 2, names)
    yield Header(at, at + 1 + bool(names and not top[at + 1].own[0]), _named(top[at].own))


def _merged(top: Sequence[Line], at: int) -> Header | None:
    """The rows that a tall cell, such as "Name", holds together. All of them name a column."""
    lines = [top[at], *takewhile(lambda line: line.hangs, top[at + 1 :])]
    if top[at].hangs or not 1 < len(lines) <= _TALLEST or at + len(lines) == len(top):
        return None
    if len(lines) == 2 and (names := _stacked(top, at)):  # which also knows groups that aren't merged
        return Header(at, at + 2, names)
    columns = zip_longest(*(line.cells for line in lines), fillvalue="")
    names = [" ".join(" ".join(dict.fromkeys(parts)).split()) for parts in columns]
    return Header(at, at + len(lines), _named(names)) if _are_distinct(names) else None


def _are_distinct(names: list[str]) -> bool:
    filled = [name for name in names if name]
    return len(set(filled)) == len(filled)


def _stacked(top: Sequence[Line], at: int) -> list[str] | None:
    """Such as "Price Adult" and "Price Child", if "Price" spans both in the row above."""
    if at + 1 == len(top) or top[at + 1].number != top[at].number + 1:
        return None
    upper, lower = top[at], top[at + 1]
    pairs = list(zip_longest(upper.own, lower.own, fillvalue=""))
    if any(_AMOUNT.fullmatch(low) for _, low in pairs):
        return None
    names, group, spans = [], "", False
    for place, (high, low) in enumerate(pairs):
        is_gap = not high and (place in upper.copies or not upper.copies)
        continues = bool(group and low and (is_gap or high == group))
        spans |= continues
        names.append(f"{group if continues else high} {low}".strip())
        group = group if continues else high if low else ""
    # Two things look the same: a title above a header, and a header with a gap above a row.
    lows = [low for _, low in pairs if low]
    first_high, first_low = next((pair for pair in pairs if any(pair)), ("", ""))
    has_tall_name = first_high and not first_low
    has_groups = sum(map(bool, upper.own)) > 1 or not first_high
    needs_groups = upper.copies or len(set(lows)) < len(lows)
    is_header = has_tall_name or (has_groups and needs_groups)
    return _named(names) if spans and is_header and _are_distinct(names) else None
