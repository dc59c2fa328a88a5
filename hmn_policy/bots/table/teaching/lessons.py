"""What the examples taught, as it is stored with a bot and used in each turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from hmn_policy.bots.table.commands import Act, Command, Op
from hmn_policy.bots.table.outcomes import OFFERS, Outcome, Result
from hmn_policy.bots.table.teaching.phrasings import Request
from hmn_policy.bots.table.teaching.recall import Lesson, recall
from kb.interface import KnowledgeBase

if TYPE_CHECKING:
    from hmn_policy.bots.table.parser import Parse, Parser


@dataclass(frozen=True)
class Lessons:
    requests: tuple[Lesson, ...] = ()
    wordings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # templates, by `situation`
    is_exclusive: bool = False  # decline whatever the examples don't teach

    async def revise(self, said: str, parse: "Parse", parser: "Parser", kb: KnowledgeBase) -> "Parse":
        """The taught command where the message is one that was taught, and otherwise the parser's."""
        if not self.requests and not self.is_exclusive:
            return parse
        schema = await kb.schema()
        if recalled := await recall(self.requests, said, parse, parser, schema):
            command, similarity = recalled
            return replace(parse, command=command, confidence=similarity)
        if self.is_exclusive:
            request = Request.of(parse.command, parse.mentions, schema)
            if parse.command.unmet or not any(request.is_like(own.request) for own in self.requests):
                return replace(parse, command=Command(Act.DECLINE))
        return parse

    def wording(self, outcome: Outcome, command: Command) -> str | None:
        """The examples' template for this outcome, if they have one. Several are taken in turn."""
        templates = self.wordings.get(situation(outcome, command))
        if not templates or _has_qualified_verdict(outcome):
            return None
        return templates[(outcome.state.turns - 1) % len(templates)]


def situation(outcome: Outcome, command: Command) -> str:
    """Equal only where the same thing was asked, so that a taught wording leaves other replies alone."""
    if command.act is Act.TAUGHT:
        return f"fixed answer {command.lesson}"
    is_first_offer = outcome.result in OFFERS and outcome.result is not Result.OFFER_ANOTHER
    names = {row.name for row in outcome.rows}
    asked = {f"{column} ask" for column in outcome.columns}
    asked |= {
        f"{clause.column} {clause.op.value}"
        for clause in command.clauses
        if clause.op is not Op.ASK
        and clause.value not in names
        and not (clause.is_test and clause.op is Op.YES)
    }
    rank = [f"rank {outcome.rank}"] * (outcome.rank > 1)
    return "; ".join([(Result.OFFER if is_first_offer else outcome.result).value, *sorted(asked), *rank])


def _has_qualified_verdict(outcome: Outcome) -> bool:
    """A cell such as "Yes (€5 a day)" says more than a taught yes does."""
    cells = ((row, column) for row in outcome.rows for column in outcome.columns)
    return outcome.verdict is not None and any(
        row.numbers.get(column) in (0, 1) and " " in row.cells[column] for row, column in cells
    )
