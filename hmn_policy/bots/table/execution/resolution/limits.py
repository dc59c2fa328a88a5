"""Requests that no query can say. Each would otherwise be answered as a simpler one."""

from itertools import pairwise

from hmn_policy.bots.table.commands import DEGREES, SUMMARIES, WITH_VALUE, Act, Clause, Op, Unmet
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.resolution.near_words import header_stems
from hmn_policy.lang.en.idioms import reckoning, scheduling, selling, shapes
from hmn_policy.lang.en.phrases import Sense, columns_with
from kb.english.headers import VENUES
from kb.english.roles import BOOKED
from kb.english.words import label_words, stem
from kb.inference.header import read_header
from kb.parsing.slots import CALENDAR_ROLES, has_hours
from kb.schema import Derived, Kind, Role


def within_limits(draft: Draft) -> None:
    of_ranks = (_groups, _each_group, _denied_order, _uniqueness, _likeness)
    of_trade = (_unit_price, _discounts, _sales)
    of_time = (_every_day, _hours_compared, _history)
    for limit in (_either_end, _either_column, *of_ranks, *of_trade, *of_time) if draft.has_message else ():
        limit(draft)


def _either_column(draft: Draft) -> None:
    """ "Silver or under 500". A query's conditions on two columns must both hold."""
    wishes = [
        c for c in draft.clauses if c.op in (*WITH_VALUE, Op.YES) and c.op is not Op.NOT and not c.is_test
    ]
    spans = {c: span for c in wishes if draft.kind_of(c) is not Kind.NAME and (span := draft.span_of(c))}
    for first, second in pairwise(sorted(spans, key=spans.__getitem__)):
        is_dated = draft.role_of(first) in CALENDAR_ROLES or draft.role_of(second) in CALENDAR_ROLES
        is_either = shapes.OR_ELSE.fullmatch(draft.lower, spans[first][1], spans[second][0])
        if is_either and first.column != second.column and not (is_dated or first.rivals or second.rivals):
            # In "Thai in Leeds or Greek in York", the rest would pass for Thai in York.
            own = [span for clause, span in spans.items() if clause.column in (first.column, second.column)]
            draft.give_up((min(own)[0], max(own)[1]))
            return


def _either_end(draft: Draft) -> None:
    """A query has one range of a number."""
    if match := reckoning.EITHER_END.search(draft.lower):
        draft.unmet = [unmet for unmet in draft.unmet if unmet.said.lower() not in match[0]]
        draft.give_up(match.span())


def _groups(draft: Draft) -> None:
    """ "Which brand has the most laptops?" ranks a column's values, and not the rows."""
    match = reckoning.OF_GROUPS.search(draft.lower)
    groups = {"day"}.union(*(header_stems(c) for c in draft.schema.columns if c.kind is Kind.CATEGORY))
    if not match or draft.is_noun(match[1]) or stem(match[1]) not in groups:
        return
    if not match[2] or draft.is_noun(match[2]) or any(c.value for c in draft.clauses_at(match.span(2))):
        draft.clauses = [c for c in draft.clauses if c.op not in (Op.ASK, Op.AVERAGE, *DEGREES)]
        draft.give_up(match.span(), is_question=True)


def _each_group(draft: Draft) -> None:
    """ "The cheapest in each area" is a query for each."""
    match = reckoning.IN_EACH.search(draft.lower)
    is_figure = draft.act is Act.COUNT or any(c.op in (*DEGREES, *SUMMARIES) for c in draft.clauses)
    groups = [
        c for c in draft.schema.columns if c.kind is Kind.CATEGORY and c.name not in draft.schema.variants
    ]
    if match and is_figure and any(stem(match[1] or match[2]) in header_stems(column) for column in groups):
        draft.give_up(match.span())


def _unit_price(draft: Draft) -> None:
    match = reckoning.PER_MEASURE.search(draft.lower)
    if match and not any(
        "per" in label_words(c.name) or "/" in c.name + c.unit for c in draft.schema.columns
    ):
        draft.beyond.append(Unmet(draft.said[slice(*match.span())], draft.act is Act.TELL))
        draft.unmet = [unmet for unmet in draft.unmet if match[1] not in unmet.said.lower()]


def _uniqueness(draft: Draft) -> None:
    """That it is Thai is no yes to "is it the only Thai one?"."""
    if draft.has(shapes.YES_OR_NO) and (match := shapes.THE_ONLY.search(draft.lower)):
        draft.give_up(match.span(), is_question=True)


def _denied_order(draft: Draft) -> None:
    if (match := reckoning.NOT_THE_MOST.search(draft.lower)) and not draft.has(shapes.YES_OR_NO):
        draft.give_up(match.span())


def _likeness(draft: Draft) -> None:
    """ "Something like Heron" does not say in what way."""
    for clause in [c for c in draft.clauses if c.value in draft.names and len(draft.clauses) == 1]:
        if (span := draft.span_of(clause)) and (match := shapes.LIKE.search(draft.lower, 0, span[0])):
            draft.act = Act.FIND
            draft.give_up((match.start(1), span[1]))


def _every_day(draft: Draft) -> None:
    match = scheduling.EVERY_DAY.search(draft.free) if has_hours(draft.schema) else None
    is_test = draft.has(shapes.YES_OR_NO) and not draft.has(shapes.IS_THERE)
    if match and (draft.is_about_row or is_test):  # the week's hours say it
        draft.take([match.span()])
        draft.ask(Clause(Derived.DAY, Op.ASK))
    elif match:
        draft.give_up(match.span())


def _hours_compared(draft: Draft) -> None:
    if has_hours(draft.schema) and (match := scheduling.OPEN_LONGER.search(draft.free)):
        draft.give_up(match.span())


def _discounts(draft: Draft) -> None:
    """No column says how far a price was cut, unless one is in per cent."""
    match = selling.SIZE_OF_DISCOUNT.search(draft.lower)
    if (
        match
        and not any(c.unit == "%" for c in draft.schema.columns)
        and all(draft.kind_of(clause) is Kind.NUMBER for clause in draft.clauses_at(match.span()))
    ):
        draft.give_up(match.span())


def _sales(draft: Draft) -> None:
    """What is left says nothing of how many were sold, or are coming."""
    match = selling.SOLD.search(draft.free) if draft.schema.has_stock else None
    headers = (read_header(column.name) for column in draft.schema.columns)
    if match and not (draft.schema.having(Role.BOOKED) or any(header.has(BOOKED) for header in headers)):
        draft.give_up(match.span(), is_question=True)


def _history(draft: Draft) -> None:
    """A programme says where and when a film is shown, and not where it was shot."""
    match = scheduling.ITS_MAKING.search(draft.free)
    if not match or any(stem(match[1]) in header_stems(column) for column in draft.schema.columns):
        return
    places = [column.name for column in columns_with(Sense.ADDRESS, draft.schema)]
    places += [c.name for c in draft.schema.columns if VENUES.intersection(label_words(c.name))]
    asked = [clause for clause in draft.clauses_at(match.span()) if clause.op is Op.ASK]
    if all(clause.column in places or draft.role_of(clause) in CALENDAR_ROLES for clause in asked):
        draft.give_up(match.span(), is_question=True)
