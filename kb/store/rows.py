"""A snapshot of the table's cells in SQLite, and the key of each row."""

import sqlite3
import threading
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

import numpy as np

from kb.parsing.cells import BLANKS
from kb.schema import Kind, Schema
from kb.sources.records import Typed

KEY_JOINT = " | "
TWIN_MARK = " ¦ "  # after it comes what tells a row from others with the same key cells

Cells = tuple[str, ...]  # in the order of `Rows.names`


class Rows:
    """Rows by position, which is their order in the source and never leaves the store.

    Only the schema's columns are kept. No text from the table or a user becomes part of a statement.
    """

    def __init__(self, schema: Schema, records: Iterable[Mapping[str, str]], previous: "Rows | None") -> None:
        columns = sorted(schema.columns, key=lambda column: column.kind is not Kind.NAME)
        self.names = [column.name for column in columns]
        # Numbers and yes/no cells are the likeliest to be edited, so they are the last to go into a key.
        self._telling = sorted(
            range(len(columns)), key=lambda at: columns[at].kind in (Kind.NUMBER, Kind.YES_NO)
        )
        self._numeric = [column.name for column in columns if column.kind is Kind.NUMBER]
        self.lines = array("i")  # each row's number in its source
        self.nameless = array("i")  # those of the rows that were left out
        self._lock = threading.Lock()
        # With no file name, SQLite keeps a small table in memory and spills a large one to a private file.
        self._db = sqlite3.connect("", check_same_thread=False)
        self._fields = ", ".join(f"c{at}" for at in range(len(columns)))
        exact = "".join(f", x{at}" for at in range(len(self._numeric)))  # of the cells that the source typed
        self._db.execute(
            f"CREATE TABLE rows (position INTEGER PRIMARY KEY, base, key, {self._fields}{exact})"
        )
        insert = f"INSERT INTO rows VALUES (?, ?, NULL{', ?' * (len(columns) + len(self._numeric))})"
        self._db.executemany(insert, self._entries(schema, records))
        self.size = len(self.lines)
        self._db.execute("CREATE INDEX by_key ON rows (base, key)")
        self._tell_twins_apart(previous if previous and previous.names == self.names else None)
        self._db.commit()

    def _entries(self, schema: Schema, records: Iterable[Mapping[str, str]]) -> Iterator[tuple[object, ...]]:
        name_column, *others = self.names
        key_places = [self.names.index(name) for name in schema.key]
        for count, record in enumerate(records, 1):
            name, line = record.get(name_column, ""), getattr(record, "line", count)
            if not name:
                self.nameless.append(line)
                continue
            cells = [name, *["" if (cell := record.get(other, "")) in BLANKS else cell for other in others]]
            exact = [
                cell.exact if isinstance(cell, Typed) else None for cell in map(record.get, self._numeric)
            ]
            yield len(self.lines), KEY_JOINT.join([cells[at] for at in key_places]) or name, *cells, *exact
            self.lines.append(line)

    def _tell_twins_apart(self, previous: "Rows | None") -> None:
        shared = "SELECT base FROM rows GROUP BY base HAVING count(*) > 1"
        found = self._db.execute(
            f"SELECT base, position, {self._fields} FROM rows WHERE base IN ({shared}) ORDER BY base"
        )
        updates: list[tuple[str, int]] = []
        for base, group in groupby(found, key=lambda row: row[0]):
            twins = {row[1]: row[2:] for row in group}
            keys = self._twin_keys(base, twins)
            if previous and (heir := previous._heir(base, twins)) is not None:
                keys[heir] = base  # a newcomer must not change what the old key means
            updates += [(key, position) for position, key in keys.items()]
        self._db.executemany("UPDATE rows SET key = ? WHERE position = ?", updates)

    def _twin_keys(self, base: str, twins: dict[int, Cells]) -> dict[int, str]:
        """Extends each key by the cells that differ, until it stands alone."""
        keys = dict.fromkeys(twins, base)
        for at in self._telling:
            seen: dict[str, set[str]] = {}
            for position, key in keys.items():
                seen.setdefault(key, set()).add(twins[position][at])
            keys = {
                p: key + TWIN_MARK + twins[p][at] if len(seen[key]) > 1 else key for p, key in keys.items()
            }
        copies: Counter[str] = Counter()
        for position, key in keys.items():  # rows alike in every cell: it can't matter which is which
            copies[key] += 1
            if copies[key] > 1:
                keys[position] = f"{key}{TWIN_MARK}#{copies[key]}"
        return keys

    def _heir(self, base: str, twins: dict[int, Cells]) -> int | None:
        """The twin most like the row that has the bare key in this snapshot."""
        held = self._select(
            f"SELECT {self._fields} FROM rows WHERE base = ? AND ifnull(key, base) = base", base
        )
        if not held:
            return None
        return max(
            twins, key=lambda position: sum(a == b for a, b in zip(held[0], twins[position], strict=True))
        )

    def _select(self, statement: str, *parameters: object) -> list[tuple]:
        with self._lock:
            return self._db.execute(statement, parameters).fetchall()

    def column(self, name: str) -> Iterator[str]:
        """Every row's cell. Only for building the store, before other threads can see it."""
        found = self._db.execute(f"SELECT c{self.names.index(name)} FROM rows ORDER BY position")
        return (cell for (cell,) in found)

    def number_column(self, name: str) -> Iterator[tuple[str, str | None]]:
        """Likewise, with the exact spelling of each cell that the source typed."""
        fields = f"c{self.names.index(name)}, x{self._numeric.index(name)}"
        return self._db.execute(f"SELECT {fields} FROM rows ORDER BY position")

    def in_key_order(self) -> np.ndarray:
        found = self._db.execute("SELECT position FROM rows ORDER BY base, key")
        return np.fromiter((position for (position,) in found), np.int32)

    def read(self, position: int) -> tuple[str, Cells]:
        (row,) = self._select(
            f"SELECT ifnull(key, base), {self._fields} FROM rows WHERE position = ?", position
        )
        return row[0], row[1:]

    def locate(self, key: str) -> list[int]:
        """The row with this key. A key from before twins came or went finds the rows that still fit it."""
        key = key.encode(errors="replace").decode()  # SQLite refuses half a surrogate pair
        base, *marks = key.split(TWIN_MARK)
        if exact := self._select(
            "SELECT position FROM rows WHERE base = ?1 AND key IS NULL"
            " UNION ALL SELECT position FROM rows WHERE base IN (?1, ?2) AND key = ?1",
            key,
            base,
        ):
            return [exact[0][0]]
        twins = self._select(f"SELECT position, {self._fields} FROM rows WHERE base = ?", base)
        return [row[0] for row in twins if all(mark in row[1:] for mark in marks)]
