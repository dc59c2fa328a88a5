"""The knowledge base in this process, which follows edits to its table."""

import asyncio
import logging
import threading
import time
import uuid
import weakref
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from kb.config import KBConfig
from kb.interface import TableError, check_table
from kb.query import Mention, Page, Query, Total, Values
from kb.schema import Schema
from kb.sources.records import cell_text
from kb.store.loading import Loaded, load, log_notes
from kb.store.store import Store

logger = logging.getLogger(__name__)

SETTLE = 0.3  # seconds that a file must rest before it is read, in case it is still being written
PATIENCE = 2.0  # seconds that a call waits for an edited file before it answers from the table it has
POLL = 0.25  # seconds between looks at the source while nobody calls
SHARP_DROP = 0.3  # the share of the rows whose loss in one edit is worth a warning

Stamp = tuple[tuple[int, int, int] | None, ...]


class Drop(NamedTuple):
    before: int  # rows
    warning: str


class Snapshots:
    """Keeps the last good store of a source, and loads the next one on a thread."""

    def __init__(self, config: KBConfig, config_path: Path | None) -> None:
        self._config_path = config_path
        self._is_first = config.schema.is_first
        self._lock = threading.Lock()
        self._loading: Future[TableError | None] | None = None
        self._config = config
        self._stamp = self._current_stamp()
        self._config_stamp = config_path and _stamp(config_path)
        self._started = time.monotonic()
        self._notes: tuple[str, ...] = ()
        self._drop: Drop | None = None
        self._serve(load(config))
        self._finished = time.monotonic()
        self._is_quick = self._finished - self._started < PATIENCE
        self.problem: str | None = None  # why the latest load failed
        self.closed = threading.Event()
        threading.Thread(
            target=_watch, args=(weakref.ref(self), self.closed), name="kb-watch", daemon=True
        ).start()

    @property
    def warnings(self) -> tuple[str, ...]:
        drop = self._drop
        return (*([drop.warning] if drop else []), *self._notes)

    def open_other(self, name: str) -> "LocalKB":
        return LocalKB(self._config.table(name), self._config_path)

    def check(self) -> "Future[TableError | None] | None":
        """The load in progress, which starts now if the source has changed or is due."""
        is_stale = self._is_stale()  # first, since a load that begins meanwhile makes the source look fresh
        return self._loading or (self._start() if is_stale else None)

    async def fresh(self) -> Store:
        loading = self.check()
        is_worth_waiting = self._is_quick and self._config.source.path
        if loading and is_worth_waiting and (left := self._started + PATIENCE - time.monotonic()) > 0:
            await asyncio.wait([asyncio.wrap_future(loading)], timeout=left)
        return self.store

    async def reload(self) -> None:
        if loading := self._loading:  # it may have read the source before the caller's edit
            await asyncio.wrap_future(loading)
        if error := await asyncio.wrap_future(self._start()):
            raise error

    def _is_stale(self) -> bool:
        source = self._config.source
        is_due = source.path is None and time.monotonic() - self._finished >= source.refresh
        return is_due or self._current_stamp() != self._stamp

    def _current_stamp(self) -> Stamp:
        return tuple(_stamp(path) for path in (self._config_path, self._config.source.path) if path)

    def _start(self) -> "Future[TableError | None]":
        with self._lock:
            loading = self._loading
            if loading is None:
                loading = Future()
                loading.set_running_or_notify_cancel()  # so that a cancelled caller can't cancel it
                self._started, self._loading = time.monotonic(), loading
                threading.Thread(target=self._run, args=(loading,), name="kb-reload", daemon=True).start()
            return loading

    def _run(self, loading: "Future[TableError | None]") -> None:
        failure = None
        try:
            self._load()
        except Exception as error:  # whatever went wrong, the last good table must stay in service
            is_bug = not isinstance(error, TableError | OSError)
            # A bug's message is not served, since it may quote any cell.
            failure = TableError(f"{type(error).__name__}. The log has more." if is_bug else str(error))
            if str(failure) != self.problem:
                logger.error("Keeping the last good table: %s", failure, exc_info=is_bug)
        self.problem = str(failure) if failure else None
        self._finished, self._loading = time.monotonic(), None
        loading.set_result(failure)

    def _load(self) -> None:
        while (stamp := self._current_stamp()) != self._stamp:
            self._stamp = stamp
            time.sleep(SETTLE)
        began = time.monotonic()
        if self._config_path and (config_stamp := _stamp(self._config_path)) != self._config_stamp:
            first = KBConfig.load(self._config_path)
            self._config = first if self._is_first else first.table(self._config.schema.name)
            self._config_stamp = config_stamp
        loaded = load(self._config, self.store)
        before, after = self.store.rows.size, loaded.store.rows.size
        if after < before and self._current_stamp() != self._stamp:
            return  # a writer got in before the read, and the next call starts over
        if loaded.store.schema != self.store.schema:
            logger.warning("The schema in %s has changed.", self._config_path)
        self._watch_size(before, after)
        self._serve(loaded)
        self._is_quick = time.monotonic() - began < PATIENCE

    def _serve(self, loaded: Loaded) -> None:
        log_notes(loaded, known=(*self._notes, *self._config.notes))
        self.store, self._config, self._notes = loaded.store, loaded.config, loaded.notes
        self.version = uuid.uuid4().int

    def _watch_size(self, before: int, after: int) -> None:
        """A table that was cut at the end of a row looks like an edit, so it is served and flagged."""
        if after < before and after <= before * (1 - SHARP_DROP):
            when = time.strftime("%Y-%m-%d %H:%M:%S")
            self._drop = Drop(before, f"The table dropped from {before:,} rows to {after:,} at {when}.")
            logger.warning("%s: %s", self._config.source, self._drop.warning)
        elif self._drop and after > self._drop.before * (1 - SHARP_DROP):
            self._drop = None


