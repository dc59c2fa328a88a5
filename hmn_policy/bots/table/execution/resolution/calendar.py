"""Wishes and questions about days and times: "tomorrow afternoon", "before 11", "is it open now?"."""

from dataclasses import replace
from datetime import date

from hmn_policy.bots.table.commands import Clause, Op, Unmet
from hmn_policy.bots.table.execution.conditions import conditions_of
from hmn_policy.bots.table.execution.resolution.days_and_times import of_days, of_part, of_time
from hmn_policy.bots.table.execution.resolution.draft import Draft, Span
from hmn_policy.bots.table.execution.resolution.hours import with_hours
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.lang.en import idioms
from hmn_policy.lang.en.calendar import PARTS_OF_A_DAY, Part, clock, days_in, parts_in, times_in
from hmn_policy.lang.en.messages import IS_IT
from kb.parsing.slots import CALENDAR_ROLES, calendar_of, has_dates, has_hours, is_timetable
from kb.parsing.units import DATE, TIME
from kb.parsing.weeks import DAY_LENGTH
from kb.query import Operator
from kb.schema import DERIVED, TIMED, Derived, Role

_ON_A_DAY = (Derived.DAY, Operator.IS)


async def with_calendar(draft: Draft, table: Table) -> None:
    _with_plain_dates(draft, table.now.date())
    if not calendar_of(table.schema):
        return
    _with_any_time(draft)
    _with_soon(draft, table)
    days, times = days_in(draft.free, table.now.date()), times_in(draft.free)
    times = [time for time in times if not any(day.start < time.end and time.start < day.end for day in days)]
    part, now = _only_part(draft), idioms.NOW.search(draft.free)
    if has_hours(table.schema) and draft.has(idioms.OPEN):
        now = now or idioms.LAST_NOW.search(draft.free)
    elif has_hours(table.schema):  # "I ordered last week" has nothing to do with opening hours
        days = [day for day in days if not day.options or day.options[0][1] >= table.now.date()]
    spans: list[Span] = [(each.start, each.end) for each in (*days, *times, part) if each]
    that_day = idioms.THAT_DAY.search(draft.free)
    spans += [match.span() for match in (now, that_day) if match]
    if draft.is_in_other_question(spans, idioms.CALENDAR_FILLER):
        return

    clauses = [clause for time in times for clause in await of_time(time, draft, table)]
    if part and not any(clause.op is Op.IS for clause in clauses):
        clauses += of_part(part, draft, {clause.op for clause in clauses})
    if that_day and not days:
        clauses[:0] = await _day_under_discussion(that_day[0], draft, table)
    if now:
        clauses.append(Clause(Derived.MOMENT, Op.IS, table.moment, now[0]))
    if times and is_timetable(table.schema) and (reason := idioms.FREE_FROM.search(draft.free)):
        spans += [reason.span(), reason.span(1)]
    starts = draft.has(idioms.STARTS) and not times
    if spans:
        draft.take(spans, idioms.CALENDAR_FILLER)
        _with_subject_settled(draft)
    is_question = draft.is_about_row or (bool(spans) and _follows_up(draft))
    is_question |= bool(IS_IT.match(draft.lower)) and not (draft.clauses or has_hours(table.schema))
    is_question |= bool(days) and _is_of_same_thing(draft)
    is_test = is_question and not draft.is_open_question
    for each in reversed(days):
        clauses[:0] = await of_days(each, draft, table, is_test and not table.schema.variants, starts)

    if has_hours(table.schema):
        with_hours(draft, clauses, is_question, table)
    elif clauses and is_question:
        if _follows_up(draft):  # "is it full tomorrow?", "what about Saturday?"
            draft.clauses += [clause for clause in draft.state.question if clause.column not in TIMED]
        draft.ask(*(replace(clause, is_test=is_test) for clause in clauses))
    elif clauses:
        draft.search(*clauses, *await _today_if_meant(clauses, draft, table))


def _with_plain_dates(draft: Draft, today: date) -> None:
    """ "Released this year", of a date column that has no role."""
    plain = [column.name for column in draft.schema.columns if column.unit == DATE and not column.role]
    for clause in [c for c in draft.clauses if c.column in plain and not any(map(str.isdigit, c.value))]:
        found = days_in(clause.value.lower(), today)
        if len(found) != 1 or len(found[0].options) != 1:
            continue
        first, last = (day.isoformat() for day in found[0].options[0])
        ends = {Op.AT_LEAST: first, Op.AT_MOST: last, Op.BELOW: first, Op.ABOVE: last}
        ops = [Op.AT_LEAST, Op.AT_MOST] if clause.op is Op.IS else [clause.op]
        if ops[0] in ends:
            draft.clauses.remove(clause)
            draft.clauses += [replace(clause, op=op, value=ends[op]) for op in ops]


