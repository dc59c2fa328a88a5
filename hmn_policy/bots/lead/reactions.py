"""What the user's message does, as far as that bears on leading them."""

from enum import Enum

from hmn_policy.bots.lead.bot import LeadTurn
from hmn_policy.bots.table.commands import Act, Command, Mark
from hmn_policy.bots.table.state import State
from hmn_policy.lang.en.lead import ANOTHER, GREETING, OBJECTION, QUESTION


class Reaction(str, Enum):
    ASKS = "asks"  # for something that a table bot answers
    LISTENS = "listens"
    AGREES = "agrees"
    OBJECTS = "objects"
    WANTS_ANOTHER = "wants_another"
    GREETS = "greets"
    THANKS = "thanks"
    LEAVES = "leaves"
    STRAYS = "strays"


_OF_ACTS = {
    Act.ACCEPT: Reaction.AGREES,
    Act.AFFIRM: Reaction.LISTENS,
    Act.DENY: Reaction.OBJECTS,
    Act.FIND: Reaction.WANTS_ANOTHER,
    Act.MORE: Reaction.WANTS_ANOTHER,
    Act.BROWSE: Reaction.WANTS_ANOTHER,
    Act.GREET: Reaction.GREETS,
    Act.THANK: Reaction.THANKS,
    Act.BYE: Reaction.LEAVES,
}


def reaction_to(said: str, command: Command, state: State, turn: LeadTurn) -> Reaction:
    if command.clauses or command.unmet or _answers_the_table_bot(command, state, turn):
        return Reaction.ASKS
    reaction = _OF_ACTS.get(command.act, Reaction.ASKS)
    if reaction is Reaction.GREETS and not GREETING.search(said):  # "good to hear"
        return Reaction.LISTENS
    # A question that the parser made nothing of must not be answered with the next recommendation.
    is_lost = reaction is Reaction.WANTS_ANOTHER and not ANOTHER.search(said)
    if command.act is not Act.DECLINE and not is_lost:
        return reaction
    # The parser declines chat about a row, which needs no apology, as it does a question about the weather.
    if QUESTION.search(said):
        return Reaction.STRAYS
    return Reaction.OBJECTS if OBJECTION.search(said) else Reaction.LISTENS


def _answers_the_table_bot(command: Command, state: State, turn: LeadTurn) -> bool:
    """A yes, a no or a "more" may be about a search, a question or a row other than the goal's."""
    is_elsewhere = state.subject not in turn.lead.keys
    if command.act is Act.MORE:
        return is_elsewhere or turn.has_arrived
    prompt, points = state.prompt, set(command.marks) - {Mark.FRESH, Mark.SAME}
    was_asked = (
        prompt.readings or prompt.waiting or (prompt.proposal and prompt.proposal.act is not Act.ACCEPT)
    )
    return command.act in (Act.AFFIRM, Act.ACCEPT, Act.DENY) and bool(is_elsewhere or was_asked or points)
