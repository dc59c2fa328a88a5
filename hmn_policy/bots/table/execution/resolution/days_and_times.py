"""Makes clauses of the days and times in a message. What the table holds settles what is ambiguous."""

from dataclasses import replace

from hmn_policy.bots.table.commands import Clause, Op
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.lang.en import idioms
from hmn_policy.lang.en.calendar import PARTS_OF_A_DAY, Days, Part, Time, clock
from kb.parsing.slots import has_dates, has_hours
from kb.parsing.units import DATE
from kb.query import Condition, Operator, Order, Query
from kb.schema import Derived, Role

_ROUGHLY = 60  # minutes either way
_VERB_REACH = 30  # characters before a time


async def of_days(days: Days, draft: Draft, table: Table, is_any_week: bool, starts: bool) -> list[Clause]:
    """`starts` is whether something that lasts for days must begin on them."""
    clause = Clause(Derived.DAY, Op[days.operator.name], said=draft.said[days.start : days.end])
    is_weekly = clause.op is Op.NOT or (clause.op is Op.IS and (is_any_week or not has_dates(table.schema)))
    if not days.options or (days.weekdays and is_weekly):
        return [replace(clause, value=weekday) for weekday in days.weekdays]
    value = await _likeliest_days(days, table)
    if starts and clause.op is Op.IS and any(end.unit == DATE for end in table.schema.having(Role.END)):
        return [replace(clause, op=op, value=value) for op in (Op.AT_LEAST, Op.AT_MOST)]
    return [replace(clause, value=value)]


async def _likeliest_days(days: Days, table: Table) -> str:
    """The coming ones, unless the table ends before them: then "on Friday" is the one that has been."""
    coming, *others = (str(first) if first == last else f"{first}/{last}" for first, last in days.options)
    if others and await table.try_count(Condition(Derived.DAY, Operator.AT_LEAST, (coming,))) == 0:
        for value in (coming, *others):
            if await table.try_count(Condition(Derived.DAY, Operator.IS, (value,))):
                return value
    return coming


async def of_time(time: Time, draft: Draft, table: Table) -> list[Clause]:
    column, op = _bound(time, draft)
    minutes = await _likeliest_time(time.options, table, column == Derived.START and has_hours(table.schema))
    clause = Clause(column, op, clock(minutes), draft.said[time.start : time.end].strip())
    if not time.is_rough or op is not Op.IS or has_hours(table.schema):
        return [clause]
    bounds = {Op.AT_LEAST: max(minutes - _ROUGHLY, 0), Op.AT_MOST: minutes + _ROUGHLY}
    column = Derived.START if column == Derived.TIME else column
    return [replace(clause, column=column, op=op, value=clock(at)) for op, at in bounds.items()]


def _bound(time: Time, draft: Draft) -> tuple[str, Op]:
    """Whether the time is that of a start, of an end, or one at which a row is on."""
    op, is_hours = Op[time.operator.name], has_hours(draft.schema)
    verbs = {
        match.start(): column
        for cue, column in ((idioms.STARTS, Derived.START), (idioms.ENDS, Derived.END))
        for match in cue.finditer(draft.free, max(time.start - _VERB_REACH, 0), time.end)
    }
    if (draft.has(idioms.ARRIVING) or draft.has(idioms.FREE_FROM)) and not is_hours:
        return Derived.START, Op.AT_LEAST
    if idioms.UNTIL.match(draft.lower, time.start):
        return Derived.END, Op.AT_LEAST if is_hours else Op.AT_MOST
    if verbs:
        return verbs[max(verbs)], op
    if is_hours and op in (Op.AT_LEAST, Op.AT_MOST):  # open "from 8", "by 8" or "between 2 and 4"
        return (Derived.END, Op.AT_LEAST) if time.ends_range else (Derived.START, Op.AT_MOST)
    return Derived.TIME if is_hours or op in (Op.IS, Op.NOT) else Derived.START, op


async def _likeliest_time(options: tuple[int, ...], table: Table, is_opening: bool) -> int:
    """ "At 8" is in the half of the day in which the table has anything."""
    if len(options) == 1 or not await table.can_sort_by(Derived.START):
        return options[0]
    ends = [Query(order=Order(Derived.START, is_last), limit=1) for is_last in (False, True)]
    rows = [row for query in ends for row in (await table.kb.query(query)).rows]
    columns = (Derived.START,) if is_opening else (Derived.START, Derived.END)
    times = [row.numbers[column] for row in rows for column in columns if column in row.numbers]
    return next((at for at in options if min(times) - _ROUGHLY <= at <= max(times) + _ROUGHLY), options[0])


def of_part(part: Part, draft: Draft, bounded: set[Op]) -> list[Clause]:
    """Without the bound that a time in the message gives already."""
    since, until = PARTS_OF_A_DAY[part.name][:: -1 if part.is_excluded else 1]
    is_hours = has_hours(draft.schema)
    bounds = {
        Op.ABOVE if is_hours else Op.AT_LEAST: None if bounded & {Op.ABOVE, Op.AT_LEAST} else since,
        Op.BELOW: None if bounded & {Op.BELOW, Op.AT_MOST} else until,
    }
    column, said = Derived.TIME if is_hours else Derived.START, draft.said[part.start : part.end]
    return [Clause(column, op, clock(hour * 60), said) for op, hour in bounds.items() if hour]
