"""Which rows come first where the user asks for no order: the soonest or the best rated, if in stock."""

from datetime import date, timedelta

from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.state import Search
from hmn_policy.lang.en.phrases import Sense, columns_with
from kb.english.calendar import DAYS
from kb.parsing.slots import is_timetable
from kb.query import Condition, Operator, Order, Query
from kb.schema import Derived

_IN_STOCK = Condition(Derived.IN_STOCK, Operator.IS, ("yes",))


async def query_for(search: Search, size: int, table: Table) -> Query:
    schema, order, preferred = table.schema, search.order, []
    is_by_time = is_timetable(schema) and await table.can_sort_by(Derived.MOMENT)
    if not order:
        order = Order(Derived.MOMENT, since=_start_of(search, table)) if is_by_time else rating_order(table)
        if is_by_time and size == 1:
            preferred.append(table.still_to_come)
        if schema.has_stock and (size == 1 or not is_by_time):  # a timetable stays in order
            preferred.append(_IN_STOCK)
    return Query(
        search.conditions, order, limit=size, preferred=tuple(preferred), distinct=bool(schema.variants)
    )


def rating_order(table: Table) -> Order | None:
    ratings = columns_with(Sense.RATING, table.schema)
    return Order(ratings[0].name, descending=True) if ratings else None


def _start_of(search: Search, table: Table) -> str:
    """Of the first day that the search is about, unless that is today."""
    today = table.now.date()
    days = [
        today + timedelta((DAYS.index(value) - today.weekday()) % 7)
        if value in DAYS
        else date.fromisoformat(value[:10])
        for condition in search.conditions
        if (condition.column, condition.operator) == (Derived.DAY, Operator.IS)
        for value in condition.values
    ]
    return f"{min(days)}T00:00" if days and min(days) != today else table.moment
