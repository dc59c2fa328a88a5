"""A sheet's value as its number format shows it."""

import re
from datetime import datetime, time, timedelta, timezone
from typing import Any

from openpyxl.utils.datetime import to_excel
from ssf import SSF

from kb.parsing.quantities import read_cell
from kb.sources.records import Typed, cell_text, tidy

_LONGEST_FORMAT = 255  # Excel's own limit
_LITERALS = re.compile(r'"[^"]*"|\\.|\[(?![hms]+\])[^\]]*\]')
_CLOCK = re.compile(r"\[?h+\]?\W*m*|m+\W*s+|am/pm")
_MASK = re.compile(r"^\D*00[^.,]*$|[0#]\\?-[0#]")  # of a code, such as 02134-1234 or INV-0012


class Formatter:
    """For one thread, since ssf keeps state between calls."""

    def __init__(self) -> None:
        # Its locales fail with today's Babel, and only English is wanted.
        self._ssf = SSF(locale_support=False, tzinfo=timezone.utc, errors="raise")

    def shown(self, value: Any, code: str) -> str:
        if code == ";;;":
            return ""
        if isinstance(value, str | bool) or len(code) > _LONGEST_FORMAT:
            return cell_text(value)
        return self._number(value, code) if isinstance(value, int | float) else self._moment(value, code)

    def _number(self, value: float, code: str) -> str:
        # "General" shows ten digits.
        plain = cell_text(float(f"{value:.10g}") if isinstance(value, float) and abs(value) < 1e8 else value)
        if code in ("General", "@"):
            return plain
        places = "0" * len(plain.partition(".")[2])  # ssf drops the text around "General"
        code = re.sub("General", f"0.{places}".rstrip("."), code, flags=re.IGNORECASE)
        # Excel rounds the decimal 1.005 up, though the nearest float is just below it.
        text = self._format(value * (1 + 4e-16) if isinstance(value, float) else value, code)
        if text is None:
            return plain
        if value == 0 and not re.search(r"\d", text):  # an accountant's dash is no empty cell
            text = text.replace("-", "0")
        if value < 0 and "[red]" in code.lower() and not re.search(r"[-\u2212(]", text):  # a reply has no red
            text = f"-{text}"
        if not text or (_MASK.search(code) and not read_cell(text)):
            return text
        return Typed(text, _exact_number(value, text))

    def _moment(self, value: datetime | time | timedelta, code: str) -> str:
        # Excel shows these two in the reader's own order. ISO's is the one that every reader gets right.
        if code in ("mm-dd-yy", "m/d/yy h:mm"):
            return cell_text(value.date() if isinstance(value, datetime) and "h" not in code else value)
        dotted = re.sub(r"(?<=[dmyh])\.(?!0)", r"\\.", code, flags=re.IGNORECASE)  # ssf refuses dd.mm.yyyy
        if (text := self._format(to_excel(value), dotted)) is None:
            return cell_text(value)
        fields = _LITERALS.sub("", code).lower()
        if isinstance(value, datetime) and len(set("dmy").intersection(_CLOCK.sub("", fields))) < 2:
            return text  # only its weekday, year or time is shown, so it is not compared as a date
        if isinstance(value, time) and "h" not in fields:  # mm:ss is a length of time
            value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
        return Typed(text, cell_text(value))

    def _format(self, number: float, code: str) -> str | None:
        try:
            text = " ".join(tidy(self._ssf.format(code, number)).split())
        except Exception:  # ssf raises all sorts for a format that it doesn't know
            return None
        return None if text.startswith("##") else text  # a date before 1900


def _exact_number(value: float, shown: str) -> str:
    """The number as it is shown, rounded and with its unit, so that comparisons agree with what is told."""
    if found := read_cell(shown):
        scaled = (value, value * 100) if "%" in shown else (value,)
        if any(abs(found.amount - size) <= max(0.5, abs(size) / 2) for size in scaled):
            return shown
    sign = re.search("[$€£¥₹]", shown)
    return (sign[0] if sign else "") + cell_text(float(value))
