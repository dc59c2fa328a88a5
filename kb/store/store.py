"""One unchanging snapshot of a table, and the one implementation of queries over it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import isnan

import numpy as np

from kb.interface import MAX_LIMIT, MAX_TERMS, MAX_TEXT_LENGTH, TableError, check_texts
from kb.matching.finder import Finder
from kb.matching.ids import Ids
from kb.matching.lexicon import Lexicon
from kb.memo import memoized
from kb.parsing.notation import Notation
from kb.parsing.slots import calendar_of
from kb.query import Condition, Mention, Operator, Order, Page, Query, Row, Total, Values
from kb.schema import TIMED, Column, Derived, Kind, Role, Schema
from kb.search.index import SentenceIndex
from kb.store.cells import ReadCells, encode, read_flags, read_numbers
from kb.store.columns import Categories, Numbers, compare
from kb.store.rows import Rows
from kb.store.schedule import Schedule
from kb.store.trade import trade_columns

_SMALL_TABLE = 4096  # rows; up to here a condition's result is small enough to keep
_MOST_PREFERRED = 4
_SOLD_OUT = Condition(Derived.IN_STOCK, Operator.IS, ("no",))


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

        amounts = [reader for reader in self._readers.values() if reader.column.kind is Kind.NUMBER]
        self._schedule = Schedule(calendar_of(schema), self.rows, self._numbers)
        for name, numbers in (
            trade_columns(schema, self.rows, self._numbers) | self._schedule.numbers
        ).items():
            self._columns[name] = schema.column(name)
            self._readers.setdefault(name, Numbers(self._columns[name], ReadCells(numbers)))
            self._numbers[name] = numbers

        self._by_key = by_key = self.rows.in_key_order()
        self._orders: dict[Order | None, np.ndarray] = {None: by_key}
        for name, numbers in self._numbers.items():  # NaN sorts last either way
            self._orders[Order(name)] = by_key[numbers[by_key].argsort(kind="stable")]
            self._orders[Order(name, descending=True)] = by_key[(-numbers[by_key]).argsort(kind="stable")]

        name = schema.name_column.name
        self._lexicon = Lexicon(
            self._categories.values(), name, self.rows.column(name), partial(_name, self.rows)
        )
        self._ids = {column.name: Ids(column, self.rows) for column in schema.having(Role.ID)}
        self._finder = Finder(schema, self._lexicon, amounts, list(self._ids.values()))
        self._things = encode(self.rows.column(name), "")[1] if schema.variants else None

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
        order, mask = self._order(query.order), self._mask(query)
        things = self._things if query.distinct else None
        count = int(np.count_nonzero(mask if things is None else np.bincount(things[mask])))
        tiers = [mask]
        for passes in (self._passing([condition]) for condition in query.preferred if query.limit):
            tiers = [part for tier in tiers for part in (tier & passes, tier & ~passes) if part.any()]
        wanted = min(count, query.offset + query.limit)
        positions = _first(order, tiers, wanted, things)[query.offset :]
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
        mask = self._mask(query) & np.isfinite(self._numbers[column])
        numbers = self._numbers[column][mask]
        if query.distinct and self._things is not None:  # each thing counts once, with its rows' average
            rows, sums = np.bincount(self._things[mask]), np.bincount(self._things[mask], numbers)
            numbers = sums[rows > 0] / rows[rows > 0]
        return Total(len(numbers), float(numbers.sum()))

    def _order(self, order: Order | None) -> np.ndarray:
        if order and order.since and order.column == Derived.MOMENT and order.column in self._numbers:
            return self._soonest(order.since)
        if order not in self._orders:
            raise TableError(f"{order and order.column!r} is not a number or a scale to sort by.")
        return self._orders[order]

    @memoized(4)
    def _soonest(self, since: str) -> np.ndarray:
        return self._by_key[self._schedule.waits(since)[self._by_key].argsort(kind="stable")]

    def _mask(self, query: Query) -> np.ndarray:
        if query.offset < 0:
            raise TableError(f"A query's offset can't be negative, as {query.offset} is.")
        if not 0 <= query.limit <= MAX_LIMIT:
            raise TableError(f"A query's limit must be from 0 to {MAX_LIMIT}, not {query.limit}.")
        if sum(len(condition.values) or 1 for condition in (*query.conditions, *query.preferred)) > MAX_TERMS:
            raise TableError(f"A query's conditions can have {MAX_TERMS} values at most.")
        if len(query.preferred) > _MOST_PREFERRED:
            raise TableError(f"A query can have {_MOST_PREFERRED} preferred conditions at most.")
        mask = np.full(self.rows.size, query.keys is None)
        if query.keys:
            mask[[position for key in query.keys for position in self._locate(key)]] = True
        if query.without:
            left_out = [position for key in query.without for position in self._locate(key)]
            mask[left_out] = False
            if query.distinct and self._things is not None:
                mask &= ~np.isin(self._things, self._things[left_out])
        if query.distinct and self._things is not None and _SOLD_OUT in query.conditions:
            mask &= ~self._stocked(query.conditions, self._things)
        return mask & self._passing(query.conditions)

    def _stocked(self, conditions: Sequence[Condition], things: np.ndarray) -> np.ndarray:
        """A product is sold out only if every variant that fits is. Each date of a class stands alone."""
        if self.schema.repeats_in_time:
            return np.zeros(self.rows.size, bool)
        left = self._passing([replace(c, values=("yes",)) if c == _SOLD_OUT else c for c in conditions])
        return np.isin(things, things[left])

    def _passing(self, conditions: Sequence[Condition]) -> np.ndarray:
        timed = [condition for condition in conditions if condition.column in TIMED]
        mask = self._schedule.passing(timed) if timed else np.ones(self.rows.size, bool)
        test = self._remembered_test if self.rows.size <= _SMALL_TABLE else self._test
        for condition in conditions:
            if condition not in timed:
                mask &= test(condition)
        return mask

    @memoized(2048)
    def _remembered_test(self, condition: Condition) -> np.ndarray:
        return self._test(condition)

    def _test(self, condition: Condition) -> np.ndarray:
        name, operator = condition.column, condition.operator
        if name in self._descriptions:
            return self._descriptions[name].test(operator, condition.values)
        if name in self._ids and operator is Operator.IS:
            mask = np.zeros(self.rows.size, bool)
            mask[[row for value in condition.values for row in self._ids[name].positions(value)]] = True
            return mask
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


def _first(order: np.ndarray, tiers: list[np.ndarray], wanted: int, things: np.ndarray | None) -> list[int]:
    """The first rows in an order that pass, tier by tier, looking no further than it takes."""
    found: dict[int, int] = {}  # by thing, or else by row
    for mask in tiers:
        start, step = 0, 1024
        while len(found) < wanted and start < len(order):
            stretch = order[start : start + step]
            stretch = stretch[mask.take(stretch)]
            if things is None:
                stretch = stretch[:wanted]
            else:
                stretch = stretch[np.sort(np.unique(things[stretch], return_index=True)[1])[:wanted]]
            for position in stretch.tolist():
                found.setdefault(position if things is None else int(things[position]), position)
            start, step = start + step, min(step * 4, 65_536)
    return list(found.values())[:wanted]
