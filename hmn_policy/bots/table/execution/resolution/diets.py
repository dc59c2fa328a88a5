"""Allergies and diets, where a misreading could do harm."""

from dataclasses import replace

from hmn_policy.bots.table.commands import Clause, Op
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.lang.en import idioms
from kb.english.words import label_words, words_of
from kb.query import Condition, Operator
from kb.schema import Kind


async def with_diets(draft: Draft, table: Table) -> None:
    contents = {c.name for c in table.schema.columns if idioms.CONTENTS.intersection(label_words(c.name))}

    def avoiding(clause: Clause) -> Clause:
        is_wish = clause.column in contents and clause.op in (Op.IS, Op.AND, Op.OR)
        return replace(clause, op=Op.NOT) if is_wish and "free" not in words_of(clause.value) else clause

    if idioms.ALLERGY.search(draft.lower):  # who has a nut allergy is not asking for nuts
        draft.rewrite(avoiding)
    for clause in [c for c in draft.clauses if c.op is Op.IS and c.column not in contents]:
        if (stricter := idioms.IMPLIED_BY.get(clause.value.lower())) and (
            table.schema.column(clause.column).kind is Kind.CATEGORY
            and await table.try_count(Condition(clause.column, Operator.IS, (stricter,)))
        ):
            draft.clauses.append(replace(clause, value=stricter, is_guess=False))
