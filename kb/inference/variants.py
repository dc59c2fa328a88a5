"""Works out whether the rows that share a name are one thing, and what they differ in."""

from collections import defaultdict
from collections.abc import Sequence

from kb.english import roles as headers
from kb.english.headers import LISTED
from kb.english.words import label_words
from kb.inference.header import read_header
from kb.inference.kinds import share
from kb.schema import Column, Kind, Role
from kb.sources.records import Record

_MOST_CATEGORIES = 3  # rows that differ in more are namesakes


def infer_variants(name: str, columns: Sequence[Column], rows: Sequence[Record]) -> tuple[str, ...]:
    """The sizes, colours or dates in which the rows of one name differ. Branches and namesakes have none."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.get(name)].append(row)
    shared = [group for group in groups.values() if len(group) > 1]
    if sum(map(len, shared)) < 0.2 * len(rows) or not shared:
        return ()
    differing = [
        column
        for column in columns
        if share(len({row.get(column.name) for row in group}) > 1 for group in shared) >= 0.1
    ]
    dates = [c for c in differing if c.role in (Role.DATE, Role.START)]
    if dates:  # a day's departures are journeys of their own, but a boat trip on its dates is one trip
        departs = any(read_header(column.name).has(headers.DEPARTURE) for column in columns)
        return () if departs and LISTED.isdisjoint(label_words(name)) else _names(dates)
    if any(headers.BRANCHES.intersection(label_words(column.name)[-1:]) for column in differing):
        return ()
    choices = [
        c for c in differing if c.kind in (Kind.CATEGORY, Kind.NUMBER) and not c.role and not c.several
    ]
    chosen = _evident(choices, columns, differing)
    is_one_thing = any(c.role in (Role.STOCK, Role.SOLD_OUT) or _describes_all(c, differing) for c in columns)
    is_price_list = any(c.role is Role.PRICE for c in differing) and len(choices) <= _MOST_CATEGORIES
    is_one_thing = is_one_thing or (
        is_price_list and all(c.kind is not Kind.TEXT or c.role is Role.ID for c in differing)
    )
    for column in choices if chosen or is_one_thing else ():  # "Tin", if nothing else tells two rows apart
        if _kinds(rows, name, [*chosen, column]) > _kinds(rows, name, chosen):
            chosen.append(column)
    return _names([column for column in choices if column in chosen])


def _evident(
    choices: Sequence[Column], columns: Sequence[Column], differing: Sequence[Column]
) -> list[Column]:
    """Those with an option's header, and in a shop a few other categories."""
    options = [column for column in choices if headers.OPTIONS.intersection(read_header(column.name).words)]
    categories = [column for column in choices if column.kind is Kind.CATEGORY]
    categories = categories if len(categories) <= _MOST_CATEGORIES else []
    is_shop = any(column.role in (Role.STOCK, Role.SOLD_OUT) for column in columns)
    is_product = is_shop or (bool(options) and len(differing) < len(columns) - 1)
    return [column for column in choices if is_product and column in (*options, *categories)]


def _describes_all(column: Column, differing: Sequence[Column]) -> bool:
    return column.role is Role.DESCRIPTION and column not in differing


def _kinds(rows: Sequence[Record], name: str, columns: Sequence[Column]) -> int:
    return len({tuple(row.get(each) for each in (name, *_names(columns))) for row in rows})


def _names(columns: Sequence[Column]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)
