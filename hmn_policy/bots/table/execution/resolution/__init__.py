"""Resolves a command's words against the columns' roles and the clock.

The network points at one column at a time, and knows nothing of today. "Tomorrow afternoon" is about a
date and a start, and "on sale" about two prices, so such words become clauses on the KB's derived columns.
"""

from hmn_policy.bots.table.commands import Act, Command
from hmn_policy.bots.table.execution.resolution.calendar import with_calendar
from hmn_policy.bots.table.execution.resolution.choices import with_choices
from hmn_policy.bots.table.execution.resolution.diets import with_diets
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.resolution.figures import with_comparison, with_one_order, with_summaries
from hmn_policy.bots.table.execution.resolution.misreadings import (
    with_child,
    without_empty_questions,
    without_false_farewell,
    without_false_thanks,
    without_party,
    without_wild_questions,
)
from hmn_policy.bots.table.execution.resolution.naming import (
    with_apposition,
    with_content,
    with_ids,
    with_passed_names,
    with_short_names,
    with_streets,
    without_nouns,
)
from hmn_policy.bots.table.execution.resolution.near_words import with_headers, with_kin, with_none, with_who
from hmn_policy.bots.table.execution.resolution.scope import (
    with_bare_test,
    with_scope,
    with_tags,
)
from hmn_policy.bots.table.execution.resolution.sequence import with_sequence
from hmn_policy.bots.table.execution.resolution.trade import (
    with_prices,
    with_stock,
    without_guessed_flags,
)
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.state import State

_SMALL_TALK = (Act.THANK, Act.BYE, Act.TAUGHT)


async def resolved(command: Command, said: str, state: State, table: Table) -> Draft:
    """Without the message, the words of the command's clauses stand for it."""
    draft = Draft(command, said, state, table.schema)
    without_false_farewell(draft)
    if draft.act in _SMALL_TALK and not command.clauses:
        without_false_thanks(draft)
        return draft
    without_nouns(draft)
    with_summaries(draft)
    with_one_order(draft)
    await with_ids(draft, table)
    await with_short_names(draft, table)
    await with_passed_names(draft, table)
    await with_streets(draft, table)
    with_apposition(draft)
    with_content(draft)
    without_party(draft)
    with_prices(draft)
    with_stock(draft)
    without_guessed_flags(draft)
    await with_calendar(draft, table)
    await with_sequence(draft, table)
    without_wild_questions(draft)
    without_empty_questions(draft)
    with_headers(draft)
    with_who(draft)
    await with_none(draft, table)
    await with_kin(draft, table)
    with_bare_test(draft)
    with_child(draft)
    await with_tags(draft, table)
    await with_diets(draft, table)
    await with_choices(draft, table)
    with_scope(draft)
    with_comparison(draft)
    without_nouns(draft)  # once more, for what is left of longer spans
    return draft
