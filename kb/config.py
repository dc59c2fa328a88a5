"""kb.yml: where the table is and what its columns mean."""

import json
import math
import os
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from kb.english.words import plural
from kb.interface import TableError
from kb.parsing.inference import infer
from kb.schema import MAX_COLUMNS, Column, Kind, Schema
from kb.sources import Source, read_records
from kb.sources.documents import parse_yaml
from kb.text import read_text

VERSION = 1
PASSWORD_VARIABLE = "HMN_DB_PASSWORD"
_KEYS = (
    "version",
    "timezone",
    "file",
    "url",
    "table",
    "refresh",
    "decimal",
    "dates",
    "noun",
    "plural",
    "key",
    "columns",
)
_COLUMN_KEYS = ("kind", "unit", "several", "scale", "words", "values", "phrase")
_PASSWORD = re.compile(r"(://[^:/@]*:)(?!\$\{\w+\}@).+(?=@)|([?&]password=)(?!\$\{)[^&]+")


@dataclass(frozen=True)
class KBConfig:
    schema: Schema
    source: Source
    decimal_comma: bool = False  # how to read "1,200" in a column whose other cells don't show
    day_first: bool | None = None  # likewise for 01/02/2024
    notes: tuple[str, ...] = field(default=(), compare=False)  # what inference was unsure of

    @classmethod
    def infer(cls, location: str | Path, table: str | None = None, noun: str | None = None) -> "KBConfig":
        """From a file or a database URL. `table` picks a database's table, a sheet or a JSON list."""
        if "://" in str(location) or str(location).startswith("${"):
            source = Source(url=_anchored(str(location), Path.cwd()), table=table)
        else:
            source = Source(Path(location).expanduser().absolute(), table=table)
        title = table or (source.path.stem if source.path else "")
        found = infer(read_records(source), title, noun, str(source))
        if source.url and _PASSWORD.search(source.url):
            found.notes.append(f"The password is not written to kb.yml. Set {PASSWORD_VARIABLE} to it.")
        return cls(found.schema, source, found.decimal_comma, found.day_first, tuple(found.notes))

    @classmethod
    def load(cls, path: str | Path) -> "KBConfig":
        """Paths in the file count from its own folder, wherever the process started."""
        path = Path(path).absolute()
        if not path.is_file():
            raise TableError(f"There is no kb.yml at {path}.")
        document = parse_yaml(path)
        try:
            return _config(_mapping(document, "the file", _KEYS), path.parent)
        except TableError as error:
            raise TableError(f"{path}: {error}") from None

    def with_path(self, path: Path) -> "KBConfig":
        """The same table after its file was copied."""
        return replace(self, source=replace(self.source, path=path.absolute()))

    def to_yaml(self, folder: Path) -> str:
        """The text of a kb.yml that is to be saved in `folder`."""
        schema = self.schema
        lines = [
            "# Edits to the table's rows show at once. After editing this file, run `rasa train`.",
            f"version: {VERSION}",
            *_source_lines(self.source, folder.absolute()),
            *(["decimal: comma"] if self.decimal_comma else []),
            *([] if self.day_first is None else [f"dates: {'day' if self.day_first else 'month'}-first"]),
            f"noun: {_scalar(schema.noun)}  # what one row is",
            f"plural: {_scalar(schema.plural)}",
            f"key: {_sequence(schema.key)}  # the columns that identify a row",
            "",
            "# Only these columns are ever told or searched.",
            "#   kind:   name, category, number, yes/no, or text (told but not searched)",
            "#   words:  other words for a column, such as [cost, rate]",
            "#   values: other words for a category's values, such as {centre: [downtown]}",
            "columns:",
        ]
        return "\n".join(lines + [line for column in schema.columns for line in _column_lines(column)]) + "\n"


def is_config(path: Path) -> bool:
    """Whether a file is a kb.yml, and not a table written in YAML."""
    if path.suffix not in (".yml", ".yaml") or not path.is_file():
        return False
    return re.search("^columns:", read_text(path), re.MULTILINE) is not None


def describe(config: KBConfig) -> str:
    """How the table is read, for a person to check."""
    schema = config.schema
    width = max(len(column.name) for column in schema.columns)
    lines = [f"Each row of {config.source} is one {schema.noun}, known by {' and '.join(schema.key)}."]
    for column in schema.columns:
        details = [
            column.kind.value,
            column.unit,
            "several a cell" * column.several,
            " < ".join(column.scale),
        ]
        lines.append(f"  {column.name:<{width}}  {', '.join(filter(None, details))}")
    return "\n".join(lines + [f"Note: {note}" for note in config.notes])


def _anchored(url: str, folder: Path) -> str:
    """With an SQLite file's path made absolute."""
    relative = re.fullmatch(r"sqlite:///([^/$].*)", url)
    return f"sqlite:///{folder / relative[1]}" if relative else url


def _source_lines(source: Source, folder: Path) -> list[str]:
    table = [f"table: {_scalar(source.table)}"] if source.table else []
    if source.path:  # a table within the project moves with it
        inside = source.path.is_relative_to(folder.parent)
        return [
            f"file: {_scalar(os.path.relpath(source.path, folder) if inside else str(source.path))}",
            *table,
        ]
    url = _PASSWORD.sub(lambda match: f"{match[1] or match[2]}${{{PASSWORD_VARIABLE}}}", source.url or "")
    return [f"url: {_scalar(url)}", *table, f"refresh: {source.refresh:g}  # seconds between reads"]


