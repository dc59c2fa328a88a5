"""What the examples taught, as it is stored with a bot and used in each turn."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from hmn_policy.bots.table.commands import Command
from kb.interface import KnowledgeBase

if TYPE_CHECKING:
    from hmn_policy.bots.table.outcomes import Outcome
    from hmn_policy.bots.table.parser import Parse, Parser


@dataclass(frozen=True)
class Lessons:
    is_exclusive: bool = False  # decline whatever the examples don't teach

    async def revise(self, said: str, parse: "Parse", parser: "Parser", kb: KnowledgeBase) -> "Parse":
        """The taught command where the message is one that was taught, and otherwise the parser's."""
        return parse

    def wording(self, outcome: "Outcome", command: Command) -> str | None:
        """The examples' template for this outcome, if they have one that fits."""
        return None
