"""Turns a command's clauses into a Query's conditions and order."""

from collections.abc import Iterable, Sequence

from hmn_policy.bots.table.commands import BOUNDS, Clause, Op
from kb.interface import KnowledgeBase
from kb.query import Condition, Operator, Order, Query
from kb.schema import TIMED, Derived

MOST_VALUES = 20  # in one condition; the oldest make way
MOST_CONDITIONS = 10  # on one column

LOWER_BOUNDS = (Operator.ABOVE, Operator.AT_LEAST)
UPPER_BOUNDS = (Operator.BELOW, Operator.AT_MOST)
_OPERATORS = {
    Op.IS: Operator.IS,
    Op.OR: Operator.IS,
    Op.AND: Operator.IS,
    Op.YES: Operator.IS,
    Op.NO: Operator.IS,
    Op.NOT: Operator.NOT,
    Op.BELOW: Operator.BELOW,
    Op.AT_MOST: Operator.AT_MOST,
    Op.ABOVE: Operator.ABOVE,
    Op.AT_LEAST: Operator.AT_LEAST,
}


def conditions_of(clauses: Iterable[Clause]) -> tuple[Condition, ...]:
    """The clauses alone, whatever was said before."""
    merged: dict[tuple[str, Operator, str], tuple[str, ...]] = {}
    for clause in clauses:
        value = clause.op.value if clause.op in (Op.YES, Op.NO) else clause.value
        if operator := _OPERATORS.get(clause.op):
            group = (clause.column, operator, value if clause.op in (Op.AND, *BOUNDS) else "")
            merged[group] = tuple(dict.fromkeys((*merged.get(group, ()), value)))
    return tuple(Condition(column, operator, values) for (column, operator, _), values in merged.items())


def order_of(degree: Clause) -> Order:
    return Order(
        degree.column,
        descending=degree.op in (Op.HIGHEST, Op.HIGHER),
        since=degree.value if degree.column == Derived.MOMENT else "",
    )


async def revised(
    conditions: Sequence[Condition], clauses: Sequence[Clause], kb: KnowledgeBase
) -> tuple[Condition, ...]:
    """The conditions after a command, with those that it speaks of last."""
    conditions = [condition for condition in conditions if not _is_superseded(condition, clauses)]
    for column in dict.fromkeys(clause.column for clause in clauses):
        own = [clause for clause in clauses if clause.column == column]
        old = [condition for condition in conditions if condition.column == column]
        others = [condition for condition in conditions if condition.column != column]
        conditions = (*others, *list(dict.fromkeys(await _revised_column(old, own, kb)))[-MOST_CONDITIONS:])
    return tuple(conditions)


def _is_superseded(old: Condition, clauses: Sequence[Clause]) -> bool:
    """A new time replaces one that was put another way, and "now" or "next" replaces both day and time."""
    new = {clause.column for clause in clauses if clause.column in TIMED and clause.op is not Op.ANY}
    if old.column not in TIMED or not new:
        return False
    if Derived.MOMENT in (old.column, *new):
        return True
    times = [clause for clause in clauses if clause.column in new - {Derived.DAY}]
    is_narrowed = len(times) == 1 and times[0].column == old.column
    return old.column != Derived.DAY and bool(times) and not is_narrowed


async def _revised_column(old: list[Condition], clauses: list[Clause], kb: KnowledgeBase) -> list[Condition]:
    ops, new = {clause.op for clause in clauses}, list(conditions_of(clauses))
    if ops & {Op.IS, Op.YES, Op.NO, Op.ANY}:
        return new
    for condition in new:
        if condition.operator is Operator.NOT:
            old = _adding(_without(old, condition.values, new), condition)
        elif condition.operator is Operator.IS:
            old = _without(old, condition.values, new)
            old = _adding(old, condition) if Op.OR in ops else [*old, condition]
        else:
            # "At least 100" narrows "under 200", but replaces "under 50".
            other_side = UPPER_BOUNDS if condition.operator in LOWER_BOUNDS else LOWER_BOUNDS
            kept = [bound for bound in old if bound.operator in other_side and bound not in new]
            if kept and not (await kb.query(Query((*kept, condition), limit=0))).count:
                kept = []
            old = [*kept, *(other for other in old if other in new and other != condition), condition]
    return old


def _without(conditions: list[Condition], values: tuple[str, ...], new: list[Condition]) -> list[Condition]:
    """Takes the values out of the conditions from earlier messages."""
    rest = (
        c if c in new else Condition(c.column, c.operator, tuple(v for v in c.values if v not in values))
        for c in conditions
    )
    return [condition for condition in rest if condition.values]


def _adding(conditions: list[Condition], new: Condition) -> list[Condition]:
    """Joins `new` to the latest condition with its operator."""
    alike = [condition for condition in conditions if condition.operator is new.operator][-1:]
    values = tuple(dict.fromkeys((*(alike[0].values if alike else ()), *new.values)))[-MOST_VALUES:]
    return [*(c for c in conditions if c not in alike), Condition(new.column, new.operator, values)]
