"""Checks the network's rankings and sums against the words that would ask for them."""

from dataclasses import replace

from hmn_policy.bots.table.commands import BOUNDS, DEGREES, SUMMARIES, Act, Clause, Mark, Op
from hmn_policy.bots.table.execution.resolution.draft import Draft, Span
from hmn_policy.lang.en.idioms import reckoning, shapes
from hmn_policy.lang.en.phrases import Sense, phrase_of
from kb.parsing.quantities import quantities
from kb.parsing.units import DATE, TIME, is_currency
from kb.schema import Kind, Role

_ROUGH_ENDS = {Op.AT_LEAST: 0.9, Op.AT_MOST: 1.1}
_COMPARATIVES = {
    **dict.fromkeys((Op.LOWER, Op.LOWEST, Op.BELOW), Op.LOWER),
    **dict.fromkeys((Op.HIGHER, Op.HIGHEST, Op.ABOVE), Op.HIGHER),
}


def with_summaries(draft: Draft) -> None:
    """ "How much for the king size?" wants a price, and no total of all that come in that size."""
    for at, clause in enumerate(draft.clauses):
        is_number = clause.op in SUMMARIES and draft.kind_of(clause) is Kind.NUMBER
        is_usual = clause.op is Op.AVERAGE and not draft.has(reckoning.AVERAGE)  # "how many days, normally?"
        is_of_one = (
            (clause.op is Op.TOTAL or is_usual) and len(draft.clauses) == 1 and _is_about_subject(draft)
        )
        is_unasked = is_number and not reckoning.SUMMARY_WORDS[clause.op.value].search(draft.lower)
        if draft.has_message and (is_unasked or is_of_one):
            draft.clauses[at] = replace(clause, op=Op.ASK)
            draft.act = Act.TELL if draft.act is Act.COUNT else draft.act
    if not draft.clauses and (match := reckoning.BARE_AVERAGE.fullmatch(draft.lower)):
        _with_bare_average(draft, match.span(1))


def _with_bare_average(draft: Draft, span: Span) -> None:
    """ "And the average?" is of the figure that the talk was about, or else of the price."""
    spoken = [name for turn in draft.state.history[-1:] for name in (*turn.asked, *turn.searched)]
    amounts = {c.name for c in draft.schema.columns if c.kind is Kind.NUMBER and c.unit not in (DATE, TIME)}
    prices = [column.name for column in draft.schema.having(Role.PRICE)]
    if column := next((name for name in (*spoken, *prices) if name in amounts), None):
        draft.take([span])
        draft.act, draft.marks = Act.COUNT, []
        draft.clauses.append(Clause(column, Op.AVERAGE))


def _is_about_subject(draft: Draft) -> bool:
    """With one trail at hand, "total ascent?" is its own."""
    is_plural = draft.marks or draft.names_table or draft.has(reckoning.ALL_OF_THEM)
    is_alone = len(draft.state.listed) == 1 or draft.has(reckoning.OF_ONE_OUTING)
    return bool(draft.state.focus) and is_alone and not is_plural


def with_rough_amounts(draft: Draft) -> None:
    """ "Around 1000" is a range, and the reply states its ends."""
    for clause in [c for c in draft.clauses if c.op is Op.IS and draft.kind_of(c) is Kind.NUMBER]:
        found, column = list(quantities(clause.value)), draft.schema.column(clause.column)
        before = draft.lower[: max(draft.lower.find(clause.value.lower()), 0)]
        is_amount = column.unit not in (DATE, TIME) and phrase_of(column).sense is not Sense.YEAR
        if len(found) == 1 and is_amount and reckoning.ROUGHLY.search(before):
            draft.drop(clause)
            draft.clauses += [
                replace(clause, op=op, value=_written(found[0].amount * share, found[0].unit))
                for op, share in _ROUGH_ENDS.items()
            ]


def _written(amount: float, unit: str) -> str:
    number = f"{round(amount, 2):.10g}"
    return unit + number if is_currency(unit) and len(unit) == 1 else f"{number} {unit}".strip()


def with_one_order(draft: Draft) -> None:
    """In "lowest calorie" and "the biggest by capacity", two spans make one order."""
    degrees = [clause for clause in draft.clauses if clause.op in DEGREES and clause.said]
    if len(degrees) != 2 or degrees[0].op is not degrees[1].op:
        return
    if degrees[0].said.lower() in reckoning.BARE_DEGREES or degrees[0].column == degrees[1].column:
        draft.clauses.remove(degrees[0])


def with_comparison(draft: Draft) -> None:
    """ "Is this cheaper than that?" wants a yes or a no."""
    if len(draft.names) == 2 and draft.has(reckoning.LESS) != draft.has(reckoning.MORE):
        asked = [c for c in draft.clauses if c.op is Op.ASK and draft.kind_of(c) is Kind.NUMBER]
        if len(asked) == 1 and (draft.has(shapes.OR) or draft.has(shapes.THAN)):
            op = Op.LOWER if draft.has(reckoning.LESS) else Op.HIGHER
            draft.clauses[draft.clauses.index(asked[0])] = replace(asked[0], op=op)
    prices = draft.schema.having(Role.PRICE)
    if (
        prices
        and len(draft.names) == len(draft.clauses) == 2
        and (than := reckoning.MORE_OR_LESS.search(draft.free))
    ):
        draft.clauses.append(Clause(prices[0].name, Op.LOWER if than[1] == "less" else Op.HIGHER))
    is_of_two = len(draft.state.listed) == 2 and (draft.has(reckoning.LESS) or draft.has(reckoning.MORE))
    ops = DEGREES if is_of_two else (Op.LOWER, Op.HIGHER)
    is_bare = bool(draft.clauses) and all(clause.op in ops for clause in draft.clauses)
    if is_bare and draft.has(shapes.WHICH) and len(draft.state.listed) > 1:  # "which is cheaper?"
        draft.marks.append(Mark.EACH)
    is_pair = len(draft.names) == 2 or (len(draft.names) == 1 and draft.has(shapes.IT))
    is_test = draft.has(shapes.YES_OR_NO) and not draft.has(shapes.IS_THERE) and not draft.has(shapes.OR)
    if is_pair and is_test and shapes.THAN.search(draft.lower):
        draft.rewrite(_as_comparative)


def _as_comparative(clause: Clause) -> Clause:
    if clause.op not in _COMPARATIVES or (clause.op in BOUNDS and any(map(str.isdigit, clause.value))):
        return clause
    return replace(clause, op=_COMPARATIVES[clause.op], value="", is_test=True)
