"""The command language as the network's labels."""

from hmn_policy.bots.table.commands import (
    BOUNDS,
    DEGREES,
    SUMMARIES,
    TURNS_REMEMBERED,
    Act,
    Mark,
    Op,
    ReplyKind,
)
from hmn_policy.models.table.config import NetworkConfig
from kb.parsing.units import DATE, TIME
from kb.schema import Column, Kind

# A span's role is an operator, an operator in a yes/no question, or a number that is about no column.
TEST = "test_"
LIMIT, RANK = "limit", "rank"
ROLES = (
    *(op.value for op in Op if op is not Op.UNLISTED),
    *(TEST + op.value for op in (Op.IS, *BOUNDS)),
    LIMIT,
    RANK,
)
_OF_VALUES = (Op.ASK, Op.IS, Op.NOT, Op.OR, Op.ANY)
_OF_ORDER = (*_OF_VALUES, *BOUNDS, *DEGREES, *SUMMARIES)
_OPS = {
    "name": _OF_VALUES,
    "category": _OF_VALUES,
    "tags": (*_OF_VALUES, Op.AND),
    "scale": _OF_ORDER,
    "number": (*_OF_ORDER, Op.YES, Op.NO),  # "in stock" is a yes to a quantity
    "date": _OF_ORDER,
    "time": _OF_ORDER,
    "yes/no": (Op.ASK, Op.YES, Op.NO, Op.ANY),
    "text": (*_OF_VALUES, *BOUNDS),  # opening hours are text
}
COLUMN_KINDS = tuple(_OPS)

LABELS = NetworkConfig(
    acts=tuple(act.value for act in Act if act is not Act.TAUGHT),
    marks=tuple(mark.value for mark in Mark),
    roles=ROLES,
    column_kinds=COLUMN_KINDS,
    reply_kinds=tuple(kind.value for kind in ReplyKind),
    turns=TURNS_REMEMBERED,
)


def column_kind(column: Column) -> str:
    if column.kind is Kind.CATEGORY:
        return "tags" if column.several else "scale" if column.scale else "category"
    return column.unit if column.kind is Kind.NUMBER and column.unit in (DATE, TIME) else column.kind.value


def suits(role: str, kind: str) -> bool:
    """Whether a span with this role can be about a column of this kind."""
    return role not in (LIMIT, RANK) and Op(role.removeprefix(TEST)) in _OPS[kind]
