"""A conversation's messages, as pairs of what the user said and what came back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from hmn_policy.dialogue import Message, Source, Utterance
from kb.interface import KnowledgeBase
from kb.query import Condition, Operator, Query, Row
from kb.schema import Schema

METADATA_VERSION = 1
MOST_ROWS_NAMED = 10


@dataclass(frozen=True)
class Exchange:
    said: str
    replies: tuple[str, ...] = ()  # a rule or a form may send several, or none
    metadata: Mapping[str, Any] = field(default_factory=dict)  # of the network's reply, if it is among them
    time: datetime | None = None


def exchanges_of(messages: Sequence[Message]) -> list[Exchange]:
    exchanges: list[Exchange] = []
    for message in messages:
        if message.speaker == "user" or not exchanges:
            exchanges.append(Exchange(message.text if message.speaker == "user" else "", time=message.time))
        if message.speaker == "bot":
            last = exchanges[-1]
            metadata = message.metadata or last.metadata
            exchanges[-1] = Exchange(last.said, (*last.replies, message.text), metadata, last.time)
    return exchanges


async def rows_named(tokens: Utterance, kb: KnowledgeBase, schema: Schema) -> tuple[Row, ...]:
    """Read afresh, in the order in which they are named."""
    column = schema.name_column.name
    names = tuple(dict.fromkeys(token.text for token in tokens if column in token.columns))[-MOST_ROWS_NAMED:]
    if not names:
        return ()
    page = await kb.query(Query((Condition(column, Operator.IS, names),), limit=MOST_ROWS_NAMED))
    places = {name: place for place, name in enumerate(names)}
    return tuple(sorted(page.rows, key=lambda row: places.get(row.name, len(names))))


def sources_of(reply: Utterance) -> tuple[Source, ...]:
    cells = (Source(token.row, token.columns[0], token.text) for token in reply if token.row is not None)
    return tuple(dict.fromkeys(cells))
