"""A goal over a table: two rows, the value that links them, and what the network sees of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from hmn_policy.bots.table.commands import symbol
from hmn_policy.bots.table.outcomes import fact_of
from hmn_policy.dialogue import Dialogue, Token, Turn, Utterance
from kb.interface import KnowledgeBase
from kb.query import Condition, Operator, Query, Row
from kb.schema import Column, Kind, Schema

LAST_TURN = 3  # later ones look the same to the network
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

    def dialogue(self, number: int, told: Sequence[str], before: Utterance, now: Utterance) -> Dialogue:
        """The network's first input for reply `number`: the goal, two messages, and the names told so far."""
        names = {row.name: Token.name(row) for row in (self.topic, self.target)}
        goal = tuple(Row(name.row or "", {name.columns[0]: name.text}) for name in names.values())
        latest = reversed(dict.fromkeys(names[text] for text in reversed(told) if text in names))
        history = Turn((symbol("after:before"), *before), tuple(latest))
        return Dialogue(
            (history, Turn((symbol(f"after:{min(number, LAST_TURN)}"), *now), rows=goal)), given=1
        )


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


async def _values(row: Row, column: Column, kb: KnowledgeBase, schema: Schema) -> Sequence[str]:
    """Those that are worth pointing out."""
    if fact_of(row, column.name, schema) in ("empty", "false"):
        return ()
    if column.several:
        return (await kb.values(column.name, Query(keys=(row.key,), limit=MOST_VALUES))).commonest
    return () if row.cells[column.name].casefold() == schema.noun.casefold() else (row.cells[column.name],)


async def _holders(link: Link, kb: KnowledgeBase) -> int:
    return (await kb.query(Query((Condition(link.column, Operator.IS, (link.value,)),), limit=0))).count
