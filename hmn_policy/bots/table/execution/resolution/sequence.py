"""Words that place events among each other: next, first, last, how long, after it, and clashes."""

from dataclasses import replace
from datetime import date

from hmn_policy.bots.table.commands import DEGREES, ORDINALS, Act, Clause, Mark, Op, Unmet
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.lang.en import idioms
from hmn_policy.lang.en.calendar import clock
from hmn_policy.lang.en.cues import SMALL_NUMBERS
from kb.english.calendar import DAYS
from kb.english.words import STOP_WORDS, stem, words_of
from kb.parsing.quantities import quantities
from kb.parsing.slots import Slot, calendar_of, has_dates, is_timetable, slots_of
from kb.parsing.units import factor
from kb.schema import TIMED, Derived, Role

_PLACING = (Role.DATE, Role.START)
_LENGTHS = {"est": (Op.LOWEST, Op.HIGHEST), "er": (Op.LOWER, Op.HIGHER)}


async def with_sequence(draft: Draft, table: Table) -> None:
    if not is_timetable(table.schema):
        return
    if not table.schema.having(Role.DURATION) and await table.can_sort_by(Derived.LENGTH):
        _with_length(draft)
    await _with_strangers(draft, table)
    await _with_neighbours(draft, table)
    await _with_next(draft, table)
    _with_first_or_last(draft)
    _with_orders(draft)
    _with_when(draft)
    has_time = any(clause.column in TIMED and clause.op is not Op.ANY for clause in draft.clauses)
    if has_time and draft.act is Act.FIND and not any(clause.op in DEGREES for clause in draft.clauses):
        draft.act = Act.LIST  # who asks what is on wants to see it all


def _with_length(draft: Draft) -> None:
    """From start and end, where no column gives it."""
    for found in quantities(draft.free):
        for op, cue in idioms.LENGTH_BOUNDS.items():
            if (match := cue.search(draft.free, 0, found.start)) and (minutes := factor(found.unit, "min")):
                draft.take([(match.start(), found.end)], idioms.LENGTH_FILLER)
                said = draft.said[match.start() : found.end]
                clause = Clause(
                    Derived.LENGTH, Op[op.name], f"{found.amount * minutes:g}", said, is_test=True
                )
                (draft.ask if draft.is_about_row else draft.search)(clause)
    if (match := idioms.HOW_LONG.search(draft.free)) and draft.is_about_row:
        if not draft.is_in_other_question([match.span()], idioms.LENGTH_FILLER):
            draft.take([match.span()], idioms.LENGTH_FILLER)
            draft.ask(Clause(Derived.LENGTH, Op.ASK, said=match[0]))
    elif match := idioms.LENGTH.search(draft.free):
        draft.take([match.span()])
        draft.clauses.append(Clause(Derived.LENGTH, _LENGTHS[match[2]][match[1] == "long"], said=match[0]))


async def _with_strangers(draft: Draft, table: Table) -> None:
    """ "When is lunch?" and "where's the cloakroom?" are not about the session under discussion."""
    match = idioms.WHERE_IS.search(draft.free)
    if not match or draft.points or match[1] in STOP_WORDS or draft.is_noun(match[1]) or draft.has(idioms.IT):
        return
    if (
        any(clause.op is not Op.ASK for clause in draft.clauses)
        or not draft.state.focus
        or match.end() < len(draft.lower.rstrip("?!. "))
    ):
        return
    cells = (
        cell for row in await table.rows(draft.state.focus[:1]) for cell in (*row.cells, *row.cells.values())
    )
    if stem(match[1]) not in {stem(word) for cell in cells for word in words_of(cell)}:
        draft.clauses, draft.act = [], Act.TELL
        draft.take([match.span()])
        draft.beyond.append(Unmet(draft.said[slice(*match.span(1))], is_question=True))


