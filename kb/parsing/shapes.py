"""What a column's cells are by the look of them, whatever its header is."""

import re
from collections.abc import Sequence
from enum import Enum

from kb.english.values import MAYBE_STREETS, STREETS

_SAMPLE = 200  # cells
_LONGEST = 500  # characters of a cell
_MOST = 0.6  # of the cells


class Shape(str, Enum):
    EMAIL = "email"
    IMAGE = "image"
    LINK = "link"
    PHONE = "phone"
    ADDRESS = "address"


_HOUSE = r"(?:.*, )?\d+[A-Za-z]?(?:[-/]\d+)?,? (?:[A-Z\d][\w'\u2019.]* ){1,4}"
_DOMAIN = r"[a-z\d-]+(?:\.[a-z\d-]+)*\.(?:com|org|net|co\.[a-z]{2}|example|[a-z]{2,}(?=/))"
_PATTERNS = {
    Shape.EMAIL: r"[^\s@/]+@[^\s@]+\.[A-Za-z]{2,}",
    Shape.IMAGE: r"(?i)\S+\.(?:jpe?g|png|gif|webp|avif|svg)(?:\?\S*)?",
    Shape.LINK: rf"(?:https?://|www\.)\S+|{_DOMAIN}(?:/\S*)?",
    # A barcode has as many digits but no grouping. Nor is a date one, or "0900-1730".
    Shape.PHONE: r"(?=(?:\D*\d){8,15}\D*$)(?!(?:\d\d[./-]\d\d[./-]|\d{4} ?- ?)\d{4}$)"
    r"(?:\+[\d ().-]+|\(\d{2,5}\)[\d .-]+|(?:1[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4}"
    r"|0[1-378]\d{9}|0\d{1,4}(?:[ .-]\d{2,8}){1,4})",
    Shape.ADDRESS: rf"{_HOUSE}(?i:{STREETS}|{MAYBE_STREETS})\b.*",
}


def shape_of(filled: Sequence[str]) -> Shape | None:
    cells = [cell[:_LONGEST] for cell in filled[:_SAMPLE]]

    def count(pattern: str) -> int:
        return sum(re.fullmatch(pattern, cell) is not None for cell in cells)

    shape = next((shape for shape, pattern in _PATTERNS.items() if count(pattern) > _MOST * len(cells)), None)
    return None if shape is Shape.ADDRESS and not count(rf"{_HOUSE}(?i:{STREETS})\b.*") else shape
