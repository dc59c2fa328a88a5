"""Resolves a command against its message, the columns' roles and the clock.

The network points at one column at a time, and knows nothing of today. "Tomorrow afternoon" is about a
date and a start, and "on sale" about two prices, so such words become clauses on the KB's derived columns.
Words that it passed over or placed too boldly become unmet.
"""

from hmn_policy.bots.table.commands import Act, Command
from hmn_policy.bots.table.execution.resolution import (
    asides,
    calendar,
    choices,
    diets,
    figures,
    goods,
    limits,
    misreadings,
    naming,
    near_words,
    scope,
    sequence,
    strangers,
    trade,
)
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.state import State

_SMALL_TALK = (Act.THANK, Act.BYE, Act.TAUGHT)


async def resolved(command: Command, said: str, state: State, table: Table) -> Draft:
    """Without the message, the words of the command's clauses stand for it."""
    draft = Draft(command, said, state, table.schema)
    misreadings.without_false_farewell(draft)
    if draft.act in _SMALL_TALK and not command.clauses:
        misreadings.without_false_thanks(draft)
        return draft
    # Each stage takes the words that it understands, so that the later ones see only what is left.
    for stage in (_figures_and_rows, _what_is_not_wished, _roles, _words_left_over, _breadth):
        await stage(draft, table)
    naming.without_nouns(draft)  # once more, for what is left of longer spans
    return draft


async def _figures_and_rows(draft: Draft, table: Table) -> None:
    naming.without_nouns(draft)
    await naming.without_common_noun(draft, table)
    figures.with_summaries(draft)
    figures.with_one_order(draft)
    figures.with_rough_amounts(draft)
    await naming.with_ids(draft, table)
    await naming.with_short_names(draft, table)
    await naming.with_passed_names(draft, table)
    await naming.with_streets(draft, table)
    naming.with_exceptions(draft)
    naming.with_apposition(draft)
    naming.with_content(draft)


async def _what_is_not_wished(draft: Draft, table: Table) -> None:
    misreadings.without_party(draft)
    asides.without_background(draft)
    asides.without_slips(draft)
    await naming.with_same_value(draft, table)
    limits.within_limits(draft)


async def _roles(draft: Draft, table: Table) -> None:
    trade.with_prices(draft)
    trade.with_stock(draft)
    trade.without_guessed_flags(draft)
    await calendar.with_calendar(draft, table)
    await sequence.with_sequence(draft, table)


async def _words_left_over(draft: Draft, table: Table) -> None:
    misreadings.without_wild_questions(draft)
    misreadings.without_empty_questions(draft)
    near_words.with_headers(draft)
    near_words.with_who(draft)
    near_words.with_destination(draft)
    await near_words.with_none(draft, table)
    await near_words.with_kin(draft, table)
    await near_words.with_family(draft, table)
    scope.with_bare_test(draft)
    scope.with_only(draft)
    misreadings.with_child(draft)
    await goods.with_goods(draft, table)
    await strangers.with_strangers(draft, table)


async def _breadth(draft: Draft, table: Table) -> None:
    await scope.with_tags(draft, table)
    await diets.with_diets(draft, table)
    await choices.with_choices(draft, table)
    scope.with_scope(draft)
    figures.with_comparison(draft)