async def _with_neighbours(draft: Draft, table: Table) -> None:
    """What is on before, after or during a row."""
    clash = idioms.CLASH.search(draft.free)
    match = clash or idioms.AFTER_IT.search(draft.free)
    if not match or len(draft.names) > (2 if clash else 0):
        return
    rows = await (table.named(draft.names[-1]) if draft.names else table.rows(draft.state.focus))
    slots = [slot for row in rows for slot in slots_of(calendar_of(table.schema), row.cells, row.numbers)]
    if len(slots) != 1 or slots[0].start is None:
        return
    clauses = [
        replace(c, said=match[0]) for c in _beside(slots[0], "during" if clash else match[1] or "after")
    ]
    is_test = len(draft.names) == 2 or (bool(draft.names) and draft.has(idioms.IT))
    draft.take([match.span()], idioms.CALENDAR_FILLER)
    draft.clauses = [c for c in draft.clauses if c.value != rows[0].name and draft.role_of(c) not in _PLACING]
    if is_test:
        draft.ask(*(replace(clause, is_test=True) for clause in clauses))
    else:
        draft.marks, draft.act = [Mark.FRESH], Act.FIND
        draft.search(*clauses, Clause(table.schema.name_column.name, Op.NOT, rows[0].name))


def _beside(slot: Slot, relation: str) -> list[Clause]:
    start = slot.start or 0
    end = max(slot.end or 0, start + 1)
    days = [str(date.fromordinal(slot.first))] if slot.first else [DAYS[day] for day in slot.days]
    bounds = {
        "during": [Clause(Derived.START, Op.BELOW, clock(end)), Clause(Derived.END, Op.ABOVE, clock(start))],
        "before": [Clause(Derived.START, Op.BELOW, clock(start)), Clause(Derived.START, Op.HIGHEST)],
        "after": [Clause(Derived.START, Op.AT_LEAST, clock(end)), Clause(Derived.START, Op.LOWEST)],
    }
    return [*(Clause(Derived.DAY, Op.IS, day) for day in days), *bounds[relation]]


async def _with_next(draft: Draft, table: Table) -> None:
    soonest = idioms.NEXT.search(draft.free)
    match = soonest or idioms.UPCOMING.search(draft.free)
    turns_page = draft.state.cursor.recent and idioms.NEXT_PAGE.fullmatch(draft.lower) and not draft.clauses
    if not match or turns_page or draft.is_in_other_question([match.span()], idioms.CALENDAR_FILLER):
        return
    is_of_it = draft.has(idioms.IT) and draft.state.focus and table.schema.repeats_in_time
    draft.take([match.span()], idioms.CALENDAR_FILLER)
    draft.clauses = [c for c in draft.clauses if c.op not in DEGREES or draft.role_of(c) not in _PLACING]
    ops = (Op.AT_LEAST, Op.LOWEST) if soonest else (Op.AT_LEAST,)
    clauses = [Clause(Derived.MOMENT, op, table.moment, match[0]) for op in ops]
    if is_of_it and not draft.names:
        name = table.schema.name_column.name
        clauses += [Clause(name, Op.IS, row.name) for row in await table.rows(draft.state.focus[:1])]
    if draft.names or is_of_it:
        # "The next one with seats" picks a date.
        draft.rewrite(lambda c: replace(c, is_test=False) if c.column == Derived.IN_STOCK else c)
        draft.marks = [mark for mark in draft.marks if mark not in (Mark.OTHER, Mark.LAST)]
        draft.ask(*clauses, Clause(Derived.MOMENT, Op.ASK))  # "when is the next pottery class?"
    else:
        draft.act = Act.FIND if draft.act is Act.MORE or (soonest and not draft.limit) else draft.act
        draft.search(*clauses)


