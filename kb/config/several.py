"""Infers several tables for one bot: their names, and the columns by which one refers to another."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from kb.config.table import KBConfig, source_at
from kb.interface import MAX_LIMIT, MAX_TERMS, TableError
from kb.parsing.cells import split_values
from kb.query import Condition, Operator, Query, Row
from kb.schema import MAX_TABLES, Column, Kind
from kb.sources.contents import tables_in
from kb.store.loading import load
from kb.store.store import Store

_LEAST_SHARE_NAMED = 0.6  # of a column's values, for it to refer to the table that has them as names


def infer_tables(
    locations: Sequence[str | Path],
    sheets: Sequence[str] = (),
    noun: str | None = None,
    encoding: str | None = None,
    *,
    all_sheets: bool = False,
) -> KBConfig:
    """`sheets` picks among one source's sheets, database tables or lists. `all_sheets` takes them all."""
    if sheets and (all_sheets or len(locations) > 1):
        raise TableError("--sheet picks from one source, so it can't go with --all-sheets or several tables.")
    tables: list[KBConfig] = []
    for location in dict.fromkeys(locations):
        if all_sheets:
            tables += _all_tables(location, noun, encoding)
        else:
            picked: Sequence[str | None] = list(dict.fromkeys(sheets)) or (None,)
            tables += [KBConfig.infer(location, sheet, noun, encoding) for sheet in picked]
    if len(tables) == 1:
        return tables[0]
    if noun:
        raise TableError("--noun is for one table. With several, set each `noun` in kb.yml.")
    # Examples and leads use the first table, and a help sheet has no use for either.
    return together(sorted(tables, key=lambda table: table.schema.is_help_sheet))


def together(tables: Sequence[KBConfig]) -> KBConfig:
    """Tables that have a name keep it."""
    if len(tables) > MAX_TABLES:
        raise TableError(f"A bot can have {MAX_TABLES} tables, not {len(tables)}. Pick some with --sheet.")
    named: dict[str, KBConfig] = {}
    for table in tables:
        named[next(name for name in _names_for(table) if name not in named)] = table
    stores = {name: load(table).store for name, table in named.items()}
    return KBConfig.of({name: _with_references(table, name, stores) for name, table in named.items()})


def _all_tables(location: str | Path, noun: str | None, encoding: str | None) -> list[KBConfig]:
    wanted, asides = tables_in(replace(source_at(location), encoding=encoding))
    if not wanted:
        return [KBConfig.infer(location, None, noun, encoding)]
    tables, notes = [], [f"{name!r} is left out, as it is hidden or looks internal." for name in asides]
    for name in wanted:
        try:
            tables.append(KBConfig.infer(location, name, noun, encoding))
        except TableError as error:
            notes.append(f"{name!r} is left out: {error}")
    if not tables:
        raise TableError(" ".join(notes))
    return [replace(tables[0], notes=(*tables[0].notes, *notes)), *tables[1:]]


def _names_for(table: KBConfig) -> Iterator[str]:
    source = table.source
    title = source.table if source.table and not re.fullmatch(r"(?i)sheet ?\d*", source.table) else None
    title = title or (source.path.stem if source.path else "")
    name = table.schema.name or re.sub(r"[\W_]+", "_", title.lower()).strip("_") or "table"
    yield name
    yield from (f"{name}_{number}" for number in count(2))


def _with_references(table: KBConfig, name: str, stores: Mapping[str, Store]) -> KBConfig:
    rows = stores[name].query(Query(limit=MAX_LIMIT)).rows
    others = {o: store for o, store in stores.items() if o != name and not store.schema.is_help_sheet}
    columns = tuple(
        replace(column, refers_to=column.refers_to or _table_named_by(column, rows, others))
        for column in table.schema.columns
    )
    return replace(table, schema=replace(table.schema, columns=columns))


def _table_named_by(column: Column, rows: Sequence[Row], stores: Mapping[str, Store]) -> str:
    if column.kind not in (Kind.CATEGORY, Kind.TEXT) or column.role:
        return ""
    cells = [row.cells[column.name] for row in rows if column.name in row.cells]
    split = (value for cell in cells for value in (split_values(cell) if column.several else [cell]))
    values = tuple(dict.fromkeys(split))[:MAX_TERMS]
    for name, store in stores.items() if values else ():
        naming = Condition(store.schema.name_column.name, Operator.IS, values)
        found = {row.name for row in store.query(Query((naming,), limit=MAX_LIMIT)).rows}
        if len(found) >= _LEAST_SHARE_NAMED * len(values):
            return name
    return ""
