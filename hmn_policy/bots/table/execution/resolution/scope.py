"""Which rows a message takes in: those with all its tags, those of the search so far, or the whole table."""

from dataclasses import replace

from hmn_policy.bots.table.commands import DEGREES, SUMMARIES, Act, Clause, Mark, Op, Unmet
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.lang.en import idioms
from hmn_policy.lang.en.phrases import Sense, columns_with
from kb.english.words import label_words, singular, words_of
from kb.parsing.slots import calendar_of, has_hours
from kb.query import Condition, Operator
from kb.schema import TIMED, Derived, Kind, Role, Schema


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
        tags = [Condition(column.name, Operator.IS, (value,)) for value in values]
        if narrows:
            narrows = bool(await table.count((*draft.state.search.conditions, *tags)))
        if idioms.is_of_kinds(column.name) and len(values) > 1 and not await table.count(tags):
            draft.clauses = [replace(c, op=Op.IS) if c in own else c for c in draft.clauses]
            continue  # "guitars and amps"
        for clause in own if narrows else [clause for clause in own if clause.value != own[0].value]:
            draft.clauses[draft.clauses.index(clause)] = replace(clause, op=Op.AND)


def with_bare_test(draft: Draft) -> None:
    """After "do they do brakes?", "inspections?" asks the same of the same row."""
    if len(draft.clauses) != 1 or draft.unmet or draft.act is not Act.FIND or not draft.state.focus:
        return
    [clause] = draft.clauses
    was_tested = draft.follows_facts and any(
        c.is_test and c.column == clause.column for c in draft.state.question
    )
    is_bare = idioms.FOLLOW_UP.sub("", draft.lower).strip() == f"{clause.said.lower()}?"
    if is_bare and (clause.op is Op.YES or (was_tested and clause.op in (Op.IS, Op.UNLISTED))):
        draft.drop(clause)
        draft.ask(replace(clause, is_test=True))


def with_scope(draft: Draft) -> None:
    """ "In the whole shop" lifts the conditions so far. A request that is whole in itself may do so."""
    _with_count(draft)
    _with_anywhere(draft)
    if draft.has(idioms.AMONG_THEM) and draft.clauses and all(clause.is_test for clause in draft.clauses):
        draft.marks = [mark for mark in draft.marks if mark is not Mark.EACH]
        draft.search()
    seeks = draft.has(idioms.SEEKING) and not draft.has(idioms.IT)
    looks_back = bool(idioms.THE_ONE.search(draft.lower)) and draft.schema.repeats_in_time
    wants_all = draft.has_message and _wants_all(draft)
    draft.breadth = draft.breadth._replace(seeks=seeks, looks_back=looks_back, wants_all=wants_all)
    if (
        not draft.has_message
        or not (draft.clauses or draft.act is Act.COUNT)
        or draft.has(idioms.IT)
        or draft.points
    ):
        return
    if draft.has(idioms.DO_YOU_HAVE) and any(clause.is_test and _is_kind(clause) for clause in draft.clauses):
        draft.search()  # "do you have tents in green?"
    is_lookup = all(clause.is_test and clause.op is Op.IS for clause in draft.clauses)
    if is_lookup and draft.clauses and idioms.WHO_IS.match(draft.lower) and not draft.state.focus:
        draft.search()  # "who is the director?"
    if match := idioms.EVERYTHING.search(draft.free):
        draft.take([match.span()])
        draft.marks.append(Mark.FRESH)
    leans_back = any(map(draft.has, (idioms.FOLLOW_UP, idioms.INSTEAD, idioms.NARROWING)))
    wishes = {clause.column: clause for clause in draft.clauses if clause.op not in (Op.ASK, Op.ANY)}
    is_whole = len(wishes) > 1 or draft.names_table
    is_whole |= draft.is_open_question and any(clause.op not in DEGREES for clause in wishes.values())
    is_of_others = idioms.WHAT_ELSE.match(draft.lower) and wishes.keys() - TIMED  # "what else is by Ash?"
    if _outgrows_need(draft, wishes) or (is_of_others and _is_shop_or_programme(draft.schema)):
        draft.marks.append(Mark.FRESH)
    if leans_back or draft.act is Act.MORE:
        return
    draft.breadth = draft.breadth._replace(stands_alone=is_whole or draft.has(idioms.ANYTHING))
    if _is_new_subject(draft, wishes, is_whole) or _is_of_whole_table(draft):
        draft.marks.append(Mark.FRESH)
    elif (
        is_whole and Derived.DAY in wishes and draft.act is not Act.TELL
    ):  # an earlier time was for its own day
        draft.clauses += [Clause(column, Op.ANY) for column in sorted(TIMED) if column not in wishes]


