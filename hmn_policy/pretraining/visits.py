"""Guided dialogues: a simulated user agrees, objects and asks, while the bot leads from row to row."""

from dataclasses import replace

from hmn_policy.bots.corpus.tokens import tokenise
from hmn_policy.bots.lead.leads import Lead
from hmn_policy.bots.lead.plans import WORDINGS, Reaction
from hmn_policy.bots.table.commands import Act, Mark, Op
from hmn_policy.bots.table.outcomes import Outcome, Result, State
from hmn_policy.dialogue import Dialogue, Utterance
from hmn_policy.pretraining.grammar import rules_of, without_held_out, wording
from hmn_policy.pretraining.guide import Guide, Intent, worded
from hmn_policy.pretraining.moves import Mover, Said
from hmn_policy.pretraining.simulator import Simulator
from hmn_policy.pretraining.speaker import World
from hmn_policy.pretraining.utterances import command_of, dressed
from kb.query import Row

TURNS = 6
WORDINGS_PER_CONVERSATION = 2
TRIES_FOR_A_LINK = 3
MOVES = {
    "asks": 40,
    "checks": 6,
    "asks_again": 2,
    "agrees": 12,
    "listens": 9,
    "objects": 11,
    "wants_more": 4,
    "wants_another": 3,
    "thanks": 2,
    "leaves": 2,
    "greets": 1,
    "strays": 4,
    "asks_elsewhere": 3,
}


class Visitor(Mover):
    """Knows only the rows that have come up."""

    def __init__(self, world: World, known: tuple[Row, ...]) -> None:
        super().__init__(world, Outcome(Result.NOTHING, State()), None)
        self.known = known
        self.named: Row | None = None

    def name(self, row: Row | None = None, op: Op = Op.IS) -> str:
        self.named = row or self.random.choice(self.known)
        return super().name(self.named, op)

    def _choose_subject(self, picks: bool, pronoun: float = 0.7) -> bool:
        self.subject = self.pronoun if self.chance(pronoun) else self.name
        return self.subject == self.pronoun

    def does(self, kind: str) -> Said:
        match kind:
            case "asks":
                _, question = self.ask()
                return Act.TELL, self.say("reacts_and_asks", {"question": question, "it": self.pronoun})
            case "checks":
                return self.check()
            case "asks_again":
                self.draft.marks.append(Mark.SAME)
                return Act.TELL, self.say("same", {"it": self.name})
            case "asks_elsewhere":
                other = self.random.choice(self.world.rows)
                self.subject = self.unknown_name if self.chance(0.4) else lambda: self.name(other)
                return Act.TELL, self._question(False)
            case "wants_more":
                return self.describe()
            case "strays":
                return self.off_topic()
        return Act.ACCEPT, self.say(kind, {"it": lambda: self.name() if self.chance(0.2) else self.pronoun()})


async def guided_dialogues(simulator: Simulator, count: int, held_out: bool = False) -> list[Dialogue]:
    """From `count` conversations: a Dialogue for each plan, and then those that teach wording."""
    world, rules = simulator.worlds[held_out], rules_of(wording("guide")["user"])
    world = replace(world, grammar=world.grammar.under(rules if held_out else without_held_out(rules)))
    dialogues, shapes = [], {}
    for _ in range(count):
        guide = Guide(await _lead(simulator, world), world.schema)
        before: Utterance = ()
        intent = Intent(Reaction.LISTENS)
        for number in range(TURNS):
            now, intent = await _message(simulator, world, guide, intent) if number else ((), intent)
            seen = guide.lead.dialogue(number, guide.told, before, now)
            (plan, remarks), before = guide.reply(intent), now
            if number or world.random.random() < 0.1:  # openings are all alike
                history, asked = seen.turns
                dialogues.append(replace(seen, turns=(history, replace(asked, reply=plan.tokens()))))
            for remark in remarks:
                style = world.random.randrange(WORDINGS)
                shapes[remark.turn(world.schema, style).user] = remark, style

    # The bot only ever meets these few shapes, so the rare ones get as much practice as the common.
    different = [worded(remark, style, world.schema, simulator.replier) for remark, style in shapes.values()]
    return dialogues + world.random.choices(different, k=round(count * WORDINGS_PER_CONVERSATION))


async def _lead(simulator: Simulator, world: World) -> Lead:
    for _ in range(TRIES_FOR_A_LINK):
        topic = world.random.choice(world.rows)
        others = [row for row in world.rows if row.name != topic.name]
        # Chance pairs would share only common values, and real goals mostly share a rare one.
        column = world.random.choice(world.schema.columns).name
        alike = [row for row in others if row.cells.get(column, "") == topic.cells.get(column)]
        lead = await Lead.between(topic, world.random.choice(alike or others), simulator.kb, world.schema)
        if lead.link or world.random.random() < 0.3:
            break
    return lead


async def _message(
    simulator: Simulator, world: World, guide: Guide, last: Intent
) -> tuple[Utterance, Intent]:
    rows, name = (guide.lead.topic, guide.lead.target), world.schema.name_column.name
    while True:
        [kind] = world.random.choices(list(MOVES), list(MOVES.values()))
        if (kind == "checks" and not world.searchable) or (kind == "asks_again" and not last.columns):
            continue
        visitor = Visitor(world, rows if guide.number > 2 or world.random.random() < 0.4 else rows[:1])
        act, text = visitor.does(kind)
        text = dressed(act, text, visitor)
        said = tokenise(text, (await simulator.kb.find([text]))[0])
        if not (command := command_of(act, visitor.draft, said, world.schema)):
            continue
        if kind == "asks_elsewhere" and visitor.named and visitor.named.name in (row.name for row in rows):
            continue
        asked = tuple(dict.fromkeys(clause.column for clause in command.clauses if clause.column != name))
        if kind not in ("asks", "checks", "asks_again"):
            return said, Intent(Reaction(kind), visitor.named if visitor.named in rows else None)
        if columns := last.columns if kind == "asks_again" else asked:
            return said, Intent(Reaction.ASKS, visitor.named, columns)
