"""Which cell holds what a customer pays."""

from kb.query import Row
from kb.schema import Role, Schema


def told_column(row: Row, column: str, schema: Schema) -> str:
    """The column itself, or for the price a sale price that takes its place."""
    if schema.column(column).role is not Role.PRICE:
        return column
    paid = row.numbers.get(column)
    sales = (sale.name for sale in schema.having(Role.SALE_PRICE))
    return next((sale for sale in sales if paid is not None and row.numbers.get(sale) == paid), column)
