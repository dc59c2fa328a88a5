"""Allergies and diets, where a misreading could do harm."""

from dataclasses import replace

from hmn_policy.bots.table.commands import Clause, Op, Unmet
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.lang.en import idioms
from kb.english.words import STOP_WORDS, label_words, stem, words_of
from kb.query import Condition, Operator
from kb.schema import Kind


async def with_diets(draft: Draft, table: Table) -> None:
    contents = [
        column.name
        for column in table.schema.columns
        if column.kind is Kind.CATEGORY and idioms.CONTENTS.intersection(label_words(column.name))
    ]

    def as_meant(clause: Clause) -> Clause:
        if "free" in words_of(clause.value):  # "gluten free" is a wish for that value, and not against it
            is_misread = clause.op is Op.NOT and not idioms.DENIAL.search(draft.lower)
            return replace(clause, op=Op.IS) if is_misread else clause
        is_for_it = clause.column in contents and clause.op in (Op.IS, Op.AND, Op.OR)
        return replace(clause, op=Op.NOT) if is_for_it else clause  # who has a nut allergy wants no nuts

    for clause in [c for c in draft.clauses if draft.kind_of(c) is Kind.YES_NO and _is_other_diet(c)]:
        draft.drop(clause)
        draft.unmet.append(Unmet(clause.said, clause.is_test or clause.op is Op.ASK))
    if draft.has_message and idioms.ALLERGY.search(draft.lower):
        draft.rewrite(as_meant)
        for column in contents[:1]:
            await _with_allergens(draft, column, table)
    for clause in [c for c in draft.clauses if c.op is Op.IS and draft.kind_of(c) is Kind.CATEGORY]:
        stricter = idioms.IMPLIED_BY.get(clause.value.lower())
        if stricter and await _has(table, clause.column, stricter):
            draft.clauses.append(replace(clause, value=stricter, is_guess=False))


def _is_other_diet(clause: Clause) -> bool:
    """What is fit for vegetarians need not be for vegans."""
    said, headed = (
        {stem(word).replace("veggy", "vegetarian") for word in words} & idioms.DIETS
        for words in (words_of(clause.said), label_words(clause.column))
    )
    return bool(said and headed) and said.isdisjoint(headed)


async def _with_allergens(draft: Draft, column: str, table: Table) -> None:
    """ "Dairy free" and "a nut allergy", if the table lists every allergen that the words name."""
    parts: list[Clause | Unmet] = [*draft.unmet, *(c for c in draft.clauses if c.op is Op.UNLISTED)]
    for part in (part for part in parts if idioms.ALLERGY.search(part.said.lower())):
        words = [w for w in words_of(idioms.ALLERGY.sub("", part.said.lower())) if w not in STOP_WORDS]
        values = [w if await _has(table, column, w) else idioms.SAME_ALLERGEN.get(w, w) for w in words]
        if values and all([await _has(table, column, value) for value in values]):
            draft.drop(part)
            clauses = (Clause(column, Op.NOT, value, part.said, is_test=True) for value in values)
            (draft.ask if draft.is_about_row else draft.search)(*clauses)


async def _has(table: Table, column: str, value: str) -> bool:
    return bool(await table.try_count(Condition(column, Operator.IS, (value,))))
