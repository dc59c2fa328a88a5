"""Cells as other programs export them: HTML, a list in Python or JSON, or a moment in another time zone."""

import ast
import csv
import html
import json
import re
from contextlib import suppress
from datetime import datetime, tzinfo

import lxml.html
from lxml.etree import strip_elements

from kb.sources.records import cell_text, tidy

MARKUP_SIGN = re.compile(r"[<&\[{(]")

_BLOCKS = "p div br li ul ol tr table h1 h2 h3 h4 h5 h6 hr blockquote section dt dd".split()
_INLINE = "a b i u em strong span font img sup sub small code td th meta script style".split()
# Only HTML's own tags count, and "<5" or "<name>" stays. A lone "<b>" might be a size, so it needs its end.
_TAG = re.compile(
    rf"</(?:{'|'.join(_BLOCKS + _INLINE)})>|<(?:{'|'.join(_BLOCKS)}|img)(?:\s[^<>]*)?/?>", re.IGNORECASE
)
_ENTITY = re.compile(r"&(?:amp;)?(?:[a-zA-Z]\w{1,9}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_LITERAL = re.compile(r"""\[\s*(?:u?['"]|[{\]\d-])|\{\s*['"}]|\(['"].*,""")
# Without quotes, as PostgreSQL exports an array. "{Untitled}" is no list.
_BARE_LIST = re.compile(r"\{([a-z\d_-]+)\}|[\[{]((?=.*,)[^\[\]{}:]+)[\]}]")
_LONGEST_LITERAL = 20_000  # characters; Python's parser takes a kilobyte for each item
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d)(?::[\d.]+)?(Z|[+-]\d\d:\d\d)")


def as_shown(cell: str, zone: tzinfo | None) -> str:
    """A moment is moved only into a zone that kb.yml names: else its own is the best guess at the table's."""
    if cell[0] in "[{(":
        cell = _unpacked(cell) if _LITERAL.match(cell) else _bare_list(cell)
    if "<" in cell and _TAG.search(cell):
        cell = _html_text(cell)
    if "&" in cell and _ENTITY.search(cell):
        cell = type(cell)(tidy(_ENTITY.sub(lambda match: html.unescape(html.unescape(match[0])), cell)))
    if zone and (moment := _MOMENT.fullmatch(cell)):
        with suppress(ValueError, OverflowError):
            return cell_text(datetime.fromisoformat(moment[1] + moment[2].replace("Z", "+00:00")), zone)
    return cell


def _unpacked(cell: str) -> str:
    """The cell itself if it only looks like a list: "[2024] Annual report"."""
    for parse in (json.loads, ast.literal_eval) if len(cell) <= _LONGEST_LITERAL else (json.loads,):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            value = parse(cell)
            return _bare_list(cell) if isinstance(value, set) else cell_text(value)
    return cell


def _bare_list(cell: str) -> str:
    found = _BARE_LIST.fullmatch(cell)
    return cell_text(next(csv.reader([tidy(found[1] or found[2]).replace("\n", " ")]))) if found else cell


def _html_text(cell: str) -> str:
    root = lxml.html.document_fromstring(f"<body>{cell}")
    strip_elements(root, "script", "style", with_tail=False)
    for element in root.iter(*_BLOCKS, "td", "th"):
        gap = "\n" if element.tag in _BLOCKS else " "
        element.text, element.tail = gap + _storable(element.text), gap + _storable(element.tail)
    lines = (" ".join(line.split()) for line in root.text_content().splitlines())
    return tidy("\n".join(filter(None, lines)))


def _storable(text: str | None) -> str:
    """lxml parses control characters, but refuses to be given them."""
    return re.sub("[\x00-\x08\x0b-\x1f\ufffe\uffff]", "", text or "")
