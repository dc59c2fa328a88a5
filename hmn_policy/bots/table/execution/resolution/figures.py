"""Checks the network's rankings and sums against the words that would ask for them."""

from dataclasses import replace

from hmn_policy.bots.table.commands import BOUNDS, DEGREES, SUMMARIES, Act, Clause, Mark, Op
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.lang.en import idioms
from kb.schema import Kind, Role

_COMPARATIVES = {
    **dict.fromkeys((Op.LOWER, Op.LOWEST, Op.BELOW), Op.LOWER),
    **dict.fromkeys((Op.HIGHER, Op.HIGHEST, Op.ABOVE), Op.HIGHER),
}


def with_summaries(draft: Draft) -> None:
    """ "How much for the king size?" wants a price, and no total of all that come in that size."""
    for at, clause in enumerate(draft.clauses):
        is_number = clause.op in SUMMARIES and draft.kind_of(clause) is Kind.NUMBER
        is_usual = clause.op is Op.AVERAGE and not draft.has(idioms.AVERAGE)  # "how many days, normally?"
        is_of_one = (
            (clause.op is Op.TOTAL or is_usual) and len(draft.clauses) == 1 and _is_about_subject(draft)
        )
        is_unasked = is_number and not idioms.SUMMARY_WORDS[clause.op.value].search(draft.lower)
        if draft.has_message and (is_unasked or is_of_one):
            draft.clauses[at] = replace(clause, op=Op.ASK)
            draft.act = Act.TELL if draft.act is Act.COUNT else draft.act


def _is_about_subject(draft: Draft) -> bool:
    """With one trail at hand, "total ascent?" is its own."""
    is_plural = draft.marks or draft.names_table or draft.has(idioms.ALL_OF_THEM)
    return bool(draft.state.focus) and len(draft.state.listed) == 1 and not is_plural


def with_one_order(draft: Draft) -> None:
    """In "lowest calorie" and "the biggest by capacity", two spans make one order."""
    degrees = [clause for clause in draft.clauses if clause.op in DEGREES and clause.said]
    if len(degrees) != 2 or degrees[0].op is not degrees[1].op:
        return
    if degrees[0].said.lower() in idioms.BARE_DEGREES or degrees[0].column == degrees[1].column:
        draft.clauses.remove(degrees[0])


def with_comparison(draft: Draft) -> None:
    """ "Is this cheaper than that?" wants a yes or a no."""
    if len(draft.names) == 2 and draft.has(idioms.LESS) != draft.has(idioms.MORE):
        asked = [c for c in draft.clauses if c.op is Op.ASK and draft.kind_of(c) is Kind.NUMBER]
        if len(asked) == 1 and (draft.has(idioms.OR) or draft.has(idioms.THAN)):
            op = Op.LOWER if draft.has(idioms.LESS) else Op.HIGHER
            draft.clauses[draft.clauses.index(asked[0])] = replace(asked[0], op=op)
    prices = draft.schema.having(Role.PRICE)
    if (
        prices
        and len(draft.names) == len(draft.clauses) == 2
        and (than := idioms.MORE_OR_LESS.search(draft.free))
    ):
        draft.clauses.append(Clause(prices[0].name, Op.LOWER if than[1] == "less" else Op.HIGHER))
    is_of_two = len(draft.state.listed) == 2 and (draft.has(idioms.LESS) or draft.has(idioms.MORE))
    ops = DEGREES if is_of_two else (Op.LOWER, Op.HIGHER)
    is_bare = bool(draft.clauses) and all(clause.op in ops for clause in draft.clauses)
    if is_bare and draft.has(idioms.WHICH) and len(draft.state.listed) > 1:  # "which is cheaper?"
        draft.marks.append(Mark.EACH)
    is_pair = len(draft.names) == 2 or (len(draft.names) == 1 and draft.has(idioms.IT))
    is_test = draft.has(idioms.YES_OR_NO) and not draft.has(idioms.IS_THERE) and not draft.has(idioms.OR)
    if is_pair and is_test and idioms.THAN.search(draft.lower):
        draft.rewrite(_as_comparative)


def _as_comparative(clause: Clause) -> Clause:
    if clause.op not in _COMPARATIVES or (clause.op in BOUNDS and any(map(str.isdigit, clause.value))):
        return clause
    return replace(clause, op=_COMPARATIVES[clause.op], value="", is_test=True)
