"""The keys of kb.yml and their types. A new setting is a new field here."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import msgspec
import yaml
from msgspec import Meta, Struct

from kb.interface import TableError
from kb.parsing.notation import DateOrder, DecimalMark
from kb.schema import KINDS_FOR_ROLE, MAX_COLUMNS, MAX_TABLES, Kind, Role
from kb.sources.safe_yaml import parse_yaml
from kb.text import read_text

VERSION = 2  # it only adds keys, so version 1 is read the same way

Words = tuple[Annotated[str, Meta(min_length=1)], ...]
Entry = TypeVar("Entry", bound=Struct)

_CHOICES = ("kind", "role", "decimal", "dates", "several", "hidden_rows")
_LISTS = ("key", "variants", "scale", "words")
_REMARKS = {
    "refresh": "seconds between reads",
    "noun": "what one row is",
    "key": "the columns that identify a row",
    "variants": "rows that share a name are one thing, and differ in these",
}
HEADING = "# Edits to the table's rows show at once. After editing this file, run `rasa train`.\n"
ABOUT_COLUMNS = """
# Only these columns are ever told or searched.
#   kind:   name, category, number, yes/no, or text
#   role:   id, price, former price, sale price, stock, sold out, capacity, booked,
#           date, start, end, duration, hours, opens, closes, rating, description, or answer
#   label:  what the bot calls a column, if not by its header
#   words:  other words for a column, such as [cost, rate]
#   values: other words for a category's values, such as {centre: [downtown]}
#   phrase: how a reply states the cell, such as "rents for {value}"
"""


class ColumnEntry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    kind: Kind
    role: Role | None = None
    label: str = ""
    unit: str = ""
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None
    several: bool = False
    scale: Words = ()
    words: Words = ()
    values: dict[str, Words] = {}
    phrase: str = ""
    refers_to: str = ""

    def __post_init__(self) -> None:
        if self.kind is not Kind.CATEGORY and (self.several or self.scale or self.values):
            raise ValueError("only a category can have `several`, `scale` or `values`")
        if self.role and self.kind not in (kinds := KINDS_FOR_ROLE[self.role]):
            allowed = " or ".join(kind.value for kind in kinds)
            raise ValueError(f"`role: {self.role.value}` is for a column whose kind is {allowed}")
        if re.search(r"\{(?!value\})\w*\}", self.phrase):
            raise ValueError("the only placeholder of a `phrase` is {value}")


class TableEntry(Struct, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    file: str | None = None
    url: str | None = None
    table: str | None = None
    refresh: Annotated[float, Meta(gt=0)] | None = None
    encoding: str | None = None
    separator: Annotated[str, Meta(pattern=r'\A[^\w"\r\n]\Z')] | None = None
    hidden_rows: bool = False
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None
    timezone: str = ""
    noun: str = ""
    plural: str = ""
    key: Words = ()
    variants: Words = ()
    columns: dict[str, ColumnEntry]

    def __post_init__(self) -> None:
        if bool(self.file) == bool(self.url) or (self.url and not self.table):
            raise ValueError("give either `file`, or `url` and `table`")
        if len(self.columns) > MAX_COLUMNS:
            raise ValueError(f"it lists {len(self.columns)} columns, and the limit is {MAX_COLUMNS}")
        if (names := sum(column.kind is Kind.NAME for column in self.columns.values())) != 1:
            raise ValueError(f"exactly one column must have `kind: name`, not {names}")
        if sum(column.role is Role.ANSWER for column in self.columns.values()) > 1:
            raise ValueError("only one column can have `role: answer`")
        for setting, named in (("key", self.key), ("variants", self.variants)):
            if unlisted := [name for name in named if name not in self.columns]:
                raise ValueError(f"`{setting}` names {unlisted[0]!r}, which is not under `columns`")


def read_document(path: Path) -> tuple[int, dict[str, TableEntry]]:
    """The file's version, and its tables by name. A table that is not under `tables` has an empty name."""
    settings = parse_yaml(read_text(path), path)
    if not isinstance(settings, dict):
        raise TableError(f"{path} must hold `key: value` lines.")
    if (version := settings.pop("version", "none")) not in ("1", str(VERSION)):
        raise TableError(f"{path}: this release reads `version: {VERSION}` and 1, not {version}.")
    if "tables" not in settings:
        entries = {"": _table_entry(settings, str(path))}
    else:
        tables = settings.pop("tables")
        if settings:
            raise TableError(f"{path}: `{next(iter(settings))}` belongs under a table's name in `tables`.")
        if (
            not isinstance(tables, dict)
            or not tables
            or not all(isinstance(t, dict) for t in tables.values())
        ):
            raise TableError(f"{path}: `tables` must hold each table's settings under its name.")
        entries = {name: _table_entry(table, f"{path}: table {name!r}") for name, table in tables.items()}
    _check_tables(entries, path)
    return int(version), entries


