"""Looks in a table's descriptions for the wishes that no column could serve.

A false match would pass for an answer, so whatever is in doubt stays unmet.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hmn_policy.bots.table.commands import Clause, Op
from hmn_policy.bots.table.prose.passages import Conditions, Passage, Passages, stems_of
from hmn_policy.lang.en.messages import CLAUSE_END, DEGREE_WORDS, EXCLUSION, RIVALS, without_ages
from hmn_policy.models.table.matcher import TYPICAL, standing
from kb.english.prose import NEGATION
from kb.english.words import stem, words_of
from kb.search.index import sentences_with
from kb.search.sentences import affirmed, whole_sentence

LEAST_STANDING = 0.33
CLEAR_STANDING = 0.25  # is enough for a sentence with this lead over every other row's:
LEAD = 0.1
RELATED = 0.25  # each of several wishes must be this near the row for one sentence to meet them all
MARGIN = 0.02  # from the best, within which another sentence matches too
MOST_SENTENCES = 3
# A sentence's standing and its lead together.
CONVINCING = 0.44  # below it, the reply also says that it can't check the wish
PLAIN = 0.52  # from here on, it overrules the parser


@dataclass(frozen=True)
class Found:
    clauses: tuple[Clause, ...] = ()
    met: frozenset[str] = frozenset()  # the wishes
    likeness: float = 0.0
    is_loose: bool = False  # the nearest that there is, which need not be what was wanted


async def find(wishes: Sequence[str], said: str, conditions: Conditions, passages: Passages) -> Found:
    """By the wishes' own words, unless the message as a whole plainly means another sentence."""
    wishes = [wish for wish in wishes if not DEGREE_WORDS.intersection(words_of(wish))]
    if not any(map(passages.keywords, wishes)):
        return Found()
    by_word = await _by_word([w for w in wishes if not _is_excluded(w, said)], conditions, passages)
    ranked = await passages.for_search(list(dict.fromkeys((" ".join(wishes), said))), conditions)
    values = [clause.value for clause in by_word.clauses]
    literal = next((each for each in ranked if values and sentences_with(values, each.sentence)), None)
    by_word = replace(by_word, likeness=literal.likeness if literal else 0.0)
    is_whole = by_word.met.issuperset(wishes)
    if is_whole and (not literal or literal.likeness > ranked[0].likeness - LEAD):
        return by_word
    by_meaning = await _by_meaning(wishes, said, _standing_out(ranked), conditions, passages)
    by_meaning = replace(by_meaning, is_loose=min(_plainness(ranked), by_meaning.likeness) < CONVINCING)
    return by_meaning if by_meaning.met and len(by_meaning.met) >= len(by_word.met) else by_word


async def find_need(said: str, passages: Passages) -> Passage | None:
    """The one sentence of the table that a message as a whole plainly means."""
    if not passages.keywords(said):
        return None
    ranked = await passages.for_search([said], ())
    if _plainness(ranked) < PLAIN:
        return None
    parts = CLAUSE_END.split(said)
    return None if any(_contradicts(ranked[0], part.strip(), said, passages) for part in parts) else ranked[0]


async def _by_word(wishes: Sequence[str], conditions: Conditions, passages: Passages) -> Found:
    clauses: list[Clause] = []
    for wish in wishes:
        if condition := await passages.with_words(passages.keywords(wish), conditions):
            op = Op.AND if any(clause.column == condition.column for clause in clauses) else Op.IS
            clauses.append(Clause(condition.column, op, condition.values[0], wish))
            conditions += (condition,)
    return Found(tuple(clauses), frozenset(clause.said for clause in clauses))


async def _by_meaning(
    wishes: Sequence[str], said: str, best: Sequence[Passage], conditions: Conditions, passages: Passages
) -> Found:
    best = [each for each in best if not any(_contradicts(each, wish, said, passages) for wish in wishes)]
    if not best:
        return Found()
    met = list(wishes)
    for wish in wishes if len(wishes) > 1 else ():
        own = (each for each in await passages.for_search([wish], conditions) if each.row == best[0].row)
        if max((each.likeness for each in own), default=0.0) < RELATED:
            met.remove(wish)
    clauses = (
        Clause(each.column, Op.IS, whole_sentence(each.sentence), wish)
        for wish in met[:1]
        for each in best[:MOST_SENTENCES]
        if each.column == best[0].column
    )
    return Found(tuple(clauses), frozenset(met), best[0].likeness)


def _standing_out(ranked: Sequence[Passage]) -> list[Passage]:
    """The nearest sentences, one for a row, if they are near enough."""
    by_row = _by_row(ranked)
    top, *others = [each.likeness for each in by_row] or [0.0]
    is_clear = top - max(others, default=TYPICAL) >= LEAD
    if standing(top, others) < (CLEAR_STANDING if is_clear else LEAST_STANDING):
        return []
    return [each for each in by_row if each.likeness >= top - MARGIN]


def _plainness(ranked: Sequence[Passage]) -> float:
    """The nearest sentence's standing, and its lead over every other row's."""
    top, *others = [each.likeness for each in _by_row(ranked)] or [0.0]
    return standing(top, others) + top - max(others, default=TYPICAL)


def _by_row(ranked: Sequence[Passage]) -> list[Passage]:
    nearest = {each.row.name: each for each in reversed(ranked)}
    return sorted(nearest.values(), key=lambda each: -each.likeness)


def _is_excluded(wish: str, said: str) -> bool:
    before = said[: max(said.casefold().find(wish.casefold()), 0)]
    return bool(NEGATION.search(f"{CLAUSE_END.split(before)[-1]} {wish}") or EXCLUSION.search(before))


def _contradicts(passage: Passage, wish: str, said: str, passages: Passages) -> bool:
    """To an encoder "wide feet" is much like "narrow feet", and "no hood" like "a hood"."""
    wish = without_ages(wish)
    wished, stated = set(map(stem, passages.keywords(wish))), stems_of(affirmed(passage.sentence))
    denied = stems_of(passage.sentence) - stated
    unwanted = wished if _is_excluded(wish, said) else set()
    if (denial := NEGATION.search(wish)) and denial[0].lower() != "free":  # "eggs won't stick"
        unwanted = wished & stems_of(wish[denial.end() :])
    if unwanted & stated or (wished - unwanted) & denied or set(re.findall(r"\b\d+\b", wish)) - stated:
        return True
    return any((wished & rivals) - stated and stated & rivals - wished for rivals in RIVALS)
