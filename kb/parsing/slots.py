"""When a row is on or open, from its date, start, end, duration and hours columns taken together."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from kb.english.calendar import SHUT
from kb.english.words import label_words
from kb.parsing.cells import spell
from kb.parsing.quantities import LEAP_YEAR
from kb.parsing.units import DATE, TIME, factor
from kb.parsing.weeks import DAY_LENGTH, WEEK, Period, Rule, days_in, rules_in
from kb.schema import Column, Role, Schema

OPENING_ROLES = (Role.HOURS, Role.OPENS, Role.CLOSES)
CALENDAR_ROLES = (Role.DATE, Role.START, Role.END, Role.DURATION, *OPENING_ROLES)

_AHEAD = timedelta(days=90)  # a timetable has more of the future than of the past


class Slot(NamedTuple):
    """One stretch of time. What the table doesn't say is None, or empty."""

    first: int | None = None  # dates, as ordinals
    last: int | None = None
    days: frozenset[int] = frozenset()  # of the week
    start: float | None = None  # minutes from midnight
    end: float | None = None
    is_shut: bool = False
    words: str = ""  # for the times, as the cells spell them
    columns: tuple[str, ...] = ()  # that say so


def calendar_of(schema: Schema) -> tuple[Column, ...]:
    """The columns that make up slots. A duration alone places nothing in time."""
    columns = schema.having(*CALENDAR_ROLES)
    return columns if any(column.role is not Role.DURATION for column in columns) else ()


def has_hours(schema: Schema) -> bool:
    return bool(schema.having(*OPENING_ROLES))


def is_timetable(schema: Schema) -> bool:
    return bool(calendar_of(schema)) and not has_hours(schema)


def has_dates(schema: Schema) -> bool:
    return any(column.unit == DATE for column in calendar_of(schema))


def slots_of(columns: Sequence[Column], cells: Mapping[str, str], numbers: Mapping[str, float]) -> list[Slot]:
    filled = [column for column in columns if column.name in cells]
    if any(column.role in OPENING_ROLES for column in columns):
        return _opening(filled, cells, numbers)
    return _event(filled, cells, numbers)


