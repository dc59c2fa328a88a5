"""Finds the columns that say what is left: stock, sold out, or a capacity and its bookings."""

import re
from collections.abc import Sequence
from enum import IntEnum

from kb.english import roles as cues
from kb.english.words import word_set
from kb.inference.kinds import is_identifier, share
from kb.inference.profile import Profile, Roles
from kb.parsing.units import DATE, TIME, is_currency, names_money
from kb.schema import Kind, Role
from kb.store.trade import availability

_MOST = 0.7  # of a column's cells
_PACK_SIZES = {1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 18, 20, 24, 25, 30, 36, 40, 48, 50}
_OF_A_STATE = word_set("status state booking")


class _Evidence(IntEnum):
    NONE = 0
    COUNTED = 1  # a quantity of something
    HELD = 2
    LEFT = 3  # better still, since what is held may be promised already


def stock_roles(profiles: Sequence[Profile], is_timed: bool) -> Roles:
    roles = _bookings(profiles)
    others = [profile for profile in profiles if profile.name not in roles]
    roles |= {profile.name: Role.STOCK for profile in _best_counts(others, is_timed)}
    roles |= {p.name: Role.STOCK for p in others if p.kind in (Kind.CATEGORY, Kind.TEXT) and _words_stock(p)}
    return roles | {p.name: role for p in others if p.kind is Kind.YES_NO and (role := _role_of_flag(p))}


def _best_counts(profiles: Sequence[Profile], is_timed: bool) -> list[Profile]:
    """Several are as good only if each is of a branch: "Stock" wins over "Ideal stock"."""
    evidence = {p: _evidence(p, is_timed) for p in profiles if p.kind is Kind.NUMBER}
    best = max(evidence.values(), default=_Evidence.NONE)
    found = [profile for profile, its in evidence.items() if its is best is not _Evidence.NONE]
    known = (cues.STOCK, cues.LEFT, cues.FREE, cues.QUANTITY, cues.AMOUNTS, cues.PLACES)
    return [profile for profile in found if not profile.header.rest(*known)][:1] or found


def _bookings(profiles: Sequence[Profile]) -> Roles:
    counts = [
        p for p in profiles if p.is_count and not p.header.has(cues.NOT_PEOPLE | cues.LEFT | cues.STOCK)
    ]
    booked = [profile for profile in counts if profile.header.has(cues.BOOKED)]
    limits = [p for p in counts if p not in booked and not p.header.has(cues.FREE) and _is_limit(p)]
    pairs = [(limit, taken) for limit in limits for taken in booked if taken.is_at_most(limit)]
    return {pairs[0][0].name: Role.CAPACITY, pairs[0][1].name: Role.BOOKED} if pairs else {}


def _is_limit(profile: Profile) -> bool:
    header = profile.header
    is_size = header.head == "size" and header.has(cues.GROUPS)
    is_whole = header.has(cues.PLACES) or header.words == ("total",)
    is_whole = is_whole and 0 not in profile.numbers.values()
    return header.has(cues.CAPACITY) or is_size or is_whole


def _evidence(profile: Profile, is_timed: bool) -> _Evidence:
    header = profile.header
    if profile.unit in (DATE, TIME) or is_currency(profile.unit) or names_money(profile.name):
        return _Evidence.NONE
    has_run_out = profile.is_count and any(map(_says_none_left, profile.different))
    if header.has(cues.NOT_STOCK) or header.has_participle(cues.STOCK, cues.LEFT):
        return _Evidence.NONE
    is_free = header.is_only(cues.FREE, cues.PLACES, cues.STOCK, cues.QUANTITY, cues.AMOUNTS, cues.STORES)
    is_free = is_free and (len(header.words) > 1 or header.has({"available"}))  # "Opens", of a newsletter
    if profile.is_count and (is_free or header.has(cues.LEFT)):
        return _Evidence.LEFT
    if header.has(cues.STOCK) or (has_run_out and not header.has(cues.BOOKED)):
        return _Evidence.HELD
    return _Evidence.COUNTED if profile.is_count and _is_counted(profile, is_timed) else _Evidence.NONE


def _is_counted(profile: Profile, is_timed: bool) -> bool:
    header, numbers = profile.header, set(profile.numbers.values())
    if 0 not in numbers:  # nothing has run out, so these may be what a pack holds
        is_packs = all(number in _PACK_SIZES or number % 50 == 0 for number in numbers)
        is_plain = header.is_only(cues.QUANTITY, cues.STORES, cues.HAVING)
        return not is_packs and (is_plain or (header.has(cues.QUANTITY) and header.has({"current"})))
    # "On the bench" counts goods, but in a timetable "On the list" counts people.
    is_somewhere = header.words[:1] in (("in",), ("on",), ("at",)) and len(numbers) > 3 and not is_timed
    is_bare = header.is_only(
        cues.PLACES | cues.STORES | {"count", "free", "spare"}, cues.AMOUNTS, cues.HAVING
    )
    is_cut_short = any(place.startswith(header.head) for place in cues.PLACES)  # "Free pl."
    is_free = len(header.words) > 1 and header.has(cues.FREE) and (header.head in cues.FREE or is_cut_short)
    is_free = is_free or header.has({"available"})
    return is_somewhere or is_bare or is_free or header.has(cues.QUANTITY)


def _says_none_left(cell: str) -> bool:
    return bool(re.search(rf"{cues.OF_STOCK}|^(?:full|out)$", cell[:100], re.IGNORECASE))


def _words_stock(profile: Profile) -> bool:
    header = profile.header
    if profile.column.several or share(availability(cell) is not None for cell in profile.filled) <= _MOST:
        return False
    if is_identifier(profile.name) or share(len(cell.split()) > 6 for cell in profile.different) > 1 - _MOST:
        return False
    if any(re.search(cues.OF_STOCK, cell[:100], re.IGNORECASE) for cell in profile.different):
        return not header.has({"policy", "when"})
    if header.has(cues.NOT_STOCK):
        return False
    is_either_way = {availability(cell) for cell in profile.different} >= {0, 1}
    is_state = is_either_way and header.is_only(_OF_A_STATE | cues.PLACES, cues.GROUPS)
    is_state = is_state and any(re.search("(?i)available|full|left", cell) for cell in profile.different)
    return is_state or header.has(cues.STOCK | cues.LEFT) or header.is_only({"available"}, cues.PLACES)


def _role_of_flag(profile: Profile) -> Role | None:
    header = profile.header
    is_full = header.head == "full" and not header.has({"in"})  # but not "Paid in full"
    if is_full or header.is_only(cues.SOLD_OUT | {"sold"}, cues.STOCK, cues.GROUPS, {"all"}):
        return Role.SOLD_OUT
    if header.has(cues.NOT_STOCK | {"out", "not"}) or header.has_participle(cues.STOCK):
        return None
    is_left = header.is_only(
        cues.LEFT | {"available", "any", "got"}, cues.PLACES, cues.HAVING, {"sale", "it"}
    )
    is_held = header.has(cues.STOCK - {"stock"}) or header.is_only({"stock"}, cues.HAVING, cues.AMOUNTS)
    is_held = is_held and header.head != "item"  # "Stock item" says only that it is counted
    return Role.STOCK if is_left or is_held else None
