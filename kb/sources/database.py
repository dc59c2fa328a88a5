"""A table or view behind an SQLAlchemy URL, read in one read-only transaction."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta, tzinfo
from itertools import count
from pathlib import Path
from urllib.parse import quote

import sqlalchemy as sql
from psycopg2 import extensions
from psycopg2.extras import Range
from sqlalchemy.engine import URL, Connection, Engine, make_url
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.pool import NullPool

from kb.interface import TableError
from kb.sources.limits import most_unpacked
from kb.sources.records import Record, cell_text, record_of
from kb.sources.source import Reading, Source

_STEPS_A_BYTE = 5  # of SQLite's virtual machine, for each byte that a file may unpack to
_STEPS_A_CHECK = 10_000
_RANGE_STEPS = {int: 1, date: timedelta(days=1)}


def read(reading: Reading) -> Iterator[Record]:
    with _connected(reading) as connection:
        reading.settle(table=reading.source.table or _only_table(connection, reading))
        yield from _records(connection, reading)


def table_names(source: Source) -> list[str]:
    with _connected(Reading(source)) as connection:
        return _names(connection)


@contextmanager
def _connected(reading: Reading) -> Iterator[Connection]:
    address = _address(reading.source.url or "")
    try:
        with _engine(address).connect() as connection, connection.begin():
            if (size := file_size(reading.source)) is None:
                _prepare_postgres(connection)
            else:
                _bound_sqlite(connection, size)
            yield connection
    except (SQLAlchemyError, ImportError) as error:
        cause = str(getattr(error, "orig", None) or error).strip().splitlines()[0]
        if cause == "interrupted":
            cause = "it takes more steps than the limit for a file of this size"
        # The database quotes a value that it can't convert or decode, which may be a private one.
        cause = re.sub(r"""(?:: "| with text ').*""", "", cause)
        raise TableError(
            f"Can't read {reading.source.table or 'tables'} from {_shown(address)}: {cause}"
        ) from None


def file_size(source: Source) -> int | None:
    """The bytes of an SQLite database, with those that are still in its log."""
    address = _address(source.url or "")
    if address.get_backend_name() != "sqlite":
        return None
    parts = (Path(f"{address.database}{ending}") for ending in ("", "-wal"))
    return sum(part.stat().st_size for part in parts if part.is_file())


def _prepare_postgres(connection: Connection) -> None:
    # A pooler such as PgBouncer refuses or ignores startup options, and lends the session to others later.
    connection.exec_driver_sql("SET TRANSACTION READ ONLY; SET LOCAL statement_timeout = '60s'")
    arrays = connection.exec_driver_sql("SELECT oid FROM pg_type WHERE typcategory = 'A'").scalars()
    unknown = tuple(oid for oid in arrays if oid not in extensions.string_types)  # such as those of enums
    as_texts = extensions.new_array_type(unknown, "ARRAY", extensions.UNICODE)
    extensions.register_type(as_texts, connection.connection.dbapi_connection)


def _bound_sqlite(connection: Connection, size: int) -> None:
    """A view can recurse for ever."""
    checks, allowed = count(), most_unpacked(size) * _STEPS_A_BYTE // _STEPS_A_CHECK
    connection.connection.set_progress_handler(lambda: next(checks) > allowed, _STEPS_A_CHECK)


def _names(connection: Connection) -> list[str]:
    inspector = sql.inspect(connection)
    return inspector.get_table_names() + inspector.get_view_names()


def _only_table(connection: Connection, reading: Reading) -> str:
    names, address = _names(connection), _address(reading.source.url or "")
    if len(names) != 1:
        listed = ", ".join(names) or "none"
        raise TableError(f"Say which table or view of {_shown(address)} to read. It has: {listed}.")
    return names[0]


def _records(connection: Connection, reading: Reading) -> Iterator[Record]:
    schema, _, name = (reading.source.table or "").rpartition(".")
    everything = sql.select(sql.text("*")).select_from(sql.table(name, schema=schema or None))
    result = connection.execution_options(stream_results=True).execute(everything)
    columns = list(result.keys())
    starts = tuple(f"{column.strip()} " for column in columns)  # of a JSON column's fields too
    if missing := [header for header in reading.wanted if not f"{header} ".startswith(starts)]:
        raise reading.lacking(missing)
    for number, row in enumerate(result, 1):
        values = (_range_text(value, reading.zone) if isinstance(value, Range) else value for value in row)
        yield record_of(dict(zip(columns, values, strict=True)), number, reading)


def _range_text(span: Range, zone: tzinfo | None) -> str:
    """PostgreSQL stores the ages 2 to 6 as [2,7)."""
    low, high = span.lower, span.upper
    if step := _RANGE_STEPS.get(type(high)):
        high -= step
    first, last = cell_text(low, zone), cell_text(high, zone)
    if first and last:
        return f"{first} to {last}"
    return f"from {first}" if first else last and f"up to {last}"


def _shown(address: URL) -> str:
    return address.set(query={}).render_as_string(hide_password=True)


def _address(url: str) -> URL:
    def variable(match: re.Match[str]) -> str:
        if match[1] not in os.environ:
            raise TableError(f"The database URL needs the environment variable {match[1]}, which is not set.")
        is_password = url[match.end() :].startswith("@")
        return quote(os.environ[match[1]], safe="") if is_password else os.environ[match[1]]

    expanded = re.sub(r"\$\{(\w+)\}", variable, url)
    try:
        return make_url(re.sub("^postgres://", "postgresql://", expanded))
    except (SQLAlchemyError, ValueError):
        raise TableError(
            "The database URL must look like postgresql://user@host/shop or sqlite:///shop.db."
        ) from None


def _engine(address: URL) -> Engine:
    if address.get_backend_name() == "sqlite":
        path = Path(address.database or "").resolve()
        if not path.is_file():
            raise TableError(f"There is no SQLite database at {path}.")
        read_only = address.set(database=path.as_uri(), query={"mode": "ro", "uri": "true"})
        return sql.create_engine(read_only, poolclass=NullPool)
    if address.get_backend_name() == "postgresql":
        return sql.create_engine(address, poolclass=NullPool, connect_args={"connect_timeout": 5})
    raise TableError(f"Only SQLite and PostgreSQL databases can be read, not {address.get_backend_name()}.")
