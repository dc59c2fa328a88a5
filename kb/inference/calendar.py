"""Finds the columns that say when a row is on, or when it is open."""

import re
from collections.abc import Sequence

from kb.english import roles as cues
from kb.english.headers import LISTED
from kb.inference.header import Header
from kb.inference.kinds import share
from kb.inference.profile import Profile, Roles
from kb.parsing.units import DATE, TIME, factor
from kb.parsing.weeks import days_in
from kb.schema import Kind, Role

HOURS_AND_MINUTES = re.compile(r"\bhh?:mm\b", re.IGNORECASE)

_SOME, _MOST = 0.3, 0.7  # of a column's cells
_LONGEST_EVENT = 300  # minutes; what is on for longer, on most days, is open
_DONE = LISTED - {"dish", "drink"} | cues.SERVICES  # the rows that take time
_WHEN = cues.START | cues.END | cues.TIMES | cues.DAYS
_BARE_TIME = re.compile(r"[012]?\d\.?[0-5]\d")


def calendar_roles(profiles: Sequence[Profile]) -> Roles:
    others = [profile for profile in profiles if profile.kind is not Kind.NAME]
    is_programme = any(p.header.has(LISTED) for p in profiles if p.kind is Kind.NAME)
    if roles := _opening(others, is_programme):
        return roles
    roles = _timetable([profile for profile in others if not _is_record(profile.header)], is_programme)
    is_list = not is_programme and any(p.header.has(cues.EMPLOYMENT | cues.GOODS) for p in profiles)
    # There, a start date says when a row was added.
    if is_list and all(p.unit == DATE and roles[p.name] is not Role.DATE for p in others if p.name in roles):
        roles = {}
    if any(profile.header.has(cues.EMPLOYMENT) for profile in others):  # whose hours are those of a week
        return roles
    takes_time = Role.START in roles.values() or any(p.header.has(_DONE) for p in profiles if p not in others)
    return roles | _duration([profile for profile in others if profile.name not in roles], takes_time)


def _is_record(header: Header) -> bool:
    return header.has(cues.NOT_WHEN) or header.has_participle(cues.PLANNED)


def _duration(profiles: Sequence[Profile], takes_time: bool) -> Roles:
    """How long the row itself takes. Of an event or a service, the only minutes or hours hardly mean more."""
    numbers = [p for p in profiles if p.kind is Kind.NUMBER and not p.header.has(cues.NOT_LENGTH)]
    found = [profile for profile in numbers if _is_length(profile)]
    if takes_time and not found:
        minutes = [p for p in numbers if p.unit != "m" and factor(p.unit, "min") in (1, 60)]
        found = [
            p for p in minutes if len(minutes) == 1 and len(p.header.rest(cues.PERIODS, cues.LENGTH)) < 2
        ]
        found += [p for p in numbers if not p.unit and p.header.words == ("length",)]
    return {profile.name: Role.DURATION for profile in found[:1]}


def _is_length(profile: Profile) -> bool:
    header = profile.header
    if profile.unit == TIME:
        is_short = share(re.fullmatch(r"0?[0-4]:\d\d(?::00)?", cell) for cell in profile.filled) > 0.9
        is_short = is_short and not header.has(cues.START | cues.END | cues.CLOSES)  # so not the small hours
        return is_short or header.has(cues.DURATION | {"length"})
    if profile.unit in ("", "m"):  # which may be metres
        return header.has(cues.DURATION)
    minutes = factor(profile.unit, "min")
    is_plain = not header.rest(
        cues.LENGTH, cues.PERIODS, _DONE, cues.PLANNED, {"approx", "average", "about", "how"}
    )
    is_named = header.has(cues.DURATION) or (is_plain and (minutes in (1, 60) or header.has(cues.LENGTH)))
    return bool(minutes) and is_named


