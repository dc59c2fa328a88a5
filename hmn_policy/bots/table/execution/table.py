"""The few questions that executors put to a table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hmn_policy.lang.en.phrases import Sense, columns_with
from kb.interface import MAX_LIMIT, KnowledgeBase, TableError
from kb.query import Condition, Operator, Order, Query, Row
from kb.schema import Schema


@dataclass(frozen=True)
class Table:
    kb: KnowledgeBase
    schema: Schema

    @property
    def usual_order(self) -> Order | None:
        """Where the user asks for none, the best rated come first."""
        ratings = columns_with(Sense.RATING, self.schema)
        return Order(ratings[0].name, descending=True) if ratings else None

    def naming(self, names: Iterable[str]) -> Condition:
        return Condition(self.schema.name_column.name, Operator.IS, tuple(names))

    async def count(self, conditions: Iterable[Condition]) -> int:
        return (await self.kb.query(Query(tuple(conditions), limit=0))).count

    async def try_count(self, condition: Condition) -> int | None:
        """None where the column can't be tested so. Only the KB knows what a column can read."""
        try:
            return await self.count([condition])
        except TableError:
            return None

    async def rows(self, keys: Sequence[str], conditions: Iterable[Condition] = ()) -> tuple[Row, ...]:
        """Those of the rows that still exist and that fit, read afresh and in the order of the keys."""
        if not keys:
            return ()
        page = await self.kb.query(Query(tuple(conditions), keys=tuple(keys), limit=MAX_LIMIT))
        places = {key: place for place, key in enumerate(keys)}
        return tuple(sorted(page.rows, key=lambda row: places.get(row.key, len(keys))))

    async def named(self, name: str, conditions: Iterable[Condition] = ()) -> tuple[Row, ...]:
        return (await self.kb.query(Query((self.naming([name]), *conditions), limit=MAX_LIMIT))).rows
