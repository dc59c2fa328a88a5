"""Values that a message has, and does not wish for: "I had Thai yesterday", "Thai, sorry, I meant Greek"."""

from dataclasses import replace
from itertools import pairwise

from hmn_policy.bots.table.commands import WITH_VALUE, Op
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.lang.en.idioms import shapes
from kb.schema import Kind


def without_background(draft: Draft) -> None:
    """ "I had Thai yesterday" is no wish for Thai, where the message asks for something else."""
    wishes = [
        c for c in draft.clauses if c.op is Op.IS and draft.kind_of(c) is Kind.CATEGORY and not c.is_test
    ]
    for clause in wishes:
        if (span := draft.span_of(clause)) and shapes.BACKGROUND.search(draft.lower, 0, span[0]):
            if any(other.column == clause.column and other.value != clause.value for other in wishes):
                draft.drop(clause)
            elif draft.has(shapes.SOMETHING_ELSE) and not shapes.LIVES.search(draft.lower, 0, span[0]):
                draft.clauses[draft.clauses.index(clause)] = replace(clause, op=Op.NOT)


def without_slips(draft: Draft) -> None:
    """Of two values for one column, the one that the user took back."""
    spans = {c: span for c in draft.clauses if c.op in WITH_VALUE and (span := draft.span_of(c))}
    for first, second in pairwise(sorted(spans, key=spans.__getitem__)):
        start, end = spans[first]
        is_slip = shapes.CORRECTION.search(draft.lower, end, spans[second][0])
        is_replaced = shapes.INSTEAD_OF.search(draft.lower, 0, start)
        if first.column == second.column and first.op is not Op.NOT and (is_slip or is_replaced):
            draft.drop(first)