def _opening(profiles: Sequence[Profile], is_programme: bool) -> Roles:
    roles = {profile.name: Role.HOURS for profile in _hours(profiles)}
    times = [p for p in profiles if p.name not in roles and _holds_times(p, _SOME)]
    doors = {p.name: role for p in profiles if p.name not in roles and (role := _door(p))}
    is_event = is_programme or any(p.unit == DATE and _is_when(p.header) for p in profiles)
    has_start = any(p.header.has(cues.START) and p.name not in doors for p in times)
    if {Role.OPENS, Role.CLOSES} <= set(doors.values()) and not (is_event and has_start):
        roles |= doors
    elif len(times) == 2 and not is_event and _lasts_all_day(*times):
        roles |= {times[0].name: Role.OPENS, times[1].name: Role.CLOSES}
    days = [p for p in profiles if p.name not in roles and _holds_weekdays(p, _SOME)]
    named = [p for p in days if not p.header.rest(cues.DAYS, cues.HOURS, cues.CLOSES, {"on", "week"})]
    return roles and roles | {profile.name: Role.DATE for profile in named}


def _hours(profiles: Sequence[Profile]) -> list[Profile]:
    """The kitchen's hours are not the opening hours, and nor is "6-8" under "Sun" or "Battery hours"."""
    found = [profile for profile in profiles if _holds_hours(profile)]
    of_days = [profile for profile in found if days_in(profile.name)]
    plain = [p for p in found if not p.header.rest(cues.HOURS, cues.TIMES, {"store", "business"})]
    of_days = [profile for profile in of_days if len(of_days) > 1 or _holds_clock_times(profile)]
    if plain or of_days:
        return [profile for profile in found if profile in (*plain, *of_days)]
    return [profile for profile in found if _holds_clock_times(profile)][:1]


def _lasts_all_day(first: Profile, second: Profile) -> bool:
    """Of "From" and "Until". A shift or a journey is long too, but its headers say what it is."""
    spans = [second.numbers[at] - start for at, start in first.numbers.items() if at in second.numbers]
    is_neutral = first.header.is_only({"from"}, cues.HOURS) and second.header.has(cues.END)
    return is_neutral and bool(spans) and share(span > _LONGEST_EVENT for span in spans) > _MOST


def _holds_hours(profile: Profile) -> bool:
    if profile.kind not in (Kind.CATEGORY, Kind.TEXT):
        return False
    header, is_of_a_day = profile.header, bool(days_in(profile.name))
    is_named = header.has(cues.HOURS) and not header.has({"happy"})
    if share(profile.schedules) < (_SOME if is_of_a_day or is_named else _MOST):
        return False
    rules = profile.rules
    periods = [(rule, period) for rule in rules for period in rule.periods]
    if not any(period.end for _, period in periods):
        return is_of_a_day and all(rule.is_shut for rule in rules) and not _door(profile)
    all_day = (len(rule.days) > 3 and (p.end or 0) - p.start > _LONGEST_EVENT for rule, p in periods)
    return is_named or is_of_a_day or share(all_day) > _SOME


def _door(profile: Profile) -> Role | None:
    """ "Opens", or "Sat close"."""
    header = profile.header
    rules = profile.rules if profile.kind is not Kind.NUMBER else []
    is_always_shut = bool(rules) and all(rule.is_shut and not rule.days for rule in rules)
    is_other = header.has(cues.NOT_WHEN | {"kitchen", "registration"})
    if is_other or not (is_always_shut or _holds_times(profile, _SOME)):
        return None
    if header.has(cues.CLOSES) or (header.has(cues.OPENS) and header.has(cues.END)):
        return Role.CLOSES
    return Role.OPENS if header.has(cues.OPENS) else None


def _holds_times(profile: Profile, least: float = _MOST) -> bool:
    if profile.kind is Kind.NUMBER:
        return profile.unit == TIME and not _is_length(profile)
    if profile.kind not in (Kind.CATEGORY, Kind.TEXT) or profile.unit:
        return False
    return share(any(rule.periods for rule in its) for its in profile.schedules) >= least


def _holds_clock_times(profile: Profile) -> bool:
    """And not ages such as "5-7", which can be read as times too."""
    clocks = (
        re.search(r"(?i)\d:\d\d|\d ?[ap]\.?m\b|noon|[a-z]:? \d|\d[.h]?\d\d", cell)
        for cell in profile.different
    )
    return profile.unit == TIME or share(clocks) >= _MOST


def _holds_weekdays(profile: Profile, least: float = _MOST) -> bool:
    if profile.kind not in (Kind.CATEGORY, Kind.TEXT) or profile.unit:
        return False
    only_days = (its and all(rule.days and not rule.periods for rule in its) for its in profile.schedules)
    return share(only_days) >= least


