"""Reads weekdays and times as people write them in a cell: "Mon-Fri 9am-5pm, Sat 10-2, closed Sun"."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from kb.english.calendar import ALWAYS, DAY, DAYS, FILLER, NAMED_TIMES, RUNS_OF_DAYS, SHUT, THROUGH

DAY_LENGTH = 1440  # minutes
NOON = 720
WEEK = frozenset(range(7))  # Monday is 0

_LONGEST_CELL = 500
_TIME = rf"(?:\d\d?(?:[:.h]?[0-5]\d)?(?::00)?(?: ?[ap]\.?m\b\.?|[ap]\b)?|{'|'.join(NAMED_TIMES)})(?!\d)"
_TOKEN = re.compile(
    rf"""(?<![a-z])(?:(?P<run>{"|".join(RUNS_OF_DAYS)})|(?P<day>{DAY})s?\.?(?:{THROUGH}(?P<last>{DAY})s?)?"""
    rf"|(?P<shut>{SHUT})|(?P<always>{ALWAYS})|(?P<filler>{FILLER}))(?![a-z])"
    rf"|(?P<start>{_TIME})(?:{THROUGH}(?P<end>{_TIME}))?|(?P<other>[^\W_]+)",
    re.IGNORECASE,
)


class Period(NamedTuple):
    """Minutes from midnight. One that runs into the next day ends after 24:00."""

    start: float
    end: float | None
    words: str


class Rule(NamedTuple):
    days: frozenset[int]  # empty where the cell names none
    periods: tuple[Period, ...] = ()
    is_shut: bool = False


@lru_cache(maxsize=4096)
def rules_in(cell: str) -> tuple[Rule, ...]:
    """None at all unless every word is understood."""
    tokens = [token for token in _TOKEN.finditer(cell[:_LONGEST_CELL]) if not token["filler"]]
    if len(cell) > _LONGEST_CELL or any(token["other"] for token in tokens):
        return ()
    runs = [list(run) for _, run in groupby(tokens, key=_sort)]
    rules = []
    while runs:
        is_pair = len(runs) > 1 and [_sort(run[0]) for run in runs[:2]].count("days") == 1
        both, runs = [token for run in runs[: 1 + is_pair] for token in run], runs[1 + is_pair :]
        periods = tuple(_period(token) for token in both if _sort(token) == "times")
        days = frozenset(day for token in both for day in _days(token))
        rules.append(Rule(days, periods, any(token["shut"] for token in both)))
    open_rules = [rule for rule in rules if not rule.is_shut]
    is_clear = len(open_rules) < 2 or all(rule.days and rule.periods for rule in open_rules)
    fits_a_day = all(period.start <= DAY_LENGTH for rule in rules for period in rule.periods)
    return tuple(rules) if is_clear and fits_a_day else ()


@lru_cache(maxsize=1024)
def days_in(header: str) -> frozenset[int]:
    return frozenset(day for token in _TOKEN.finditer(header) for day in _days(token))


def weekday(word: str) -> int:
    return [day[:2] for day in DAYS].index(word[:2].title())


def weekdays_of(value: str) -> set[int]:
    """Of a condition's value: "Saturday", a date, a moment, or two dates with a slash between."""
    if value in DAYS:
        return {DAYS.index(value)}
    first, last = (date.fromisoformat(part[:10]) for part in (value, value.rpartition("/")[2]))
    return {(first.weekday() + step) % 7 for step in range(min((last - first).days + 1, 7))}


def _sort(token: re.Match[str]) -> str:
    return "days" if token["run"] or token["day"] else "shut" if token["shut"] else "times"


def _days(token: re.Match[str]) -> Iterator[int]:
    if token["day"]:
        first, last = weekday(token["day"]), weekday(token["last"] or token["day"])
        yield from ((first + step) % 7 for step in range((last - first) % 7 + 1))
    for pattern, days in RUNS_OF_DAYS.items():
        if re.fullmatch(pattern, token["run"] or "", re.IGNORECASE):
            yield from days


def _period(token: re.Match[str]) -> Period:
    if token["always"]:
        return Period(0, DAY_LENGTH, token[0])
    start, is_start_sure = _minutes(token["start"])
    if not token["end"]:
        return Period(start, None, token[0])
    end, is_end_sure = _minutes(token["end"])
    is_afternoon = start + NOON < (end or DAY_LENGTH) if token["end"][-1] not in "0123456789" else start < 360
    if not is_start_sure and is_afternoon:  # "6-8pm", "1-5"
        start += NOON
    if not is_end_sure and end <= start < end + NOON:  # "9-5"
        end += NOON
    return Period(start, end if end > start else end + DAY_LENGTH, token[0])


def _minutes(written: str) -> tuple[int, bool]:
    """And whether the spelling shows which half of the day it is in."""
    written = NAMED_TIMES.get(written.lower(), written.lower())
    digits = re.sub(r"\D", "", written)[:4]
    hour, minute = (int(digits), 0) if len(digits) < 3 else (int(digits[:-2]), int(digits[-2:]))
    if half := re.search("[ap]", written):
        return hour % 12 * 60 + minute + NOON * (half[0] == "p"), True
    return hour * 60 + minute, hour > 12 or written.startswith("0")
