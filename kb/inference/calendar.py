"""Finds the columns that say when a row is on, or when it is open."""

import re
from collections.abc import Sequence

from kb.english import roles as cues
from kb.english.headers import LISTED
from kb.inference.header import Header
from kb.inference.kinds import share
from kb.inference.profile import Profile, Roles
from kb.parsing.units import DATE, TIME, factor, is_currency
from kb.parsing.weeks import days_in
from kb.schema import Kind, Role

HOURS_AND_MINUTES = re.compile(r"\bhh?:mm\b", re.IGNORECASE)

_SOME, _MOST = 0.3, 0.7  # of a column's cells
_LONGEST_EVENT = 300  # minutes; what is on for longer, on most days, is open
_WHEN = cues.START | cues.END | cues.TIMES | cues.DAYS
_BARE_TIME = re.compile(r"[012]?\d\.?[0-5]\d")


def calendar_roles(profiles: Sequence[Profile]) -> Roles:
    others = [profile for profile in profiles if profile.kind is not Kind.NAME]
    is_programme = any(p.header.has(LISTED) for p in profiles if p.kind is Kind.NAME)
    if roles := _opening(others, is_programme):
        return roles
    roles = _timetable([profile for profile in others if not _is_record(profile.header)])
    is_list = not is_programme and any(p.header.has(cues.EMPLOYMENT | cues.GOODS) for p in profiles)
    # There, a start date says when a row was added.
    if is_list and all(p.unit == DATE and roles[p.name] is not Role.DATE for p in others if p.name in roles):
        roles = {}
    if any(profile.header.has(cues.EMPLOYMENT) for profile in others):  # whose hours are those of a week
        return roles
    return roles | _duration([p for p in others if p.name not in roles], Role.START in roles.values())


def _is_record(header: Header) -> bool:
    return header.has(cues.NOT_WHEN) or header.has_participle(cues.PLANNED)


def _duration(profiles: Sequence[Profile], has_start: bool) -> Roles:
    """How long the row's own event or service takes. Beside a start or a price, minutes hardly mean more."""
    numbers = [p for p in profiles if p.kind is Kind.NUMBER and not p.header.has(cues.NOT_LENGTH)]
    is_booked = has_start or any(is_currency(p.unit) or p.header.has(cues.MONEY) for p in profiles)
    found = [
        p for p in numbers if _is_length(p) or (has_start and not p.unit and p.header.words == ("length",))
    ]
    minutes = [p for p in numbers if p.unit != "m" and factor(p.unit, "min") in (1, 60)]
    if not found and is_booked and len(minutes) == 1 and len(minutes[0].header.rest(cues.PERIODS)) < 2:
        found = minutes
    return {profile.name: Role.DURATION for profile in found[:1]}


def _is_length(profile: Profile) -> bool:
    header = profile.header
    if profile.unit == TIME:
        is_short = share(re.fullmatch(r"0?[0-4]:\d\d(?::00)?", cell) for cell in profile.filled) > 0.9
        is_short = is_short and not header.has(cues.START | cues.END | cues.CLOSES)  # so not the small hours
        return is_short or header.has(cues.DURATION | {"length"})
    if profile.unit in ("", "m"):  # which may be metres
        return header.has(cues.DURATION)
    is_bare = not header.rest(cues.PERIODS, LISTED, cues.PLANNED, {"approx", "average", "typical"})
    is_short = factor(profile.unit, "min") in (1, 60)
    return bool(factor(profile.unit, "min")) and ((is_bare and is_short) or header.has(cues.LENGTH))


def _opening(profiles: Sequence[Profile], is_programme: bool) -> Roles:
    roles = {profile.name: Role.HOURS for profile in profiles if _holds_hours(profile)}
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
    rules = [rule for its in profile.schedules for rule in its]
    periods = [(rule, period) for rule in rules for period in rule.periods]
    if not any(period.end for _, period in periods):
        return is_of_a_day and all(rule.is_shut for rule in rules) and not _door(profile)
    all_day = (len(rule.days) > 3 and (p.end or 0) - p.start > _LONGEST_EVENT for rule, p in periods)
    return is_named or is_of_a_day or share(all_day) > _SOME


def _door(profile: Profile) -> Role | None:
    """ "Opens", or "Sat close"."""
    header = profile.header
    rules = [rule for its in profile.schedules for rule in its] if profile.kind is not Kind.NUMBER else []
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
    clocks = (re.search(r"(?i)\d:\d\d|\d ?[ap]\.?m\b|noon|[a-z]{3} \d", cell) for cell in profile.different)
    return profile.unit == TIME or share(clocks) >= _MOST


def _holds_weekdays(profile: Profile, least: float = _MOST) -> bool:
    if profile.kind not in (Kind.CATEGORY, Kind.TEXT) or profile.unit:
        return False
    only_days = (its and all(rule.days and not rule.periods for rule in its) for its in profile.schedules)
    return share(only_days) >= least


def _timetable(profiles: Sequence[Profile]) -> Roles:
    times = [p for p in profiles if _holds_times(p) and (_holds_clock_times(p) or _is_when(p.header))]
    dates = [p for p in profiles if p.kind is Kind.NUMBER and p.unit == DATE]
    weekdays = [p for p in profiles if _holds_weekdays(p) and not p.header.has(cues.CLOSES | cues.OPENS)]
    roles = _dates(dates, has_times=bool(times))
    named = [p for p in weekdays if p.header.has(cues.DAYS)] or weekdays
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


def _dates(dates: Sequence[Profile], has_times: bool) -> Roles:
    """A table's only date says when a row is on if there is a time of day too, whatever its header is."""
    ends = [profile for profile in dates if profile.header.has(cues.END)]
    others = [profile for profile in dates if profile not in ends and not profile.header.has({"available"})]
    is_timed = len(others) == 1 and (has_times or ":" in others[0].filled[0])
    named = [p for p in others if _is_when(p.header) or p.header.has(cues.START - {"from", "first"})]
    if not (first := next(iter(named or (others if is_timed else [])), None)):
        return {}
    has_own_times = ":" in first.filled[0] and not first.header.has(cues.DAYS)
    is_start = (has_own_times or first.header.has(cues.START | cues.TIMES)) and (bool(ends) or not has_times)
    later = [end for end in ends if first.is_at_most(end)]
    if ends and not later and first.header.has(cues.DEPARTURE):  # a stay, which starts with the arrival
        return {}
    return {first.name: Role.START if is_start else Role.DATE} | {end.name: Role.END for end in later[:1]}


def _times(times: Sequence[Profile], has_days: bool) -> Roles:
    ends = [p for p in times if p.header.has(cues.END | cues.CLOSES)]
    ends = [p for p in ends if not p.header.has(cues.START | cues.EARLIER)]
    others = [profile for profile in times if profile not in ends]
    # Doors open before the start, and stand for it only where no column gives it.
    doors = [p for p in others if has_days or p.header.has({"door"})]
    others = [p for p in others if not p.header.has(cues.EARLIER)] or doors
    named = [p for p in others if p.header.has(cues.START)] or [p for p in others if _is_when(p.header)]
    is_dated = has_days or any(rule.days for p in others for its in p.schedules for rule in its)
    unnamed = [p for p in others if is_dated and len(others) <= 2 and not p.header.has({"happy"})]
    if not (start := next(iter(named or unnamed), None)):
        return {p.name: Role.END for p in ends[:1]}
    ends = ends or [p for p in unnamed if p not in (start, *named) and p.numbers and start.is_at_most(p)]
    return {start.name: Role.START} | {p.name: Role.END for p in ends[:1]}
