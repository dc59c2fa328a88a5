"""A shop's word for its goods, inside a request for something else: "bike pumps", "do you rent bikes?"."""

from dataclasses import replace
from itertools import pairwise

from hmn_policy.bots.table.commands import Clause, Op, Unmet
from hmn_policy.bots.table.execution.conditions import conditions_of
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.resolution.near_words import header_stems, topic_stems
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.lang.en.idioms import selling, shapes, topics
from kb.english.headers import names_people
from kb.english.words import STOP_WORDS, stem, words_of
from kb.interface import MAX_LIMIT
from kb.query import Query
from kb.schema import Kind


async def with_goods(draft: Draft, table: Table) -> None:
    if (service := selling.SERVICE.search(draft.free)) and service[1] in draft.unused:
        draft.unmet.append(Unmet(service[1], is_question=True))
    if not (draft.has_message and table.schema.has_stock) or draft.points:
        return
    values = [c for c in draft.clauses if c.op is Op.IS and draft.kind_of(c) is Kind.CATEGORY]
    for first, second in pairwise(c for c in values if topics.is_of_kinds(c.column)):
        if first.column == second.column and f"{first.said} {second.said}" in draft.said:
            draft.drop(first)  # "bike locks" are no bikes
    for clause in values:
        if not names_people(clause.column) and clause in draft.clauses:  # "what does Mira teach?"
            await _with_head(clause, draft, table)


async def _with_head(clause: Clause, draft: Draft, table: Table) -> None:
    """The last word of "hiking poles" says what is wanted, unless the table has it too."""
    head = _head_after(clause, draft)
    if not head or draft.is_noun(head) or stem(head) in header_stems(table.schema.column(clause.column)):
        return
    values = (await table.kb.values(clause.column, Query(limit=MAX_LIMIT))).commonest
    rows = (await table.kb.query(Query(conditions_of([clause]), limit=MAX_LIMIT))).rows
    if stem(head) not in topic_stems(" ".join((*values, *(row.name for row in rows)))):
        rest = clause.said.lower().removesuffix(head).strip()
        draft.clauses[draft.clauses.index(clause)] = replace(clause, said=rest, is_guess=False)
        draft.unmet.append(Unmet(head))


def _head_after(clause: Clause, draft: Draft) -> str:
    """The word that follows a word of the value and ends the phrase, if nothing was made of it."""
    *first, last = words_of(clause.said) or [""]
    if topic_stems(" ".join(first)) & topic_stems(clause.value):
        return "" if stem(last) in topic_stems(clause.value) or last in STOP_WORDS else last
    span = draft.span_of(clause)
    after = shapes.LAST_OF_PHRASE.match(draft.lower, span[1]) if span else None
    return after[1] if after and after[1] in draft.unused else ""