def _with_any_time(draft: Draft) -> None:
    """ "Any day" lifts what was said of the day, and "any time" what was said of the time."""
    if (
        (match := idioms.ANY_TIME.search(draft.free))
        and is_timetable(draft.schema)
        and not draft.is_about_row
    ):
        draft.take([match.span()])
        draft.clauses += [Clause(column, Op.ANY) for column in sorted(TIMED - {Derived.DAY})]
    for clause in [c for c in draft.clauses if c.op is Op.ANY and draft.role_of(c) in CALENDAR_ROLES]:
        lifted = {Derived.DAY, Derived.MOMENT} if draft.role_of(clause) is Role.DATE else TIMED
        if draft.schema.column(clause.column).unit == TIME:
            lifted = TIMED - {Derived.DAY}
        draft.clauses += [Clause(column, Op.ANY) for column in sorted(lifted)]


def _with_soon(draft: Draft, table: Table) -> None:
    """ "In the next 2 hours", as far as today goes."""
    if is_timetable(table.schema) and (match := idioms.SOON.search(draft.free)):
        start = table.now.hour * 60 + table.now.minute
        end = start + int(match[1] or 1) * (60 if match[2] == "hour" else 1)
        if end <= DAY_LENGTH:
            bounds = [(Derived.START, Op.AT_LEAST, clock(start)), (Derived.START, Op.AT_MOST, clock(end))]
            bounds += [(Derived.DAY, Op.IS, str(table.now.date()))] * bool(
                table.schema.having(Role.DATE) or has_dates(table.schema)
            )
            draft.search(*(Clause(*bound, said=match[0]) for bound in bounds))
        else:
            draft.beyond.append(Unmet(match[0]))
        draft.take([match.span()], idioms.CALENDAR_FILLER)


async def _today_if_meant(clauses: list[Clause], draft: Draft, table: Table) -> list[Clause]:
    """ "What's on at 4?" is about today, if no day has come up and something is on then."""
    has_day = any(condition.column == Derived.DAY for condition in draft.state.search.conditions)
    if has_day or [(clause.column, clause.op) for clause in clauses] != [(Derived.TIME, Op.IS)]:
        return []
    today = Clause(Derived.DAY, Op.IS, str(table.now.date()))
    is_on = await table.try_count(conditions_of([today])[0]) and await table.count(
        conditions_of([today, *clauses])
    )
    return [today] if is_on else []


async def _day_under_discussion(said: str, draft: Draft, table: Table) -> list[Clause]:
    """ "That day" is the one last asked about or searched for, or else that of the row at hand."""
    state = draft.state
    asked = [c.value for c in state.question if c.column == Derived.DAY and c.value and draft.follows_facts]
    searched = [c.values[0] for c in state.search.conditions if (c.column, c.operator) == _ON_A_DAY]
    dates = [column.name for column in table.schema.having(Role.DATE, Role.START) if column.unit == DATE]
    rows = await table.rows(state.focus) if dates else ()
    own = {str(date.fromordinal(int(row.numbers[dates[0]]))) for row in rows if dates[0] in row.numbers}
    if not (days := asked or searched or (list(own) if len(own) == 1 else [])):
        draft.beyond.append(Unmet(said))
    return [Clause(Derived.DAY, Op.IS, day, said) for day in days[:1]]


def _only_part(draft: Draft) -> Part | None:
    """A query has one range of times, so "morning or evening" and "not the afternoon" are unmet."""
    parts = parts_in(draft.free)
    has_gap = any(part.is_excluded and all(PARTS_OF_A_DAY[part.name]) for part in parts)
    if len({part.name for part in parts}) > 1 or has_gap:
        span = parts[0].start, parts[-1].end
        draft.take([span])
        draft.beyond.append(Unmet(draft.said[slice(*span)]))
        return None
    return parts[0] if parts else None


def _with_subject_settled(draft: Draft) -> None:
    """In "is the Leeds shop open now?" Leeds says which shop, and only the time is in question."""
    if draft.has_message and not (draft.points or draft.has(idioms.IT)):
        draft.rewrite(lambda c: c if c.column in DERIVED or c.op is not Op.IS else replace(c, is_test=False))


def _is_of_same_thing(draft: Draft) -> bool:
    """ "Is there one tomorrow?" and "when is the Saturday showing?", of a thing that is on several times."""
    has_wishes = any(c.value and c.column not in DERIVED for c in draft.clauses)
    is_at_hand = draft.schema.repeats_in_time and draft.state.focus and not has_wishes
    return bool(is_at_hand and idioms.ONE_OF_ITS_DATES.search(draft.lower))


def _follows_up(draft: Draft) -> bool:
    """ "And Saturday?" asks the last question again."""
    was_asked = any(clause.column in TIMED for clause in draft.state.question)
    is_alone = not (draft.clauses or draft.has(idioms.IS_THERE) or draft.is_open_question)
    return draft.follows_facts and was_asked and is_alone