def _check_tables(entries: Mapping[str, TableEntry], path: Path) -> None:
    if len(entries) > MAX_TABLES:
        raise TableError(f"{path} has {len(entries)} tables, and the limit is {MAX_TABLES}.")
    for table, entry in entries.items():
        for name, column in entry.columns.items():
            if column.refers_to and column.refers_to not in entries.keys() - {table}:
                raise TableError(f"{path}: {name!r} refers to {column.refers_to!r}, which is no other table.")


def _table_entry(settings: dict[str, Any], where: str) -> TableEntry:
    if isinstance(columns := settings.get("columns"), dict):  # one by one, so that an error can name it
        entries = {
            name: {"kind": entry} if isinstance(entry, str) else entry for name, entry in columns.items()
        }
        settings["columns"] = {
            name: _convert(entry, ColumnEntry, f"{where}: column {name!r}") for name, entry in entries.items()
        }
    return _convert(settings, TableEntry, where)


def _convert(settings: Any, kind: type[Entry], where: str) -> Entry:
    if isinstance(settings, dict):
        settings = {key: _spelt_out(key, value) for key, value in settings.items() if value != ""}
    try:
        return msgspec.convert(settings, kind, strict=False)
    except msgspec.ValidationError as error:
        hint = ""
        if "unknown field" in str(error):
            hint = f" There are: {', '.join(kind.__struct_fields__)}."
        elif "enum value" in str(error):
            choices = {"decimal`": get_args(DecimalMark), "dates`": get_args(DateOrder)}
            choices["role`"] = tuple(role.value for role in Role)
            allowed = choices.get(str(error).rpartition(".")[2], [kind.value for kind in Kind])
            hint = f" It must be one of {', '.join(allowed)}."
        raise TableError(f"{where}: {str(error).replace('`$.', '`')}.{hint}") from None


def _spelt_out(key: str, value: Any) -> Any:
    """People write `several: Yes`, and `words: cost, rate` without brackets."""
    if key == "values" and isinstance(value, dict):
        return {name: _spelt_out("words", words or []) for name, words in value.items()}
    if isinstance(value, str) and key in _LISTS:
        return [item.strip() for item in value.split(",")]
    if isinstance(value, str) and key in _CHOICES:
        return {"yes": "true", "no": "false"}.get(value.lower(), value.lower())
    return value


class _Dumper(yaml.SafeDumper):
    def represent_words(self, words: tuple[str, ...]) -> yaml.Node:
        return self.represent_sequence("tag:yaml.org,2002:seq", words, flow_style=True)

    def represent_text(self, text: str) -> yaml.Node:
        return self.represent_scalar("tag:yaml.org,2002:str", text, None if text.isprintable() else '"')

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(tuple, _Dumper.represent_words)
_Dumper.add_representer(str, _Dumper.represent_text)


def dump(value: object, flow: bool | None = False) -> str:
    plain = msgspec.to_builtins(value)
    return yaml.dump(
        plain, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10**6, default_flow_style=flow
    )


def column_lines(name: str, entry: ColumnEntry) -> list[str]:
    """A column in short form, indented to go under `columns`."""
    return [f"  {line}" for line in dump({name: entry}, flow=None).splitlines()]


def write_document(table: TableEntry, left_out: Iterable[tuple[str, ColumnEntry, str]]) -> str:
    """A column that was left out is a comment with its reason, which its owner can turn into a line."""
    settings = {"version": VERSION} | msgspec.to_builtins(table)
    columns = settings.pop("columns")
    text = HEADING
    for key, value in settings.items():
        text += dump({key: value}).rstrip("\n") + (f"  # {_REMARKS[key]}\n" if key in _REMARKS else "\n")
    text += ABOUT_COLUMNS + dump({"columns": columns})
    for name, entry, reason in left_out:
        text += f"\n  # Left out, as it {reason}. To tell it to anyone who asks, remove the # below.\n"
        text += "".join(f"#{line}\n" for line in column_lines(name, entry))
    return text
