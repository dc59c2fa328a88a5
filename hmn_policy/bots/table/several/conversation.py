"""What a conversation about several tables has established."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hmn_policy.bots.table.commands import PastTurn, ReplyKind
from hmn_policy.bots.table.state import Prompt, State


@dataclass(frozen=True)
class Conversation:
    topic: str  # the table that the talk is about; a help sheet never is
    states: Mapping[str, State] = field(default_factory=dict)

    def state(self, table: str) -> State:
        return self.states.get(table, State())

    def after(self, table: str, state: State) -> "Conversation":
        """What another table asked has gone unanswered, so a later "yes" is not for it."""
        others = {name: replace(other, prompt=Prompt()) for name, other in self.states.items()}
        return Conversation(table, {**others, table: state})

    def after_aside(self) -> "Conversation":
        """After a help sheet's answer or a fallback, the talk is about what it was before."""
        state = self.state(self.topic)
        return self.after(self.topic, replace(state, prompt=Prompt()).after(PastTurn(ReplyKind.CHAT)))
