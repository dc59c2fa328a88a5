"""Which of a row's cells to give when the user has asked for none."""

from collections.abc import Sequence

from hmn_policy.bots.table.rows import is_sold_out, kinds_of
from hmn_policy.lang.en.phrases import Sense, phrase_of
from kb.parsing.slots import OPENING_ROLES, has_hours
from kb.query import Condition, Operator, Query, Row
from kb.schema import Column, Derived, Kind, Role, Schema

FACTS_IN_AN_OFFER = 3
FACTS_IN_A_DESCRIPTION = 8

_DECISIVE = (Sense.WHEN, Sense.PRICE, Sense.PAY)  # what people need before they can take an offer
_UNVOLUNTEERED = (Role.STOCK, Role.SOLD_OUT, Role.BOOKED, Role.HOURS)
_KINDS = (Kind.CATEGORY, Kind.NUMBER, Kind.YES_NO, Kind.TEXT)


def telling_columns(row: Row, schema: Schema) -> list[str]:
    """The row's filled columns, with those that say most first. Pictures and links go beside the text."""
    columns = [
        column
        for column in schema.columns
        if column.kind in _KINDS
        and column.role not in (Role.SALE_PRICE, Role.FORMER_PRICE)
        and phrase_of(column).sense not in (Sense.IMAGE, Sense.LINK)
        and row.cells.get(column.name, schema.noun).casefold() != schema.noun.casefold()
    ]
    leading = [column for column in columns if column.kind is Kind.CATEGORY][:2]
    return [column.name for column in sorted(columns, key=lambda column: _rank(column, leading))]


def described_columns(rows: Sequence[Row], schema: Schema) -> list[str]:
    """What the rows of one name share, a thing's options and prices, its times, and that it is sold out."""
    options = (*schema.variants, *(price.name for price in schema.having(Role.PRICE) if schema.variants))
    has_times = (has_hours(schema) or schema.repeats_in_time) and Derived.MOMENT in rows[0].numbers
    derived = [Derived.MOMENT] * has_times + [Derived.IN_STOCK] * is_sold_out(rows)
    covered = (*OPENING_ROLES * has_times, *(Role.STOCK, Role.SOLD_OUT) * is_sold_out(rows))
    told = [
        column
        for column in telling_columns(rows[0], schema)
        if (column in options or kinds_of(rows, [column]) == 1) and schema.column(column).role not in covered
    ]
    return [*told[:FACTS_IN_A_DESCRIPTION], *derived]


def offered_columns(
    variants: Sequence[Row], query: Query, asked: Sequence[str], is_ranked: bool, schema: Schema
) -> list[str]:
    """What was asked, the cells that met a bound or an order, and the price or time."""
    row = variants[0]
    settled = {c.column for c in query.conditions if c.operator is Operator.IS and len(c.values) == 1}
    reasons = [query.order.column] if query.order and is_ranked else []
    reasons += [condition.column for condition in query.conditions if condition.column not in settled]
    telling = [column for column in telling_columns(row, schema) if column not in settled]
    wanted = [
        *asked,
        *(column for column in reasons if column in row.cells and column != schema.name_column.name),
    ]
    if Condition(Derived.ON_SALE, Operator.IS, ("yes",)) in query.conditions:  # the sale gives the price
        wanted, telling = (
            [c for c in each if schema.column(c).role is not Role.PRICE] for each in (wanted, telling)
        )
    if asked:
        return list(dict.fromkeys(wanted))
    # An offer volunteers no drawback and no prose, and a count of one variant's stock would mislead.
    telling = [column for column in telling if schema.column(column).role not in _UNVOLUNTEERED]
    telling = [c for c in telling if kinds_of(variants, [c]) == 1 or schema.column(c).role is Role.PRICE]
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
