"""Finds a column or a value for words that the network left unmet, by their spelling."""

from hmn_policy.bots.table.commands import Clause, Op, Unmet
from hmn_policy.bots.table.execution.resolution.draft import Draft
from hmn_policy.bots.table.execution.table import Table
from hmn_policy.lang.en import idioms
from hmn_policy.lang.en.kin import kin_of
from hmn_policy.lang.en.messages import CHATTER
from kb.english.headers import names_people
from kb.english.prose import NEGATION
from kb.english.words import STOP_WORDS, label_words, stem, words_of
from kb.query import Condition, Operator
from kb.schema import Column, Kind


def with_headers(draft: Draft) -> None:
    """A question that has a header's own word is about that column: "what cert?", "and for students?"."""
    is_follow_up = draft.follows_facts and draft.has(idioms.FOLLOW_UP) and not draft.clauses
    has_rows = draft.points or draft.state.focus or draft.state.listed
    for unmet in [each for each in draft.unmet if has_rows and (each.is_question or is_follow_up)]:
        columns = _headed(unmet.said, draft)
        if draft.has(idioms.YES_OR_NO):  # "is it safe for cats?" is not about "Cat. no."
            columns = [column for column in columns if column.kind is Kind.YES_NO]
        if columns:
            draft.drop(unmet)
            draft.ask(*(Clause(column.name, Op.ASK, said=unmet.said) for column in columns))
    for word in idioms.WHAT_X.findall(draft.free):
        columns = _headed(word, draft) if word in draft.unused else []
        draft.clauses += [Clause(c.name, Op.ASK, said=word) for c in columns if c.kind is Kind.CATEGORY]


def with_who(draft: Draft) -> None:
    """ "Who teaches yoga?" wants the teachers, and not only the classes."""
    people = [c for c in draft.schema.columns if c.kind is Kind.CATEGORY and names_people(c.name)]
    is_dropped = len(people) == 1 and all(clause.column != people[0].name for clause in draft.clauses)
    if is_dropped and draft.clauses and not draft.unmet and idioms.WHO_DOES.match(draft.lower):
        draft.clauses.append(Clause(people[0].name, Op.ASK))


async def with_none(draft: Draft, table: Table) -> None:
    """ "Caffeine free", where the column of that name has a value for none."""
    for unmet in [each for each in draft.unmet if idioms.FREE_OF.fullmatch(each.said.lower())]:
        for column in _headed(idioms.FREE_OF.sub(r"\1\2", unmet.said.lower()), draft):
            if await table.try_count(Condition(column.name, Operator.IS, ("none",))):
                draft.drop(unmet)
                draft.clauses.append(Clause(column.name, Op.IS, "None", unmet.said, unmet.is_question))


async def with_kin(draft: Draft, table: Table) -> None:
    """ "French" finds France, and "do they deliver?" delivery."""
    parts: list[Clause | Unmet] = [*draft.unmet, *(c for c in draft.clauses if c.op is Op.UNLISTED)]
    for part in parts if not NEGATION.search(draft.lower) else ():
        words = [w for w in words_of(part.said) if w not in STOP_WORDS | CHATTER and not draft.is_noun(w)]
        if len(words) != 1 or not (forms := kin_of(words[0])):
            continue
        found = [
            mention
            for form, mentions in zip(forms, await table.kb.find(forms), strict=True)
            for mention in mentions
            if not mention.is_number and words_of(mention.value) == words_of(form)
            if table.schema.column(mention.columns[0]).kind is Kind.CATEGORY
        ]
        if found:
            is_test = part.is_question if isinstance(part, Unmet) else part.is_test
            draft.drop(part)
            draft.clauses.append(Clause(found[0].columns[0], Op.IS, found[0].value, part.said, is_test))


def topic_stems(words: str) -> set[str]:
    return {stem(word) for word in words_of(words) if word not in STOP_WORDS} - idioms.HEADER_FILLER


def header_stems(column: Column) -> set[str]:
    return {stem(word) for label in (column.name, column.label, *column.words) for word in label_words(label)}


def _headed(words: str, draft: Draft) -> list[Column]:
    """The one column whose header has all the words, or else those whose headers mean the same."""
    stems, columns = topic_stems(words), [c for c in draft.schema.columns if c.kind is not Kind.NAME]
    if len(own := [column for column in columns if stems and stems <= header_stems(column)]) == 1:
        return own
    alike = idioms.HEADER_SYNONYMS.get(" ".join(stems), frozenset())
    return [column for column in columns if alike & header_stems(column)]
