"""Takes a message as one need, where the parser cut it into scraps or passed over much of it.

Of "a light that comes on when someone walks past" it makes a guess at "light" and an unmet "walks past".
"""

from dataclasses import dataclass, replace

from hmn_policy.bots.table.commands import DEGREES, SUMMARIES, Act, Clause, Command, Mark, Op
from hmn_policy.bots.table.outcomes import ANSWERS, Lack, Outcome, Result
from hmn_policy.bots.table.prose.passages import Passage
from hmn_policy.bots.table.prose.spelling import is_typo_of
from hmn_policy.bots.table.state import State
from hmn_policy.lang.en import idioms
from kb.schema import Role, Schema
from kb.search.sentences import whole_sentence

NOT_UNDERSTOOD = (Result.DECLINE, Result.BROWSE, Result.BROWSE_MORE, Result.OFFER_ANY)


@dataclass(frozen=True)
class Need:
    words: str  # the message, less what the columns serve
    search: Command  # for what they serve

    def met_by(self, passage: Passage) -> Command:
        sentence = Clause(passage.column, Op.IS, whole_sentence(passage.sentence))
        return replace(self.search, clauses=(*self.search.clauses, sentence))


def need_in(said: str, command: Command, outcome: Outcome, state: State, schema: Schema) -> Need | None:
    """None for a message that was understood, and for one that is no search."""
    doubts = [clause for clause in command.clauses if _is_doubtful(clause)]
    is_passed_over = command.act not in (Act.TELL, Act.COUNT, Act.OPTIONS) and len(outcome.unused) > 1
    if not (outcome.gaps or doubts or is_passed_over or outcome.result in NOT_UNDERSTOOD):
        return None
    described = {column.name for column in schema.having(Role.DESCRIPTION)}
    firm = [clause for clause in command.clauses if clause not in doubts and clause.column not in described]
    if _asks_for_fact(said.lower(), outcome, state) or any(
        clause.column == schema.name_column.name or clause.op in (Op.ASK, *DEGREES, *SUMMARIES)
        for clause in firm
    ):
        return None
    for clause in firm:
        said = said.replace(clause.said, "")
    bounds = tuple(unmet for unmet in command.unmet if idioms.BOUNDED.search(unmet.said.lower()))
    wishes = tuple(replace(clause, is_test=False) for clause in firm)
    return Need(said, Command(Act.FIND, wishes, (Mark.FRESH,), bounds))


def _is_doubtful(clause: Clause) -> bool:
    return clause.op is Op.UNLISTED or (clause.is_guess and not is_typo_of(clause.said, clause.value))


def _asks_for_fact(said: str, outcome: Outcome, state: State) -> bool:
    asks = idioms.IT.search(said) or any(gap.lack is Lack.QUESTION for gap in outcome.gaps)
    asks = asks or (outcome.result in ANSWERS and not outcome.unused)  # "start time?"
    seeks = idioms.SEEKING.search(said) or idioms.CAN_YOU.search(said)
    return bool(idioms.FACT_QUESTION.match(said) or (state.focus and asks and not seeks))
