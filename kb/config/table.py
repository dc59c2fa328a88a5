"""A table's configuration: inferred from its source, or read from kb.yml."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from kb.config.document import ColumnEntry, TableEntry, read_document, write_document
from kb.config.editing import join_documents
from kb.english.nouns import plural
from kb.inference.table import LeftOut, infer
from kb.interface import TableError, check_table
from kb.parsing.notation import Notation
from kb.parsing.privacy import private_header
from kb.schema import Column, Kind, Schema
from kb.sources import SQLITE_SUFFIXES, Reading, Source

PASSWORD_VARIABLE = "HMN_DB_PASSWORD"
_PASSWORD = re.compile(r"(://[^:/@]*:)(?!\$\{\w+\}@).+(?=@)|([?&]password=)(?!\$\{)[^&]+")


@dataclass(frozen=True)
class KBConfig:
    schema: Schema
    source: Source
    notation: Notation = field(default_factory=Notation)
    column_notations: Mapping[str, Notation] = field(default_factory=dict)  # these win over the table's
    notes: tuple[str, ...] = field(default=(), compare=False)  # what its owner should look at
    left_out: tuple[LeftOut, ...] = field(default=(), compare=False)  # by inference
    others: "tuple[KBConfig, ...]" = ()  # the bot's further tables, if this is its first

    @classmethod
    def of(cls, tables: "Mapping[str, KBConfig]") -> "KBConfig":
        """The first of a bot's tables, which holds the others."""
        names = tuple(tables) if len(tables) > 1 else ()
        first, *others = (
            replace(table, schema=replace(table.schema, name=name, tables=names), others=())
            for name, table in tables.items()
        )
        return replace(first, others=tuple(others))

    @property
    def tables(self) -> "Sequence[KBConfig]":
        return (replace(self, others=()), *self.others)

    def table(self, name: str) -> "KBConfig":
        check_table(name, self.schema)
        return {table.schema.name: table for table in self.tables}[name]

    @classmethod
    def infer(
        cls,
        location: str | Path,
        table: str | None = None,
        noun: str | None = None,
        encoding: str | None = None,
    ) -> "KBConfig":
        """From a file or a database URL. `table` picks a database's table, a sheet or a JSON list."""
        reading = Reading(replace(source_at(location), table=table, encoding=encoding))
        found = infer(reading, noun)
        if _PASSWORD.search(reading.source.url or ""):
            reading.note(f"The password is not written to kb.yml. Set {PASSWORD_VARIABLE} to it.")
        notes = tuple(reading.notes)
        return cls(
            found.schema, reading.source, found.notation, found.column_notations, notes, found.left_out
        )

    @classmethod
    def load(cls, path: str | Path) -> "KBConfig":
        """Paths in the file count from its own folder, wherever the process started."""
        path = Path(path).absolute()
        if not path.is_file():
            raise TableError(f"There is no kb.yml at {path}.")
        version, entries = read_document(path)
        config = cls.of({name: cls.from_entry(entry, path) for name, entry in entries.items()})
        if version > 1:
            return config
        # Version 1 was written with every column, so listing a private one was nobody's choice.
        notes = (
            f"{column.name!r} looks like {reason}, and is told to anyone. If it is private, unlist it."
            for column in config.schema.columns
            if (reason := private_header(column.name))
        )
        return replace(config, notes=tuple(notes))

    @classmethod
    def from_entry(cls, entry: TableEntry, path: Path) -> "KBConfig":
        """`path` is that of the kb.yml which holds the entry."""
        source = replace(
            _place(entry.file, entry.url, path.parent),
            table=entry.table,
            refresh=entry.refresh or Source.refresh,
            encoding=entry.encoding,
            separator=entry.separator,
            hidden_rows=entry.hidden_rows,
        )
        own = {
            name: Notation(c.decimal, c.dates) for name, c in entry.columns.items() if c.decimal or c.dates
        }
        return cls(_schema(entry, path), source, Notation(entry.decimal, entry.dates), own)

    def to_entry(self, folder: Path) -> TableEntry:
        schema, source = self.schema, self.source
        return TableEntry(
            file=_saved_path(source.path, folder.absolute()) if source.path else None,
            url=source.url and _PASSWORD.sub(rf"\1\2${{{PASSWORD_VARIABLE}}}", source.url),
            table=source.table,
            refresh=source.refresh if source.url else None,
            encoding=source.encoding,
            separator=source.separator,
            hidden_rows=source.hidden_rows,
            decimal=self.notation.decimal,
            dates=self.notation.dates,
            timezone=schema.timezone,
            noun=schema.noun,
            plural=schema.plural,
            key=schema.key,
            variants=schema.variants,
            columns={c.name: column_entry(c, self.column_notations.get(c.name)) for c in schema.columns},
        )

    def to_yaml(self, folder: Path) -> str:
        """The text of a kb.yml that is to be saved in `folder`."""
        if self.others:
            return join_documents({table.schema.name: table.to_yaml(folder) for table in self.tables})
        left_out = [(left.column.name, column_entry(left.column), left.reason) for left in self.left_out]
        return write_document(self.to_entry(folder), left_out)

    def with_path(self, path: Path) -> "KBConfig":
        """The same table after its file was copied."""
        return replace(self, source=replace(self.source, path=path.absolute()))

    def notation_of(self, column: str) -> Notation:
        return self.column_notations.get(column, Notation()) | self.notation


