"""Works out what columns are for."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kb.english import roles as headers
from kb.english.words import label_words
from kb.inference.identity import Table
from kb.inference.kinds import is_headed, is_identifier, share
from kb.parsing.slots import OPENING_ROLES
from kb.parsing.units import DATE, TIME, factor, is_currency
from kb.parsing.weeks import days_in, rules_in
from kb.schema import Column, Kind, Role
from kb.store.trade import availability

_CODE = re.compile(r"[A-Z]{1,4}[-/]?\d{2,}(?:[-/][A-Z\d]+)*")
_SOME, _MOST = 0.3, 0.7  # of a column's cells
_LONGEST_EVENT = 300  # minutes; what is on for longer, on most days, is open
_PRICES = (Role.PRICE, Role.SALE_PRICE, Role.FORMER_PRICE)
_SAMPLE = 200  # different cells that are read as schedules


def with_roles(by_header: dict[str, Column], table: Table) -> dict[str, Column]:
    columns = list(by_header.values())
    roles = {column.name: _role(column, table[column.name]) for column in columns}
    _pair_prices(columns, roles, table)
    _choose_price(columns, roles, table)
    _pair_date_and_time(columns, roles)
    if Role.DATE in roles.values():
        columns = [_with_bare_times(column, table[column.name], roles) for column in columns]
    for one, other in ((Role.CAPACITY, Role.BOOKED), (Role.OPENS, Role.CLOSES)):  # each needs the other
        if not {one, other} <= set(roles.values()):
            _drop(roles, one, other)
    found = set(roles.values())
    if found.intersection(OPENING_ROLES):
        _drop(roles, Role.START, Role.END, Role.DURATION)
        roles |= {c.name: None for c in columns if roles[c.name] is Role.DATE and c.unit == DATE}
    else:
        roles |= {
            name: None for name in roles if roles[name] is Role.DATE and is_headed(headers.OPEN_DAYS, name)
        }
        if not {Role.DATE, Role.START}.intersection(roles.values()):
            _drop(roles, Role.END, Role.DURATION)
    currency = next((c.unit for c in columns if roles[c.name] in _PRICES and c.unit), "")
    return {
        c.name: replace(c, role=roles[c.name], unit=c.unit or (currency if roles[c.name] in _PRICES else ""))
        for c in columns
    }


def _drop(roles: dict[str, Role | None], *dropped: Role) -> None:
    roles |= {name: None for name, role in roles.items() if role in dropped}


def _role(column: Column, filled: list[str]) -> Role | None:
    name = column.name
    if column.kind is Kind.YES_NO:
        return (
            Role.STOCK
            if is_headed(headers.STOCK, name)
            else Role.SOLD_OUT
            if is_headed(headers.SOLD_OUT, name)
            else None
        )
    if column.kind is Kind.NUMBER:
        return _role_of_time(column) if column.unit in (DATE, TIME) else _role_of_amount(column, filled)
    if column.kind is Kind.NAME or column.unit == DATE:  # dates that can be read two ways are only told
        return None
    is_code = len(set(filled)) == len(filled) > 3 and all(map(_CODE.fullmatch, filled))
    is_code = (
        is_code or is_identifier(name) or is_headed(headers.CODE, name) or is_headed(headers.PHONE, name)
    )
    if column.kind is Kind.TEXT and is_code and not is_headed(headers.NOT_AN_ID, name):
        return Role.ID
    if column.kind is Kind.CATEGORY and (is_headed(headers.STOCK, name) or is_headed("(?:.+ )?status", name)):
        signs = [availability(cell) for cell in filled]
        says_stock = is_headed(headers.STOCK, name) or any(
            is_headed(headers.SOLD_OUT, cell) for cell in set(filled)
        )
        if says_stock and share(sign is not None for sign in signs) > _MOST:
            return Role.STOCK
    return _role_of_schedule(name, filled)


def _role_of_amount(column: Column, filled: list[str]) -> Role | None:
    if is_headed(headers.BARE_PLACES, column.name) and "0" in filled:
        return Role.STOCK
    if factor(column.unit, "min") and is_headed(headers.DURATION, column.name):
        return Role.DURATION
    if column.unit and not is_currency(column.unit) and not is_headed(headers.STOCK, column.name):
        return None
    if is_currency(column.unit) and is_headed(headers.PAID_FOR, column.name):
        return Role.PRICE
    patterns = {
        Role.FORMER_PRICE: headers.FORMER_PRICE,
        Role.SALE_PRICE: headers.SALE_PRICE,
        Role.PRICE: headers.PRICE,
        Role.STOCK: headers.STOCK,
        Role.BOOKED: headers.BOOKED,
        Role.CAPACITY: headers.CAPACITY,
    }
    return next((role for role, pattern in patterns.items() if is_headed(pattern, column.name)), None)


def _role_of_time(column: Column) -> Role | None:
    patterns = {Role.DATE: headers.DATE, Role.START: headers.START, Role.END: headers.END}
    role = next((role for role, pattern in patterns.items() if is_headed(pattern, column.name)), None)
    if column.unit == TIME and is_headed(headers.DURATION, column.name):
        return Role.DURATION
    if column.unit == TIME:
        return Role.START if role is Role.DATE else role or _door(column.name)
    return role


def _door(header: str) -> Role | None:
    """ "Opens", or "Sat close"."""
    words = " ".join(word for word in label_words(header) if not days_in(word))
    return (
        Role.OPENS
        if is_headed(headers.OPENS, words)
        else Role.CLOSES
        if is_headed(headers.CLOSES, words)
        else None
    )


def _role_of_schedule(header: str, filled: list[str]) -> Role | None:
    read = [rules_in(cell) for cell in list(dict.fromkeys(filled))[:_SAMPLE]]
    rules = [rule for its in read for rule in its]
    periods = [period for rule in rules for period in rule.periods]
    is_named = days_in(header) or is_headed(headers.OPEN_DAYS, header) or is_headed(headers.HOURS, header)
    if share(read) < (_SOME if is_named else _MOST):
        return None
    has_ranges = any(period.end for period in periods)
    if not has_ranges and periods and (door := _door(header)):
        return door
    is_all_day = (
        has_ranges
        and share(
            len(rule.days) > 3 and (period.end or 0) - period.start > _LONGEST_EVENT
            for rule in rules
            for period in rule.periods
        )
        > _SOME
    )
    is_of_a_day = days_in(header) and (has_ranges or all(rule.is_shut for rule in rules))
    if (has_ranges and is_headed(headers.HOURS, header)) or is_of_a_day or is_all_day:
        return Role.HOURS
    if is_headed(headers.DATE, header) or is_headed(headers.OPEN_DAYS, header):
        return Role.START if periods else Role.DATE
    return Role.START if periods and is_headed(headers.START, header) else None


def _pair_date_and_time(columns: Sequence[Column], roles: dict[str, Role | None]) -> None:
    """A table's only date and only time of day say when a row is on, whatever their headers are."""
    timed = [c for c in columns if c.kind is Kind.NUMBER and not is_headed(headers.RECORDED, c.name)]
    dates, times = (
        [c.name for c in timed if c.unit == unit and roles[c.name] not in (Role.END, Role.DURATION)]
        for unit in (DATE, TIME)
    )
    if len(dates) == 1 and (len(times) == 1 or Role.START in roles.values()):
        roles[dates[0]] = roles[dates[0]] or Role.DATE
    if len(times) == 1 and Role.DATE in roles.values():
        roles[times[0]] = roles[times[0]] or Role.START


