"""Other ways to name a row: by its id, its street, or a word of its name."""

import re
from dataclasses import replace

from hmn_policy.bots.table.commands import DEGREES, Act, Clause, Mark, Op, Unmet
from hmn_policy.bots.table.execution.conditions import conditions_of
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.resolution.near_words import topic_stems
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.bots.table.prose.spelling import is_typo_of
from hmn_policy.lang.en.idioms import selling, shapes, topics
from hmn_policy.lang.en.messages import CHATTER
from hmn_policy.lang.en.phrases import Sense, columns_with
from kb.english.values import STREETS
from kb.english.words import STOP_WORDS, label_words, stem, words_of
from kb.interface import MAX_LIMIT, MAX_TEXT_LENGTH
from kb.query import Condition, Operator, Query
from kb.schema import Kind, Role

_MOST_WORDS = 4  # each costs a query


async def with_ids(draft: Draft, table: Table) -> None:
    """An id stands for its row's name, and picks among the rows of that name."""
    columns = {column.name: column for column in table.schema.having(Role.ID)}
    if not columns or not re.search(r"\d|\w[_-]\w", draft.said):
        return
    [mentions] = await table.kb.find([draft.said[:MAX_TEXT_LENGTH]])
    for found in (each for each in mentions if each.columns and each.columns[0] in columns):
        column, span = columns[found.columns[0]], (found.start, found.end)
        if not draft.free[found.start : found.end].strip("\0") and draft.names:
            continue
        page = await table.kb.query(Query((Condition(column.name, Operator.IS, (found.value,)),), limit=2))
        draft.take([span], {*label_words(column.name), "number", "whose"})
        draft.clauses = [c for c in draft.clauses if c.column != column.name]
        draft.clauses.append(Clause(column.name, Op.IS, found.value))
        if page.count == 1:
            draft.clauses.append(Clause(table.schema.name_column.name, Op.IS, page.rows[0].name))
        if draft.act is not Act.ACCEPT:
            draft.act = Act.TELL if page.count == 1 else Act.LIST


def without_nouns(draft: Draft) -> None:
    """ "Things" is no value that the table lacks, and nor is the "a night" of "under 50 a night"."""
    doubtful = [c for c in draft.clauses if c.op is Op.UNLISTED or (c.is_guess and c.value)]
    # In a table of dogs, "a small dog" is not one that is good with dogs.
    doubtful += [
        c
        for c in draft.clauses
        if c.op in (Op.IS, Op.NOT) and draft.has_message and stem(c.said.lower()) == stem(draft.schema.noun)
        if draft.kind_of(c) is Kind.CATEGORY and draft.schema.column(c.column).several
        if not shapes.COMPANY.search(draft.lower, 0, (draft.span_of(c) or (0, 0))[0])
    ]
    for clause in doubtful:  # "at any price" is no wish for "pricey"
        if clause.is_guess and set(words_of(clause.said)) <= set(label_words(clause.column)):
            draft.drop(clause)
            draft.clauses += [Clause(clause.column, Op.ANY)] * (f"any {clause.said}" in draft.lower)
    headers = {word for c in draft.clauses if c not in doubtful and c.value for word in label_words(c.column)}
    parts: list[Clause | Unmet] = [*doubtful, *draft.unmet]
    for part in parts:
        words = set(words_of(part.said)) - STOP_WORDS
        is_question = isinstance(part, Unmet) and part.is_question
        if is_question and draft.state.focus and not draft.clauses and shapes.DO_I.match(draft.lower):
            continue  # "do we get a drink?" is a question, even where the rows may be drinks
        if is_question and draft.act is Act.TELL and _counts_parts(part.said, draft):
            continue
        if (
            draft.is_noun(part.said)
            or part.said.lower() in topics.ASIDES
            or (words and words <= headers and not is_question)
        ):
            draft.drop(part)


async def without_common_noun(draft: Draft, table: Table) -> None:
    """Where every row's type is "restaurant", that word is no wish. What stands beside it may be."""
    for clause in [c for c in draft.clauses if c.op is Op.IS and not c.is_test and draft.is_noun(c.value)]:
        is_value = draft.kind_of(clause) is Kind.CATEGORY
        if is_value and await table.count(conditions_of([clause])) == await table.count(()):
            draft.drop(clause)
            rest = [
                word
                for word in clause.said.split()
                if not is_typo_of(word, clause.value) and topic_stems(word) and not draft.is_noun(word)
            ]
            draft.unmet += [Unmet(" ".join(rest))] * bool(rest)
            is_bare = draft.act is Act.FIND and not (draft.clauses or draft.unmet or draft.marks)
            draft.act = Act.BROWSE if is_bare else draft.act


def _counts_parts(said: str, draft: Draft) -> bool:
    """ "Gear" is any goods, but "how many gears?" asks about the row at hand."""
    return bool(draft.state.focus and selling.HOW_MANY_WHAT.match(said.lower())) and not draft.names_table


async def with_same_value(draft: Draft, table: Table) -> None:
    """ "The same brand as Heron" searches for the others with its cell."""
    asked = [c for c in draft.clauses if c.op is Op.ASK and draft.kind_of(c) is Kind.CATEGORY]
    is_test = draft.has(shapes.YES_OR_NO) and not draft.has(shapes.IS_THERE)
    if len(asked) != 1 or len(draft.names) != 1 or is_test or not shapes.SAME_AS.search(draft.lower):
        return
    [name], column = draft.names, table.schema.column(asked[0].column)
    cells = {row.cells[column.name] for row in await table.named(name) if column.name in row.cells}
    if len(cells) == 1 and not column.several:
        draft.clauses = [c for c in draft.clauses if c not in asked and c.value != name]
        draft.marks.append(Mark.FRESH)
        draft.search(
            Clause(column.name, Op.IS, cells.pop()), Clause(table.schema.name_column.name, Op.NOT, name)
        )


