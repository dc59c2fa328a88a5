"""The one interface to a table, whether it is in this process or behind the action server."""

from collections.abc import Sequence
from typing import Protocol

from kb.query import Mention, Page, Query, Total, Values
from kb.schema import Schema

MAX_TEXTS = 5000  # in one call of `find`
MAX_TEXT_LENGTH = 20_000  # characters
MAX_LIMIT = 500  # rows in a page
MAX_TERMS = 200  # values in all of a query's conditions


class TableError(ValueError):
    """A table, its kb.yml or a query is unusable. The message names the cause."""


class KBUnavailableError(RuntimeError):
    """The action server is down, too slow, or answered with rubbish."""


def check_texts(texts: Sequence[str]) -> None:
    if len(texts) > MAX_TEXTS or any(len(text) > MAX_TEXT_LENGTH for text in texts):
        raise TableError(f"One call takes {MAX_TEXTS:,} texts of {MAX_TEXT_LENGTH:,} characters at most.")


def check_table(name: str, schema: Schema) -> None:
    if name != schema.name and name not in schema.tables:
        known = f"There are: {', '.join(schema.tables)}." if schema.tables else "The bot has one table."
        raise TableError(f"There is no table {name!r}. {known}")


class KnowledgeBase(Protocol):
    async def schema(self) -> Schema: ...

    async def find(self, texts: Sequence[str]) -> list[list[Mention]]:
        """The names, category values and numbers in each text, in order and without overlaps."""

    async def query(self, query: Query) -> Page: ...

    async def values(self, column: str, query: Query) -> Values:
        """The values of a category among the rows that fit, at most `query.limit` of them."""

    async def total(self, column: str, query: Query) -> Total:
        """Adds up a number column over all the rows that fit, whatever the query's limit."""

    async def table(self, name: str) -> "KnowledgeBase":
        """One of `Schema.tables`. A knowledge base is the first of its tables, and gives the others."""

    async def close(self) -> None: ...
