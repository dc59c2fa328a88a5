"""Reads a configured table into a store, and says what was odd about it."""

import logging
from collections.abc import Collection
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from kb.config import KBConfig
from kb.interface import TableError
from kb.parsing.notation import is_two_way_date
from kb.parsing.units import DATE
from kb.schema import Kind
from kb.sources import Reading, read_records
from kb.store.store import Store

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Loaded:
    store: Store
    config: KBConfig  # with whatever kb.yml left open now settled, for the next load to obey
    notes: tuple[str, ...]  # rows that were skipped, and cells that don't fit their column


def load(config: KBConfig, previous: Store | None = None) -> Loaded:
    schema = config.schema
    zone = ZoneInfo(schema.timezone) if schema.timezone else None
    reading = Reading(config.source, [column.name for column in schema.columns], zone)
    store = Store(schema, read_records(reading), notation_of=config.notation_of, previous=previous)
    _check_columns(store, reading)
    _check_dates(store)
    _note_cells(store, reading)
    notations = {name: read.notation for name, read in store.read.items()}
    return Loaded(
        store, replace(config, source=reading.source, column_notations=notations), tuple(reading.notes)
    )


def load_store(config: KBConfig, previous: Store | None = None) -> Store:
    """Logs the notes that inference has not made already."""
    loaded = load(config, previous)
    log_notes(loaded, config.notes)
    return loaded.store


def log_notes(loaded: Loaded, known: Collection[str]) -> None:
    for note in loaded.notes:
        if note not in known:
            logger.warning("%s: %s", loaded.config.source, note)


def _check_columns(store: Store, reading: Reading) -> None:
    """In JSON, a field that no row has just now is only an empty column."""
    name, absent = store.schema.name_column.name, reading.wanted.difference(reading.headers)
    if store.rows.nameless and not store.rows.size:
        raise (
            reading.lacking(absent)
            if name in absent
            else TableError(f"{reading.source} has no rows with a {name!r}.")
        )
    if absent and store.rows.size:
        reading.note(f"No row has {', '.join(map(repr, sorted(absent)))}. If it was renamed, update kb.yml.")


def _check_dates(store: Store) -> None:
    for column in store.schema.columns:
        if column.kind is Kind.NUMBER and column.unit == DATE and not store.read[column.name].notation.dates:
            example = next(filter(is_two_way_date, store.rows.column(column.name)))
            raise TableError(
                f"{example!r} in {column.name!r} could be day/month or month/day."
                " Put `dates: day-first` or `dates: month-first` in kb.yml."
            )


def _note_cells(store: Store, reading: Reading) -> None:
    for line in store.rows.nameless:
        reading.note_line(line, f"left out, with no {store.schema.name_column.name!r}.")
    for name, read in store.read.items():
        for odd in read.odd:
            reading.note_line(store.rows.lines[odd.position], odd.remark)
        if read.odd_count > len(read.odd):
            reading.note(f"{read.odd_count:,} cells of {name!r} don't fit their column.")