def _watch(reference: "weakref.ref[Snapshots]", closed: threading.Event) -> None:
    """Ends when the table is closed or dropped. Rasa drops its NLG without closing it."""
    while not closed.wait(POLL) and (snapshots := reference()):
        snapshots.check()
        del snapshots


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


class LocalKB:
    """A `KnowledgeBase` that can be used from any thread and event loop."""

    def __init__(self, table: KBConfig | Store, config_path: Path | None = None) -> None:
        self._table = Snapshots(table, config_path) if isinstance(table, KBConfig) else table
        others = table.others if isinstance(table, KBConfig) else ()
        self._others = {other.schema.name: LocalKB(other, config_path) for other in others}

    @classmethod
    def open(cls, config_path: str | Path) -> "LocalKB":
        """The table that a kb.yml describes."""
        config = KBConfig.load(config_path)
        for note in config.notes:
            logger.warning("%s: %s", config_path, note)
        return cls(config, Path(config_path).absolute())

    @classmethod
    def from_records(cls, schema: Schema, records: Iterable[Mapping[str, str]]) -> "LocalKB":
        """A table that never changes."""
        tidied = ({name: cell_text(cell) for name, cell in record.items()} for record in records)
        return cls(Store(schema, tidied))

    @property
    def problem(self) -> str | None:
        """Why the source could not be read again, while the last good table is in service."""
        return None if isinstance(self._table, Store) else self._table.problem

    @property
    def warnings(self) -> tuple[str, ...]:
        """Of the table in service: a sharp drop in rows, rows that were skipped, and odd cells."""
        return () if isinstance(self._table, Store) else self._table.warnings

    async def _store(self) -> Store:
        return self._table if isinstance(self._table, Store) else await self._table.fresh()

    async def version(self) -> str:
        """Changes whenever any of the tables is read anew."""
        version = 0
        for table in (self._table, *(other._table for other in self._others.values())):
            if isinstance(table, Snapshots):
                await table.fresh()
                version ^= table.version
        return f"{version:x}"

    async def schema(self) -> Schema:
        return (await self._store()).schema

    async def find(self, texts: Sequence[str]) -> list[list[Mention]]:
        return (await self._store()).find(texts)

    async def query(self, query: Query) -> Page:
        return (await self._store()).query(query)

    async def values(self, column: str, query: Query) -> Values:
        return (await self._store()).values(column, query)

    async def total(self, column: str, query: Query) -> Total:
        return (await self._store()).total(column, query)

    async def table(self, name: str) -> "LocalKB":
        check_table(name, schema := await self.schema())
        if name == schema.name:
            return self
        if name not in self._others and isinstance(self._table, Snapshots):  # kb.yml has gained it since
            self._others[name] = await asyncio.to_thread(self._table.open_other, name)
        return self._others[name]

    async def reload(self) -> None:
        """Reads the source now. On a TableError the last good table stays in service."""
        if isinstance(self._table, Snapshots):
            await self._table.reload()

    async def close(self) -> None:
        if isinstance(self._table, Snapshots):
            self._table.closed.set()
        for other in self._others.values():
            await other.close()
