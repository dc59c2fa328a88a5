"""Wishes and questions about days and times: "tomorrow afternoon", "before 11", "is it open now?"."""

from dataclasses import replace
from datetime import date

from hmn_policy.bots.table.commands import DEGREES, Act, Clause, Op, Unmet
from hmn_policy.bots.table.execution.resolution.days_and_times import of_days, of_part, of_time
from hmn_policy.bots.table.execution.resolution.draft import Draft, Span
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.lang.en import idioms
from hmn_policy.lang.en.calendar import PARTS_OF_A_DAY, Part, days_in, parts_in, times_in
from kb.parsing.slots import CALENDAR_ROLES, calendar_of, has_hours
from kb.parsing.units import DATE, TIME
from kb.schema import DERIVED, TIMED, Derived, Role

_DATED = (Derived.DAY, Derived.MOMENT)


async def with_calendar(draft: Draft, table: Table) -> None:
    _with_plain_dates(draft, table.now.date())
    if not calendar_of(table.schema):
        return
    _with_any_time(draft)
    days, times = days_in(draft.free, table.now.date()), times_in(draft.free)
    part, now = _only_part(draft), idioms.NOW.search(draft.free)
    spans: list[Span] = [(each.start, each.end) for each in (*days, *times, part) if each]
    spans += [now.span()] if now else []
    if draft.is_in_other_question(spans, idioms.CALENDAR_FILLER):
        return

    clauses = [clause for time in times for clause in await of_time(time, draft, table)]
    if part and not any(clause.op is Op.IS for clause in clauses):
        clauses += of_part(part, draft, {clause.op for clause in clauses})
    if now:
        clauses.append(Clause(Derived.MOMENT, Op.IS, table.moment, now[0]))
    starts = draft.has(idioms.STARTS) and not times
    if spans:
        draft.take(spans, idioms.CALENDAR_FILLER)
        _with_subject_settled(draft)
    is_question = draft.is_about_row or (bool(spans) and _follows_up(draft))
    is_test = is_question and not draft.is_open_question
    for each in reversed(days):
        clauses[:0] = await of_days(each, draft, table, is_test and not table.schema.variants, starts)

    if has_hours(table.schema):
        _with_hours(draft, clauses, is_question, table)
    elif clauses and is_question:
        draft.ask(*(replace(clause, is_test=is_test) for clause in clauses))
    elif clauses:
        draft.search(*clauses)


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
    for clause in [c for c in draft.clauses if c.op is Op.ANY and draft.role_of(c) in CALENDAR_ROLES]:
        lifted = {Derived.DAY, Derived.MOMENT} if draft.role_of(clause) is Role.DATE else TIMED
        if draft.schema.column(clause.column).unit == TIME:
            lifted = TIMED - {Derived.DAY}
        draft.clauses += [Clause(column, Op.ANY) for column in sorted(lifted)]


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


def _follows_up(draft: Draft) -> bool:
    """ "And Saturday?" asks the last question again."""
    was_asked = any(clause.column in TIMED for clause in draft.state.question)
    is_alone = not (draft.clauses or draft.has(idioms.IS_THERE) or draft.is_open_question)
    return draft.follows_facts and was_asked and is_alone


def _with_hours(draft: Draft, clauses: list[Clause], is_question: bool, table: Table) -> None:
    """However many columns hold the hours, a question about them is one question."""
    asked = [c for c in draft.clauses if c.op is Op.ASK and draft.role_of(c) in CALENDAR_ROLES]
    words = [match.span() for cue in (idioms.OPEN, idioms.WHEN) for match in cue.finditer(draft.free)]
    is_of_hours = draft.has(idioms.OPEN) and not draft.is_in_other_question(words, idioms.CALENDAR_FILLER)
    if not (clauses or asked or is_of_hours) or (not clauses and any(c.op in DEGREES for c in draft.clauses)):
        return
    asks_when, is_shut = draft.has(idioms.WHEN), draft.has(idioms.SHUT)
    is_yes_or_no = draft.has(idioms.YES_OR_NO) and not asks_when
    is_question |= (asks_when or is_yes_or_no) and not draft.has(idioms.IS_THERE)
    draft.take(words, idioms.CALENDAR_FILLER)
    draft.clauses = [clause for clause in draft.clauses if clause not in asked]

    before = [c for c in draft.state.question if c.column in TIMED and is_question and not is_yes_or_no]
    if asks_when or (asked and not clauses and not is_yes_or_no) or any(c.op is Op.ASK for c in before):
        days = [
            c.value.partition("T")[0] if c.column == Derived.MOMENT else c.value
            for c in clauses
            if c.column in _DATED
        ]
        draft.clauses += [Clause(Derived.DAY, Op.ASK, day) for day in days or [""]]
        draft.act = Act.TELL if is_question else draft.act
        return
    said = {clause.column == Derived.DAY for clause in clauses}  # "and on Friday?" keeps the time, and so on
    clauses += [c for c in before if c.column != Derived.MOMENT and (c.column == Derived.DAY) not in said]
    has_day = not is_question and any(c.column == Derived.DAY for c in draft.state.search.conditions)
    clauses = clauses if has_day and clauses else _today_if_unsaid(clauses, table)
    clauses = [replace(c, op=Op.NOT) if is_shut and c.op is Op.IS else c for c in clauses]
    if is_question:
        draft.ask(*(replace(clause, is_test=True) for clause in clauses))
    else:
        draft.search(*clauses)


def _today_if_unsaid(clauses: list[Clause], table: Table) -> list[Clause]:
    """ "Is it open?" means now, and "is it open at 9?" means today."""
    if not clauses:
        return [Clause(Derived.MOMENT, Op.IS, table.moment)]
    if any((clause.column, clause.op) != (Derived.TIME, Op.IS) for clause in clauses):
        return clauses
    return [
        replace(c, column=Derived.MOMENT, value=f"{table.now.date()}T{min(c.value, '23:59')}")
        for c in clauses
    ]
