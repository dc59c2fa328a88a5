"""What a bot that leads decides in a turn: how to react, and how to move on. The table fills in the facts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from hmn_policy.bots.lead.leads import Lead
from hmn_policy.bots.table.commands import column_symbol, symbol
from hmn_policy.bots.table.outcomes import MOST_FACTS, Outcome, Result, State, fact_of
from hmn_policy.bots.table.searches import facts_about
from hmn_policy.dialogue import Token, Turn, Utterance
from kb.query import Row
from kb.schema import Schema

WORDINGS = 6  # of a remark that holds no fact, taken in turn
FACTS_OFFERED = 4  # about a row, unasked


class Reaction(str, Enum):
    """To what the user does."""

    LISTENS = "listens"
    AGREES = "agrees"
    OBJECTS = "objects"
    ASKS = "asks"
    ASKS_ELSEWHERE = "asks_elsewhere"
    WANTS_MORE = "wants_more"
    WANTS_ANOTHER = "wants_another"
    GREETS = "greets"
    THANKS = "thanks"
    LEAVES = "leaves"
    STRAYS = "strays"


class Move(str, Enum):
    OPEN = "open"
    WAIT = "wait"
    GO_ON = "go_on"  # with a new fact about the topic or, once there, the target
    BRIDGE = "bridge"
    CLOSE = "closing"
    PART = "goodbye"


_UNSPOKEN = (Reaction.LISTENS, Reaction.WANTS_ANOTHER, Reaction.LEAVES)


@dataclass(frozen=True)
class Remark:
    """A sentence or two for the network to word."""

    rule: str
    about: Outcome
    topic: Row | None = None  # from which it bridges

    @classmethod
    def on(cls, rule: str, row: Row | None = None, *columns: str, topic: Row | None = None) -> "Remark":
        return cls(rule, Outcome(Result.TOLD, State(), None, (row,) if row else (), columns, columns), topic)

    def style(self, turn: int) -> int:
        return turn % (WORDINGS // 2 if self.topic else 1 if self.about.columns else WORDINGS)

    def turn(self, schema: Schema, turn: int) -> Turn:
        """The network's second input."""
        seen, name = self.about.turn(schema, self.style(turn)), schema.name_column.name
        topic = (Row(self.topic.key, {name: self.topic.name}),) if self.topic else ()
        return Turn((symbol(f"={self.rule}"), *seen.user[1:]), rows=(*topic, *seen.rows))


@dataclass(frozen=True)
class Plan:
    reaction: Reaction
    move: Move
    row: Row | None = None  # that the user asks about
    columns: tuple[str, ...] = ()

    def tokens(self) -> Utterance:
        name = (Token.name(self.row),) if self.row else ()
        return (
            symbol(self.reaction.value),
            *name,
            *map(column_symbol, self.columns),
            symbol(self.move.value),
        )

    @classmethod
    def parse(cls, tokens: Utterance, lead: Lead, schema: Schema) -> "Plan | None":
        rows = [row for row in (lead.topic, lead.target) if Token.name(row) in tokens]
        columns = {column_symbol(c.name): c.name for c in schema.columns if c is not schema.name_column}
        asked = tuple(dict.fromkeys(columns[token] for token in tokens if token in columns))[:MOST_FACTS]
        try:
            return cls(
                Reaction(tokens[0].text[1:-1]), Move(tokens[-1].text[1:-1]), next(iter(rows), None), asked
            )
        except (IndexError, ValueError):
            return None

    def remarks(self, lead: Lead, told: Sequence[str], schema: Schema) -> list[Remark]:
        """`told` is the text of each cell that the bot has said so far."""
        reaction = list(self._reaction(lead, told, schema))
        return reaction + list(
            self._move(lead, [*told, *cells_told(reaction)], lead.target.name in told, schema)
        )

    def _reaction(self, lead: Lead, told: Sequence[str], schema: Schema) -> Iterator[Remark]:
        if self.reaction not in (Reaction.ASKS, Reaction.WANTS_MORE, *_UNSPOKEN):
            yield Remark.on(self.reaction.value)
        elif self.row and self.columns:
            first, *rest = self.columns
            verdict = {"true": "_yes", "false": "_no"}.get(fact_of(self.row, first, schema), "") * (not rest)
            answer = Remark.on(f"answer{verdict}", self.row, first)
            yield replace(answer, about=replace(answer.about, verdict=verdict == "_yes" if verdict else None))
            yield from (Remark.on("also", self.row, column) for column in rest)
        elif self.row:
            new = _new_column(lead, self.row, told, schema)
            yield Remark.on("answer" if new else "nothing_more", self.row, *new)

    def _move(self, lead: Lead, told: Sequence[str], has_arrived: bool, schema: Schema) -> Iterator[Remark]:
        row = lead.target if has_arrived else lead.topic
        new = _new_column(lead, row, told, schema)
        if self.move is Move.OPEN:
            yield Remark.on("opening", row, *new)
        elif self.move is Move.GO_ON and new:
            yield Remark.on("answer", row, *new)
        elif self.move is not Move.WAIT:
            ending = "goodbye" if self.move is Move.PART else "closing"
            yield Remark.on(ending, row) if has_arrived else _bridge(lead, schema)


def cells_told(remarks: Sequence[Remark]) -> list[str]:
    def cells(remark: Remark) -> Iterator[str]:
        yield from [remark.topic.name] if remark.topic else ()
        for row in remark.about.rows:
            yield from (
                row.name,
                *(row.cells[column] for column in remark.about.columns if column in row.cells),
            )

    return [cell for remark in remarks for cell in cells(remark)]


def _new_column(lead: Lead, row: Row, told: Sequence[str], schema: Schema) -> list[str]:
    """The first that has not been told, if there is one. The link is kept for the bridge."""
    columns = [column for column in facts_about(row, (), schema) if fact_of(row, column, schema) == "value"]
    kept = lead.link[:1] if lead.link else ()
    return [
        column for column in columns[:FACTS_OFFERED] if row.cells[column] not in told and column not in kept
    ][:1]


def _bridge(lead: Lead, schema: Schema) -> Remark:
    if lead.link is None:
        return Remark.on("unlinked", lead.target)
    column, value = lead.link
    if fact_of(lead.target, column, schema) != "value":
        return Remark.on("alike", lead.target, column, topic=lead.topic)
    shared = replace(lead.target, cells={**lead.target.cells, column: value})
    return Remark.on(
        "overlap" if schema.column(column).several else "bridge", shared, column, topic=lead.topic
    )