def _with_count(draft: Draft) -> None:
    is_of_kind = draft.clauses and all(c.is_test and draft.kind_of(c) is Kind.CATEGORY for c in draft.clauses)
    if is_of_kind and draft.has(idioms.HOW_MANY_OF) and not (draft.points or draft.state.focus):
        draft.act = Act.COUNT
    counted = idioms.HOW_MANY_WHAT.search(draft.free)
    if draft.act is Act.COUNT and counted and counted[1] in draft.unused and _is_foreign(counted[1], draft):
        draft.beyond.append(Unmet(draft.said[slice(*counted.span())], is_question=True))
        draft.act = Act.TELL  # a count of dishes is no answer to "how many prawns?"
    if draft.act is Act.COUNT:  # "how many talks has she, counting panels?"
        for clause in [c for c in draft.clauses if _is_kind(c) and draft.has_message]:
            if idioms.INCLUDING.search(draft.lower, 0, (draft.span_of(clause) or (0, 0))[0]):
                draft.drop(clause)


def _is_foreign(noun: str, draft: Draft) -> bool:
    """With no condition beside it and a row at hand, it is hardly another word for the rows."""
    return singular(noun) != noun and bool(draft.state.focus) and not draft.clauses


def _with_anywhere(draft: Draft) -> None:
    if match := idioms.ANYWHERE.search(draft.free):
        draft.take([match.span(1)])
        named = {clause.column for clause in draft.clauses}
        places = columns_with(Sense.PLACE, draft.schema)
        draft.clauses += [Clause(column.name, Op.ANY) for column in places if column.name not in named]


def _is_of_whole_table(draft: Draft) -> bool:
    """ "Your dearest service", and a figure that says for itself which rows it is of."""
    ops = {clause.op for clause in draft.clauses}
    if ops.intersection(SUMMARIES) and any(clause.value for clause in draft.clauses):
        return True
    is_figure = draft.act is Act.COUNT or ops.intersection((*DEGREES, *SUMMARIES))
    says_of_what = draft.names_table or any(clause.value for clause in draft.clauses)
    return bool(is_figure) and says_of_what and _is_trade(draft.schema) and draft.has(idioms.ALL_YOURS)


def _outgrows_need(draft: Draft, wishes: dict[str, Clause]) -> bool:
    """ "The cheapest teas", after one tea was found for a need."""
    before = {condition.column for condition in draft.state.search.conditions}
    if draft.act is Act.MORE or before.isdisjoint(c.name for c in draft.schema.having(Role.DESCRIPTION)):
        return False
    is_figure = draft.act is Act.COUNT or any(clause.op in DEGREES for clause in wishes.values())
    is_broad = draft.names_table and not draft.has(idioms.NARROWING)
    return is_broad or (is_figure and any(clause.value for clause in wishes.values()))


def _is_new_subject(draft: Draft, wishes: dict[str, Clause], is_whole: bool) -> bool:
    """In a shop or a programme, people go from one kind of thing to the next without saying so."""
    before = {condition.column: condition.values for condition in draft.state.search.conditions}
    if not _is_shop_or_programme(draft.schema):
        return False
    kinds = list(filter(_is_kind, wishes.values()))
    if calendar_of(draft.schema):  # "any workshops?" is still about the day
        is_new = (bool(kinds) or draft.names_table) and Derived.DAY in wishes
    else:
        is_new = any(is_whole or kind.value not in before.get(kind.column, kind.value) for kind in kinds)
    return is_new or (draft.act is Act.COUNT and (draft.names_table or draft.has(idioms.GOODS)))


def _wants_all(draft: Draft) -> bool:
    """A business's customers want to see its few matches. In a directory, "hotels" often wants one."""
    is_trade = _is_trade(draft.schema)
    if draft.has(idioms.WHICH_OF) or not (is_trade or has_hours(draft.schema)):
        return draft.has(idioms.WHICH_OF)
    values = [c.said for c in draft.clauses if c.op is Op.IS and draft.kind_of(c) is Kind.CATEGORY]
    nouns = [word for said in values for word in words_of(said)[-1:] if said.islower() and is_trade]
    nouns += [word for word in words_of(draft.lower) if word == "ones" or draft.is_noun(word)]
    is_for_need = any(draft.role_of(clause) is Role.DESCRIPTION for clause in draft.clauses)
    is_open = (is_trade or draft.state.is_page) and not (is_for_need or idioms.ONE.search(draft.lower))
    return is_open or any(singular(word) != word for word in nouns)


def _is_trade(schema: Schema) -> bool:
    """A table beside others, unless it is of branches, lists what the business offers."""
    return _is_shop_or_programme(schema) or (bool(schema.tables) and not has_hours(schema))


def _is_shop_or_programme(schema: Schema) -> bool:
    return bool(schema.variants or schema.having(Role.STOCK, Role.DATE, Role.START))


def _is_kind(clause: Clause) -> bool:
    return clause.op is Op.IS and idioms.is_of_kinds(clause.column)
