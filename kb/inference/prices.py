"""Finds the price among a table's amounts of money, and the sale or former price beside it."""

import re
from collections.abc import Sequence
from statistics import median

from kb.english import roles as cues
from kb.english.headers import COUNTS
from kb.english.measures import MEASURE_WORDS
from kb.inference.kinds import share
from kb.inference.profile import Profile, Roles
from kb.parsing.units import is_currency
from kb.schema import Kind, Role

_ROUND = re.compile(r"[\d,]+[.,](?:[05]0|[49]9|[279]5|90)")
_MEASURED = COUNTS.union(*MEASURE_WORDS.values(), cues.RATING, cues.PERIODS, cues.START, cues.END, cues.STOCK)
_REDUCED = cues.LOWER | {"discount"}
_GRADES = {"standard", "full", "regular"}
_LEAST_UNNAMED = 5  # smaller amounts with two decimals are mostly measures


def price_roles(profiles: Sequence[Profile]) -> Roles:
    amounts = [p for p in profiles if p.kind is Kind.NUMBER and (not p.unit or is_currency(p.unit))]
    amounts = [profile for profile in amounts if not _is_extra(profile)]
    money = [profile for profile in amounts if _is_money(profile)]
    if all(map(_side, money)):
        money += [profile for profile in amounts if profile not in money and _looks_priced(profile)]
    # "Was" and "Special" are prices only beside another.
    cued = [p for p in amounts if p.header.is_only(cues.LOWER | cues.HIGHER, cues.PRICED) or p in money]
    cued = [profile for profile in cued if _side(profile)]
    if not money and len(cued) < 2:
        return {}
    price = _the_price([profile for profile in money if profile not in cued], cued)
    if price is None:
        return {}
    roles = {price.name: Role.PRICE}
    for other in (profile for profile in cued if profile is not price):
        if _side(other) is Role.SALE_PRICE and other.is_at_most(price):
            roles[other.name] = Role.SALE_PRICE
        elif _side(other) is Role.FORMER_PRICE and price.is_at_most(other):
            roles[other.name] = Role.FORMER_PRICE
    return roles


def _is_extra(profile: Profile) -> bool:
    """Money that is not what the row costs, such as a deposit, or the tax or the discount on it."""
    header = profile.header
    is_taxed = header.has(cues.MONEY | cues.WITH_TAX | cues.WITHOUT_TAX)
    is_part = header.has(cues.TAXES | {"discount"}) and not is_taxed
    is_other = header.has(cues.NOT_THE_PRICE) and not header.has({"offpeak"})
    is_other = is_other or (header.has_participle(_REDUCED) and not is_taxed)  # "Raised", "Insured for"
    return is_part or is_other or header.words == ("pay",)


def _is_money(profile: Profile) -> bool:
    header = profile.header
    is_rate = header.is_only({"rate"}, cues.PERIODS, cues.PAID_FOR, cues.HIGHER, {"room", "hire", "rental"})
    is_charged = header.has(cues.MONEY) and header.head not in ("time", "count", "status")
    return is_currency(profile.unit) or is_charged or is_rate or header.is_only({"retail"})


def _looks_priced(profile: Profile) -> bool:
    """Such as 8.00 and 12.99, under a header that names no measure."""
    is_round = share(map(_ROUND.fullmatch, profile.filled)) >= 0.8
    is_measure = profile.column.unit or profile.header.has(_MEASURED)
    return is_round and not is_measure and median(profile.numbers.values()) > _LEAST_UNNAMED


def _side(profile: Profile) -> Role | None:
    """Which side of a sale the header puts it on."""
    header = profile.header
    is_lower, is_higher = header.has(_REDUCED), header.has(cues.HIGHER)
    known = cues.HIGHER | _REDUCED | cues.PRICED
    # "Special packaging" and "Standard room rate" are the prices of other things.
    if header.rest(known, {"to", "be"}) and (header.head not in known or header.has(_GRADES)):
        return None
    if header.words == ("full",):  # as against a half
        return None
    return Role.FORMER_PRICE if is_higher else Role.SALE_PRICE if is_lower else None


def _the_price(uncued: Sequence[Profile], cued: Sequence[Profile]) -> Profile | None:
    """The one with the barest header. Of "Adult fare" and "Child fare", neither is the price."""
    if plain := [profile for profile in uncued if not profile.header.rest(cues.PRICED)]:
        return max(plain, key=_plainness)
    timed = [profile for profile in uncued if not profile.header.rest(cues.PRICED, cues.PERIODS)]
    if len(timed) == 1:  # "Nightly"
        return timed[0]
    # Beside a regular price, another is for members or children. Beside an RRP, it is what is paid.
    if cued and (len(uncued) != 1 or any(p.header.has(cues.USUAL | _REDUCED) for p in cued)):
        fullest = max(cued, key=lambda p: (len(p.filled), _side(p) is Role.FORMER_PRICE))
        if all(len(fullest.filled) >= len(profile.filled) for profile in uncued):
            return fullest
    return uncued[0] if len(uncued) == 1 else None


def _plainness(profile: Profile) -> tuple[int, bool, bool, int]:
    header = profile.header
    has_tax = header.has(cues.WITH_TAX)
    return len(profile.filled), has_tax, header.has({"price"}), -len(header.words)
