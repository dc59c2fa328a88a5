"""A goal over a table: two rows, and the value that links them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from kb.interface import KnowledgeBase
from kb.query import Condition, Operator, Query, Row
from kb.schema import Column, Kind, Schema

MOST_VALUES = 20  # read from a cell that holds several
# What says most about two rows comes first. Text that two rows share is a name, such as a director's.
_TELLING = (Kind.TEXT, Kind.CATEGORY, Kind.NUMBER, Kind.YES_NO)


class Link(NamedTuple):
    column: str
    value: str


@dataclass(frozen=True)
class Lead:
    topic: Row
    target: Row
    link: Link | None

    @property
    def keys(self) -> tuple[str, str]:
        return self.topic.key, self.target.key

    @classmethod
    async def between(cls, topic: Row, target: Row, kb: KnowledgeBase, schema: Schema) -> "Lead":
        """By the most telling kind of value that the two share, and the rarest of those."""
        for kind in _TELLING:
            links = [
                Link(column.name, value)
                for column in schema.columns
                if column.kind is kind
                for theirs in [await _values(target, column, kb, schema)]
                for value in await _values(topic, column, kb, schema)
                if value in theirs
            ]
            if links:
                counts = [await _holders(link, kb) if kind is Kind.CATEGORY else 0 for link in links]
                return cls(topic, target, links[counts.index(min(counts))])
        return cls(topic, target, None)


async def nearest(topic: Row, kb: KnowledgeBase, schema: Schema) -> Row | None:
    """A target for a goal that has none: a row that shares the topic's rarest category."""
    others = Query(without=(topic.key,), limit=1)
    pages = [
        await kb.query(replace(others, conditions=(Condition(column.name, Operator.IS, (value,)),)))
        for column in schema.columns
        if column.kind is Kind.CATEGORY
        for value in await _values(topic, column, kb, schema)
    ]
    found = min((page for page in pages if page.rows), key=lambda page: page.count, default=None)
    return next(iter((found or await kb.query(others)).rows), None)


def is_drawback(row: Row, column: Column) -> bool:
    return column.kind is Kind.YES_NO and row.numbers.get(column.name) == 0


async def _values(row: Row, column: Column, kb: KnowledgeBase, schema: Schema) -> Sequence[str]:
    """Those that are worth pointing out."""
    if column.name not in row.cells or is_drawback(row, column):
        return ()
    if column.several:
        return (await kb.values(column.name, Query(keys=(row.key,), limit=MOST_VALUES))).commonest
    return () if row.cells[column.name].casefold() == schema.noun.casefold() else (row.cells[column.name],)


async def _holders(link: Link, kb: KnowledgeBase) -> int:
    return (await kb.query(Query((Condition(link.column, Operator.IS, (link.value,)),), limit=0))).count
