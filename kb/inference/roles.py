"""Works out what columns are for: from their cells where those tell, and else from their headers' words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kb.english import roles as cues
from kb.english.headers import IDENTIFIERS, LISTED
from kb.inference.calendar import HOURS_AND_MINUTES, calendar_roles
from kb.inference.kinds import is_identifier, share
from kb.inference.prices import price_roles
from kb.inference.profile import Profile, Roles
from kb.inference.stock import stock_roles
from kb.parsing.shapes import Shape
from kb.parsing.units import TIME
from kb.schema import KINDS_FOR_ROLE, Column, Kind, Role

_CODE = re.compile(r"(?=.*\d\d)(?=.*[A-Z])[A-Z\d]+(?:[-/_][A-Z\d]+)*")
_OUT_OF = re.compile(r"[★⭐]|(?:/|out of) ?(?:5|10)\b|\bstars?\b")
_PRICES = (Role.PRICE, Role.SALE_PRICE, Role.FORMER_PRICE)


def with_roles(profiles: Sequence[Profile]) -> dict[str, Column]:
    roles = calendar_roles(profiles)
    for find in (partial(stock_roles, is_timed=Role.START in roles.values()), price_roles, _ratings, _ids):
        roles |= find([p for p in profiles if p.name not in roles and p.kind is not Kind.NAME])
    currency = next((p.unit for p in profiles if roles.get(p.name) in _PRICES and p.unit), "")
    return {p.name: _with_role(p, roles.get(p.name), currency) for p in profiles}


def _with_role(profile: Profile, role: Role | None, currency: str) -> Column:
    column = replace(profile.column, role=role)
    if role in _PRICES:
        return replace(column, unit=profile.unit or currency or column.unit * column.unit.isupper())
    if role in (Role.START, Role.END) and not column.unit and column.kind is Kind.NUMBER:
        return replace(column, kind=Kind.TEXT)  # "14.30" is read as a time only there
    if role is Role.DURATION and column.unit == TIME and HOURS_AND_MINUTES.search(column.name):
        return replace(column, unit="min")
    if role is Role.STOCK and column.kind is Kind.NUMBER:
        return replace(column, unit=profile.unit)
    if role is Role.STOCK and column.kind not in KINDS_FOR_ROLE[role]:
        return replace(column, kind=Kind.CATEGORY)
    return column


def _ratings(profiles: Sequence[Profile]) -> Roles:
    return {p.name: Role.RATING for p in profiles if p.kind is Kind.NUMBER and _is_rating(p)}


def _is_rating(profile: Profile) -> bool:
    """A mean of people's marks has decimals. Whole numbers may grade anything, and need a plain header."""
    header, numbers = profile.header, profile.numbers.values()
    if (
        header.has(cues.NOT_A_RATING)
        or profile.unit not in ("", "%")
        or not 0 <= min(numbers) <= max(numbers) <= 100
    ):
        return False
    is_mean = max(numbers) <= 10 and any(number % 1 for number in numbers)
    if is_mean and (
        header.head in cues.RATING
        or header.has({"rating"})
        or header.is_only(cues.RATERS - {"average", "mean"})
    ):
        return True
    if header.is_only(cues.RATING - {"review"}, cues.RATERS, {"review", "out"}):
        return True
    return is_mean and bool(
        _OUT_OF.search(profile.name) or share(map(_OUT_OF.search, profile.different)) > 0.5
    )


def _ids(profiles: Sequence[Profile]) -> Roles:
    return {p.name: Role.ID for p in profiles if p.kind is Kind.TEXT and not p.unit and _is_id(p)}


def _is_id(profile: Profile) -> bool:
    header = profile.header
    if header.has(cues.NOT_AN_ID) or profile.shape not in (None, Shape.PHONE):
        return False
    is_code = len(profile.different) == len(profile.filled) > 3 and all(map(_CODE.fullmatch, profile.filled))
    is_phone = profile.shape is Shape.PHONE or re.fullmatch(cues.PHONE, " ".join(header.words))
    # A product's variants share its number, but a "Category ID" that repeats is another table's.
    is_own = len(profile.different) > 0.9 * len(profile.filled) or not header.rest(IDENTIFIERS, LISTED)
    is_named = is_identifier(profile.name) or header.head in cues.CODES
    return bool(is_code or is_phone or (is_named and is_own))
