"""Reads a column's cells as numbers, each by itself: no cell changes what another means."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from kb.parsing import cells
from kb.parsing.notation import Notation, is_two_way_date, shown_dates, shown_decimal
from kb.parsing.quantities import ENGLISH
from kb.parsing.units import DATE
from kb.schema import Column

Cell = TypeVar("Cell", bound=Hashable)

_MOST_ODD = 5  # different cells of a column that are described


@dataclass(frozen=True)
class OddCell:
    position: int  # of the first row that has it
    remark: str


@dataclass
class ReadCells:
    numbers: np.ndarray  # of each row; NaN where it has none
    notation: Notation = field(default_factory=Notation)
    shown: dict[str, float] = field(default_factory=dict)  # typed cells whose text would be read otherwise
    odd: list[OddCell] = field(default_factory=list)
    odd_count: int = 0  # of rows


def encode(column_cells: Iterable[Cell], empty: Cell) -> tuple[list[Cell], np.ndarray]:
    """The different cells, the empty one first, and each row's place among them."""
    places = {empty: 0}
    codes = np.fromiter((places.setdefault(cell, len(places)) for cell in column_cells), np.uint32)
    return list(places), codes.astype(np.min_scalar_type(len(places)))


def read_flags(column: Column, column_cells: Iterable[str]) -> ReadCells:
    different, codes = encode(column_cells, "")
    numbers = [cells.truth(cell) for cell in different]
    odd = {code: "is neither yes nor no" for code in range(1, len(different)) if numbers[code] is None}
    return _collect(column, different, codes, numbers, odd)


def read_numbers(
    column: Column, column_cells: Iterable[tuple[str, str | None]], stated: Notation
) -> ReadCells:
    """A cell comes with its exact spelling if the source typed it. Most cells decide what is not `stated`."""
    different, codes = encode(column_cells, ("", None))
    is_date = column.unit == DATE
    written = (text for text, exact in different if exact is None)
    if is_date:
        notation = Notation(dates=stated.dates or shown_dates(written))
    else:
        notation = Notation(stated.decimal or shown_decimal(written) or "point")

    style = notation.style
    numbers, shown, odd = [], {}, {}
    for code, (text, exact) in enumerate(different):
        number = (
            cells.amount(exact, column.unit, ENGLISH) if exact else cells.amount(text, column.unit, style)
        )
        if exact:
            if number is not None and (exact != text or style.decimal_comma):
                shown[text] = number
        elif number is not None and (rule := notation.breach(text, is_date)):
            number = None if is_two_way_date(text) else number
            odd[code] = f"goes against `{rule}`, and is read as {cells.spell(number, column.unit)}"
        if number is None and any(map(str.isdigit, text)):
            odd.setdefault(code, f"can't be read as {'a date' if is_date else 'a number of this column'}")
        numbers.append(number)
    read = _collect(column, [text for text, _ in different], codes, numbers, odd)
    read.notation, read.shown = notation, shown
    return read


def _collect(
    column: Column, texts: list[str], codes: np.ndarray, numbers: list[float | None], odd: dict[int, str]
) -> ReadCells:
    read = ReadCells(np.array(numbers, float)[codes])
    for code, remark in list(odd.items())[:_MOST_ODD]:
        read.odd.append(
            OddCell(int((codes == code).argmax()), f"{texts[code][:40]!r} in {column.name!r} {remark}.")
        )
    read.odd_count = int(np.isin(codes, list(odd)).sum())
    return read
