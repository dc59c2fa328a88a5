"""Named responses: the defaults, a builder's overrides, and how a template is filled."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from hmn_policy.bots.table.outcomes import RESPONSE_PREFIX
from hmn_policy.dialogue import Wordings
from kb.schema import Schema

CELL = "row."  # {row.Phone} is a cell of the row that the reply is about

# The plugin sends these as Rasa's own responses, so Rasa's rules apply to them.
_SENT_BY_RASA = {RESPONSE_PREFIX + name for name in ("error", "too_long", "no_goal")}
_ALWAYS = {"noun", "plural", "searchable"}
_OF_A_SEARCH = {"matches", "kind", "kinds", "count"}
# Without these a reply would leave out its answer, or hide what the bot could not use.
_REQUIRED = {"words", "readings", "rows", "choices", "values", "figure", "answer"}
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")


class _Variation(msgspec.Struct, forbid_unknown_fields=True):
    text: str


class _File(msgspec.Struct, forbid_unknown_fields=True):
    responses: dict[str, Any] | None = None
    version: str | float = ""  # so that the file can be a Rasa domain too


@cache
def default_wordings() -> Wordings:
    """From every lang/en/*responses.yml."""
    paths = [path for path in files("hmn_policy.lang.en").iterdir() if path.name.endswith("responses.yml")]
    documents = (msgspec.yaml.decode(path.read_bytes(), type=_File) for path in paths)
    return {name: _texts(name, found) for file in documents for name, found in (file.responses or {}).items()}


def read_wordings(path: str | Path, schema: Schema | None = None) -> Wordings:
    """The overrides in a responses.yml, and none if there is no such file."""
    if not Path(path).exists():
        return {}
    try:
        document = msgspec.yaml.decode(Path(path).read_bytes(), type=_File | None)
        responses = (document.responses if document else None) or {}
        for name in responses:
            _default(name)
        return check_wordings(responses, schema)
    except (ValueError, msgspec.DecodeError) as error:
        raise ValueError(f"{path}: {error}") from error


def check_wordings(responses: Mapping[str, Any], schema: Schema | None = None) -> Wordings:
    """The overrides among a domain's `responses`. With a schema, the columns in them are checked too."""
    wordings = {
        name: _texts(name, found)
        for name, found in responses.items()
        if name.startswith(RESPONSE_PREFIX) and name not in _SENT_BY_RASA
    }
    for name, texts in wordings.items():
        for text in texts:
            _check(name, text, schema)
    return wordings


def placeholder(column: str) -> str:
    """What stands for a column's cell in a template."""
    return "{" + CELL + column.translate(str.maketrans("{}", "()")) + "}"


def placeholders(template: str) -> list[str]:
    return [match[1] for match in _PLACEHOLDER.finditer(template) if match[1] is not None]


def fill(template: str, value_of: Callable[[str], str]) -> str:
    """In one pass, so that a value which looks like a placeholder stays as it is."""
    text, position = "", 0
    for match in _PLACEHOLDER.finditer(template):
        text = _extended(text, template[position : match.start()])
        text += match[0][0] if match[1] is None else value_of(match[1])
        position = match.end()
    return _extended(text, template[position:]).strip()


def _extended(text: str, words: str) -> str:
    """Without a second stop after "Acme Ltd." or "Why Not?", or a second space where a value is empty."""
    is_doubled = text[-1:] + words[:1] in ("..", "?.", "!.", "??", "  ") and not words.startswith("..")
    return text + words[is_doubled:]


def _default(name: str) -> tuple[str, ...]:
    if name not in default_wordings():
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, default_wordings(), n=1))
        raise ValueError(f"The bot has no response called {name}.{hint}")
    return tuple(default_wordings()[name])


def _texts(name: str, variations: Any) -> tuple[str, ...]:
    try:
        texts = tuple(variation.text for variation in msgspec.convert(variations, list[_Variation]))
    except msgspec.ValidationError as error:
        raise ValueError(
            f"{name} must be a list of `- text: ...` lines and nothing else: {error}."
        ) from error
    if not texts or not all(text.strip() for text in texts):
        raise ValueError(f"{name} needs some text.")
    return texts


def _check(name: str, text: str, schema: Schema | None) -> None:
    usual = {slot for default in _default(name) for slot in placeholders(default)}
    allowed = usual | _ALWAYS | (_OF_A_SEARCH if usual & {"matches", "counted", "kind", "kinds"} else set())
    has_row = bool(usual & {"name", "answer"}) and name != f"{RESPONSE_PREFIX}each"
    allowed |= {"name"} if has_row else set()
    used = placeholders(text)
    for slot in used:
        if has_row and slot.startswith(CELL):
            if schema and f"{{{slot}}}" not in (known := [placeholder(c.name) for c in schema.columns]):
                raise ValueError(f"{name} has {{{slot}}}, which is no column. There are {', '.join(known)}.")
        elif slot not in allowed:
            known = [f"{{{each}}}" for each in sorted(allowed)] + [placeholder("COLUMN")] * has_row
            raise ValueError(
                f"{name} has the unknown placeholder {{{slot}}}. It can have {', '.join(known)}."
            )
    if missing := sorted(usual.intersection(_REQUIRED).difference(used)):
        raise ValueError(f"{name} must have {{{missing[0]}}}, or its replies would leave that out.")
