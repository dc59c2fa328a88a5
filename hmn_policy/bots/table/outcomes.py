"""What a command led to: the conversation's new state, and what the network has to put into words."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum

from hmn_policy.bots.table.commands import Command, column_symbol, is_symbol, symbol
from hmn_policy.bots.table.labels import spelt_out
from hmn_policy.dialogue import COUNT, Token, Turn, Utterance
from kb.query import Condition, Order, Query, Row
from kb.schema import Kind, Schema

PAGE = 5
MOST_FACTS = 4
STYLES = 3  # wordings of each reply, taken in turn
ROWS_REMEMBERED = 250
LEAST_REPLY_PROBABILITY = 0.2  # below it, the network is not putting the outcome into words


class Result(str, Enum):
    NOTHING = "nothing"  # the conversation has just begun, or something else replied
    OFFERED = "offered"
    OFFERED_ANOTHER = "offered_another"
    LISTED = "listed"
    LISTED_SOME = "listed_some"
    LISTED_MORE = "listed_more"
    LISTED_REST = "listed_rest"
    COUNTED = "counted"
    COUNTED_ONE = "counted_one"
    COUNTED_NONE = "counted_none"
    NO_MATCH = "no_match"
    NO_MATCH_AT_ALL = "no_match_at_all"
    EXHAUSTED = "exhausted"
    OPTIONS = "options"
    SOME_OPTIONS = "some_options"
    UNKNOWN_VALUE = "unknown_value"
    TOLD = "told"
    TOLD_EACH = "told_each"
    WHICH = "which"
    WHICH_TWIN = "which_twin"
    NO_SUBJECT = "no_subject"
    OUT_OF_RANGE = "out_of_range"
    GONE = "gone"
    # These need no table, and have the names of their acts.
    UNKNOWN_NAME = "unknown_name"
    RESET = "reset"
    BROWSE = "browse"
    GREET = "greet"
    THANK = "thank"
    ACCEPT = "accept"
    BYE = "bye"
    HELP = "help"
    TAUGHT = "taught"
    DECLINE = "decline"


@dataclass(frozen=True)
class State:
    """All that a conversation's text has established. Rows are known by key."""

    result: Result = Result.NOTHING
    conditions: tuple[Condition, ...] = ()
    order: Order | None = None
    listing: bool = False  # whether "more" means a page or one row
    offered: tuple[str, ...] = ()
    listed: tuple[str, ...] = ()  # what "the second one" counts in
    subject: str | None = None  # "it"
    question: Command | None = None  # what "what about X?" asks again
    relax: str | None = None  # the column whose condition the bot proposed to drop

    def naming(self, rows: tuple[Row, ...]) -> "State":
        """After a reply that names these rows, and that is no search result."""
        keys = tuple(row.key for row in rows)
        if len(keys) != 1:
            return replace(self, listed=keys, subject=None) if keys else self
        listed = self.listed if keys[0] in self.listed else (*self.listed, *keys)
        return replace(self, listed=listed[-2 * PAGE :], subject=keys[0])


@dataclass(frozen=True)
class Outcome:
    result: Result
    state: State
    query: Query | None = None
    rows: tuple[Row, ...] = ()
    columns: tuple[str, ...] = ()  # to speak of
    asked: tuple[str, ...] = ()  # those of them that the user asked for
    count: int | None = None
    verdict: bool | None = None  # the answer to a yes/no question
    values: tuple[str, ...] = ()  # of the first column
    lesson: int = 0

    def turn(self, schema: Schema, style: int, taught_columns: Collection[str] = ()) -> Turn:
        """The network's second input. It sees only the cells to speak of, and those that examples add."""
        taught = f":{self.lesson}" if self.result is Result.TAUGHT else ""
        tokens = [symbol(f"={self.result.value}{taught}"), symbol(f"style:{style}")]
        tokens.append(symbol(f"size:{len(self.rows) or len(self.values)}"))
        if self.count is not None:
            tokens.append(self.count_token)
        if self.verdict is not None:
            tokens.append(symbol("yes" if self.verdict else "no"))
        for name in self.columns:
            tokens.append(column_symbol(name))
            if name in self.asked:
                tokens.append(symbol("ask"))
            if len(self.rows) == 1 and (fact := fact_of(self.rows[0], name, schema)) != "value":
                tokens.append(symbol(fact))
        shown = {schema.name_column.name, *self.columns, *(taught_columns if len(self.rows) == 1 else ())}
        rows = (Row(row.key, {c: cell for c, cell in row.cells.items() if c in shown}) for row in self.rows)
        return Turn((*tokens, *self.value_tokens), rows=tuple(rows))

    def is_told_by(self, reply: Utterance, schema: Schema) -> bool:
        """Whether a reply gives each value that was asked for, every row of a list, and no wrong verdict."""
        told = {(token.row, token.columns[0]) for token in reply if token.row}
        wanted = (schema.name_column.name, *self.columns) if len(self.rows) > 1 else self.asked
        cells = {(r.key, c) for r in self.rows for c in wanted if fact_of(r, c, schema) == "value"}
        contrary = {True: "No", False: "Yes", None: None}[self.verdict]
        is_whole = cells <= told and set(self.value_tokens) <= set(reply)
        has_symbols = any(map(is_symbol, spelt_out(reply, schema)))
        return bool(reply) and is_whole and not has_symbols and reply[0].text != contrary

    @property
    def count_token(self) -> Token:
        return Token(f"{self.count:,}", (COUNT,))

    @property
    def value_tokens(self) -> Utterance:
        return tuple(Token(value, self.columns[:1]) for value in self.values)


def fact_of(row: Row, column: str, schema: Schema) -> str:
    """Which kind of thing there is to say of a cell: "value", "empty", "true" or "false"."""
    if column not in row.cells:
        return "empty"
    # A cell such as "Yes (€5 a day)" is told as it stands.
    is_bare = len(row.cells[column].split()) == 1
    if schema.column(column).kind is Kind.YES_NO and column in row.numbers and is_bare:
        return "true" if row.numbers[column] else "false"
    return "value"


def heard(words: Utterance, after: Result) -> Utterance:
    """The network's first input: what the user said, behind the kind of reply that it answers."""
    return (symbol(f"after:{after.value}"), *words)


def is_from_user(said: Utterance) -> bool:
    return said[0].text.startswith("<after:")
