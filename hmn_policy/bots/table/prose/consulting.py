"""Carries out a command with the help of the table's descriptions."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from hmn_policy.bots.table.commands import SUMMARIES, Act, Clause, Command, Mark, Op, Unmet
from hmn_policy.bots.table.outcomes import ANSWERS, LISTS, OFFERS, Gap, Lack, Outcome, Result
from hmn_policy.bots.table.prose.descriptions import LEAD, Found, find, find_need
from hmn_policy.bots.table.prose.needs import NOT_UNDERSTOOD, need_in
from hmn_policy.bots.table.prose.passages import Passage, Passages, stems_of
from hmn_policy.bots.table.prose.spelling import is_typo_of
from hmn_policy.bots.table.state import State
from hmn_policy.lang.en import idioms
from hmn_policy.lang.en.messages import IS_IT, QUESTION
from kb.english.words import frequency, stem
from kb.query import Query, Row
from kb.search.sentences import is_whole_sentence

# Cosines. The first is low, since a row has few sentences, and the user sees what the quoted one does say.
ANSWERS_A_QUESTION = 0.38
SETTLES = 0.5  # below it, the reply also says that it has no information
SAME_KIND = 0.58  # likewise, for a thing that is asked for by a name which no text has
UNASKED = 0.5  # of a sentence with a message in which the parser found no wish
EVERYDAY = 60_000  # by `frequency`; a commoner word that the parser passed over is hardly a wish


@dataclass(frozen=True)
class Consulted:
    command: Command  # as it was carried out
    outcome: Outcome
    passages: Sequence[Passage] = ()  # to quote
    likeness: float = 0.0  # of the message to the sentence that served it


@dataclass(frozen=True)
class Consultation:
    said: str
    state: State
    execute: Callable[[Command], Awaitable[Outcome]]
    passages: Passages

    async def of(self, command: Command) -> Consulted:
        """The parser's own conditions on a description are looked for as warily as any unmet words."""
        columns = self.passages.columns
        own = [c for c in command.clauses if c.column in columns and c.op not in (Op.ASK, Op.ANY)]
        guesses = [clause for clause in command.clauses if await self._has_rival_text(clause)]
        best = await self._consulted(_as_unmet(command, [*own, *guesses]))
        if {gap.said for gap in best.outcome.gaps} & {clause.said for clause in guesses}:
            best = await self._consulted(_as_unmet(command, own))  # no row that fits the rest has that text
        best = await self._as_one_need(best) or best
        if best.outcome.result not in (*OFFERS, *LISTS):
            return best
        conditions = best.outcome.state.search.conditions
        quotes = [each for row in best.outcome.rows for each in self.passages.meeting(row, conditions)]
        return replace(best, passages=quotes)

    async def _consulted(self, command: Command) -> Consulted:
        plain = Consulted(command, await self.execute(command))
        return await self._answered(plain) or await self._searched(plain) or plain

    async def _as_one_need(self, best: Consulted) -> Consulted | None:
        need = need_in(self.said, best.command, best.outcome, self.state, self.passages.schema)
        if not need or not (passage := await find_need(need.words, self.passages)):
            return None
        command = need.met_by(passage)
        found = await self.execute(command)
        is_found = found.result in (*OFFERS, *LISTS)
        return Consulted(command, found, likeness=passage.likeness) if is_found else None

    async def _has_rival_text(self, clause: Clause) -> bool:
        """Whether a description may serve the words better than the parser's guess at a value does."""
        if not clause.is_guess or clause.op not in (Op.IS, Op.AND) or clause.column in self.passages.columns:
            return False
        if is_typo_of(clause.said, clause.value):
            return False
        words, said, value = (
            self.passages.keywords(clause.said),
            stems_of(clause.said),
            stems_of(clause.value),
        )
        is_other_word = not value & said and clause.column != self.passages.schema.name_column.name
        if (len(words) > 1 or is_other_word) and await self.passages.with_words(words):
            return True
        is_doubtful = not value <= said and (clause.rivals or len(words) > 1)
        return bool(is_doubtful and (await find([clause.said], self.said, (), self.passages)).met)

    async def _answered(self, plain: Consulted) -> Consulted | None:
        """A question about one row, from its own sentences. They also beat a guess at a column."""
        command, outcome = plain.command, plain.outcome
        if outcome.result is Result.DECLINE and self.state.focus and QUESTION.match(self.said):
            command = Command(Act.TELL, unmet=(Unmet(self.said, is_question=True),))
            outcome = await self.execute(command)
        elif (
            command.unmet and not command.clauses and self.state.focus and idioms.IT.search(self.said.lower())
        ):
            # "I have a pacemaker, is that ok?"
            command = Command(Act.TELL, (), command.marks, tuple(Unmet(u.said, True) for u in command.unmet))
            outcome = await self.execute(command)
        if outcome.result not in (*ANSWERS, Result.GAPS) or not outcome.state.subject:
            return None
        query = Query(keys=outcome.state.focus[:1])
        guesses = [clause for clause in outcome.guesses if clause.op is Op.ASK]
        asked = [gap.said for gap in outcome.gaps if gap.lack is not Lack.NAME] + [c.said for c in guesses]
        found = {
            words: passage
            for row in (await self.passages.kb.query(query)).rows
            for words in asked
            if (passage := await self._answering(words, row))
        }
        if not found:
            return None
        if beaten := [clause for clause in guesses if clause.said in found]:
            clauses = tuple(c for c in command.clauses if not (c.is_guess and c.said in found))
            unmet = (Unmet(clause.said, is_question=True) for clause in beaten)
            command = replace(command, act=Act.TELL, clauses=clauses, unmet=(*command.unmet, *unmet))
            outcome = await self.execute(command)
        sure = {words for words, passage in found.items() if self._settles(passage, words)}
        gaps = tuple(gap for gap in outcome.gaps if gap.said not in sure)
        outcome = replace(outcome, gaps=gaps, query=outcome.query or query)
        return Consulted(command, outcome, list(found.values()), max(p.likeness for p in found.values()))

    async def _answering(self, words: str, row: Row) -> Passage | None:
        if not (stems := set(map(stem, self.passages.keywords(words)))):
            return None
        question = re.sub(re.escape(row.name), "it", self.said, flags=re.IGNORECASE) or words
        ranked = await self.passages.for_question([words, question], row)
        literal = (each for each in ranked if stems <= stems_of(each.sentence))
        return next(literal, None) or next((p for p in ranked if p.likeness >= ANSWERS_A_QUESTION), None)

    def _settles(self, passage: Passage, words: str) -> bool:
        """Or else it is only related, as "Certified organic" is to "kosher", and the words stay unmet."""
        shared = set(map(stem, self.passages.keywords(words))) & stems_of(passage.sentence)
        return bool(shared) or passage.likeness >= SETTLES

    async def _searched(self, plain: Consulted) -> Consulted | None:
        """Among the rows that fit the search so far, or else among those that fit this message."""
        command, outcome = plain.command, plain.outcome
        if not (wishes := self._wishes(plain)):
            return None
        so_far = tuple(c for c in outcome.state.search.conditions if c.column not in self.passages.columns)
        spoken_of = {clause.column for clause in (outcome.command or command).clauses}
        own = tuple(condition for condition in so_far if condition.column in spoken_of)
        said = self.said  # less what a column serves, or any jacket would pass for "a fireproof jacket"
        for clause in command.clauses:
            said = said.replace(clause.said, "") if clause.said.strip() not in wishes else said
        found = narrow = await find(wishes, said, so_far, self.passages)
        if own != so_far:
            broad = await find(wishes, said, own, self.passages)
            found = (
                broad
                if (len(broad.met), broad.likeness - LEAD) > (len(narrow.met), narrow.likeness)
                else narrow
            )
        if not found.met or (not outcome.gaps and found.likeness < UNASKED):
            return None
        ops = {clause.op for clause in command.clauses}
        is_figure = command.act is Act.COUNT or not ops.isdisjoint((Op.LOWEST, Op.HIGHEST, *SUMMARIES))
        is_by_meaning = is_whole_sentence(found.clauses[0].value)
        if is_figure and is_by_meaning:  # the nearest row or two are not all that were meant
            return None
        command = self._with(found, command, is_fresh=found is not narrow)
        searched = await self.execute(command)
        is_kind = idioms.ASKS_FOR_KIND.match(self.said.lower()) and is_by_meaning
        if found.is_loose or (is_kind and found.likeness < SAME_KIND):  # "zumba" finds a spin class
            gaps = (Gap(gap.said, Lack.WISH) for gap in outcome.gaps if gap.said in found.met)
            searched = replace(searched, gaps=(*searched.gaps, *gaps))
        return Consulted(command, searched, likeness=found.likeness)

    def _wishes(self, plain: Consulted) -> list[str]:
        command, outcome, lower = plain.command, plain.outcome, self.said.lower()
        is_about_row = outcome.result in (*ANSWERS, Result.GAPS) and outcome.state.subject
        seeks = idioms.SEEKING.search(lower) and not idioms.IT.search(lower) and not outcome.columns
        seeks = seeks and all(
            clause.column != self.passages.schema.name_column.name for clause in command.clauses
        )
        is_of_stranger = any(gap.lack is Lack.NAME for gap in outcome.gaps) and any(
            clause.op is Op.ASK for clause in command.clauses
        )
        if (is_about_row and not seeks) or is_of_stranger:
            return []
        if outcome.gaps:
            return [gap.said for gap in outcome.gaps if seeks or gap.lack is not Lack.QUESTION]
        if outcome.result in NOT_UNDERSTOOD:
            return [self.said] if self.said and not IS_IT.match(lower) else []
        is_vague = outcome.result in (*OFFERS, *LISTS) and not outcome.order and (outcome.count or 0) > 1
        if not is_vague or command.act is Act.MORE:
            return []
        # The parser now and then takes a need for small talk: "my dog bolts his food".
        left = outcome.unused
        return [" ".join(left)] if len(left) > 1 or any(frequency(word) < EVERYDAY for word in left) else []

    def _with(self, found: Found, command: Command, is_fresh: bool) -> Command:
        kept = tuple(clause for clause in command.clauses if clause.said.strip() not in found.met)
        return replace(
            command,
            act=command.act if command.act in (Act.LIST, Act.COUNT, Act.MORE) else Act.FIND,
            clauses=(*kept, *found.clauses),
            marks=(*command.marks, *[Mark.FRESH] * is_fresh),
            unmet=tuple(unmet for unmet in command.unmet if unmet.said not in found.met),
        )


def _as_unmet(command: Command, clauses: Sequence[Clause]) -> Command:
    return replace(
        command,
        clauses=tuple(clause for clause in command.clauses if clause not in clauses),
        unmet=(*command.unmet, *(Unmet(clause.said or clause.value, clause.is_test) for clause in clauses)),
    )
