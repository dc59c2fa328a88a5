"""A sheet's value as its number format shows it."""

import re
from datetime import date, datetime, time, timedelta, timezone
from typing import Any

from openpyxl.utils.datetime import to_excel
from ssf import SSF

from kb.parsing.quantities import read_cell
from kb.sources.records import Typed, cell_text, tidy

# Excel shows these dates in the reader's own order. ISO's is the one that every reader gets right.
_LOCAL_DATES = ("mm-dd-yy", "m/d/yy h:mm")
_LONGEST_FORMAT = 255  # Excel's own limit


class Formatter:
    """For one thread, since ssf keeps state between calls."""

    def __init__(self) -> None:
        # Its locales fail with today's Babel, and only English is wanted.
        self._ssf = SSF(locale_support=False, tzinfo=timezone.utc, errors="raise")

    def shown(self, value: Any, code: str) -> str:
        plain = cell_text(value)
        if code in ("General", "@", *_LOCAL_DATES) or len(code) > _LONGEST_FORMAT or isinstance(value, bool):
            return plain
        if isinstance(value, str):
            return "" if code == ";;;" else plain
        is_number = isinstance(value, int | float)
        if is_number:  # ssf drops the text around "General"
            places = "0" * len(plain.partition(".")[2])
            code = re.sub("General", f"0.{places}".rstrip("."), code, flags=re.IGNORECASE)
        try:
            # Excel rounds the decimal 1.005 up, though the nearest float is just below it.
            text = tidy(
                self._ssf.format(code, value * (1 + 4e-16) if type(value) is float else _serial(value))
            )
        except Exception:  # ssf raises all sorts for a format that it doesn't know
            return plain
        if text.startswith("##"):  # a date before 1900
            return plain
        text = " ".join(text.split())
        if is_number and value == 0 and text.strip("$€£ ") == "-":  # an accountant's zero is no empty cell
            return text.replace("-", "0")
        if is_number and re.search(r"^\D*00[^.,]*$", code) and not read_cell(text):
            return text  # a code, such as 02134-1234 or INV-0012
        return text and Typed(text, _exact_number(value, text) if is_number else _exact_time(value, code))


def _serial(value: Any) -> Any:
    return to_excel(value) if isinstance(value, date | time | timedelta) else value


def _exact_number(value: float, shown: str) -> str:
    """The number as it is shown, rounded and with its unit, so that comparisons agree with what is told."""
    if found := read_cell(shown):
        scaled = (value, value * 100) if "%" in shown else (value,)
        if any(abs(found.amount - size) <= max(0.5, abs(size) / 2) for size in scaled):
            return shown
    sign = re.search("[$€£¥₹]", shown)
    return (sign[0] if sign else "") + cell_text(float(value))


def _exact_time(value: datetime | time | timedelta, code: str) -> str:
    if isinstance(value, time) and "h" not in code.lower():  # mm:ss is a length of time
        return cell_text(timedelta(hours=value.hour, minutes=value.minute, seconds=value.second))
    return cell_text(value)
