"""What a column's cells are by the look of them, whatever its header is."""

import re
from collections.abc import Sequence
from enum import Enum

from kb.english.values import STREETS

_SAMPLE = 200  # cells
_LONGEST = 500  # characters of a cell
_MOST = 0.6  # of the cells


class Shape(str, Enum):
    EMAIL = "email"
    IMAGE = "image"
    LINK = "link"
    PHONE = "phone"
    ADDRESS = "address"


_WEB = r"(?:https?://|www\.)\S+"
_PATTERNS = {
    Shape.EMAIL: r"[^\s@/]+@[^\s@]+\.[A-Za-z]{2,}",
    Shape.IMAGE: r"(?i)\S+\.(?:jpe?g|png|gif|webp|avif|svg)(?:\?\S*)?",
    Shape.LINK: rf"{_WEB}|[a-z\d-]+(?:\.[a-z\d-]+)*\.(?:com|org|net|co\.[a-z]{{2}}|example|[a-z]{{2,}}(?=/))(?:/\S*)?",
    # A barcode has as many digits but no grouping. Nor is a date one, or "0900-1730".
    Shape.PHONE: r"(?=(?:\D*\d){8,15}\D*$)(?!(?:\d\d[./-]\d\d[./-]|\d{4} ?- ?)\d{4}$)"
    r"(?:\+[\d ().-]+|\(\d{2,5}\)[\d .-]+|0[1-378]\d{9}|0\d{1,4}(?:[ .-]\d{2,8}){1,4}|(?:1[ .-])?\d{3}[ .-]\d{3}[ .-]\d{4})",
    Shape.ADDRESS: rf"(?:.*, )?\d+[A-Za-z]?(?:[-/]\d+)?,? (?:[A-Z\d][\w'\u2019.]* ){{1,4}}(?i:{STREETS})\b.*",
}


def shape_of(filled: Sequence[str]) -> Shape | None:
    cells = [cell[:_LONGEST] for cell in filled[:_SAMPLE]]
    for shape, pattern in _PATTERNS.items():
        if sum(re.fullmatch(pattern, cell) is not None for cell in cells) > _MOST * len(cells):
            return shape
    return None