def _with_bare_times(column: Column, filled: list[str], roles: dict[str, Role | None]) -> Column:
    """Beside a date, a start of "14.30" or "1430" is no amount."""
    role = (
        Role.START
        if is_headed(headers.START, column.name)
        else Role.END
        if is_headed(headers.END, column.name)
        else None
    )
    if not role or column.unit or not all(re.fullmatch(r"[012]?\d\.?[0-5]\d", cell) for cell in filled):
        return column
    roles[column.name] = role
    return replace(column, kind=Kind.TEXT)


def _pair_prices(columns: Sequence[Column], roles: dict[str, Role | None], table: Table) -> None:
    """Beside a price that every row has, one that only some have is a sale's, if its header agrees."""
    amounts = [c for c in columns if c.kind is Kind.NUMBER and roles[c.name] in (None, *_PRICES)]
    amounts = [c for c in amounts if not c.unit or is_currency(c.unit)]
    words = {c.name: set(label_words(c.name)) for c in amounts}
    for some in amounts:
        is_lower, is_higher = (
            not cues.isdisjoint(words[some.name]) for cues in (headers.LOWER, headers.HIGHER)
        )
        fuller = [
            c
            for c in amounts
            if len(table[c.name]) > len(table[some.name])
            and (roles[c.name] or (is_currency(c.unit) and words[c.name] & (headers.LOWER | headers.HIGHER)))
        ]
        if len(fuller) == 1 and is_lower != is_higher:
            roles[some.name] = Role.SALE_PRICE if is_lower else Role.FORMER_PRICE
            roles[fuller[0].name] = Role.PRICE


def _choose_price(columns: Sequence[Column], roles: dict[str, Role | None], table: Table) -> None:
    """One column is the price. Of a regular price and a sale price, it is that which more rows have."""

    def having(role: Role) -> list[str]:
        return [column.name for column in columns if roles[column.name] is role]

    prices = having(Role.PRICE)
    plain = [name for name in prices if is_headed(headers.PLAIN_PRICE, name)]
    only = prices if len(prices) == 1 else []  # of "Adult fare" and "Child fare", neither is the price
    others = sorted(having(Role.FORMER_PRICE) + having(Role.SALE_PRICE), key=lambda name: -len(table[name]))
    chosen = plain or only or ([] if prices else others)
    _drop(roles, Role.PRICE, *(() if chosen else (Role.FORMER_PRICE, Role.SALE_PRICE)))
    roles |= dict.fromkeys(chosen[:1], Role.PRICE)
