"""Which of a row's cells to give when the user has asked for none."""

from collections.abc import Sequence

from hmn_policy.lang.en.phrases import Sense, phrase_of
from kb.query import Operator, Query, Row
from kb.schema import Column, Kind, Schema

FACTS_IN_AN_OFFER = 3
FACTS_IN_A_DESCRIPTION = 8

_DECISIVE = (Sense.WHEN, Sense.PRICE, Sense.PAY)  # what people need before they can take an offer
_KINDS = (Kind.CATEGORY, Kind.NUMBER, Kind.YES_NO, Kind.TEXT)


def telling_columns(row: Row, schema: Schema) -> list[str]:
    """The row's filled columns, with those that say most first. Pictures and links go beside the text."""
    columns = [
        column
        for column in schema.columns
        if column.kind in _KINDS
        and phrase_of(column).sense not in (Sense.IMAGE, Sense.LINK)
        and row.cells.get(column.name, schema.noun).casefold() != schema.noun.casefold()
    ]
    leading = [column for column in columns if column.kind is Kind.CATEGORY][:2]
    return [column.name for column in sorted(columns, key=lambda column: _rank(column, leading))]


def offered_columns(
    row: Row, query: Query, asked: Sequence[str], is_ranked: bool, schema: Schema
) -> list[str]:
    """What was asked, the cells that met a bound or an order, and the price or time."""
    settled = {c.column for c in query.conditions if c.operator is Operator.IS and len(c.values) == 1}
    reasons = [query.order.column] if query.order and is_ranked else []
    reasons += [condition.column for condition in query.conditions if condition.column not in settled]
    telling = [column for column in telling_columns(row, schema) if column not in settled]
    wanted = [
        *asked,
        *(column for column in reasons if column in row.cells and column != schema.name_column.name),
    ]
    if asked:
        return list(dict.fromkeys(wanted))
    # An offer volunteers no drawback and no prose.
    extras = [c for c in telling if row.numbers.get(c, 1) or schema.column(c).kind is not Kind.YES_NO]
    extras = [c for c in extras if schema.column(c).kind is not Kind.TEXT] or extras[:1]
    decisive = [column for column in extras if phrase_of(schema.column(column)).sense in _DECISIVE][
        :FACTS_IN_AN_OFFER
    ]
    needed = dict.fromkeys((*wanted, *decisive))
    chosen = list(dict.fromkeys((*needed, *extras)))[: max(FACTS_IN_AN_OFFER, len(needed))]
    return sorted(
        chosen, key=lambda column: (column not in wanted, extras.index(column) if column in extras else 0)
    )


def _rank(column: Column, leading: Sequence[Column]) -> tuple[bool, bool, int]:
    has_sense = phrase_of(column).sense in (*_DECISIVE, Sense.RATING, Sense.PLACE)
    return column not in leading, not has_sense, _KINDS.index(column.kind)