def with_exceptions(draft: Draft) -> None:
    """ "What else is there besides Heron?" leaves that row out, and is not about it."""
    column = draft.schema.name_column.name
    for at, clause in enumerate(draft.clauses):
        span = draft.span_of(clause) if (clause.column, clause.op) == (column, Op.IS) else None
        if span and shapes.EXCEPT.search(draft.lower, 0, span[0]):
            draft.clauses[at] = replace(clause, op=Op.NOT)
            draft.act = Act.COUNT if draft.act is Act.COUNT else Act.LIST


async def with_short_names(draft: Draft, table: Table) -> None:
    """An everyday word stands for the one name that has it, but only where a name is called for."""
    column = table.schema.name_column.name
    unlisted = (clause for clause in draft.clauses if clause.op is Op.UNLISTED and not clause.is_test)
    is_of_rows = draft.act is Act.TELL or (
        any(clause.op in DEGREES for clause in draft.clauses) and draft.has(shapes.OR)
    )
    parts: list[Clause | Unmet] = [
        c for c in unlisted if is_of_rows and topics.is_of_kinds(c.column)
    ]  # "the wok"
    parts += [clause for clause in draft.clauses if (clause.column, clause.op) == (column, Op.UNLISTED)]
    is_compared = len(draft.names) == 1 and (draft.has(shapes.OR) or draft.has(shapes.THAN))
    parts += [
        unmet for unmet in draft.unmet if not unmet.is_question and (is_compared or draft.act is Act.TELL)
    ]
    parts += [Unmet(word) for word in draft.unused[:_MOST_WORDS] if is_compared]
    for part in parts:
        words = " ".join(word for word in words_of(part.said) if word not in STOP_WORDS)
        rows = await table.named(words) if words else ()
        is_called_for = (
            isinstance(part, Clause) or is_compared or any(r.key in draft.state.mentioned for r in rows)
        )
        if len({row.name for row in rows}) == 1 and is_called_for:
            draft.drop(part)
            draft.name(Clause(column, Op.IS, rows[0].name, part.said, is_guess=True))


async def with_passed_names(draft: Draft, table: Table) -> None:
    """ "How much is a clutch?" is about the one row that has the word in its name."""
    if draft.points or draft.has(shapes.IT) or not draft.has(selling.HOW_MUCH):
        return
    words = [word for word in words_of(draft.free) if word not in STOP_WORDS | CHATTER | selling.PRICE_WORDS]
    headers = {stem(word) for column in table.schema.columns for word in label_words(column.name)}
    words = [
        word for word in words if word.isalpha() and stem(word) not in headers and not draft.is_noun(word)
    ]
    found = {row.name: word for word in words[:_MOST_WORDS] for row in await table.named(word)}
    if len(found) != 1:
        return
    [(name, word)] = found.items()
    if any(c.value and word in words_of(c.said)[:-1] for c in draft.clauses):
        return  # a "bike service" is no Balance Bike
    if not draft.state.focus or words_of(name)[0] == word:  # it takes more to turn from the row at hand
        draft.unmet = [unmet for unmet in draft.unmet if word not in words_of(unmet.said)]
        draft.ask(Clause(table.schema.name_column.name, Op.IS, name, word, is_guess=True))


async def with_streets(draft: Draft, table: Table) -> None:
    """ "The branch on Mill Lane", in a table that is short enough to read through."""
    addresses = [c.name for c in columns_with(Sense.ADDRESS, table.schema) if c.kind is Kind.TEXT]
    if not addresses and re.search(rf"\b(?:{STREETS})\W*$", draft.free):
        addresses = [c.name for c in table.schema.columns if c.kind is Kind.TEXT and not c.role]
    match = shapes.ON_A_STREET.search(draft.free) if addresses and not draft.has(shapes.IT) else None
    words = set(words_of(match[1])) - STOP_WORDS if match else set()
    if not match or not words or draft.names or await table.count(()) > MAX_LIMIT:
        return
    rows = (await table.kb.query(Query(limit=MAX_LIMIT))).rows
    streets = {row.name: words_of(row.cells.get(addresses[0], "").partition(",")[0]) for row in rows}
    there = [
        name for name, street in streets.items() if words <= set(street) and not "".join(words).isdigit()
    ]
    if len(there) == 1 and all(
        draft.is_noun(c.said) or c in draft.clauses_at(match.span(1)) for c in draft.clauses
    ):
        draft.take([match.span()])
        draft.ask(
            Clause(table.schema.name_column.name, Op.IS, there[0], match[1]), Clause(addresses[0], Op.ASK)
        )


def with_content(draft: Draft) -> None:
    """ "What's in it?" and "what's it about?" are for the description."""
    columns = draft.schema.having(Role.DESCRIPTION)
    if columns and (match := topics.CONTENT.search(draft.free)):
        asked = [c.column for c in draft.clauses_at(match.span()) if "ingredients" in label_words(c.column)]
        draft.take([match.span()])
        draft.ask(Clause((*asked, columns[0].name)[0], Op.ASK))


def with_apposition(draft: Draft) -> None:
    """In "is the Zephyr jacket warm?", "jacket" only helps to say which row."""
    name = draft.schema.name_column.name
    ends = [span[1] for c in draft.clauses if c.column == name and (span := draft.span_of(c))]
    for at, clause in enumerate(draft.clauses):
        span = draft.span_of(clause)
        is_kind = topics.KINDS.intersection(label_words(clause.column))
        if is_kind and span and span[0] - 1 in ends and draft.lower[span[1] :].strip(" ?"):
            draft.clauses[at] = replace(clause, is_test=False)
