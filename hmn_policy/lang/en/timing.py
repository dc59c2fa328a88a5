"""Wordings for when something is on or open."""

from collections.abc import Collection, Sequence
from datetime import date, datetime
from itertools import groupby

from hmn_policy.lang.en.calendar import clock
from hmn_policy.lang.en.grammar import either, joined, spoken_date
from kb.english.calendar import DAYS
from kb.parsing.slots import Slot
from kb.parsing.weeks import DAY_LENGTH, WEEK
from kb.query import Condition, Operator
from kb.schema import Derived

HOURS = "opening hours"

_RELATIONS = {
    Operator.BELOW: "before",
    Operator.AT_MOST: "by",
    Operator.ABOVE: "after",
    Operator.AT_LEAST: "from",
}
_BOUNDS = {
    **_RELATIONS,
    Operator.AT_LEAST: "no earlier than",
    Operator.IS: "at",
    Operator.NOT: "other than at",
}


def occasion(slot: Slot, today: date, is_day_known: bool = False) -> str:
    """ "Saturday 1 March at 10:00", "Monday and Wednesday at 6pm"."""
    if is_day_known and slot.words and slot.first == slot.last:
        return slot.words
    days = _weekdays(slot.days) if slot.days and not (slot.first and slot.first == slot.last) else ""
    dates = (
        spoken_date(date.fromordinal(day), today) for day in dict.fromkeys((slot.first, slot.last)) if day
    )
    when = ", ".join(filter(None, (days, " to ".join(dates))))
    return " at ".join(filter(None, (when, slot.words)))


def taking_place(occasions: str, first: Slot) -> str:
    if first.first != first.last and not first.days:
        return f"runs from {occasions}"
    return f"is on {occasions}" if first.first or first.days else f"is at {occasions}"


def opening(slots: Sequence[Slot], asked: Collection[int]) -> str:
    """ "is open 9-5 on Monday to Friday and closed on Sunday"."""
    days_by_hours: dict[str, set[int]] = {}
    for day in sorted(asked or WEEK):
        own = [slot for slot in slots if day in (slot.days or WEEK)]
        times = joined([slot.words for slot in own if not slot.is_shut and slot.words])
        if own:
            hours = "closed" if all(slot.is_shut for slot in own) else f"open {times}".strip()
            days_by_hours.setdefault(hours, set()).add(day)
    names_days = any(slot.days for slot in slots)
    parts = [
        f"{hours} on {_weekdays(days)}" if names_days else hours for hours, days in days_by_hours.items()
    ]
    return "is " + joined(parts).replace(" on every day", " every day")


def ending_or_lasting(words: str, is_end: bool) -> str:
    return f"ends at {words}" if is_end else f"lasts {words}"


def time_of_day(minutes: float) -> str:
    return clock(minutes % DAY_LENGTH)


def length(minutes: float) -> str:
    return f"{minutes:g} minutes"


def criterion(condition: Condition, is_hours: bool, today: date) -> str:
    """ "is open on Sunday", "starts before 11:00"."""
    operator, values, state = condition.operator, condition.values, "open" if is_hours else "on"
    if operator is Operator.NOT:
        state = "closed" if is_hours else "not on"
    if condition.column == Derived.DAY:
        days = either([_day(value, today) for value in values])
        if operator in _RELATIONS:
            return f"starts {_BOUNDS[operator]} {days}"
        return f"is {state} {days}" if "/" in values[0] or not is_hours else f"is {state} on {days}"
    if condition.column == Derived.MOMENT:
        moment = datetime.fromisoformat(values[0])
        words = f"{moment:%H:%M} " + (
            "today" if moment.date() == today else f"on {spoken_date(moment.date(), today)}"
        )
        return f"is {state} {_RELATIONS.get(operator, 'at')} {words}"
    if condition.column == Derived.TIME:
        return f"is {state} {_RELATIONS.get(operator, 'at')} {either(values)}"
    verbs = ("opens", "closes") if is_hours else ("starts", "ends")
    return f"{verbs[condition.column == Derived.END]} {_BOUNDS[operator]} {either(values)}"


def starts_between(conditions: Sequence[Condition]) -> tuple[list[Condition], str]:
    """Two bounds on the start, and the one predicate that says both."""
    starts = [condition for condition in conditions if condition.column == Derived.START]
    operators = [condition.operator for condition in starts]
    if operators not in ([Operator.AT_LEAST, Operator.BELOW], [Operator.AT_LEAST, Operator.AT_MOST]):
        return [], ""
    return starts, f"starts between {joined([condition.values[0] for condition in starts])}"


def _day(value: str, today: date) -> str:
    if value in DAYS:
        return value
    days = [spoken_date(date.fromisoformat(part), today) for part in value.split("/")]
    return f"between {joined(days)}" if len(days) > 1 else days[0]


def _weekdays(days: Collection[int]) -> str:
    if len(days) == len(DAYS):
        return "every day"
    runs = [[day for _, day in run] for _, run in groupby(enumerate(sorted(days)), lambda at: at[1] - at[0])]
    names = (
        [f"{DAYS[run[0]]} to {DAYS[run[-1]]}"] if len(run) > 2 else [DAYS[d] for d in run] for run in runs
    )
    return joined([name for run in names for name in run])
