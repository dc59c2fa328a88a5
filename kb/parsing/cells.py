"""What the text of a cell means."""

import re
from collections.abc import Collection
from datetime import date

from kb.english.words import word_set
from kb.parsing.quantities import Style, day_comes_first, decimal_mark, read_cell
from kb.parsing.units import DATE, TIME, factor, is_currency

BLANKS = word_set("- -- \u2013 \u2014 ? ~ n/a N/A n.a. #N/A null NULL Null nan NaN \\N") | {""}
BLANKS |= word_set("#DIV/0! #REF! #VALUE! #NAME? #NUM! #NULL!")  # a spreadsheet's errors
_SERIAL_EPOCH = date(1899, 12, 30).toordinal()
_YES = word_set("yes y true t 1 1.0 x ✓ ✔ ✅ ☑ available included")
_NO = word_set("no n false f 0 0.0 ✗ ✘ ❌ ☐ none unavailable")


def is_serial_date(cell: str) -> bool:
    """Whether a cell could be a date as spreadsheets count them: 44280 is 25 March 2021."""
    return re.fullmatch(r"[2-6]\d{4}(?:\.\d+)?", cell) is not None


def truth(cell: str) -> float | None:
    """1 for yes and 0 for no, also with a remark: "Yes (€5 a day)"."""
    word = re.split(r"\s*[,(:;]|\s+-\s", cell.lower(), maxsplit=1)[0].strip(".!\ufe0f ")
    return 1.0 if word in _YES else 0.0 if word in _NO else None


def split_values(cell: str) -> list[str]:
    """The values of a cell that holds several. Commas count only where no stronger mark is used."""
    marks = (
        r"[;|\n•]" if re.search(r"[;|\n•]", cell) else r",(?!\d{3})(?: and | & )?| / |(?<=\w{3})/(?=\w{3})"
    )
    return [value for part in re.split(marks, cell) if (value := part.strip())]


def amount(cell: str, unit: str, style: Style) -> float | None:
    """A cell's number in its column's unit. None for "on request", or for another currency."""
    found = read_cell(cell, style)
    if found is None:
        return 0.0 if cell.lower() == "free" and (not unit or is_currency(unit)) else None
    if found.unit == TIME and (per_minute := factor("min", unit)):  # "1:30" in a column of durations
        return found.amount * per_minute
    if unit == DATE and not found.unit and is_serial_date(cell):
        return _SERIAL_EPOCH + found.amount
    if {unit, found.unit} & {TIME, DATE}:
        return found.amount if unit == found.unit else None
    if not found.unit or not unit:
        return found.amount
    scale = factor(found.unit, unit)
    return None if scale is None else found.amount * scale


def spell(number: float | None, unit: str) -> str:
    """What `amount` made of a cell, in a form that can be read only one way."""
    if number is None:
        return "no number"
    if unit == DATE:
        return date.fromordinal(int(number)).isoformat()
    return f"{int(number // 60):02}:{int(number % 60):02}" if unit == TIME else f"{number:.12g}"


def proven_decimal_comma(cells: Collection[str]) -> bool | None:
    """Whether the cells write decimals with a comma. None if they don't show, or disagree."""
    marks = {decimal_mark(cell) for cell in cells if "," in cell or "." in cell} - {None}
    return marks == {","} if len(marks) == 1 else None


def proven_day_first(cells: Collection[str]) -> bool | None:
    orders = {day_comes_first(cell) for cell in cells} - {None}
    return orders.pop() if len(orders) == 1 else None


def two_way_date(cells: Collection[str]) -> str | None:
    """A cell such as 01/02/2024, which is another day in another country."""
    unproven = (cell for cell in cells if day_comes_first(cell) is None)
    return next((cell for cell in unproven if re.match(r"0?(\d\d?)[-/](?!0?\1\b)\d\d?[-/]\d\d", cell)), None)
