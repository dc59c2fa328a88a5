"""What the user's message does, as far as that bears on leading them."""

from enum import Enum

from hmn_policy.bots.table.commands import Act, Command
from hmn_policy.bots.table.state import Prompt
from hmn_policy.lang.en.lead import OBJECTION, QUESTION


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


def reaction_to(said: str, command: Command, prompt: Prompt) -> Reaction:
    """`prompt` is what the last reply asked, to which a yes or a no is then the answer."""
    was_asked = (
        prompt.readings or prompt.waiting or (prompt.proposal and prompt.proposal.act is not Act.ACCEPT)
    )
    if command.clauses or command.unmet or (was_asked and command.act in (Act.AFFIRM, Act.ACCEPT, Act.DENY)):
        return Reaction.ASKS
    if command.act is not Act.DECLINE:
        return _OF_ACTS.get(command.act, Reaction.ASKS)
    # The parser declines chat about a row, which needs no apology, as it does a question about the weather.
    if QUESTION.search(said):
        return Reaction.STRAYS
    return Reaction.OBJECTS if OBJECTION.search(said) else Reaction.LISTENS