def _column_lines(column: Column) -> list[str]:
    settings = [f"kind: {column.kind.value}"]
    settings += [f"unit: {_scalar(column.unit)}"] if column.unit else []
    settings += ["several: true"] if column.several else []
    settings += [f"scale: {_sequence(column.scale)}"] if column.scale else []
    settings += [f"words: {_sequence(column.words)}"] if column.words else []
    if column.value_words:
        settings.append("values:")
        settings += [f"  {_scalar(value)}: {_sequence(words)}" for value, words in column.value_words.items()]
    return [f"  {_scalar(column.name)}:", *(f"    {setting}" for setting in settings)]


def _scalar(text: str) -> str:
    is_plain = re.fullmatch(r"(?:[^\W\d]|[/.€£$])(?:[\w ./()€£$-]*[\w.)€£$])?", text)
    is_keyword = text.lower() in ("yes", "no", "on", "off", "true", "false", "null")
    if is_plain and not is_keyword:
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in quoted)


def _sequence(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(_scalar, texts))}]"


def _config(settings: dict[str, Any], folder: Path) -> KBConfig:
    if _text(settings, "version") != str(VERSION):
        raise TableError(f"this release reads `version: {VERSION}`, not {settings.get('version', 'none')}.")
    listed = _mapping(settings.get("columns"), "`columns`")
    columns = tuple(_column(name, entry) for name, entry in listed.items())
    if len(columns) > MAX_COLUMNS:
        raise TableError(f"it lists {len(columns)} columns, and the limit is {MAX_COLUMNS}.")
    names = [column.name for column in columns if column.kind is Kind.NAME]
    if len(names) != 1:
        raise TableError(f"exactly one column must have `kind: name`, not {len(names)}.")
    key = _texts(settings, "key") or (names[0],)
    if unlisted := [name for name in key if name not in listed]:
        raise TableError(f"`key` names {unlisted[0]!r}, which is not under `columns`.")
    noun = _text(settings, "noun") or "option"
    return KBConfig(
        Schema(noun, _text(settings, "plural") or plural(noun), columns, key, _text(settings, "timezone")),
        _source(settings, folder),
        _choice(settings, "decimal", {"point": False, "comma": True}) or False,
        _choice(settings, "dates", {"day-first": True, "month-first": False}),
    )


def _source(settings: dict[str, Any], folder: Path) -> Source:
    file, url, table = (_text(settings, key) or None for key in ("file", "url", "table"))
    if file and not url:
        return Source(folder / Path(file).expanduser(), table=table)
    if file or not url or not table:
        raise TableError("give either `file`, or `url` and `table`.")
    try:
        refresh = float(_text(settings, "refresh") or Source.refresh)
    except ValueError:
        refresh = math.nan
    if not refresh > 0:
        raise TableError("`refresh` must be a number of seconds above 0.")
    return Source(url=_anchored(url, folder), table=table, refresh=refresh)


def _column(name: str, entry: Any) -> Column:
    try:
        settings = _mapping({"kind": entry} if isinstance(entry, str) else entry, "it", _COLUMN_KEYS)
        kind = _choice(settings, "kind", {kind.value: kind for kind in Kind})
        if kind is None:
            raise TableError("`kind` is missing.")
        if kind is not Kind.CATEGORY and (stray := settings.keys() & {"several", "scale", "values"}):
            raise TableError(f"only a category can have `{min(stray)}`.")
        values = _mapping(settings.get("values") or {}, "`values`")
        return Column(
            name,
            kind,
            _text(settings, "unit"),
            _choice(settings, "several", {"true": True, "false": False, "yes": True, "no": False}) or False,
            _texts(settings, "scale"),
            _texts(settings, "words"),
            {value: _texts(values, value) for value in values},
            _text(settings, "phrase"),
        )
    except TableError as error:
        raise TableError(f"column {name!r}: {error}") from None


def _mapping(value: Any, what: str, allowed: Collection[str] = ()) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise TableError(f"{what} must hold `key: value` lines.")
    if allowed and (unknown := [key for key in value if key not in allowed]):
        raise TableError(f"`{unknown[0]}` is not a setting. There are: {', '.join(allowed)}.")
    return value


def _text(settings: dict[str, Any], key: str) -> str:
    if not isinstance(value := settings.get(key, ""), str):
        raise TableError(f"`{key}` must be a single value.")
    return value


def _texts(settings: dict[str, Any], key: str) -> tuple[str, ...]:
    value = settings.get(key) or []
    items = [item.strip() for item in value.split(",")] if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) and item for item in items):
        raise TableError(f"`{key}` must be a list such as [one, two].")
    return tuple(items)


def _choice(settings: dict[str, Any], key: str, choices: dict[str, Any]) -> Any:
    value = _text(settings, key).lower()
    if value and value not in choices:
        raise TableError(f"`{key}` must be one of {', '.join(choices)}, not {value!r}.")
    return choices.get(value)
