"""What each row's stock and price columns come to: whether any is left, and what the customer pays."""

import re
from collections.abc import Mapping

import numpy as np

from kb.english.roles import FEW_LEFT, NONE_LEFT, SOME_LEFT
from kb.schema import Column, Derived, Role, Schema
from kb.store.cells import encode
from kb.store.rows import Rows

Arrays = Mapping[str, np.ndarray]


def trade_columns(schema: Schema, rows: Rows, numbers: Arrays) -> dict[str, np.ndarray]:
    """The derived columns, and the price column anew if sale prices take its place."""
    return _stock(schema, rows, numbers) | _prices(schema, numbers)


def availability(cell: str) -> float | None:
    """1 for "Low stock", 0 for "Sold out"."""
    if re.search(FEW_LEFT, cell[:100], re.IGNORECASE) or re.fullmatch(r"[<>]?[1-9]\d*\+?", cell):
        return 1.0
    if re.search(NONE_LEFT, cell[:100], re.IGNORECASE) or re.match(r"0\b", cell):
        return 0.0
    return 1.0 if re.search(SOME_LEFT, cell[:100], re.IGNORECASE) else None


def _stock(schema: Schema, rows: Rows, numbers: Arrays) -> dict[str, np.ndarray]:
    derived = {}
    stocks = schema.having(Role.STOCK)
    signs = []
    for kind in dict.fromkeys(column.kind for column in stocks):  # those of one kind are a shop's branches
        signs.append(np.fmax.reduce([_any_left(c, rows, numbers) for c in stocks if c.kind is kind]))
    signs += [1 - numbers[column.name] for column in schema.having(Role.SOLD_OUT)]
    for capacity, booked in zip(schema.having(Role.CAPACITY), schema.having(Role.BOOKED), strict=False):
        derived[Derived.LEFT] = np.maximum(numbers[capacity.name] - numbers[booked.name], 0)
        signs.append(np.sign(derived[Derived.LEFT]))
    if signs:  # sold out if any column says so
        derived[Derived.IN_STOCK] = np.fmin.reduce(signs)
    return derived


def _any_left(column: Column, rows: Rows, numbers: Arrays) -> np.ndarray:
    different, codes = encode(rows.column(column.name), "")
    worded = np.array([availability(cell) for cell in different], float)[codes]
    if column.name not in numbers or column.scale:
        return worded
    return np.where(np.isnan(numbers[column.name]), worded, numbers[column.name] > 0)


def _prices(schema: Schema, numbers: Arrays) -> dict[str, np.ndarray]:
    if not (prices := schema.having(Role.PRICE)) or not schema.having(Role.SALE_PRICE, Role.FORMER_PRICE):
        return {}
    usual = paid = numbers[prices[0].name]
    for column in schema.having(Role.SALE_PRICE):  # shops write 0 for "no sale"
        paid = np.fmin(paid, np.where(numbers[column.name] > 0, numbers[column.name], np.nan))
    for column in schema.having(Role.FORMER_PRICE):
        usual = np.fmax(usual, numbers[column.name])
    return {prices[0].name: paid, Derived.ON_SALE: np.where(np.isnan(paid), np.nan, paid < usual)}
