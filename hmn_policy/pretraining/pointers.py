"""Which of a table's columns a labelled span should point at, when the one that it names may be missing."""

import re

from hmn_policy.bots.table.commands import DEGREES, SUMMARIES, Op
from hmn_policy.bots.table.parser.labels import column_kind, suits
from hmn_policy.pretraining.markup import NAME, NO_COLUMN, LabelledSpan
from hmn_policy.pretraining.tables import Table
from hmn_policy.pretraining.vectors import Vectors
from kb.english.words import STOP_WORDS, label_words
from kb.parsing.units import is_currency, names_money
from kb.schema import Column, Kind

# Columns that are so alike that, when one is missing, a question about it is for another.
_ALIKE = (
    {"price", "price_band", "sale_price", "band", "rent"},
    {"rating", "stars", "reviews"},
    {"stock", "in_stock"},
    {"date", "weekday"},
)
_AMOUNTS = {"in_stock": ("stock",), "on_sale": ("sale_price", "was_price")}  # that stand in for a flag
_PLACES = ("address", "area", "city", "region", "country")
_NEED_NO_VALUE = {op.value for op in (Op.ASK, Op.ANY, *DEGREES, *SUMMARIES)}
SAME_MEANING = 0.45  # the cosine of two headers, above which one column may answer for the other


class AmbiguousError(Exception):
    """With these columns, the span's label would be a matter of opinion."""


def column_for(span: LabelledSpan, text: str, table: Table, vectors: Vectors) -> Column | None:
    """None is the sentinel."""
    if span.column in table.columns or span.column == NO_COLUMN:
        return table.columns.get(span.column)
    words = text[span.start : span.end].lower()
    if stand_in := _stand_in(span, words, table):
        return stand_in

    spec = table.specs[span.column]
    named = {word for header in spec.headers for word in label_words(header)} & set(label_words(words))
    if any((named - STOP_WORDS) & set(label_words(other.name)) for other in table.schema.columns[1:]):
        raise AmbiguousError
    # A kind's own columns were written to differ from the common ones that it lists, but not from the rest.
    own = [column.name for column in _own_columns(table)]
    if own and span.column not in table.domain.columns:
        theirs, ours = (
            vectors([" ".join(label_words(each)) for each in side]) for side in (spec.headers, own)
        )
        if (theirs @ ours.T).max() > SAME_MEANING:
            raise AmbiguousError
    return None


def _stand_in(span: LabelledSpan, words: str, table: Table) -> Column | None:
    key, role = span.column, span.roles[0]
    if amounts := [table.columns[each] for each in _AMOUNTS.get(key, ()) if each in table.columns]:
        return amounts[0]

    alike = [each for keys in _ALIKE if key in keys for each in sorted(keys)]
    if key in _PLACES and (role != Op.ASK.value or re.search("where|locat", words)):
        alike = list(_PLACES[key != "address" or role != Op.ASK.value :])
    if others := [table.columns[each] for each in alike if each in table.columns]:
        if role in _NEED_NO_VALUE and suits(role, column_kind(others[0])):
            return others[0]
        raise AmbiguousError

    numbers = [column for column in _own_columns(table) if column.kind is Kind.NUMBER]
    fees = [column for column in numbers if is_currency(column.unit) or names_money(column.name)]
    if fees and "price" in alike:  # "the cheapest" goes by whatever fee the table has
        if key != "price" or key in table.domain.columns or fees[1:]:
            raise AmbiguousError
        return fees[0]
    return None


def _own_columns(table: Table) -> list[Column]:
    return [column for key, column in table.columns.items() if key != NAME and not table.specs[key].is_common]
