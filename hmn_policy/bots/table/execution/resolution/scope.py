"""Which rows a message takes in: those with all its tags, those of the search so far, or the whole table."""

from dataclasses import replace

from hmn_policy.bots.table.commands import DEGREES, Act, Clause, Mark, Op
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.lang.en import idioms
from hmn_policy.lang.en.phrases import Sense, columns_with
from kb.english.words import label_words, singular, words_of
from kb.parsing.slots import calendar_of
from kb.query import Condition, Operator
from kb.schema import TIMED, Derived, Kind, Role


async def with_tags(draft: Draft, table: Table) -> None:
    """Two tags mean both, unless the message says "or". A later tag narrows the search if it can."""
    if not draft.has_message or draft.has(idioms.OR):
        return
    for column in (column for column in table.schema.columns if column.several and not column.role):
        if not draft.has(idioms.ALSO_FINE):  # "gluten free too"
            draft.clauses = [
                replace(c, op=Op.AND) if (c.column, c.op) == (column.name, Op.OR) else c
                for c in draft.clauses
            ]
        own = [c for c in draft.clauses if c.column == column.name and c.op in (Op.IS, Op.AND)]
        values = dict.fromkeys(clause.value for clause in own)
        narrows = (
            bool(own)
            and not idioms.TAGS.isdisjoint(label_words(column.name))
            and not draft.has(idioms.INSTEAD)
        )
        if narrows:
            tags = [Condition(column.name, Operator.IS, (value,)) for value in values]
            narrows = bool(await table.count((*draft.state.search.conditions, *tags)))
        for clause in own if narrows else [clause for clause in own if clause.value != own[0].value]:
            draft.clauses[draft.clauses.index(clause)] = replace(clause, op=Op.AND)


def with_scope(draft: Draft) -> None:
    """ "In the whole shop" lifts the conditions so far. A request that is whole in itself may do so."""
    _with_count(draft)
    _with_anywhere(draft)
    draft.breadth = draft.breadth._replace(wants_all=draft.has_message and _is_plural(draft))
    if (
        not draft.has_message
        or not (draft.clauses or draft.act is Act.COUNT)
        or draft.has(idioms.IT)
        or draft.points
    ):
        return
    if draft.has(idioms.DO_YOU_HAVE) and any(clause.is_test and _is_kind(clause) for clause in draft.clauses):
        draft.search()  # "do you have tents in green?"
    if match := idioms.EVERYTHING.search(draft.free):
        draft.take([match.span()])
        draft.marks.append(Mark.FRESH)
    leans_back = any(map(draft.has, (idioms.FOLLOW_UP, idioms.INSTEAD, idioms.NARROWING)))
    wishes = {clause.column: clause for clause in draft.clauses if clause.op not in (Op.ASK, Op.ANY)}
    is_whole = len(wishes) > 1 or draft.names_table
    is_whole |= draft.is_open_question and any(clause.op not in DEGREES for clause in wishes.values())
    if leans_back or draft.act is Act.MORE:
        return
    draft.breadth = draft.breadth._replace(stands_alone=is_whole or draft.has(idioms.ANYTHING))
    if _is_new_subject(draft, wishes, is_whole):
        draft.marks.append(Mark.FRESH)
    elif (
        is_whole and Derived.DAY in wishes and draft.act is not Act.TELL
    ):  # an earlier time was for its own day
        draft.clauses += [Clause(column, Op.ANY) for column in sorted(TIMED) if column not in wishes]


def _with_count(draft: Draft) -> None:
    is_of_kind = draft.clauses and all(c.is_test and draft.kind_of(c) is Kind.CATEGORY for c in draft.clauses)
    if is_of_kind and draft.has(idioms.HOW_MANY_OF) and not (draft.points or draft.state.focus):
        draft.act = Act.COUNT
    if draft.act is Act.COUNT:  # "how many talks has she, counting panels?"
        for clause in [c for c in draft.clauses if _is_kind(c) and draft.has_message]:
            if idioms.INCLUDING.search(draft.lower, 0, (draft.span_of(clause) or (0, 0))[0]):
                draft.drop(clause)


def _with_anywhere(draft: Draft) -> None:
    if match := idioms.ANYWHERE.search(draft.free):
        draft.take([match.span(1)])
        named = {clause.column for clause in draft.clauses}
        places = columns_with(Sense.PLACE, draft.schema)
        draft.clauses += [Clause(column.name, Op.ANY) for column in places if column.name not in named]


def _is_new_subject(draft: Draft, wishes: dict[str, Clause], is_whole: bool) -> bool:
    """In a shop or a programme, people go from one kind of thing to the next without saying so."""
    before = {condition.column: condition.values for condition in draft.state.search.conditions}
    is_broad = draft.names_table or draft.act is Act.COUNT or any(c.op in DEGREES for c in wishes.values())
    was_for_need = any(column.name in before for column in draft.schema.having(Role.DESCRIPTION))
    if was_for_need and is_broad and (draft.names_table or any(clause.value for clause in wishes.values())):
        return True  # "the cheapest teas", after one tea was found for a need
    if not draft.schema.variants and not draft.schema.having(Role.STOCK, Role.DATE, Role.START):
        return False
    kinds = list(filter(_is_kind, wishes.values()))
    if calendar_of(draft.schema):  # "any workshops?" is still about the day
        is_new = (bool(kinds) or draft.names_table) and Derived.DAY in wishes
    else:
        is_new = any(is_whole or kind.value not in before.get(kind.column, kind.value) for kind in kinds)
    return is_new or (draft.act is Act.COUNT and draft.names_table)


def _is_plural(draft: Draft) -> bool:
    """Whether the message speaks of several rows. Outside a shop or a programme, "hotels" often wants one."""
    if not draft.schema.variants and not draft.schema.having(Role.STOCK, Role.DATE, Role.START):
        return draft.has(idioms.WHICH_OF)
    values = [c.said for c in draft.clauses if c.op is Op.IS and draft.kind_of(c) is Kind.CATEGORY]
    nouns = [word for said in values for word in words_of(said)[-1:] if said.islower()]
    nouns += [word for word in words_of(draft.lower) if word == "ones" or draft.is_noun(word)]
    is_narrowing = draft.state.is_page and draft.has(idioms.NARROWING)
    return draft.has(idioms.WHICH_OF) or is_narrowing or any(singular(word) != word for word in nouns)


def _is_kind(clause: Clause) -> bool:
    return clause.op is Op.IS and not idioms.KINDS.isdisjoint(label_words(clause.column)[-1:])