def _event(columns: Sequence[Column], cells: Mapping[str, str], numbers: Mapping[str, float]) -> list[Slot]:
    first = last = start = end = length = None
    words, sources = "", tuple(column.name for column in columns if column.role in (Role.DATE, Role.START))
    days: frozenset[int] = frozenset()
    timed: list[Rule] = []
    for column in columns:
        number = numbers.get(column.name)
        if column.role is Role.DURATION:
            length = number and number * (1 if column.unit in ("", TIME) else factor(column.unit, "min") or 0)
        elif column.unit in (DATE, TIME) and number is not None:
            day, time = _day_and_time(number, column, cells[column.name])
            if column.role is Role.END:
                last, end = day or last, end if time is None else time
                sources += (column.name,) if day else ()
            else:
                first, start = first or day, start if time is None else time
                words = words if time is None else spell(time, TIME) if day else cells[column.name]
        elif column.role is Role.END:
            end = next(
                (period.start for rule in rules_in(cells[column.name]) for period in rule.periods), end
            )
        else:
            rules = [rule for rule in rules_in(cells[column.name]) if not rule.is_shut]
            timed += [rule for rule in rules if rule.periods]
            days = days.union(*(rule.days for rule in rules if not rule.periods))
    if first is None and start is None and not days and not timed:
        return []

    times: list[tuple[frozenset[int], float | None, float | None, str]] = [
        (rule.days or days, *period) for rule in timed for period in rule.periods
    ]
    slots = []
    for its_days, begins, ends, its_words in times or [(days, start, None, words)]:
        ends, until = end if ends is None else ends, last or first
        if begins is not None and ends is None and length and length < DAY_LENGTH:
            ends = begins + length
        elif first and not last and length and length >= DAY_LENGTH:
            until = first + int(length // DAY_LENGTH) - 1
        if begins is not None and ends is not None and ends < begins:  # it runs past midnight
            ends, until = ends + DAY_LENGTH, until and first and max(first, until - 1)
        if first and first == until:
            its_days = frozenset({date.fromordinal(first).weekday()})
        slots.append(Slot(first, until, its_days, begins, ends, False, its_words, sources))
    return slots


def _day_and_time(number: float, column: Column, cell: str) -> tuple[int | None, float | None]:
    if column.unit == TIME:
        return None, number
    time = round(number % 1 * DAY_LENGTH)
    has_time = time or (":" in cell and column.role is not Role.DATE)
    return _in_its_year(date.fromordinal(int(number)), cell).toordinal(), time if has_time else None


def _in_its_year(day: date, cell: str) -> date:
    """A date with no year is the one that fits its weekday, and otherwise a recent or a coming one."""
    if day.year != LEAP_YEAR or str(LEAP_YEAR) in cell:
        return day
    middle = date.today() + _AHEAD
    options = [day + relativedelta(year=middle.year + step) for step in range(-2, 3)]
    return min(options, key=lambda option: (option.weekday() not in days_in(cell), abs(option - middle)))


def _opening(columns: Sequence[Column], cells: Mapping[str, str], numbers: Mapping[str, float]) -> list[Slot]:
    """A later rule makes an exception to an earlier one: "Daily 9-5, Sun 10-4"."""
    slots: list[Slot] = []
    for slot in (*_hours(columns, cells), *_doors(columns, cells, numbers), *_days_off(columns, cells)):
        slots = [*(rest for old in slots if (rest := _apart_from(old, slot))), slot]
    return slots


def _apart_from(old: Slot, new: Slot) -> Slot | None:
    if not _overlap(old, new):
        return old
    days = (old.days or WEEK) - (new.days or WEEK)
    return old._replace(days=days) if days else None


def _overlap(one: Slot, other: Slot) -> bool:
    return (one.start or 0) < (other.end or DAY_LENGTH) and (other.start or 0) < (one.end or DAY_LENGTH)


def _hours(columns: Sequence[Column], cells: Mapping[str, str]) -> Iterator[Slot]:
    for column in (column for column in columns if column.role is Role.HOURS):
        own, rules, source = days_in(column.name), rules_in(cells[column.name]), (column.name,)
        if any(period.end is None for rule in rules for period in rule.periods):
            continue
        if not own and any(rule.days and not rule.is_shut for rule in rules):
            yield Slot(days=WEEK, is_shut=True, columns=source)  # on the days that it leaves out
        for rule in sorted(rules, key=lambda rule: rule.is_shut):
            is_always = not own and any(p.end == DAY_LENGTH and not p.start for p in rule.periods)
            days = rule.days or own or (WEEK if is_always or rule.is_shut else frozenset())
            if rule.is_shut and not rule.days and len(rules) > 1:
                continue  # "closed bank holidays"
            for start, end, words in rule.periods or [(None, None, "")]:
                yield Slot(None, None, days, start, end, rule.is_shut, words, source)


def _doors(
    columns: Sequence[Column], cells: Mapping[str, str], numbers: Mapping[str, float]
) -> Iterator[Slot]:
    """From a column of opening times and one of closing times."""
    closings = {days_in(column.name): column.name for column in columns if column.role is Role.CLOSES}
    for opens in (column.name for column in columns if column.role is Role.OPENS):
        days = days_in(opens)
        if any(rule.is_shut for rule in rules_in(cells[opens])):
            yield Slot(days=days or WEEK, is_shut=True, columns=(opens,))
        elif (closes := closings.get(days)) and (period := _between(opens, closes, cells, numbers)):
            yield Slot(None, None, days, period.start, period.end, False, period.words, (opens, closes))


def _between(
    opens: str, closes: str, cells: Mapping[str, str], numbers: Mapping[str, float]
) -> Period | None:
    words = f"{cells[opens]} to {cells[closes]}"
    if opens in numbers and closes in numbers:
        start, end = numbers[opens], numbers[closes]
        return Period(start, end if end > start else end + DAY_LENGTH, words)
    return next((period for rule in rules_in(words) for period in rule.periods), None)


def _days_off(columns: Sequence[Column], cells: Mapping[str, str]) -> Iterator[Slot]:
    """From a column of the days on which it is open, or of those on which it is shut."""
    for column in (column for column in columns if column.role is Role.DATE):
        named = frozenset().union(*(rule.days for rule in rules_in(cells[column.name])))
        lists_shut = not {*SHUT.split("|"), "closing"}.isdisjoint(label_words(column.name))
        if named and (days := named if lists_shut else WEEK - named):
            yield Slot(days=days, is_shut=True, columns=(column.name,))
