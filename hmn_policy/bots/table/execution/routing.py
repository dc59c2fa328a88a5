"""Decides what a request is for. Where its act and its clauses disagree, the clauses win."""

from dataclasses import replace

from hmn_policy.bots.table.commands import ORDINALS, Act, Mark, Op
from hmn_policy.bots.table.execution.conditions import conditions_of
from hmn_policy.bots.table.execution.degrees import with_degrees_placed
from hmn_policy.bots.table.execution.references import rows_at
from hmn_policy.bots.table.execution.requests import ABOUT_ROWS, Request
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.outcomes import Lack
from hmn_policy.bots.table.rows import kinds_of
from hmn_policy.bots.table.state import State
from kb.schema import Kind


async def routed(request: Request, state: State, table: Table) -> Request:
    """The request with the act that will serve it, and with its clauses as that act takes them."""
    if request.act is Act.RESET:
        request = replace(request, marks=(*request.marks, Mark.FRESH))
    is_counted = state.is_page and not (state.listed or request.degrees or request.names)
    if is_counted and any(mark in ORDINALS for mark in request.marks):  # "the first one?", after a count
        request = replace(request, act=Act.LIST, marks=())
    request = await _answering_which(await _with_summaries_placed(request, state, table), state, table)
    if request.degrees:
        request = await with_degrees_placed(request, state, table)
    else:
        request = replace(request, act=_act(request, state))
    request = _with_tests_placed(request, state)
    if request.act is Act.COUNT and (request.questions or request.degrees):
        return replace(request, act=Act.FIND if request.degrees else Act.LIST)  # which give the count too
    return request


def _act(request: Request, state: State) -> Act:
    act, has_rows = request.act, bool(state.focus or state.listed)
    is_fresh = Mark.FRESH in request.marks
    if request.points:
        return Act.ACCEPT if act in (Act.ACCEPT, Act.AFFIRM) else Act.TELL
    if request.lacking(Lack.NAME) and not request.wishes:
        return Act.TELL
    if act in ABOUT_ROWS:
        drops = any(clause.op is Op.ANY for clause in request.wishes)
        lacks_value = request.lacking(Lack.VALUE) and not (request.questions and has_rows)
        return Act.FIND if drops or lacks_value or (request.wishes and is_fresh) else act
    if act is Act.COUNT and state.focus and request.questions and not request.wishes:
        is_ask = all(clause.op is Op.ASK for clause in request.questions)
        return Act.TELL if is_ask else act  # "how many beds?"
    if act in (Act.LIST, Act.COUNT, Act.MORE):
        return act
    if request.wishes or request.limit or request.rank:
        return Act.FIND
    if request.questions:
        return Act.FIND if act is Act.FIND and (is_fresh or not has_rows) else Act.TELL
    if request.lacking(Lack.VALUE) or (request.gaps and act in (Act.BROWSE, Act.AFFIRM, Act.DENY)):
        return Act.FIND
    return act


def _with_tests_placed(request: Request, state: State) -> Request:
    """ "With parking" is a question where a row is at hand, and "has it parking?" a wish where none is."""
    if request.act is Act.TELL and (request.points or state.focus):
        flags = [clause for clause in request.wishes if clause.op in (Op.YES, Op.NO)]
        wishes = tuple(clause for clause in request.wishes if clause not in flags)
        tests = tuple(replace(clause, is_test=True) for clause in flags)
        return replace(request, wishes=wishes, questions=(*request.questions, *tests))
    if request.act in (Act.LIST, Act.COUNT) or (request.act is Act.FIND and not request.searches):
        tests = tuple(clause for clause in request.questions if clause.op is not Op.ASK)
        questions = tuple(clause for clause in request.questions if clause not in tests)
        return replace(request, wishes=(*request.wishes, *tests), questions=questions)
    return request


async def _with_summaries_placed(request: Request, state: State, table: Table) -> Request:
    """A column's options are its range, and one row's "average rating" or "price range" is its cell."""
    if request.act is Act.OPTIONS and not request.points:
        twins = await table.rows(state.focus if len(state.focus) > 1 and not request.wishes else ())
        if (
            not request.summaries and kinds_of(twins, request.asked) > 1 and not table.schema.variants
        ):  # "what sizes are there?"
            return replace(request, act=Act.TELL)
        ranged = [c.name for c in table.schema.columns if c.kind in (Kind.CATEGORY, Kind.NUMBER)]
        asks = [clause for clause in request.questions if clause.op is Op.ASK and clause.column in ranged]
        return replace(
            request,
            act=Act.OPTIONS if asks or request.summaries else Act.LIST,
            questions=tuple(clause for clause in request.questions if clause not in asks),
            summaries=(*request.summaries, *(replace(clause, op=Op.RANGE) for clause in asks)),
        )
    if request.references == 1:
        asks = [replace(clause, op=Op.ASK, is_test=False) for clause in request.summaries]
        return replace(request, questions=(*request.questions, *asks), summaries=())
    return request


async def _answering_which(request: Request, state: State, table: Table) -> Request:
    """After "which do you mean?", a bare name, place or value picks the row for what was asked before."""
    waiting = state.prompt.waiting
    can_answer = request.act in (Act.FIND, Act.AFFIRM, Act.BROWSE, *ABOUT_ROWS)
    if not waiting or not can_answer or Mark.FRESH in request.marks:
        return request
    picks = conditions_of(request.wishes)
    again = replace(request, marks=(*request.marks, Mark.SAME))
    if request.points or Mark.EACH in request.marks or (picks and await rows_at(state.listed, picks, table)):
        return request if request.act is Act.ACCEPT and not state.question else replace(again, act=waiting)
    return again if request.searches else request
