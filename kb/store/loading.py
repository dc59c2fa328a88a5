"""Reads a configured table into a store, and refuses one that can't be the whole table."""

import logging
from collections.abc import Iterator

from kb.config import KBConfig
from kb.interface import TableError
from kb.sources import read_records
from kb.sources.records import Record
from kb.store.rows import Rows
from kb.store.store import Store

logger = logging.getLogger(__name__)


def load_store(config: KBConfig, previous: Store | None = None) -> Store:
    store = Store(
        config.schema,
        _checked_records(config),
        decimal_comma=config.decimal_comma,
        day_first=config.day_first,
        previous=previous,
    )
    if store.rows.nameless:
        name = config.schema.name_column.name
        logger.warning("Left out %d rows of %s that have no %r.", store.rows.nameless, config.source, name)
    if previous and config.source.path and _is_cut_short(store.rows, previous.rows):
        raise TableError(f"{config.source} stops in the middle of a row, so it seems half-written.")
    return store


def _checked_records(config: KBConfig) -> Iterator[Record]:
    missing = {column.name for column in config.schema.columns}
    name, has_rows, is_empty = config.schema.name_column.name, False, True
    for record in read_records(config.source):
        if missing:
            missing.difference_update(record)
        is_empty, has_rows = False, has_rows or bool(record.get(name))
        yield record
    if missing and not is_empty:
        raise TableError(
            f"{config.source} has no column {', '.join(map(repr, sorted(missing)))}. If the columns have"
            " changed, update kb.yml and retrain with `rasa train`."
        )
    if not has_rows:
        raise TableError(f"{config.source} has no rows.")


def _is_cut_short(rows: Rows, previous: Rows) -> bool:
    """Whether rows are gone and the last one left is only the start of what it was."""
    if rows.size >= previous.size or rows.names != previous.names:
        return False
    key, cells = rows.read(rows.size - 1)
    was = [previous.read(position)[1] for position in previous.locate(key)]
    return len(was) == 1 and cells != was[0] and all(map(str.startswith, was[0], cells))
