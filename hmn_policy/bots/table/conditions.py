"""Turns a command's clauses into a Query's conditions and order."""

from collections.abc import Iterable, Sequence

from hmn_policy.bots.table.commands import Clause, Op
from kb.interface import KnowledgeBase
from kb.query import Condition, Operator, Order, Query, Row

MOST_VALUES = 20  # in one condition; the oldest make way
MOST_CONDITIONS = 10  # on one column

LOWER_BOUNDS = (Operator.ABOVE, Operator.AT_LEAST)
UPPER_BOUNDS = (Operator.BELOW, Operator.AT_MOST)
_OPERATORS = {
    Op.IS: Operator.IS,
    Op.OR: Operator.IS,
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
        if clause.op is Op.AND:
            merged[clause.column, Operator.IS, value] = (value,)
        elif operator := _OPERATORS.get(clause.op):
            group = (clause.column, operator, "")
            merged[group] = (
                (*merged.get(group, ()), value) if operator in (Operator.IS, Operator.NOT) else (value,)
            )
    return tuple(Condition(column, operator, values) for (column, operator, _), values in merged.items())


def against(row: Row | None, clauses: Iterable[Clause]) -> tuple[Clause, ...]:
    """Makes "cheaper" a bound at the row's own cell or, with nothing to compare to, a superlative."""

    def resolved(clause: Clause) -> Clause:
        if clause.op not in (Op.LOWER, Op.HIGHER):
            return clause
        if row and clause.column in row.numbers:
            return Clause(
                clause.column, Op.BELOW if clause.op is Op.LOWER else Op.ABOVE, row.cells[clause.column]
            )
        return Clause(clause.column, Op.LOWEST if clause.op is Op.LOWER else Op.HIGHEST)

    return tuple(map(resolved, clauses))


def reordered(order: Order | None, clauses: Iterable[Clause]) -> Order | None:
    clauses = list(clauses)
    for clause in clauses:
        if clause.op in (Op.LOWEST, Op.HIGHEST):
            return Order(clause.column, descending=clause.op is Op.HIGHEST)
    return None if order and Clause(order.column, Op.ANY) in clauses else order


async def revised(
    conditions: Sequence[Condition], clauses: Sequence[Clause], kb: KnowledgeBase
) -> tuple[Condition, ...]:
    """The conditions after a command, with those that it speaks of last."""
    for column in dict.fromkeys(clause.column for clause in clauses):
        own = [clause for clause in clauses if clause.column == column]
        old = [condition for condition in conditions if condition.column == column]
        others = [condition for condition in conditions if condition.column != column]
        conditions = (*others, *(await _revised_column(old, own, kb))[-MOST_CONDITIONS:])
    return tuple(conditions)


async def _revised_column(old: list[Condition], clauses: list[Clause], kb: KnowledgeBase) -> list[Condition]:
    ops, new = {clause.op for clause in clauses}, list(conditions_of(clauses))
    if ops & {Op.IS, Op.YES, Op.NO, Op.ANY, Op.UNLISTED}:
        return new
    for condition in new:
        if condition.operator is Operator.NOT:
            old = _adding(_without(old, condition.values), condition)
        elif condition.operator is Operator.IS:
            old = _without(old, condition.values)
            old = _adding(old, condition) if Op.OR in ops else [*old, condition]
        else:
            # "At least 100" narrows "under 200", but replaces "under 50".
            other_side = UPPER_BOUNDS if condition.operator in LOWER_BOUNDS else LOWER_BOUNDS
            kept = [bound for bound in old if bound.operator in other_side]
            if not set(kept) <= set(new) and not (await kb.query(Query((*kept, condition), limit=0))).count:
                kept = []
            old = [*kept, condition]
    return old


def _without(conditions: list[Condition], values: tuple[str, ...]) -> list[Condition]:
    rest = (
        Condition(c.column, c.operator, tuple(v for v in c.values if v not in values)) for c in conditions
    )
    return [condition for condition in rest if condition.values]


def _adding(conditions: list[Condition], new: Condition) -> list[Condition]:
    """Joins `new` to the latest condition with its operator."""
    alike = [condition for condition in conditions if condition.operator is new.operator][-1:]
    values = (*(alike[0].values if alike else ()), *new.values)[-MOST_VALUES:]
    return [*(c for c in conditions if c not in alike), Condition(new.column, new.operator, values)]
