"""Words that choose among a thing's variants: "in navy, medium?", "what other dates are there?"."""

from dataclasses import replace
from itertools import pairwise

from hmn_policy.bots.table.commands import Act, Clause, Mark, Op
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.execution.variants import picks_variant
from hmn_policy.lang.en import idioms
from kb.english.words import label_words, singular
from kb.parsing.quantities import quantities
from kb.parsing.units import factor
from kb.query import Condition, Operator
from kb.schema import DERIVED, Derived, Kind, Role

_CHOOSING = (Op.IS, Op.OR, Op.AND)


async def with_choices(draft: Draft, table: Table) -> None:
    if not table.schema.variants or not draft.has_message or Mark.FRESH in draft.marks:
        return
    if match := idioms.EACH_VARIANT.search(draft.free):
        draft.unmet = [unmet for unmet in draft.unmet if unmet.said.lower() not in match[0]]
        draft.clauses = [
            c for c in draft.clauses if c.op is not Op.UNLISTED or c.said.lower() not in match[0]
        ]
        draft.breadth = draft.breadth._replace(all_variants=True)
    await _with_letter_sizes(draft, table)
    await _with_measures(draft, table)
    if table.schema.repeats_in_time and (draft.state.focus or draft.names):
        for match in idioms.OTHER_DATES.finditer(draft.free):
            draft.take([match.span()])
            draft.clauses.append(Clause(Derived.MOMENT, Op.ASK, said=match[0]))
    _with_one_value(draft)
    chosen = [c for c in draft.clauses if c.column in table.schema.variants and c.op in _CHOOSING]
    asked = [c for c in draft.clauses if c.op is Op.ASK and picks_variant(c.column, table.schema)]
    if not (chosen or asked) or draft.act is Act.ACCEPT or not _is_about_thing(draft, chosen, asked):
        return
    draft.act = Act.TELL
    draft.take([], {"made", "come", "comes"})
    has_question = any(clause.op is Op.ASK for clause in draft.clauses)
    if (
        chosen
        and (draft.has(idioms.YES_OR_NO) or not (has_question or draft.points))
        and not draft.is_open_question
    ):
        _as_tests(draft, chosen)
    last_words = [word for clause in asked for word in clause.said.lower().split()[-1:]]
    if asked and (any(singular(word) != word for word in last_words) or draft.has(idioms.EVERY_VARIANT)):
        draft.marks = [mark for mark in draft.marks if mark is not Mark.OTHER]
        draft.breadth = draft.breadth._replace(all_variants=True)


def _with_one_value(draft: Draft) -> None:
    """In "the half bottle", where both words are sizes, the second only says what sort of size it is."""
    own = [c for c in draft.clauses if c.column in draft.schema.variants and c.op is Op.IS and c.said]
    for first, second in pairwise(own):
        if first.column == second.column and f"{first.said} {second.said}" in draft.said:
            draft.drop(second)


async def _with_letter_sizes(draft: Draft, table: Table) -> None:
    """ "Medium" is M, also where the column mixes letters with shoe sizes and so has no scale."""
    words = {name: (*label_words(name), *table.schema.column(name).words) for name in table.schema.variants}
    for column in (name for name, own in words.items() if "size" in own):
        for cue, letters in idioms.LETTER_SIZES.items():
            match = cue.search(draft.free)
            if match and await table.try_count(Condition(column, Operator.IS, (letters,))):
                draft.take([match.span()], {"size"})
                draft.clauses.append(Clause(column, Op.IS, letters, match[0]))


async def _with_measures(draft: Draft, table: Table) -> None:
    """ "250 g" and "a size 9" pick a variant, whichever column the network took them for."""
    columns = [table.schema.column(name) for name in table.schema.variants]
    for column in (each for each in columns if each.kind is Kind.NUMBER and not each.role):
        for found in quantities(draft.lower):
            span, words = (found.start, found.end), draft.said[found.start : found.end]
            taken = [c for c in draft.clauses_at(span) if c.op is not Op.UNLISTED]
            is_its = factor(found.unit, column.unit) if found.unit else not (column.unit or taken)
            is_bound = idioms.BOUND.search(draft.lower, 0, found.start) or draft.limit == found.amount
            is_read = [(clause.column, clause.op) for clause in taken] == [(column.name, Op.IS)]
            if not is_its or is_bound or is_read or any(clause.value in draft.names for clause in taken):
                continue
            if await table.try_count(Condition(column.name, Operator.IS, (words,))):
                prices = {c.column for c in taken if draft.role_of(c) is Role.PRICE}
                draft.clauses = [c for c in draft.clauses if c not in taken and c.column not in prices]
                draft.take([span], {"size", "pack", "packs", *label_words(column.name)})
                draft.clauses += [
                    Clause(column.name, Op.IS, words, words),
                    *(Clause(c, Op.ASK) for c in prices),
                ]


def _is_about_thing(draft: Draft, chosen: list[Clause], asked: list[Clause]) -> bool:
    """ "In navy?" is a question after an answer about a product, and a wish after a list."""
    others = [c for c in draft.clauses if c not in chosen and c.op is not Op.ASK and c.column not in DERIVED]
    if draft.points or not draft.state.focus or any(clause.op is not Op.UNLISTED for clause in others):
        return draft.points
    is_follow_up = draft.follows_facts and not draft.has(idioms.IS_THERE) and draft.act is not Act.LIST
    has_question = any(clause.op is Op.ASK for clause in draft.clauses)
    return bool(asked) or has_question or is_follow_up or draft.has(idioms.IT)


def _as_tests(draft: Draft, chosen: list[Clause]) -> None:
    schema = draft.schema
    draft.clauses = [
        replace(clause, is_test=True) if clause in chosen else clause for clause in draft.clauses
    ]
    is_to_buy = draft.has(idioms.HAVE_IT) and not draft.has(idioms.COMES_IN)  # "have you got it in red?"
    if is_to_buy and schema.having(Role.STOCK, Role.SOLD_OUT):
        draft.clauses.append(Clause(Derived.IN_STOCK, Op.YES, is_test=True))
    is_elliptic = draft.has(idioms.FOLLOW_UP) or not (
        draft.has(idioms.YES_OR_NO) or draft.has(idioms.COMES_IN)
    )
    if is_elliptic and all(clause.column in schema.variants for clause in draft.clauses):
        draft.clauses += [c for c in draft.state.question if not picks_variant(c.column, schema)]