def _with_first_or_last(draft: Draft) -> None:
    """ "The first session on Friday" goes by the clock, and "the first one" by what was listed."""
    last = idioms.LAST.search(draft.free)
    match = last or idioms.FIRST.search(draft.free)
    if not match or draft.names or draft.has(idioms.RECALLING):
        return
    order = draft.state.search.order
    goes_on = bool(order and order.column in TIMED) and len(draft.state.listed) == 1  # "and the last one?"
    has_day = any(clause.column == Derived.DAY for clause in draft.clauses)
    is_search = has_day or goes_on or (draft.act in (Act.FIND, Act.LIST) and not draft.points)
    degrees = [c for c in draft.clauses if c.op in DEGREES and draft.role_of(c) not in (*_PLACING, Role.END)]
    if not is_search or degrees or draft.is_in_other_question([match.span()], idioms.CALENDAR_FILLER):
        return
    draft.take([match.span()], idioms.CALENDAR_FILLER)
    draft.marks = [mark for mark in draft.marks if mark not in (*ORDINALS, Mark.LAST, Mark.SAME)]
    draft.act = Act.FIND if draft.act is Act.LIST and not draft.limit else draft.act
    draft.rank = SMALL_NUMBERS[last[1]] if last and last[1] else draft.rank
    if not any(clause.op in DEGREES for clause in draft.clauses):
        column = _order_column(draft, Role.START if draft.schema.having(Role.START) else Role.DATE)
        draft.search(Clause(column, Op.HIGHEST if last else Op.LOWEST, said=match[0]))


def _with_orders(draft: Draft) -> None:
    """Earlier and later go by date and time together."""
    if len(draft.names) == 2 and (match := idioms.EARLIER_OR_LATER.search(draft.free)):
        draft.take([match.span()], idioms.CALENDAR_FILLER)
        draft.clauses = [clause for clause in draft.clauses if draft.role_of(clause) not in _PLACING]
        draft.clauses.append(Clause(Derived.MOMENT, Op.LOWER if match[1] else Op.HIGHER, said=match[0]))

    def in_order(clause: Clause) -> Clause:
        role = draft.role_of(clause)
        is_order = clause.op in (DEGREES if draft.points else (Op.LOWEST, Op.HIGHEST))
        return replace(clause, column=_order_column(draft, role)) if is_order and role in _PLACING else clause

    draft.rewrite(in_order)


def _order_column(draft: Draft, role: Role | None) -> str:
    """Of what is on every week, the earliest is that with the earliest time of day."""
    return Derived.MOMENT if role is Role.DATE or has_dates(draft.schema) else Derived.START


def _with_when(draft: Draft) -> None:
    """ "When?" wants the day and the time, and an end can be worked out."""
    spans = [match.span() for match in idioms.WHEN.finditer(draft.free)]
    asked = [c for c in draft.clauses if c.op is Op.ASK and draft.role_of(c) in (*_PLACING, Role.END)]
    has_subject = (
        draft.points
        or draft.has(idioms.IT)
        or (draft.act is Act.TELL and draft.state.focus)
        or idioms.WHEN.fullmatch(idioms.FOLLOW_UP.sub("", draft.lower).strip("?! "))
    )
    is_of_end = draft.has(idioms.ENDS)
    is_of_whole = is_of_end or draft.has(idioms.STARTS)
    if not (spans and (asked or has_subject)) or (is_of_end and draft.has(idioms.STARTS)):
        return
    if draft.is_in_other_question(spans, idioms.CALENDAR_FILLER):
        return
    draft.take(spans, idioms.CALENDAR_FILLER)
    if asked or not draft.unmet:
        ends = [column.name for column in draft.schema.having(Role.END)] or [Derived.END]
        draft.clauses = [clause for clause in draft.clauses if clause not in asked]
        draft.clauses += [Clause(column, Op.ASK) for column in (ends if is_of_end else [Derived.MOMENT])]
        is_of_day = {clause.column for clause in draft.clauses if clause.op is not Op.ASK} == {Derived.DAY}
        if is_of_day and is_of_whole and draft.act is not Act.TELL:  # "when does it all end on Sunday?"
            column, op = (Derived.END, Op.HIGHEST) if is_of_end else (Derived.START, Op.LOWEST)
            draft.search(Clause(column, op))
        draft.act = Act.TELL if draft.points or draft.act is Act.DECLINE else draft.act
