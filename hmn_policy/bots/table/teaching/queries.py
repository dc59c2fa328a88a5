"""Reads an example's `query`, which gives each column's operator. The values are in the user's words."""

from collections.abc import Mapping, Sequence

from hmn_policy.bots.table.commands import BOUNDS, DEGREES, SUMMARIES, WITH_VALUE, Clause, Op
from hmn_policy.bots.table.teaching.phrasings import fits
from hmn_policy.bots.table.teaching.templates import UnusableError
from kb.english.words import plain
from kb.query import Mention
from kb.schema import Column, Kind, Schema

OPERATORS = {op.value: op for op in Op} | {"<": Op.BELOW, "<=": Op.AT_MOST, ">": Op.ABOVE, ">=": Op.AT_LEAST}


def stated_clauses(query: Mapping[str, str], values: Sequence[Mention], schema: Schema) -> list[Clause]:
    clauses, unused = [], list(values)
    for name, operator in query.items():
        column = next((column for column in schema.columns if plain(column.name) == plain(name)), None)
        if column is None:
            raise UnusableError(f"its query has {name}, which is no column of the table")
        if (op := OPERATORS.get(operator.lower())) is None:
            raise UnusableError(f"its query has `{operator}`, which is none of {', '.join(OPERATORS)}")
        if not _suits(op, column):
            raise UnusableError(f"`{operator}` does not suit {name}: it is a {column.kind.value} column")
        if op not in WITH_VALUE:
            clauses.append(Clause(column.name, op))
            continue
        own = [value for value in unused if fits(value, column)][: 1 if column.kind is Kind.NUMBER else None]
        if not own:
            raise UnusableError(f"`{operator}` does not suit {name}: the user gives no value for it")
        unused = [value for value in unused if value not in own]
        clauses += [Clause(column.name, op, value.value) for value in own]
    return clauses


def _suits(op: Op, column: Column) -> bool:
    if op in (*BOUNDS, *DEGREES, *SUMMARIES):
        return column.kind is Kind.NUMBER or bool(column.scale)
    if op in (Op.YES, Op.NO):
        return column.kind is Kind.YES_NO
    return op is not Op.UNLISTED or column.kind is Kind.CATEGORY