def _timetable(profiles: Sequence[Profile], is_programme: bool) -> Roles:
    times = [p for p in profiles if _holds_times(p) and (_holds_clock_times(p) or _is_when(p.header))]
    dates = [p for p in profiles if p.kind is Kind.NUMBER and p.unit == DATE]
    weekdays = [p for p in profiles if _holds_weekdays(p) and not p.header.has(cues.CLOSES | cues.OPENS)]
    roles = _dates(dates, bool(times), is_programme)
    # A "Quiet day" is no day on which a row is on, unless there is a time with it or several are listed.
    unnamed = [p for p in weekdays if times or is_programme or any(len(r.days) > 1 for r in p.rules)]
    named = [p for p in weekdays if _is_when(p.header) or p.header.has({"available"})] or unnamed
    roles |= {profile.name: Role.DATE for profile in named[:1]}
    has_days = bool(roles) or any(p.unit == DATE and p.kind is Kind.TEXT for p in profiles)
    if roles:  # beside a date, a start of "14.30" or "1430" is no amount
        times += [p for p in profiles if _holds_bare_times(p)]
    roles |= _times(times, has_days)
    return roles if {Role.DATE, Role.START}.intersection(roles.values()) else {}


def _is_when(header: Header) -> bool:
    return header.is_only(_WHEN, LISTED, cues.PLANNED, {"and", "on", "local"})


def _holds_bare_times(profile: Profile) -> bool:
    is_named = _is_when(profile.header) and not profile.header.has(cues.DAYS)
    return is_named and not profile.column.unit and all(map(_BARE_TIME.fullmatch, profile.different))


def _dates(dates: Sequence[Profile], has_times: bool, is_programme: bool) -> Roles:
    """A table's only date says when a row is on if there is a time of day too, whatever its header is."""
    ends = [profile for profile in dates if profile.header.has(cues.END)]
    others = [profile for profile in dates if profile not in ends and not profile.header.has({"available"})]
    is_timed = len(others) == 1 and (has_times or (is_programme and ":" in others[0].filled[0]))
    starts = cues.START - {"from", "first"} if is_programme or has_times else cues.DEPARTURE | {"sail"}
    named = [p for p in others if _is_when(p.header) or p.header.has(starts)]
    if not (first := next(iter(named or (others if is_timed else [])), None)):
        return {}
    has_own_times = ":" in first.filled[0] and not first.header.has(cues.DAYS)
    is_start = (has_own_times or first.header.has(cues.START | cues.TIMES)) and (bool(ends) or not has_times)
    later = [end for end in ends if first.is_at_most(end)]
    if ends and not later and first.header.has(cues.DEPARTURE):  # a stay, which starts with the arrival
        return {}
    return {first.name: Role.START if is_start else Role.DATE} | {end.name: Role.END for end in later[:1]}


def _times(times: Sequence[Profile], has_days: bool) -> Roles:
    ends = [p for p in times if p.header.has(cues.END - {"last"}) or p.header.is_only(cues.CLOSES, LISTED)]
    ends = [p for p in ends if not p.header.has(cues.START | cues.EARLIER)]
    others = [profile for profile in times if profile not in ends]
    # Doors open before the start, and stand for it only where no column gives it.
    doors = [p for p in others if has_days or p.header.has({"door"})]
    others = [p for p in others if not p.header.has(cues.EARLIER)] or doors
    named = [p for p in others if p.header.has(cues.START - {"first"})]
    named = named or [profile for profile in others if _is_when(profile.header)]
    is_dated = has_days or any(rule.days for profile in others for rule in profile.rules)
    unnamed = [p for p in others if is_dated and len(others) <= 2 and not p.header.has({"happy"})]
    if not (start := next(iter(named or unnamed), None)):
        return {p.name: Role.END for p in ends[:1]}
    later = [p for p in unnamed if p not in (start, *named) and p.numbers and start.is_at_most(p)]
    # Beside a named start, "Lunch" is no end, though "Wraps up at" is.
    ends = ends or [p for p in later if not named or p.header.has({"at", "by", "up", "over"})]
    return {start.name: Role.START} | {p.name: Role.END for p in ends[:1]}
