"""One unchanging snapshot of a table, and the one implementation of queries over it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import isnan

import numpy as np

from kb.interface import MAX_LIMIT, MAX_TERMS, MAX_TEXT_LENGTH, TableError, check_texts
from kb.matching.finder import Finder
from kb.matching.lexicon import Lexicon
from kb.memo import memoized
from kb.parsing.notation import Notation
from kb.query import Condition, Mention, Operator, Order, Page, Query, Row, Total, Values
from kb.schema import Column, Kind, Role, Schema
from kb.search.index import SentenceIndex
from kb.store.cells import ReadCells, encode, read_flags, read_numbers
from kb.store.columns import Categories, Numbers, compare
from kb.store.rows import Rows

_SMALL_TABLE = 4096  # rows; up to here a condition's result is small enough to keep


class Store:
    def __init__(
        self,
        schema: Schema,
        records: Iterable[Mapping[str, str]],
        *,
        notation_of: Callable[[str], Notation] = lambda column: Notation(),
        previous: "Store | None" = None,
    ) -> None:
        """Rows keep the keys that they had in `previous`."""
        self.schema = schema
        self.rows: Rows = Rows(schema, records, previous.rows if previous else None)
        self._columns = {column.name: column for column in schema.columns}
        self._categories: dict[str, Categories] = {}
        self.read: dict[str, ReadCells] = {}  # of the number and yes/no columns
        self._readers: dict[str, Numbers] = {}
        self._numbers: dict[str, np.ndarray] = {}
        for column in schema.columns:
            if column.kind not in (Kind.NAME, Kind.TEXT):
                self._add(column, notation_of(column.name))

        self._descriptions = {
            column.name: SentenceIndex(self.rows.column(column.name))
            for column in schema.having(Role.DESCRIPTION)
        }

        by_key = self.rows.in_key_order()
        self._orders: dict[Order | None, np.ndarray] = {None: by_key}
        for name, numbers in self._numbers.items():  # NaN sorts last either way
            self._orders[Order(name)] = by_key[numbers[by_key].argsort(kind="stable")]
            self._orders[Order(name, descending=True)] = by_key[(-numbers[by_key]).argsort(kind="stable")]

        name = schema.name_column.name
        self._lexicon = Lexicon(
            self._categories.values(), name, self.rows.column(name), partial(_name, self.rows)
        )
        amounts = [reader for reader in self._readers.values() if reader.column.kind is Kind.NUMBER]
        self._finder = Finder(schema, self._lexicon, amounts)

    def _add(self, column: Column, notation: Notation) -> None:
        name = column.name
        if column.kind is Kind.CATEGORY:
            self._categories[name] = Categories(column, *encode(self.rows.column(name), ""))
            if column.scale:
                self._numbers[name] = self._categories[name].numbers()
            return
        if column.kind is Kind.YES_NO:
            self.read[name] = read_flags(column, self.rows.column(name))
        else:
            self.read[name] = read_numbers(column, self.rows.number_column(name), notation)
        self._readers[name] = Numbers(column, self.read[name])
        self._numbers[name] = self.read[name].numbers

    def find(self, texts: Sequence[str]) -> list[list[Mention]]:
        check_texts(texts)
        return [self._finder.find(text) for text in texts]

    def query(self, query: Query) -> Page:
        if query.order not in self._orders:
            raise TableError(f"{query.order and query.order.column!r} is not a number or a scale to sort by.")
        mask = self._mask(query)
        count = int(np.count_nonzero(mask))
        positions = _first(self._orders[query.order], mask, min(count, query.offset + query.limit))[
            query.offset :
        ]
        rows = [self._row(position) for position in positions]
        if query.keys:  # a row answers to the key that it was asked for by, though twins came or went since
            asked = {found[0]: key for key in query.keys if len(found := self._locate(key)) == 1}
            keys = [asked.get(position, row.key) for position, row in zip(positions, rows, strict=True)]
            rows = [
                row if row.key == key else replace(row, key=key) for row, key in zip(rows, keys, strict=True)
            ]
        return Page(count, tuple(rows))

    def values(self, column: str, query: Query) -> Values:
        if column not in self._categories:
            raise TableError(f"{column!r} is not a category, so its values can't be listed.")
        return self._categories[column].tally(self._mask(query), query.limit)

    def total(self, column: str, query: Query) -> Total:
        if column not in self._readers:
            raise TableError(f"{column!r} is not a number, so it can't be added up.")
        numbers = self._numbers[column][self._mask(query)]
        numbers = numbers[np.isfinite(numbers)]
        return Total(len(numbers), float(numbers.sum()))

    def _mask(self, query: Query) -> np.ndarray:
        if query.offset < 0:
            raise TableError(f"A query's offset can't be negative, as {query.offset} is.")
        if not 0 <= query.limit <= MAX_LIMIT:
            raise TableError(f"A query's limit must be from 0 to {MAX_LIMIT}, not {query.limit}.")
        if sum(len(condition.values) or 1 for condition in query.conditions) > MAX_TERMS:
            raise TableError(f"A query's conditions can have {MAX_TERMS} values at most.")
        mask = np.full(self.rows.size, query.keys is None)
        if query.keys:
            mask[[position for key in query.keys for position in self._locate(key)]] = True
        if query.without:
            mask[[position for key in query.without for position in self._locate(key)]] = False
        test = self._remembered_test if self.rows.size <= _SMALL_TABLE else self._test
        for condition in query.conditions:
            mask &= test(condition)
        return mask

    @memoized(2048)
    def _remembered_test(self, condition: Condition) -> np.ndarray:
        return self._test(condition)

    def _test(self, condition: Condition) -> np.ndarray:
        name, operator = condition.column, condition.operator
        if name in self._descriptions:
            return self._descriptions[name].test(operator, condition.values)
        if name not in self._columns or self._columns[name].kind is Kind.TEXT:
            raise TableError(f"{name!r} is not a column that can be searched.")
        if any(len(value) > MAX_TEXT_LENGTH for value in condition.values):
            raise TableError(f"A condition's value can have {MAX_TEXT_LENGTH:,} characters at most.")
        if name in self._readers:
            spans = [self._readers[name].span(value.strip()) for value in condition.values]
            return compare(self._numbers[name], operator, spans)

        places = [place for value in condition.values for place in self._lexicon.places(name, value)]
        if operator not in (Operator.IS, Operator.NOT):
            ranks = [self._categories[name].rank(place) for place in places] if name in self._numbers else []
            if not ranks or None in ranks:
                raise TableError(f"{name!r} has no scale that holds {', '.join(condition.values)!r}.")
            return compare(
                self._numbers[name], operator, [(rank, rank) for rank in ranks if rank is not None]
            )
        if name in self._categories:
            return self._categories[name].holding(places, negated=operator is Operator.NOT)
        mask = np.full(self.rows.size, operator is Operator.NOT)
        mask[places] = operator is Operator.IS
        return mask

    @memoized(4096)
    def _locate(self, key: str) -> list[int]:
        return self.rows.locate(key)

    @memoized(2048)
    def _row(self, position: int) -> Row:
        key, row = self.rows.read(position)
        numbers = {name: float(column[position]) for name, column in self._numbers.items()}
        return Row(
            key,
            {name: cell for name, cell in zip(self.rows.names, row, strict=True) if cell},
            {name: number for name, number in numbers.items() if not isnan(number)},
        )


def _name(rows: Rows, position: int) -> str:
    return rows.read(position)[1][0]


def _first(order: np.ndarray, mask: np.ndarray, wanted: int) -> list[int]:
    """The first rows in an order that pass, looking no further than it takes."""
    found: list[int] = []
    start, step = 0, 1024
    while len(found) < wanted:
        stretch = order[start : start + step]
        found += stretch[mask.take(stretch)][: wanted - len(found)].tolist()
        start, step = start + step, min(step * 4, 65_536)
    return found
