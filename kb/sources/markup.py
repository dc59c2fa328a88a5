"""Cells as other programs export them: HTML, a list in Python or JSON, or a moment in another time zone."""

import ast
import html
import json
import re
from contextlib import suppress
from datetime import datetime, tzinfo

import lxml.html
from lxml.etree import Comment, strip_elements

from kb.parsing.cells import BLANKS
from kb.sources.records import cell_text, tidy

MARKUP_SIGN = re.compile(r'[<&\[{(]|="|_x00')

_BLOCKS = "p div br li ul ol tr table h1 h2 h3 h4 h5 h6 hr blockquote section dt dd".split()
_INLINE = (
    "a b i u em strong span font img sup sub small code td th meta script style center label mark o:p".split()
)
# Only HTML's own tags count, and "<5" or "<name>" stays. A lone "<b>" might be a size, so it needs its end.
_TAG = re.compile(
    rf"</(?:{'|'.join(_BLOCKS + _INLINE)})>|<(?:{'|'.join(_BLOCKS)}|img)(?:\s[^<>]*)?/?>|<!--[^<>]*-->",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:amp;)?(?:[a-zA-Z]\w{1,9}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
_LITERAL = re.compile(r"""\[\s*(?:u?['"]|[{\]\d-])|\{\s*['"}]|\(['"].*,""")
# As PostgreSQL, NumPy and pandas write a list. "{Untitled}" is none.
_FLAT_LIST = re.compile(r"""\{([a-z\d_-]+)\}|[\[{]((?=['"]|.*,)[^\[\]{}:]+)[\]}]""")
_ITEM = re.compile(r"""'([^']*)'(?![^,\s])|"([^"]*)"(?![^,\s])|([^,\s][^,]*)""")
_WITHOUT_COMMAS = re.compile(r"""\[(?:'[^']*'|"[^"]*")\s+['"]""")  # Python would join ['a' 'b'] into one
_WRAPPED = re.compile(r'="([^"]*)"|<!\[CDATA\[(.*)\]\]>', re.DOTALL)  # ="007" keeps its zeros in Excel
_LINE_BREAK = re.compile(r"_x000[AD]_\n?")  # as Excel escapes one
_LONGEST_LITERAL = 20_000  # characters; Python's parser takes a kilobyte for each item
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d)(?::[\d.]+)?(Z|[+-]\d\d:\d\d)")


def as_shown(cell: str, zone: tzinfo | None) -> str:
    """A moment is moved only into a zone that kb.yml names: else its own is the best guess at the table's."""
    if wrapped := _WRAPPED.fullmatch(cell):
        cell = tidy(wrapped[1] or wrapped[2] or "")
    if "_x00" in cell:
        cell = tidy(_LINE_BREAK.sub("\n", cell))
    if cell.startswith(("[", "{", "(")):
        cell = _unpacked(cell)
    if "&lt;/" in cell and "<" not in cell:  # HTML that was escaped once more for a feed
        cell = html.unescape(cell)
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
    if _LITERAL.match(cell) and not _WITHOUT_COMMAS.match(cell):
        for parse in (json.loads, ast.literal_eval) if len(cell) <= _LONGEST_LITERAL else (json.loads,):
            with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                if not isinstance(value := parse(cell), set):  # whose order would change from run to run
                    return cell_text(value)
    if len(cell) > _LONGEST_LITERAL or not (found := _FLAT_LIST.fullmatch(cell)):
        return cell
    items = ("".join(spellings) for spellings in _ITEM.findall(found[1] or found[2]))
    return cell_text([item for item in items if item not in BLANKS and item != "None"])


def _html_text(cell: str) -> str:
    root = lxml.html.document_fromstring(f"<body>{cell}")
    strip_elements(root, "script", "style", Comment, with_tail=False)
    for element in root.xpath("//body//*[@hidden or contains(translate(@style, ' ', ''), 'display:none')]"):
        element.clear(keep_tail=True)
    for element in root.iter(*_BLOCKS, "td", "th"):
        gap = "\n" if element.tag in _BLOCKS else " "
        element.text, element.tail = gap + _storable(element.text), gap + _storable(element.tail)
    lines = (" ".join(line.split()) for line in root.text_content().splitlines())
    return tidy("\n".join(filter(None, lines)))


def _storable(text: str | None) -> str:
    """lxml parses control characters, but refuses to be given them."""
    return re.sub("[\x00-\x08\x0b-\x1f\ufffe\uffff]", "", text or "")
