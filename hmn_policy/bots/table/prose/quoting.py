"""Carries out a command with the help of the table's descriptions, and quotes what they said."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from hmn_policy.bots.table.commands import Act, Command
from hmn_policy.bots.table.outcomes import ANSWERS, LISTS, OFFERS, RESPONSE_PREFIX, Lack, Outcome, Result
from hmn_policy.bots.table.prose.descriptions import Descriptions, Passage
from hmn_policy.bots.table.rendering import Rendering
from hmn_policy.bots.table.rendering.composer import Composer
from hmn_policy.dialogue import Source
from hmn_policy.lang.en.statements import quoted
from kb.query import Query
from kb.search.sentences import sentences_of

Execute = Callable[[Command], Awaitable[Outcome]]


@dataclass(frozen=True)
class Quoting:
    command: Command  # as it was carried out
    outcome: Outcome
    passages: Sequence[Passage] = ()


async def execute_quoting(
    command: Command, said: str, execute: Execute, descriptions: Descriptions
) -> Quoting:
    is_declined = command.act is Act.DECLINE
    command = await descriptions.rescued(said) if is_declined else await descriptions.unvetted(command)
    outcome = await execute(command)
    is_about_a_row = outcome.result in (*ANSWERS, Result.GAPS) and outcome.state.subject
    if outcome.gaps and is_about_a_row:
        return await _answered(Quoting(command, outcome), descriptions)
    if outcome.gaps and (searching := await descriptions.searching(command, outcome, said)) != command:
        command, outcome = searching, await execute(searching)
    if outcome.result not in (*OFFERS, *LISTS):
        return Quoting(command, outcome)
    conditions = outcome.state.search.conditions
    return Quoting(
        command, outcome, [each for row in outcome.rows for each in descriptions.matched(row, conditions)]
    )


async def _answered(quoting: Quoting, descriptions: Descriptions) -> Quoting:
    outcome = quoting.outcome
    query = Query(keys=outcome.state.focus[:1])
    found = {
        gap: passage
        for row in (await descriptions.kb.query(query)).rows
        for gap in outcome.gaps
        if gap.lack is not Lack.NAME and (passage := await descriptions.answering(gap.said, row))
    }
    if not found:
        return quoting
    outcome = replace(
        outcome, gaps=tuple(g for g in outcome.gaps if g not in found), query=outcome.query or query
    )
    return Quoting(quoting.command, outcome, list(found.values()))


def with_quotes(rendering: Rendering, quoting: Quoting, composer: Composer) -> Rendering:
    """Adds each sentence that the reply does not hold yet."""
    text, by_row = rendering.text or "", {passage.row.key: passage.row for passage in quoting.passages}
    response = RESPONSE_PREFIX + ("quote_match" if quoting.outcome.result in LISTS else "quote")
    quotes = []
    for key, row in by_row.items():
        own = (passage.sentence for passage in quoting.passages if passage.row.key == key)
        if words := " ".join(dict.fromkeys(each for each in own if each.rstrip(".!") not in text)):
            slots = {"words": partial(quoted, words), "name": partial(composer.cells.name, row)}
            quotes.append(composer.say(response, slots, row))
    cells = (Source(each.row.key, each.column, each.row.cells[each.column]) for each in quoting.passages)
    # A reply that ends by asking something must still do so.
    *told, last = sentences_of(text) if text.endswith("?") else [text, ""]
    return replace(
        rendering,
        text=" ".join(filter(None, [*told, *quotes, last])),
        sources=tuple(dict.fromkeys((*rendering.sources, *composer.cells.sources, *cells))),
    )
