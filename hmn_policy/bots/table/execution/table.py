"""The few questions that executors put to a table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from kb.interface import MAX_LIMIT, KnowledgeBase, TableError
from kb.query import Condition, Operator, Order, Query, Row
from kb.schema import Derived, Schema


@dataclass(frozen=True)
class Table:
    kb: KnowledgeBase
    schema: Schema
    now: datetime = field(default_factory=datetime.now)  # on the table's own clock, with no zone

    @property
    def moment(self) -> str:
        return self.now.isoformat(timespec="minutes")

    @property
    def still_to_come(self) -> Condition:
        return Condition(Derived.MOMENT, Operator.AT_LEAST, (self.moment,))

    def naming(self, names: Iterable[str]) -> Condition:
        return Condition(self.schema.name_column.name, Operator.IS, tuple(names))

    async def count(self, conditions: Iterable[Condition]) -> int:
        """Of things, where a thing has a row for each variant."""
        query = Query(tuple(conditions), limit=0, distinct=bool(self.schema.variants))
        return (await self.kb.query(query)).count

    async def try_count(self, condition: Condition) -> int | None:
        """None where the column can't be tested so. Only the KB knows what a column can read."""
        try:
            return await self.count([condition])
        except TableError:
            return None

    async def can_sort_by(self, column: str) -> bool:
        try:
            return await self.kb.query(Query(order=Order(column), limit=0)) is not None
        except TableError:
            return False

    async def rows(self, keys: Sequence[str], conditions: Iterable[Condition] = ()) -> tuple[Row, ...]:
        """Those of the rows that still exist and that fit, read afresh and in the order of the keys."""
        if not keys:
            return ()
        page = await self.kb.query(Query(tuple(conditions), keys=tuple(keys), limit=MAX_LIMIT))
        places = {key: place for place, key in enumerate(keys)}
        return tuple(sorted(page.rows, key=lambda row: places.get(row.key, len(keys))))

    async def named(self, name: str, conditions: Iterable[Condition] = ()) -> tuple[Row, ...]:
        return (await self.kb.query(Query((self.naming([name]), *conditions), limit=MAX_LIMIT))).rows
