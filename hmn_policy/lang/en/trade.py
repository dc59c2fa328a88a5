"""Wordings for stock and prices. Each is a predicate, which follows a name."""

from kb.parsing.slots import calendar_of
from kb.schema import Role, Schema


def stock(is_left: bool, schema: Schema) -> str:
    if calendar_of(schema) and (is_left or not schema.having(Role.SOLD_OUT)):
        return "has places left" if is_left else "is fully booked"
    return "is in stock" if is_left else "is sold out"


def places_left(count: str) -> str:
    return f"has {count} {'place' if count == '1' else 'places'} left"


def in_all(predicate: str) -> str:
    return f"{predicate} in all"


def sale(price: str, former: str) -> str:
    return f"is on sale at {price}, down from {former}"


def no_sale(price: str) -> str:
    return f"is not on sale, and costs {price}"


def coming_in(label: str, values: str) -> str:
    return f"comes in {label} {values}"


def span(lowest: str, highest: str) -> str:
    return f"from {lowest} to {highest}"
