"""What the text of a cell means."""

import math
import re
from dataclasses import replace
from datetime import date

from kb.english.calendar import DAY
from kb.english.numbers import NO, YES
from kb.english.words import word_set
from kb.parsing.quantities import ENGLISH, LONGEST_QUANTITY, Quantity, Style, read_cell
from kb.parsing.units import DATE, TIME, factor, is_currency

BLANKS = word_set("- -- \u2013 \u2014 ? ~ n/a N/A n.a. #N/A null NULL Null nan NaN \\N") | {""}
BLANKS |= word_set("#DIV/0! #REF! #VALUE! #NAME? #NUM! #NULL!")  # a spreadsheet's errors
_WITH_REMARK = re.compile(r"([^()]*)\(([^()]+)\)")
_REMARK_START = re.compile(r"\s*(?:[(;]|[,:](?!\d))|\s+-\s")
_PLAIN_PRICE = re.compile(r"([€$£])(\d{1,15}(?:\.\d\d?)?)")
_EXPONENT = re.compile(r"-?\d[.,]\d+[eE][+-]\d\d?")
_FEET = re.compile(
    r"""(\d+) ?(?:ft\.?|feet|['\u2019\u2032]) ?(?:(\d+(?:\.\d+)?) ?(?:in\.?|inches|''|["\u201d\u2033])?)?"""
)
_POUNDS = re.compile(r"(\d+) ?lbs?\.? ?(\d+(?:\.\d+)?) ?oz\.?")
_DATE_AND_TIME = re.compile(
    rf"(?:(?:{DAY})\.?,? )?(?P<date>.+?)"
    r"(?:,? (?:at |- )?(?P<time>\d\d?(?:[:.]\d\d){0,2} ?[ap]m|\d\d?:\d\d))?",
    re.IGNORECASE,
)
_SERIAL_EPOCH = date(1899, 12, 30).toordinal()


def is_serial_date(cell: str) -> bool:
    """Whether a cell could be a date as spreadsheets count them: 44280 is 25 March 2021."""
    return re.fullmatch(r"[2-6]\d{4}(?:\.\d+)?", cell) is not None


def compact_date(cell: str) -> date | None:
    """Such as 20240311."""
    parts = re.fullmatch(r"((?:19|20)\d\d)(\d\d)(\d\d)", cell)
    try:
        return date(*map(int, parts.groups())) if parts else None
    except ValueError:
        return None


def quantity(cell: str, style: Style = ENGLISH) -> Quantity | None:
    """Also of "5 ft 11 in", and of a cell that says it twice or adds a remark: "9.9 lbs (4.5 kg)"."""
    if len(cell) > LONGEST_QUANTITY:
        return None
    if price := _PLAIN_PRICE.fullmatch(cell):  # the commonest case, so it has a short cut
        return Quantity(0, len(cell), float(price[2]), price[1])
    if _EXPONENT.fullmatch(cell):
        return Quantity(0, len(cell), float(cell.replace(",", ".")))
    if (
        found := read_cell(cell, style)
        or _in_two_units(cell)
        or _said_twice(cell, style)
        or _spelt_out_date(cell, style)
    ):
        return found
    if not (parts := _WITH_REMARK.fullmatch(cell)):
        return None
    outer, inner = parts[1].strip(), read_cell(parts[2], style)
    if inner and inner.unit and (not outer or _in_two_units(outer)):
        return inner
    return quantity(outer, style)


def _spelt_out_date(cell: str, style: Style) -> Quantity | None:
    """With its weekday, or a time in any form: "Sat 1 March", "1 Mar 2031 at 9:30am"."""
    parts = _DATE_AND_TIME.fullmatch(cell)
    day = read_cell(parts["date"], style) if parts and parts["date"] != cell else None
    if not parts or not day or day.unit != DATE:
        return None
    time = read_cell(parts["time"] or "0:00")
    return replace(day, amount=day.amount + time.amount / 1440) if time else None


def _in_two_units(cell: str) -> Quantity | None:
    for unit, pattern, smaller in (("ft", _FEET, 12), ("lb", _POUNDS, 16)):
        if parts := pattern.fullmatch(cell):
            return Quantity(0, len(cell), int(parts[1]) + float(parts[2] or 0) / smaller, unit)
    return None


def _said_twice(cell: str, style: Style) -> Quantity | None:
    """Such as "4.5 kg / 9.9 lbs", but not two sizes: "250 g / 1 kg"."""
    left, slash, right = cell.partition("/")
    if not slash or not (first := read_cell(left.strip(), style)) or not first.unit:
        return None
    second = read_cell(right.strip(), style)
    scale = second and factor(second.unit, first.unit)
    return (
        first if second and scale and math.isclose(second.amount * scale, first.amount, rel_tol=0.1) else None
    )


def truth(cell: str) -> float | None:
    """1 for yes and 0 for no, also with a remark: "Yes (€5 a day)"."""
    word = _REMARK_START.split(cell[:LONGEST_QUANTITY].lower(), maxsplit=1)[0].strip(".!\ufe0f ")
    return 1.0 if word in YES else 0.0 if word in NO else None


def split_values(cell: str) -> list[str]:
    """The values of a cell that holds several. Commas count only where no stronger mark is used."""
    marks = (
        r"[;|\n•]"
        if re.search(r"[;|\n•]", cell)
        else r",(?!\d{3})(?: and | & )?| [/>+] |(?<=\w{3})/(?=\w{3})"
    )
    return [value for part in re.split(marks, cell) if (value := part.strip())]


def amount(cell: str, unit: str, style: Style) -> float | None:
    """A cell's number in its column's unit. None for "on request", or for another currency."""
    if unit == DATE and (day := compact_date(cell)):
        return day.toordinal()
    found = quantity(cell, style)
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
