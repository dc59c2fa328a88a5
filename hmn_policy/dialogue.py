"""The types that readers, the simulator, the networks and the engine all speak."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from kb.query import Query, Row

# Values that are no cell's have these in place of a column.
NUMBER = "<number>"  # that the user said
COUNT = "<count>"  # of rows

LEAD = "/lead"  # starts the message that sets a goal
GOAL_SLOT = "hmn_goal"

Wordings = Mapping[str, Sequence[str]]  # a builder's templates, by response name: "utter_hmn_offer"
NO_WORDINGS: Wordings = MappingProxyType({})


class Token(NamedTuple):
    """A word, or a whole table value."""

    text: str
    columns: tuple[str, ...] = ()  # of which it is a value; a plain word has none
    row: str | None = None  # key of the row that it was copied from

    @classmethod
    def cell(cls, row: Row, column: str) -> "Token":
        return cls(row.cells[column], (column,), row.key)

    @classmethod
    def name(cls, row: Row) -> "Token":
        return cls.cell(row, next(iter(row.cells)))


Utterance = tuple[Token, ...]


@dataclass(frozen=True)
class Turn:
    user: Utterance
    reply: Utterance = ()
    rows: tuple[Row, ...] = ()  # all that the bot can see when it replies, newest results first
    entities: frozenset[str] = frozenset()  # a corpus's gold labels, for entity F1


class Fact(NamedTuple):
    """Each part has spaces between its words, in Chinese too."""

    subject: str
    relation: str
    value: str


@dataclass(frozen=True)
class Goal:
    """Start at the topic, and arrive at the target."""

    topic: str
    target: str
    links: tuple[Fact, ...] = ()  # what the two have to do with each other
    facts: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class Dialogue:
    turns: tuple[Turn, ...]
    domain: str = ""
    goal: Goal | None = None  # with one, the bot speaks first, and the first turn's `user` is empty
    given: int = 0  # turns at the start that are only history

    @property
    def asked(self) -> tuple[Turn, ...]:
        """The turns whose replies are to be learnt or written."""
        return self.turns[self.given :]


@dataclass(frozen=True)
class Message:
    """What one speaker said, as plain text."""

    speaker: Literal["user", "bot"]
    text: str
    metadata: Mapping[str, Any] = field(default_factory=dict)  # a reply's own; saves work, never needed
    time: datetime | None = None  # the conversation's clock; without one, the machine's

    @classmethod
    def setting_goal(cls, goal: Any) -> "Message":
        """What it means when an action sets the slot GOAL_SLOT."""
        return cls("user", LEAD + json.dumps(goal, ensure_ascii=False))


@dataclass(frozen=True)
class Source:
    """A cell that a reply copied."""

    row: str
    column: str
    value: str


@dataclass(frozen=True)
class Button:
    title: str
    payload: str  # a plain message, which means the same when a user types it


@dataclass(frozen=True)
class Reply:
    text: str | None  # None when the bot doesn't know: send the fallback response
    confidence: float
    query: Query | None = None
    sources: tuple[Source, ...] = ()
    subject: Row | None = None  # the one row under discussion, if there is one
    has_arrived: bool | None = None  # whether a bot that leads has named its target
    metadata: Mapping[str, Any] = field(default_factory=dict)  # JSON; hand it back in this reply's Message
    unmet: tuple[str, ...] = ()  # the user's words for what the bot could not use; the text quotes them
    image: str | None = None  # the address of the row's picture
    buttons: tuple[Button, ...] = ()
    custom: Mapping[str, Any] | None = None  # JSON for channels that draw cards: {"cards": [...]}
    subject_table: str = ""  # where the bot has several
