"""Wishes and questions about opening hours: "open on Sunday?", "when does it close?"."""

from dataclasses import replace

from hmn_policy.bots.table.commands import DEGREES, Act, Clause, Op
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.lang.en import idioms
from kb.parsing.slots import CALENDAR_ROLES
from kb.schema import TIMED, Derived

_DATED = (Derived.DAY, Derived.MOMENT)


def with_hours(draft: Draft, clauses: list[Clause], is_question: bool, table: Table) -> None:
    """However many columns hold the hours, a question about them is one question."""
    asked = [c for c in draft.clauses if c.op is Op.ASK and draft.role_of(c) in CALENDAR_ROLES]
    words = [match.span() for cue in (idioms.OPEN, idioms.WHEN) for match in cue.finditer(draft.free)]
    is_of_hours = draft.has(idioms.OPEN) and not draft.has(idioms.IN_THE_PAST)
    was_asked = draft.follows_facts and any(clause.column in TIMED for clause in draft.state.question)
    has_rows = bool(draft.state.focus or draft.state.listed)
    is_of_hours |= has_rows and draft.has(idioms.WHEN) and not draft.has(idioms.IN_THE_PAST)  # "until when?"
    is_of_hours = is_of_hours and not draft.is_in_other_question(words, idioms.CALENDAR_FILLER)
    if not (clauses or asked or is_of_hours) and draft.follows_facts and draft.has(idioms.FOLLOW_UP):
        again = [clause for clause in draft.state.question if clause.column in TIMED]
        if again and draft.clauses and all(clause.op is Op.IS for clause in draft.clauses):
            draft.ask(*again)  # "what about Wick?"
    if not (clauses or asked or is_of_hours) or (not clauses and any(c.op in DEGREES for c in draft.clauses)):
        return
    asks_when, is_shut = draft.has(idioms.WHEN), draft.has(idioms.SHUT)
    is_yes_or_no = draft.has(idioms.YES_OR_NO) and not asks_when
    is_question |= (asks_when or is_yes_or_no) and not draft.has(idioms.IS_THERE)
    is_question |= draft.follows_facts and not draft.clauses and _goes_on(draft, was_asked)
    draft.take(words, idioms.CALENDAR_FILLER)
    draft.clauses = [clause for clause in draft.clauses if clause not in asked]
    says_more = clauses or draft.clauses or draft.names_table or is_yes_or_no or draft.has(idioms.IS_THERE)
    goes_on = draft.has(idioms.FOLLOW_UP) or not draft.has(idioms.WHOLE_WEEK)
    if was_asked and goes_on and not says_more:  # "and close?" and "till when?" are about the same day
        is_question = asks_when = True
        clauses = [clause for clause in draft.state.question if clause.column in _DATED]
    if not (draft.clauses or draft.unmet or draft.points or draft.state.focus or draft.state.listed):
        is_question, draft.act = False, Act.COUNT if draft.act is Act.COUNT else Act.LIST  # "are you open?"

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


def _goes_on(draft: Draft, was_asked: bool) -> bool:
    """ "Open on Sunday?", or "what about Sunday?" after a question on the hours."""
    is_follow_up = was_asked and draft.has(idioms.FOLLOW_UP) and not draft.has(idioms.IS_THERE)
    return is_follow_up or bool(idioms.ONLY_OPEN.match(draft.lower))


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
