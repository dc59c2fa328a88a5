"""What both the executor and the renderer need to know of some rows."""

from collections.abc import Sequence

from kb.query import Row
from kb.schema import Derived, Role, Schema


def told_column(row: Row, column: str, schema: Schema) -> str:
    """The column itself, or for the price a sale price that takes its place."""
    if schema.column(column).role is not Role.PRICE:
        return column
    paid = row.numbers.get(column)
    sales = (sale.name for sale in schema.having(Role.SALE_PRICE))
    return next((sale for sale in sales if paid is not None and row.numbers.get(sale) == paid), column)


def kinds_of(rows: Sequence[Row], columns: Sequence[str]) -> int:
    return len({tuple(row.cells.get(column) for column in columns) for row in rows})


def is_sold_out(rows: Sequence[Row]) -> bool:
    return all(row.numbers.get(Derived.IN_STOCK) == 0 for row in rows)
