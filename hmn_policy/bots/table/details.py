"""Commands about particular rows: tell and check."""

from dataclasses import replace

from hmn_policy.bots.table.commands import DEGREES, ORDINALS, Act, Clause, Command, Mark, Op
from hmn_policy.bots.table.conditions import against, conditions_of, reordered
from hmn_policy.bots.table.outcomes import MOST_FACTS, PAGE, Outcome, Result, State, fact_of
from hmn_policy.bots.table.searches import asked_columns, facts_about, question, search
from kb.interface import KnowledgeBase
from kb.query import Query, Row
from kb.schema import Kind, Schema

FACTS_IN_A_DESCRIPTION = 3


async def answer(command: Command, state: State, kb: KnowledgeBase, schema: Schema) -> Outcome:
    name_column = schema.name_column.name
    names = tuple(clause for clause in command.clauses if clause.column == name_column and clause.op is Op.IS)
    rest = tuple(clause for clause in command.clauses if clause not in names)
    # Conditions pick the row to tell of, unless they are what is to be checked.
    picks: tuple[Clause, ...] = ()
    if command.act is Act.CHECK:
        asking = Command(Act.CHECK, rest)
    else:
        picks = against(None, (clause for clause in rest if clause.op is not Op.ASK))
        asking = question(asked_columns(rest, schema)) or Command(Act.TELL)
    if Mark.SAME in command.marks and state.question and not asking.clauses:
        asking = state.question
    state = replace(state, question=asking)

    order = reordered(None, picks)
    query = Query(conditions_of((*names, *picks)), order, limit=1 if order else PAGE)
    if not names:
        keys = _referred_to(command.marks, state, picking=bool(picks))
        if not keys and not picks:
            if state.listed and command.marks and set(command.marks) & set(ORDINALS):
                return Outcome(Result.OUT_OF_RANGE, state, count=len(state.listed))
            return Outcome(Result.NO_SUBJECT, state)
        query = replace(query, keys=keys)

    rows = (await kb.query(query)).rows
    if not names and picks and (not rows or (order and (state.listing or len(state.listed) < 2))):
        return await search(Command(Act.FIND, (*picks, *_asks(asking))), state, kb, schema)
    if not rows and names and picks:
        rows = (await kb.query(query := Query(conditions_of(names)))).rows
    if not rows:
        return Outcome(Result.GONE, state, query)

    if wanted := query.keys:
        rows = tuple(sorted(rows, key=lambda row: wanted.index(row.key)))
    if len(rows) > 1 and len(names) < 2 and Mark.EACH not in command.marks:
        rows = tuple(row for row in rows if row.key == state.subject) or rows
    if len(rows) > 1:
        return _about_several(rows, asking, state.naming(rows), query, schema)
    if order and not asking.clauses:
        asking = Command(Act.TELL, (Clause(order.column, Op.ASK),))
    return await _about_one(rows[0], asking, state.naming(rows), query, kb, schema)


def _referred_to(marks: tuple[Mark, ...], state: State, picking: bool) -> tuple[str, ...]:
    listed = state.listed
    if places := [ORDINALS.index(mark) for mark in marks if mark in ORDINALS]:
        return tuple(listed[place] for place in places) if max(places) < len(listed) else ()
    if Mark.LAST in marks:
        return listed[-1:]
    if Mark.OTHER in marks:
        at = listed.index(state.subject) if state.subject in listed else len(listed)
        return (listed[:at] or listed[at + 1 :])[-1:]
    if state.subject and not picking and Mark.EACH not in marks:
        return (state.subject,)
    return listed[-PAGE:]


def _asks(asking: Command) -> tuple[Clause, ...]:
    return tuple(dict.fromkeys(Clause(clause.column, Op.ASK) for clause in asking.clauses))


async def _about_one(
    row: Row, asking: Command, state: State, query: Query, kb: KnowledgeBase, schema: Schema
) -> Outcome:
    asked = asked_columns(_asks(asking), schema)[:MOST_FACTS]
    columns = asked or tuple(facts_about(row, (), schema)[:FACTS_IN_A_DESCRIPTION])
    verdict = None
    tests = conditions_of(asking.clauses)
    if tests and all(clause.op not in DEGREES and clause.column in row.cells for clause in asking.clauses):
        query = Query(tests, keys=(row.key,))
        verdict = bool((await kb.query(query)).count)
    elif any(clause.op is Op.UNLISTED and clause.column in row.cells for clause in asking.clauses):
        verdict = False
    elif len(asked) == 1 and schema.column(asked[0]).kind is Kind.YES_NO:
        verdict = {"true": True, "false": False}.get(fact_of(row, asked[0], schema))
    return Outcome(Result.TOLD, state, query, (row,), columns, asked, verdict=verdict)


def _about_several(
    rows: tuple[Row, ...], asking: Command, state: State, query: Query, schema: Schema
) -> Outcome:
    def filled(column: str) -> bool:
        return all(column in row.cells for row in rows)

    if len({row.name for row in rows}) < len(rows):
        shared = [column for column in facts_about(rows[0], (), schema) if filled(column)]
        best = sorted(shared, key=lambda column: -len({row.cells[column] for row in rows}))
        return Outcome(Result.WHICH_TWIN, state, query, rows, tuple(best[:1]))
    asked = asked_columns(_asks(asking), schema)
    if len(asked) == 1 and filled(asked[0]):
        return Outcome(Result.TOLD_EACH, state, query, rows, asked)
    return Outcome(Result.WHICH, state, query, rows)
