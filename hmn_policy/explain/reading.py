"""How the network for tables read one message, with a builder's name for everything that it weighed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hmn_policy.bots.table.parser import Parse
from hmn_policy.explain.words import command_in_words, turn_in_words

NO_COLUMN = "no column"  # the sentinel
MOST_WEIGHTS = 16  # of one memory, beyond which the smallest are left out
LEAST_CHANCE = 0.1  # of a second reading that is worth showing


class Weight(NamedTuple):
    label: str
    share: float


@dataclass(frozen=True)
class Memory:
    weights: Sequence[Weight]
    left_out: int = 0

    @classmethod
    def of(cls, weights: Sequence[tuple[str, float]]) -> "Memory":
        """The largest weights, in the order in which they came."""
        largest = sorted(range(len(weights)), key=lambda at: -weights[at][1])[:MOST_WEIGHTS]
        return cls([Weight(*weights[at]) for at in sorted(largest)], len(weights) - len(largest))


@dataclass(frozen=True)
class Pointer:
    """A wish or a question in the message."""

    said: str
    chances: Sequence[Weight]  # of each column and of NO_COLUMN, likeliest first

    @property
    def likely(self) -> list[Weight]:
        first, *others = self.chances
        return [first, *(chance for chance in others if chance.share >= LEAST_CHANCE)]


@dataclass(frozen=True)
class Reading:
    meaning: str  # the network's own command, which an example can overrule
    memories: Mapping[str, Memory]  # by title
    pointers: Sequence[Pointer]

    @classmethod
    def of(cls, parse: Parse) -> "Reading":
        attention = parse.attention
        turns = [(turn_in_words(turn, age), share) for age, (turn, share) in enumerate(attention.turns, 1)]
        memories = {"Earlier turns": turns[::-1], "Words": attention.words, "Columns": attention.columns}
        columns = [column for column, _ in attention.columns]
        pointers = []
        for said, shares in attention.pointers:
            chances = [*map(Weight, columns, shares), Weight(NO_COLUMN, max(1 - sum(shares), 0))]
            pointers.append(Pointer(said, sorted(chances, key=lambda chance: -chance.share)))
        return cls(
            command_in_words(parse.command),
            {title: Memory.of(weights) for title, weights in memories.items()},
            pointers,
        )

    @property
    def largest_share(self) -> float:
        """The three memories share one softmax, so they are drawn to one scale."""
        return max((each.share for memory in self.memories.values() for each in memory.weights), default=1)
