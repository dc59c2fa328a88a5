"""What the network writes first in each turn: what the user wants, as a change to the search so far."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from hmn_policy.dialogue import NUMBER, Token, Utterance
from kb.schema import Column, Kind, Schema


class Act(str, Enum):
    FIND = "find"
    LIST = "list"
    COUNT = "count"
    MORE = "more"
    TELL = "tell"
    CHECK = "check"
    OPTIONS = "options"
    UNKNOWN_NAME = "unknown_name"
    RESET = "reset"
    BROWSE = "browse"
    GREET = "greet"
    THANK = "thank"
    ACCEPT = "accept"
    BYE = "bye"
    HELP = "help"
    TAUGHT = "taught"  # a fixed reply from the user's examples
    DECLINE = "decline"


class Mark(str, Enum):
    FRESH = "fresh"  # forget the conditions so far
    RELAX = "relax"  # drop the condition that the bot proposed to
    SAME = "same"  # ask the last question again, of another row
    FIRST = "first"
    SECOND = "second"
    THIRD = "third"
    FOURTH = "fourth"
    FIFTH = "fifth"
    LAST = "last"
    OTHER = "other"  # the row before the one under discussion
    EACH = "each"


ORDINALS = (Mark.FIRST, Mark.SECOND, Mark.THIRD, Mark.FOURTH, Mark.FIFTH)


class Op(str, Enum):
    IS = "is"  # several in one command are alternatives
    NOT = "not"
    OR = "or"  # as an alternative to the values so far
    AND = "and"  # as well as the values so far, in a cell that holds several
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
    UNLISTED = "unlisted"  # a value that the table doesn't hold


BOUNDS = (Op.BELOW, Op.AT_MOST, Op.ABOVE, Op.AT_LEAST)
DEGREES = (Op.LOWEST, Op.HIGHEST, Op.LOWER, Op.HIGHER)
WITH_VALUE = (Op.IS, Op.NOT, Op.OR, Op.AND, *BOUNDS)


@dataclass(frozen=True)
class Clause:
    column: str
    op: Op
    value: str = ""


@dataclass(frozen=True)
class Command:
    act: Act
    clauses: tuple[Clause, ...] = ()
    marks: tuple[Mark, ...] = ()
    lesson: int = 0  # which taught reply

    def tokens(self, said: Utterance) -> Utterance:
        """A value comes before its column, so that the network reads the words around it first."""
        values = {token.text: token for token in said if token.columns}
        tokens = [symbol(f"taught:{self.lesson}" if self.act is Act.TAUGHT else self.act.value)]
        tokens += [symbol(mark.value) for mark in self.marks]
        for clause in self.clauses:
            if clause.value:
                tokens.append(values.get(clause.value, Token(clause.value, (clause.column,))))
            tokens += [column_symbol(clause.column), symbol(clause.op.value)]
        return tuple(tokens)

    @classmethod
    def parse(cls, tokens: Utterance, schema: Schema) -> "Command":
        """What the tokens ask for. Anything that makes no sense for this table is declined."""
        try:
            act, _, lesson = tokens[0].text[1:-1].partition(":")
            marks = tuple(mark for mark in Mark if symbol(mark.value) in tokens)
            rest = iter(token for token in tokens[1:] if token not in [symbol(mark.value) for mark in marks])
            clauses = tuple(dict.fromkeys(_clause(first, rest, schema) for first in rest))
            return cls(Act(act), clauses, marks, int(lesson or 0))
        except (ValueError, LookupError):
            return cls(Act.DECLINE)


def symbol(name: str) -> Token:
    return Token(f"<{name}>")


def column_symbol(column: str) -> Token:
    return symbol(f"@{column}")


def is_symbol(token: Token) -> bool:
    return not token.columns and len(token.text) > 2 and token.text[0] == "<"


def is_ordered(column: Column) -> bool:
    return column.kind is Kind.NUMBER or bool(column.scale)


def suits(column: Column, op: Op, value: Token | None) -> bool:
    if (value is not None) != (op in WITH_VALUE):
        return False
    if value and (NUMBER if column.kind is Kind.NUMBER else column.name) not in value.columns:
        return False
    if op in BOUNDS or op in DEGREES:
        return is_ordered(column)
    if op in (Op.YES, Op.NO):
        return column.kind is Kind.YES_NO
    return op is not Op.UNLISTED or column.kind is Kind.CATEGORY


def _clause(first: Token, rest: Iterator[Token], schema: Schema) -> Clause:
    value = first if first.columns else None
    column = schema.column((next(rest, first) if value else first).text[2:-1])
    op = Op(next(rest, first).text[1:-1])
    if not suits(column, op, value):
        raise ValueError(f"{op} does not suit {column.name}")
    return Clause(column.name, op, value.text if value else "")