def is_config(path: Path) -> bool:
    """Whether a file is a kb.yml, and not a table written in YAML."""
    if path.suffix not in (".yml", ".yaml") or not path.is_file():
        return False
    data = path.read_bytes().replace(b"\0", b"")  # so that the key is found in any encoding
    return re.search(rb"^columns:|^tables:(?s:.*)^ +columns:", data, re.MULTILINE) is not None


def column_entry(column: Column, notation: Notation | None = None) -> ColumnEntry:
    return ColumnEntry(
        kind=column.kind,
        role=column.role,
        label=column.label,
        unit=column.unit,
        decimal=notation.decimal if notation else None,
        dates=notation.dates if notation else None,
        several=column.several,
        scale=column.scale,
        words=column.words,
        values=dict(column.value_words),
        phrase=column.phrase,
        refers_to=column.refers_to,
    )


def _schema(entry: TableEntry, path: Path) -> Schema:
    try:
        if entry.timezone:
            ZoneInfo(entry.timezone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise TableError(
            f"{path}: `timezone` must be a name such as Europe/London, not {entry.timezone!r}."
        ) from None
    columns = tuple(
        Column(
            name,
            c.kind,
            c.unit,
            c.several,
            c.scale,
            c.words,
            c.values,
            c.phrase,
            c.role,
            c.refers_to,
            c.label,
        )
        for name, c in entry.columns.items()
    )
    key = entry.key or tuple(column.name for column in columns if column.kind is Kind.NAME)
    nouns = entry.plural or (plural(entry.noun) if entry.noun else "options")
    return Schema(entry.noun or "option", nouns, columns, key, entry.timezone, entry.variants)


def source_at(location: str | Path) -> Source:
    """The file or the database that a user has named."""
    is_url = "://" in str(location) or str(location).startswith("${")
    return _place(None, str(location), Path.cwd()) if is_url else _place(str(location), None, Path.cwd())


def _place(file: str | None, url: str | None, folder: Path) -> Source:
    """With paths made absolute. An SQLite file is read where it is, since a copy would miss its log."""
    if file is None:
        relative = re.fullmatch(r"sqlite:///([^/$].*)", url or "")
        return Source(url=f"sqlite:///{folder / relative[1]}" if relative else url)
    path = folder / Path(file).expanduser()
    return Source(url=f"sqlite:///{path}") if path.suffix.lower() in SQLITE_SUFFIXES else Source(path)


def _saved_path(path: Path, folder: Path) -> str:
    """A table within the project moves with it."""
    return os.path.relpath(path, folder) if path.is_relative_to(folder.parent) else str(path)
