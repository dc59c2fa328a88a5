"""One reader for each format. Every reader yields rows of text by column name."""

from collections.abc import Iterator
from pathlib import Path

from kb.interface import TableError
from kb.sources import delimited, documents
from kb.sources.continuations import with_products_filled
from kb.sources.limits import MAX_CELL, MAX_ROWS, MEGABYTES, most_unpacked
from kb.sources.markup import MARKUP_SIGN, as_shown
from kb.sources.records import Record
from kb.sources.source import Reading, Source

__all__ = ["SQLITE_SUFFIXES", "Reading", "Source", "read_records"]

SQLITE_SUFFIXES = (".db", ".sqlite", ".sqlite3", ".db3")
_CELL_COST = 10  # characters that take about as long to store as an empty cell


def read_records(reading: Reading) -> Iterator[Record]:
    """The rows as their owner sees them, within the limits."""
    records, size = _open(reading)
    left = most_unpacked(size) if size is not None else float("inf")
    try:
        for count, record in enumerate(with_products_filled(records, reading), 1):
            if count > MAX_ROWS:
                raise TableError(f"{reading.source} is over the limit of {MAX_ROWS:,} rows.")
            text = "\0".join(record.values())  # most rows are plain, which one look at them shows
            if len(text) > MAX_CELL and max(map(len, record.values())) > MAX_CELL:
                raise reading.error(record.line, f"a cell is over the limit of {MAX_CELL:,} characters.")
            if (left := left - len(text) - _CELL_COST * len(record)) < 0:
                raise TableError(f"{reading.source} unpacks to more text than the limit for its size.")
            if reading.zone or MARKUP_SIGN.search(text):
                record.update({header: as_shown(cell, reading.zone) for header, cell in record.items()})
            yield record
    except RecursionError:
        raise TableError(f"{reading.source} is nested too deeply.") from None


def _open(reading: Reading) -> tuple[Iterator[Record], int | None]:
    """The records, and the bytes of the file that they come from."""
    # openpyxl and SQLAlchemy take a while to import, and most tables need neither.
    if (path := reading.source.path) is None:
        from kb.sources import database

        return database.read(reading), database.file_size(reading.source)
    size, suffix = checked_size(path), path.suffix.lower()
    if suffix in (".xlsx", ".xlsm"):
        from kb.sources import excel

        return excel.read(path, reading), size
    if suffix in (".jsonl", ".ndjson"):
        return documents.read_json_lines(reading), size
    if suffix == ".json":
        return documents.read_json(reading), size
    if suffix in (".yml", ".yaml"):
        return documents.read_yaml(reading), size
    return delimited.read(reading), size


def checked_size(path: Path) -> int:
    if not path.is_file():
        raise TableError(f"There is no table file at {path}.")
    size, suffix = path.stat().st_size, path.suffix.lower()
    if suffix not in MEGABYTES:
        raise TableError(
            f"{path}: can't read {suffix or 'such'} files. Save it as one of"
            f" {', '.join((*MEGABYTES, *SQLITE_SUFFIXES))}, or give a database URL."
        )
    if size > MEGABYTES[suffix] * 1e6:
        raise TableError(f"{path} is over the limit of {MEGABYTES[suffix]} MB for {suffix} files.")
    if not size:
        raise TableError(f"{path} has no rows.")
    return size
