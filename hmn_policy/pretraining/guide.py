"""What a bot that leads is trained to do: react to the user, then move towards the target."""

from dataclasses import dataclass, replace

from hmn_policy.bots.lead.leads import Lead
from hmn_policy.bots.lead.plans import Move, Plan, Reaction, Remark, cells_told
from hmn_policy.dialogue import Dialogue, Token
from hmn_policy.pretraining.grammar import wording
from hmn_policy.pretraining.replies import Replier
from kb.query import Row
from kb.schema import Schema

LAST_DELAY = 2  # the number, from 0, of the reply that arrives whatever the user says
HURRIES = (Reaction.OBJECTS, Reaction.WANTS_ANOTHER, Reaction.LEAVES)


@dataclass(frozen=True)
class Intent:
    """What the user's message does."""

    reaction: Reaction
    row: Row | None = None  # that it names
    columns: tuple[str, ...] = ()  # that it asks for


class Guide:
    """One conversation."""

    def __init__(self, lead: Lead, schema: Schema) -> None:
        self.lead = lead
        self.told: list[str] = []
        self.number = 0
        self._schema = schema

    def reply(self, intent: Intent) -> tuple[Plan, list[Remark]]:
        rows = {row.name: row for row in (self.lead.topic, self.lead.target)}
        subject = intent.row or next((rows[text] for text in reversed(self.told) if text in rows), None)
        is_question = intent.reaction in (Reaction.ASKS, Reaction.WANTS_MORE)
        plan = Plan(
            intent.reaction, self._move(intent, is_question), subject if is_question else None, intent.columns
        )
        remarks = plan.remarks(self.lead, self.told, self._schema)
        self.told += cells_told(remarks)
        self.number += 1
        return plan, remarks

    def _move(self, intent: Intent, is_question: bool) -> Move:
        if self.number == 0:
            return Move.OPEN
        is_time = self.number >= LAST_DELAY or intent.reaction in HURRIES or intent.row == self.lead.target
        if is_time and self.lead.target.name not in self.told:
            return Move.BRIDGE
        endings = {Reaction.THANKS: Move.CLOSE, Reaction.LEAVES: Move.PART}
        return Move.WAIT if is_question else endings.get(intent.reaction, Move.GO_ON)


def worded(remark: Remark, turn: int, schema: Schema, replier: Replier) -> Dialogue:
    """Teaches how to say a remark."""
    slots = {}
    if remark.topic:
        [row], [column] = remark.about.rows, remark.about.columns
        slots = {"topic": [Token.name(remark.topic)], "shared": [Token.cell(row, column)]}
    reply = replier.say(wording("guide")["bot"][remark.rule], remark.style(turn), remark.about, slots)
    return Dialogue((replace(remark.turn(schema, turn), reply=reply),))
