"""Finds the days and times that a message speaks of, and writes them for a reply."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from kb.english.calendar import DAYS
from kb.english.numbers import SMALL
from kb.english.words import STOP_WORDS
from kb.parsing.quantities import Quantity, quantities, read_cell
from kb.parsing.units import DATE, TIME
from kb.parsing.weeks import NOON, weekday
from kb.query import Operator

# From and until, in hours.
PARTS_OF_A_DAY = {
    "morning": (None, 12),
    "lunchtime": (12, 14),
    "afternoon": (12, 17),
    "evening": (17, None),
    "night": (17, None),
    "after work": (17, None),
    "late": (20, None),
}

_OFFSETS = {
    "(?:the )?day after tomorrow": 2,
    "tomm?orr?ow|tmrw?|tomoz": 1,
    "today|tonight|(?:to|2)nite|2day|this(?= (?:morning|afternoon|evening|lunchtime))": 0,
    "yesterday|last(?= night)": -1,
}
_SHIFTS = {"next": 1, "last": -1}
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri"
_DAYS = re.compile(
    rf"""\b(?:(?P<near>{"|".join(_OFFSETS)})(?:'?s)?"""
    rf"|(?:(?P<which>this|next|last|coming|every) )?(?:(?P<weekday>{_WEEKDAY}"
    r"|(?:(?<=on )|(?<=this )|(?<=next )|(?<=open )|(?<=and )|(?<=about ))(?:sat|sun))"
    r"|(?P<run>weekend|weekday|(?:(?<=this )|(?<=next )|(?<=last ))(?:week|month|year)))"
    r"(?P<plural>s)?(?:'s)?"
    rf"|(?:with)?in (?P<within>the next )?(?P<count>\d{{1,3}}|a|{SMALL}) (?P<unit>day|week|month)s?"
    r"|the (?P<nth>[12]?\d|3[01])(?:st|nd|rd|th)(?! (?:one|of the|\w+est)\b))\b"
)
_DAY_AND_MONTH = re.compile(r"(?:(?<=on )|(?<=about )|(?<=for )|^)(\d\d?)/(\d\d?)(?![\d/])")
_PART = re.compile(
    r"\b(?<!good )(?<!per )(?<!\ba )(?:(?:to)?(night)s?|(morning|afternoon|evening)s?"
    r"|(lunch ?time|after work)|(?:(?<=open )|(?<=opens ))(late))\b|\b(?:to|2)nite\b"
)
_NOT = r"(?:not|no|nothing|none)(?: \w+){0,2}"
_RELATIONS = {
    rf"{_NOT} (?:before|earlier than)|from|since|on or after|between": Operator.AT_LEAST,
    rf"{_NOT} (?:after|later than)|by|until|till?|up to|on or before": Operator.AT_MOST,
    "before|earlier than": Operator.BELOW,
    "after|later than|past": Operator.ABOVE,
    r"(?:not|no|nothing|except|but|apart from|other than|can'?t (?:do|make))(?: on| at| in)?": Operator.NOT,
    "at|@|around|(?<!what )(?<!how )about": Operator.IS,
}
_RELATION = re.compile(rf"\b(?:{'|'.join(f'({words})' for words in _RELATIONS)}) (?:the |about |around )?$")
_THROUGH = re.compile(r" ?[-\u2013] ?| (?:to|till?|until|through) (?:the )?")
_ONWARDS = re.compile(r" (?:onwards?|or later)\b")
_AFTER_A_TIME = STOP_WORDS | {"till", "until", "ish", "pls", "onwards"}
_BARE_TIME = re.compile(rf"(\d\d?|{SMALL})(?:\.([0-5]\d))?")


@dataclass(frozen=True)
class Days:
    """Words for a day or a run of days, at `text[start:end]`."""

    start: int
    end: int
    options: tuple[tuple[date, date], ...] = ()  # first and last day; the likeliest reading first
    weekdays: tuple[str, ...] = ()  # if the words can mean these days of any week
    operator: Operator = Operator.IS


@dataclass(frozen=True)
class Time:
    start: int
    end: int
    options: tuple[int, ...]  # minutes from midnight; the likelier half of the day first
    operator: Operator = Operator.IS
    is_rough: bool = False  # "around 3"
    ends_range: bool = False


@dataclass(frozen=True)
class Part:
    start: int
    end: int
    name: str  # in PARTS_OF_A_DAY
    is_excluded: bool = False


def days_in(text: str, today: date) -> list[Days]:
    """`text` is in lower case."""
    dated = [_dated(found, today) for found in quantities(text) if found.unit == DATE]
    dated += [days for match in _DAY_AND_MONTH.finditer(text) if (days := _slashed(match, today)).options]
    worded = [_worded(match, today) for match in _DAYS.finditer(text)]
    worded = [days for days in worded if not any(d.start < days.end and days.start < d.end for d in dated)]
    found: list[Days] = []
    for days in sorted((days for days in (*dated, *worded) if days.options or days.weekdays), key=_start):
        last = found[-1] if found else None
        joint = text[last.end : days.start] if last else ""
        if last and re.fullmatch(",? (?:the |of )?", joint) and (both := _narrowed(last, days)):
            found[-1] = both
        elif last and last.options and days.options and _closes_range(last, joint, text):
            first = last.options[0][0]
            until = min((end for _, end in days.options if end >= first), default=first)
            found[-1] = Days(last.start, days.end, ((first, until),))
        else:
            start, end, operator = _related(text, days.start, days.end)
            is_alternative = last and re.fullmatch(",| (?:or|nor) (?:on )?|, ", joint)
            found.append(
                replace(
                    days,
                    start=start,
                    end=end,
                    operator=last.operator if last and is_alternative else operator,
                )
            )
    return found


def times_in(text: str) -> list[Time]:
    found: list[Time] = []
    every = [quantity for quantity in quantities(text) if quantity.unit in (TIME, "")]
    for quantity, following in zip(every, [*every[1:], None], strict=False):
        start, end, operator = _related(text, quantity.start, quantity.end)
        is_last = bool(found) and _closes_range(found[-1], text[found[-1].end : quantity.start], text)
        is_first = following and following.unit and _THROUGH.fullmatch(text, quantity.end, following.start)
        is_cued = start < quantity.start or text.endswith(" about ", 0, start) or is_last or is_first
        if not (options := _minutes(quantity, text, operator) if quantity.unit or is_cued else ()):
            continue
        if is_last:
            first = found.pop()
            if len(options) == 1:  # "6-8pm"
                first = replace(
                    first, options=(max((m for m in first.options if m <= options[0]), default=0),)
                )
            found.append(replace(first, operator=Operator.AT_LEAST))
            later = tuple(sorted(minutes for minutes in options if minutes > first.options[0]))
            found.append(Time(first.end, end, later or options, Operator.AT_MOST, ends_range=True))
        else:
            is_rough = bool(re.search("around|about", text[start : quantity.start]))
            found.append(Time(start, end, options, operator, is_rough))
    return found


def parts_in(text: str) -> list[Part]:
    parts = []
    for match in _PART.finditer(text):
        name = next(filter(None, match.groups()), "night").replace("lunch time", "lunchtime")
        start, _, operator = _related(text, *match.span())
        is_excluded = operator is Operator.NOT
        parts.append(Part(start if is_excluded else match.start(), match.end(), name, is_excluded))
    return parts


def clock(minutes: float) -> str:
    return f"{int(minutes // 60):02}:{int(minutes % 60):02}"


def _start(days: Days) -> int:
    return days.start


def _related(text: str, start: int, end: int) -> tuple[int, int, Operator]:
    """With the words before or after it that make a day or a time a bound."""
    if onwards := _ONWARDS.match(text, end):
        return start, onwards.end(), Operator.AT_LEAST
    match = _RELATION.search(text, max(start - 40, 0), start)
    if not match or not match.lastindex:
        return start, end, Operator.IS
    return match.start(), end, list(_RELATIONS.values())[match.lastindex - 1]


def _closes_range(first: Days | Time, joint: str, text: str) -> bool:
    is_between = text.startswith("between", first.start) and joint in (" and ", " and the ")
    return is_between or bool(_THROUGH.fullmatch(joint))


def _narrowed(one: Days, other: Days) -> Days | None:
    """ "Saturday the 3rd", "Friday next week", "tomorrow, Sunday"."""
    named, dated = (one, other) if len(one.weekdays) == 1 else (other, one)
    if len(named.weekdays) != 1 or dated.weekdays:
        return None
    days = [
        first + timedelta(step) for first, last in dated.options for step in range((last - first).days + 1)
    ]
    fitting = tuple((day, day) for day in days if DAYS[day.weekday()] in named.weekdays)
    return Days(one.start, other.end, fitting or dated.options, operator=one.operator)


def _dated(found: Quantity, today: date) -> Days:
    if not 366 < found.amount < date.max.toordinal() - 366:  # there is no year before or after to count with
        return Days(found.start, found.end)
    first = date.fromordinal(int(found.amount))
    years = [today.year + step for step in (0, 1, -1)] if found.yearless else [first.year]
    firsts = [first + relativedelta(year=year) for year in years]
    length = relativedelta(day=31) if found.days > 1 else relativedelta()
    options = [(day, day + length) for day in firsts]
    return Days(found.start, found.end, _coming_first(options, today))


def _slashed(match: re.Match[str], today: date) -> Days:
    """ "16/06" or "6/16". Of two dates that it could be, the sooner."""
    days = []
    for day, month in dict.fromkeys((match.groups(), match.groups()[::-1])):
        with suppress(ValueError):
            days += [date(today.year + step, int(month), int(day)) for step in (0, 1)]
    return Days(*match.span(), _coming_first([(day, day) for day in days], today))


def _coming_first(options: list[tuple[date, date]], today: date) -> tuple[tuple[date, date], ...]:
    return tuple(sorted(options, key=lambda option: (option[1] < today, abs(option[0] - today))))


def _worded(match: re.Match[str], today: date) -> Days:
    start, end = match.span()
    if match["near"]:
        offset = next(days for words, days in _OFFSETS.items() if re.match(words, match.string[start:]))
        return Days(start, end, ((today + timedelta(offset),) * 2,))
    if match["nth"]:
        months = (today + relativedelta(months=step, day=int(match["nth"])) for step in (-1, 0, 1))
        options = [(day, day) for day in months if day.day == int(match["nth"])]
        return Days(start, end, _coming_first(options, today))
    if match["count"]:
        count = read_cell({"a": "1", "one": "1"}.get(match["count"], match["count"]))
        day = today + relativedelta(**{f"{match['unit']}s": int(count.amount) if count else 1})  # type: ignore[arg-type]
        return Days(start, end, ((today if match["within"] or match[0][0] == "w" else day, day),))
    if match["weekday"]:
        return _weekday(match, today)
    return _run(match, today)


def _weekday(match: re.Match[str], today: date) -> Days:
    number, which = weekday(match["weekday"]), match["which"]
    is_any = match["plural"] or which == "every" or match.string.endswith(" a ", 0, match.start())
    coming = today + timedelta(which == "next") + relativedelta(weekday=number)
    days = (
        [coming - timedelta(7)] if which == "last" else [coming] if which else [coming, coming - timedelta(7)]
    )
    options = () if is_any else tuple((day, day) for day in days)
    return Days(*match.span(), options, (DAYS[number],) if is_any or not which else ())


def _run(match: re.Match[str], today: date) -> Days:
    run, shift = match["run"], _SHIFTS.get(match["which"], 0)
    monday = today - timedelta(today.weekday()) + timedelta(weeks=shift)
    if run == "weekday":
        return Days(*match.span(), weekdays=DAYS[:5])
    if run == "weekend":
        is_any = match["plural"] or match["which"] == "every"
        is_this = match["which"] or match.string.endswith("the ", 0, match.start())
        options = ((monday + timedelta(5), monday + timedelta(6)),) if is_this and not is_any else ()
        return Days(*match.span(), options, DAYS[5:] if is_any or not match["which"] else ())
    first, length = {
        "week": (monday, relativedelta(days=6)),
        "month": (today + relativedelta(months=shift, day=1), relativedelta(day=31)),
        "year": (date(today.year + shift, 1, 1), relativedelta(month=12, day=31)),
    }[run]
    return Days(*match.span(), ((first, first + length),))


def _minutes(quantity: Quantity, text: str, operator: Operator) -> tuple[int, ...]:
    """Nothing for a number that counts something: "at 4 stars"."""
    minutes = int(quantity.amount)
    if not quantity.unit:
        bare = _BARE_TIME.fullmatch(text, quantity.start, quantity.end)
        after = re.match(r" ([a-z]+)", text[quantity.end :])
        counts = after and not (after[1] in _AFTER_A_TIME or _DAYS.match(after[1]) or _PART.match(after[1]))
        if not bare or minutes > 24 or counts:
            return ()
        minutes = minutes * 60 + int(bare[2] or 0)
    is_open = (
        quantity.half_day_open
        or not quantity.unit
        or re.fullmatch(r"1[01]:\d\d", text[quantity.start : quantity.end])
    )
    if not is_open or not 60 <= minutes < NOON or text[quantity.start] == "0":
        return (minutes,)
    if parts := [part.name for part in parts_in(text)]:
        return (minutes,) if parts[0] == "morning" else (minutes + NOON,)
    is_late = minutes < (7 if operator is Operator.BELOW else 9) * 60
    return (minutes + NOON, minutes) if is_late else (minutes, minutes + NOON)
