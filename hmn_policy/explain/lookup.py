"""What a reply took the message to mean, and what it read in the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from hmn_policy.bots.table.commands import Command
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.dialogue import Reply, Source
from hmn_policy.explain.words import command_in_words, query_in_words
from kb.interface import KnowledgeBase
from kb.query import Row

ROWS_SHOWN = 8  # unless the reply copied from more


@dataclass(frozen=True)
class Lookup:
    meaning: str = ""  # the command, in words
    query: str = ""  # in words
    count: int | None = None  # of the rows that fit a search
    rows: Sequence[Row] = ()  # those that the reply copied from, then the first of the others that fit
    sources: Sequence[Source] = ()
    unmet: Sequence[str] = ()

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows for column in row.cells))

    @property
    def summary(self) -> dict[str, str]:
        """In labelled lines, without those that have nothing to say."""
        lines = {
            "Understood": self.meaning,
            "Query": self.query,
            "Matches": "" if self.count is None else f"{self.count:,}",
            "Unmet": ", ".join(f"“{words}”" for words in self.unmet),
        }
        return {label: text for label, text in lines.items() if text}

    def has_copied(self, row: Row, column: str) -> bool:
        return any((source.row, source.column) == (row.key, column) for source in self.sources)


def command_of(reply: Reply) -> Command | None:
    """None from a generating network, and where a bot that leads only made a remark."""
    return msgspec.convert(reply.metadata.get("command"), Command | None)


async def table_named(name: str, kb: KnowledgeBase) -> KnowledgeBase:
    """A reply's metadata names its table only where the bot has several."""
    return await kb.table(name) if name else kb


async def lookup_of(reply: Reply, kb: KnowledgeBase) -> Lookup:
    kb = await table_named(reply.metadata.get("table", ""), kb)
    table, command, query = Table(kb, await kb.schema()), command_of(reply), reply.query
    copied = await table.rows(list(dict.fromkeys(source.row for source in reply.sources)))
    meaning = command_in_words(command) if command else ""
    lookup = Lookup(meaning, rows=copied, sources=reply.sources, unmet=reply.unmet)
    if query is None:
        return lookup
    fitting = await kb.query(replace(query, limit=ROWS_SHOWN))
    rows = list({row.key: row for row in (*copied, *fitting.rows)}.values())
    names = [row.name for row in await table.rows(query.keys or ())]
    return replace(
        lookup,
        query=query_in_words(query, names, table.schema),
        count=fitting.count if query.keys is None or query.conditions else None,
        rows=rows[: max(ROWS_SHOWN, len(copied))],
    )
