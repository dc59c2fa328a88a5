"""Opens corpus files, and names the place of a fault in them."""

import json
from pathlib import Path
from typing import Any

NEEDS_KB = "Rasa's trackers and stories need their table: give --kb KB_YML."


class CorpusError(ValueError):
    """A corpus is missing or malformed. The message names the cause."""


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise CorpusError(f"{path} is not UTF-8 text: {error}") from error


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise CorpusError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from error
