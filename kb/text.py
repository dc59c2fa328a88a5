"""Users' text files. An encoding is chosen once, and bytes that don't fit it are an error."""

import codecs
import io
import re
from pathlib import Path
from typing import TextIO

from kb.interface import TableError

WESTERN = "windows-1252"  # what Excel saves a CSV as, in English-speaking countries

_ADVICE = (
    "Save the file as UTF-8, or name its encoding (such as windows-1250 or gbk) with `--encoding`,"
    " or with `encoding` in kb.yml."
)
_UTF16 = {"utf-16": rb"\xff\xfe|\xfe\xff", "utf-16-le": rb"(?:[^\0]\0){4}", "utf-16-be": rb"(?:\0[^\0]){4}"}
# The accents of each language that Windows-1252 was made for. A word keeps to one of them.
_ALPHABETS = ("àâçèéêëîïôùûüœ", "äöüßé", "áéíñóúü", "àáâãçéêíóôõú", "àèéìòóùç", "åæøé", "åäöéšž")
_WORD = re.compile(r"[A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\xffŒœŠšŽžŸ]+")
_SIGN = r"[\xa2-\xaa\xac\xaf\xb1\xb3\xb6\xb8-\xba\xbc-\xbe\xf7†‡‰\u2039\u203a\u201a]"
# Other encodings have letters where this one has signs, so their words come out as "Wroc³aw".
_GARBLED = re.compile(
    rf"{_SIGN}[\xc0-\xff]|[a-zA-Z\xc0-\xff]{_SIGN}[a-z]|[ƒ¤¦¨¯¹¬\ufffd]"
    r"|[a-z][ŽŠŸ]|ñ(?![aeiouáéíóú])|[ìòù][a-z]|[èø][aeiou]|õ(?!e)|œ(?![iu])|[a-zA-Z](?:\u201a|[„”][a-z])"
)


def read_text(path: Path) -> str:
    return open_text(path).read()


def open_text(path: Path, encoding: str | None = None) -> TextIO:
    """The file as it is now, whatever is written to it later. Its `encoding` is the one given or chosen."""
    data = path.read_bytes()
    encoding = encoding or _choose_encoding(data, path)
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding).count("\n") + 1
        raise TableError(f"{path}, line {line}: this is not {encoding} text. {_ADVICE}") from None
    except LookupError:
        raise TableError(f"{encoding!r} is not the name of an encoding. {_ADVICE}") from None
    if codecs.lookup(encoding).name.startswith(("cp12", "iso8859", "mac-")):  # these take any bytes
        _refuse_utf8(data, path, encoding)
    text = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
    if text.read(1) != "\ufeff":
        text.seek(0)
    return text


def _choose_encoding(data: bytes, path: Path) -> str:
    """Statistical detectors misread short tables, so only what is certain or plainly Western is taken."""
    for name, start in _UTF16.items():
        if re.match(start, data):
            return name
    if _is_utf8(data) or any(not line.isascii() and _is_utf8(line) for line in io.BytesIO(data)):
        return "utf-8"
    for number, line in enumerate(io.BytesIO(data), 1):
        if not line.isascii() and not _is_western(line.decode(WESTERN, "replace")):
            raise TableError(f"{path}, line {number}: this is neither UTF-8 nor {WESTERN} text. {_ADVICE}")
    return WESTERN


def _is_utf8(data: bytes) -> bool:
    return len(data.decode(errors="ignore").encode()) == len(data)


def _is_western(line: str) -> bool:
    for word in _WORD.findall(line.lower()):
        accents = [letter for letter in word if not letter.isascii()]
        if len(accents) == len(word) > 1 or not any(set(accents) <= set(own) for own in _ALPHABETS):
            return False
    return not _GARBLED.search(line)


def _refuse_utf8(data: bytes, path: Path, encoding: str) -> None:
    for number, line in enumerate(io.BytesIO(data), 1):
        if not line.isascii() and _is_utf8(line):
            raise TableError(
                f"{path}, line {number}: this is UTF-8, not {encoding}."
                " Save the whole file as UTF-8, and put `encoding: utf-8` in kb.yml."
            )
