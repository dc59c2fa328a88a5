"""What every reader yields: rows of text, with what the source knew about each cell."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from datetime import datetime, time, timedelta, tzinfo
from decimal import Decimal
from typing import Any

from kb.english.headers import IDENTIFIERS, LABEL_FIELDS
from kb.interface import TableError
from kb.parsing.privacy import private_field
from kb.sources.headers import unnamed
from kb.sources.limits import MAX_HEADER
from kb.sources.source import Reading

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\u200b\u2060\ufeff\ud800-\udfff]")
_FULL_WIDTH = re.compile("[\uff01-\uff5e]+")
_DURATIONS = ((86_400, "days"), (3600, "h"), (60, "min"), (1, "s"))


class Record(dict[str, str]):
    """A row's filled cells by header."""

    __slots__ = ("line",)
    line: int  # its number in the source


class Typed(str):
    """A cell that the source holds as a number, date or duration, so its reading is never guessed."""

    exact: str  # with a decimal point, or as an ISO date

    def __new__(cls, shown: str, exact: str | None = None) -> "Typed":
        cell = super().__new__(cls, shown)
        cell.exact = exact or shown
        return cell


class Listed(str):
    """A cell that the source holds as a list of several values."""


def tidy(cell: str) -> str:
    if cell.isprintable() and (cell.isascii() or unicodedata.is_normalized("NFKC", cell)):
        return cell.strip()
    cell = _INVISIBLE.sub("", cell).replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    cell = _FULL_WIDTH.sub(lambda match: unicodedata.normalize("NFKC", match[0]), cell)
    return unicodedata.normalize("NFC", cell).strip()


def cell_text(value: object, zone: tzinfo | None = None) -> str:
    if isinstance(value, str):
        return value if isinstance(value, Typed) else tidy(value)
    if value is None or isinstance(value, bytes | memoryview):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float | Decimal):
        return _number_text(Decimal(f"{value:.15g}") if isinstance(value, float) else value)
    if isinstance(value, datetime):
        local = value.astimezone(zone) if value.tzinfo else value
        return f"{local:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    if isinstance(value, time):
        return value.replace(tzinfo=None).isoformat("seconds" if value.second else "minutes")
    if isinstance(value, timedelta):
        return _duration_text(value.total_seconds())
    if isinstance(value, Mapping):
        return _object_text(value, zone)
    if isinstance(value, list | tuple):
        items = [text for item in value if (text := cell_text(item, zone))]
        joined = ("; " if any("," in item for item in items) else ", ").join(items)
        return Listed(joined) if len(items) > 1 else joined
    return str(value)


def _number_text(number: Decimal) -> str:
    """Without an exponent, and without a column's padding of zeros unless it is that of money."""
    if not number.is_finite():
        return ""
    text = f"{number:f}"
    return Typed(text.rstrip("0").rstrip(".") if len(text.partition(".")[2]) > 2 else text)


def _duration_text(seconds: float) -> str:
    size, unit = next((step for step in _DURATIONS if seconds and not seconds % step[0]), _DURATIONS[-1])
    return Typed(f"{seconds / size:.12g} {'day' if seconds == 86_400 else unit}")


def _object_text(fields: Mapping[Any, Any], zone: tzinfo | None) -> str:
    """An object's name if it has one, and else its fields, less ids and private ones."""
    by_name = {str(name).lower(): value for name, value in fields.items()}
    if "value" in by_name and isinstance(key := by_name.get("key"), str) and private_field(key[:MAX_HEADER]):
        return ""  # {"key": "_cost", "value": 3}, as shops export their own fields
    if label := next((name for name in LABEL_FIELDS if by_name.get(name)), None):
        return cell_text(by_name[label], zone)
    public = (name for name in by_name if name not in IDENTIFIERS and not private_field(name[:MAX_HEADER]))
    texts = {name: cell_text(by_name[name], zone) for name in public}
    return ", ".join(f"{name}: {text}" for name, text in texts.items() if text)


def record_of(fields: Mapping[str, Any], line: int, reading: Reading) -> Record:
    """A row of JSON or of a database. {"place": {"city": "Ely"}} gives the column "place city"."""
    record = Record()
    record.line = line
    for header, value in _flattened(fields, "", reading):
        if reading.wants(header):
            reading.headers[header] = None
            if text := cell_text(value, reading.zone):
                record[header] = text
    return record


def _flattened(fields: Mapping[str, Any], outer: str, reading: Reading) -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        header = tidy(f"{outer} {name}") or unnamed(0)
        if len(header) > MAX_HEADER:
            raise TableError(f"{reading.source} has a field's name of over {MAX_HEADER} characters.")
        if isinstance(value, dict):
            yield from _flattened(value, header, reading)
        if not isinstance(value, dict) or header in reading.wanted:
            yield header, value
