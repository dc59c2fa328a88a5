"""The command language: what the parser makes of a message, as a change to the conversation so far.

The pretrained network predicts the members of these enums by name, so a new member needs `make model`.
"""

from dataclasses import dataclass
from enum import Enum


class Act(str, Enum):
    FIND = "find"  # offer one row; with no clauses, "just pick one"
    LIST = "list"
    COUNT = "count"
    MORE = "more"  # another row or page, after any clauses are applied
    TELL = "tell"  # about particular rows; with no question among the clauses, describe them
    OPTIONS = "options"  # the values of the column that an ASK clause names
    BROWSE = "browse"  # a wish with no condition in it: "I need a hotel"
    RECAP = "recap"  # "what am I searching for?"
    UNDO = "undo"  # "go back"
    RESET = "reset"
    GREET = "greet"
    THANK = "thank"
    ACCEPT = "accept"  # chooses or likes a row: "that sounds good", "I'll take the second one"
    AFFIRM = "affirm"  # "yes", "ok": what it means depends on what the bot proposed
    DENY = "deny"
    BYE = "bye"
    HELP = "help"
    DECLINE = "decline"  # not about this table
    TAUGHT = "taught"  # a fixed reply from the builder's examples; never the network's own choice


class Mark(str, Enum):
    FRESH = "fresh"  # forget the conditions so far
    SAME = "same"  # ask the last question again, of another row
    FIRST = "first"
    SECOND = "second"
    THIRD = "third"
    FOURTH = "fourth"
    FIFTH = "fifth"
    LAST = "last"
    OTHER = "other"  # the row before the one under discussion
    EACH = "each"  # the rows just named: "both", "which of those"


ORDINALS = (Mark.FIRST, Mark.SECOND, Mark.THIRD, Mark.FOURTH, Mark.FIFTH)


class Op(str, Enum):
    IS = "is"  # several for one column are alternatives
    NOT = "not"
    OR = "or"  # as an alternative to the values so far
    AND = "and"  # as well as the others, in a cell that holds several
    BELOW = "below"
    AT_MOST = "at_most"
    ABOVE = "above"
    AT_LEAST = "at_least"
    YES = "yes"
    NO = "no"
    ANY = "any"
    LOWEST = "lowest"
    HIGHEST = "highest"
    LOWER = "lower"  # than the row under discussion
    HIGHER = "higher"
    ASK = "ask"
    AVERAGE = "average"
    TOTAL = "total"
    RANGE = "range"
    UNLISTED = "unlisted"  # a value or a name that the column doesn't hold


BOUNDS = (Op.BELOW, Op.AT_MOST, Op.ABOVE, Op.AT_LEAST)
DEGREES = (Op.LOWEST, Op.HIGHEST, Op.LOWER, Op.HIGHER)
SUMMARIES = (Op.AVERAGE, Op.TOTAL, Op.RANGE)
WITH_VALUE = (Op.IS, Op.NOT, Op.OR, Op.AND, *BOUNDS)


@dataclass(frozen=True)
class Clause:
    """One wish or question about one column. A row's name is an IS clause on the name column."""

    column: str
    op: Op
    # As the table spells it, and a number as the user did. Where the KB found none for a number, date, time
    # or text column, it is the user's own words ("tomorrow afternoon"), which the column may not understand.
    value: str = ""
    said: str = ""  # the user's words for the clause
    is_test: bool = False  # a yes/no question about a row ("is it in the east?"), not a condition
    is_guess: bool = False  # linked by meaning or by part, or to a doubtful column, so the reply shows how
    rivals: "tuple[Clause, ...]" = ()  # other readings that are as likely, so the bot asks which


@dataclass(frozen=True)
class Unmet:
    """Words that state a wish or a question which no column serves."""

    said: str
    is_question: bool = False  # about a row, and not a condition on the search


@dataclass(frozen=True)
class Command:
    act: Act
    clauses: tuple[Clause, ...] = ()
    marks: tuple[Mark, ...] = ()
    unmet: tuple[Unmet, ...] = ()
    limit: int = 0  # "top 3"
    rank: int = 0  # "second best" is 2
    lesson: int = 0  # which taught reply


class ReplyKind(str, Enum):
    """What the bot did in a turn, as far as that changes the meaning of the next message."""

    CHAT = "chat"  # small talk, a fallback, or the reply of a rule or form
    PROMPT = "prompt"  # asked what the user wants, or listed a column's values
    OFFER = "offer"
    LIST = "list"
    COUNT = "count"
    FACTS = "facts"
    NO_MATCH = "no_match"
    WHICH = "which"  # asked which row or reading is meant


@dataclass(frozen=True)
class PastTurn:
    """What the network remembers of an earlier turn."""

    reply: ReplyKind
    searched: tuple[str, ...] = ()  # columns that the message set conditions or an order on
    asked: tuple[str, ...] = ()  # columns that it asked about


TURNS_REMEMBERED = 4
