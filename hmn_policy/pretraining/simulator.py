"""Plays simulated users against the table, and writes down what the network should do at each turn."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from hmn_policy.bots.corpus.tokens import tokenise
from hmn_policy.bots.table.commands import Act, Command, is_symbol
from hmn_policy.bots.table.execution import execute
from hmn_policy.bots.table.outcomes import STYLES, Outcome, Result, State, heard
from hmn_policy.bots.table.teaching.examples import Step
from hmn_policy.bots.table.teaching.lessons import Lessons, Linker
from hmn_policy.dialogue import Dialogue, Turn, Utterance
from hmn_policy.pretraining.concepts import Thesaurus, meanings
from hmn_policy.pretraining.grammar import Grammar, without_held_out
from hmn_policy.pretraining.moves import COURTESIES, SMALL_TALK, Mover
from hmn_policy.pretraining.practice import practice_table
from hmn_policy.pretraining.replies import Replier
from hmn_policy.pretraining.rules import general_rules
from hmn_policy.pretraining.speaker import World
from hmn_policy.pretraining.utterances import command_of, dressed, retold
from hmn_policy.pretraining.voices import Voice, voices
from kb.english.words import plain
from kb.interface import MAX_LIMIT, KnowledgeBase, TableError
from kb.query import Query

TURNS = 3  # in one training dialogue; a simulated conversation runs on through several
REPLIES_PER_DIALOGUE = 0.5  # putting an outcome into words takes less practice than understanding
EXAMPLES_SHARE = 0.12  # of turns, from 20 examples up
FRESH_START = 0.4
DELETED = 0.02  # how often the row under discussion has just left the table


@dataclass(frozen=True)
class Played:
    text: str
    said: Utterance
    command: Command
    outcome: Outcome


class Simulator:
    def __init__(
        self, kb: KnowledgeBase, worlds: Sequence[World], replier: Replier, lessons: Lessons
    ) -> None:
        """`worlds` are that of training, and the one that has the held-out wording too."""
        self.kb = kb
        self.worlds = worlds
        self._schema, self._random = worlds[0].schema, worlds[0].random
        self.replier = replier
        self.lessons = lessons

    @classmethod
    async def create(
        cls,
        kb: KnowledgeBase,
        seed: int = 0,
        examples: Sequence[Sequence[Step]] = (),
        thesaurus: Thesaurus | None = None,
    ) -> "Simulator":
        random, schema = Random(seed), await kb.schema()
        if len(schema.columns) < 2:
            raise TableError("A bot needs a column to talk about besides the names.")
        practice = await practice_table(kb, random)
        rows = (await practice.query(Query(limit=MAX_LIMIT))).rows
        meant = meanings(schema, rows, thesaurus)
        rules = general_rules(schema, meant, thesaurus)
        worlds = []
        for own in (without_held_out(rules), rules):
            grammar = Grammar(random, own)
            heard_voices = [
                await _with_unknown_values_only(v, kb)
                for v in voices(schema, rows, meant, grammar, thesaurus)
            ]
            worlds.append(World(schema, rows, heard_voices, grammar, random))

        world = worlds[0]
        searchable = [c.name for c in schema.columns if any(voice.column is c for voice in world.searchable)]
        replier = Replier(
            schema, meant, {voice.column.name: voice.values for voice in world.voices}, searchable
        )
        small_talk = {
            plain(world.grammar.say(act.value)): act
            for act in SMALL_TALK
            for _ in range(400 * bool(examples))
        }
        return cls(practice, worlds, replier, await Linker(kb, schema, small_talk).learn(examples))

    async def dialogues(
        self, count: int, held_out: bool = False, examples_only: bool = False
    ) -> list[Dialogue]:
        """`count` dialogues that teach understanding, and then those that teach putting it into words."""
        dialogues, outcomes = [], defaultdict(list)
        last = Outcome(Result.NOTHING, State())
        for _ in range(count):
            if self._random.random() < FRESH_START:
                last = Outcome(Result.NOTHING, State())
            turns, command = [], None
            for _ in range(TURNS):
                played = await self.play(last, command, held_out, examples_only)
                turns.append(Turn(heard(played.said, last.state.result), played.command.tokens(played.said)))
                command = played.command
                if played.outcome.result is not Result.DECLINE:
                    last = played.outcome
                    outcomes[last.result].append(last)
            dialogues.append(Dialogue(tuple(turns)))
        return dialogues + self._replies(list(outcomes.values()), round(count * REPLIES_PER_DIALOGUE))

    async def play(
        self,
        last: Outcome,
        previous: Command | None = None,
        held_out: bool = False,
        examples_only: bool = False,
    ) -> Played:
        phrasings, state = self.lessons.phrasings, last.state
        if state.subject and self._random.random() < DELETED:
            state = replace(state, subject="no such key")
        while True:
            mover = Mover(self.worlds[held_out], last, previous)
            lesson = 0
            if mover.chance(0.9 if examples_only else EXAMPLES_SHARE * min(len(phrasings) / 20, 1) ** 0.5):
                phrasing = self._random.choice(phrasings)
                (act, text), lesson = retold(phrasing, mover), phrasing.command.lesson
            else:
                act, text = mover.off_topic() if examples_only else mover.move()
            if not text.strip():
                continue
            text = dressed(act, text, mover)
            said = tokenise(text, (await self.kb.find([text]))[0])
            if command := command_of(act, mover.draft, said, self._schema):
                command = replace(command, lesson=lesson)
                try:
                    return Played(text, said, command, await execute(command, state, self.kb, self._schema))
                except TableError:
                    continue  # such as an amount in a unit that the column can't take

    def _replies(self, by_result: Sequence[Sequence[Outcome]], count: int) -> list[Dialogue]:
        """Rare results get enough practice, and those with many shapes get more."""
        shapes = [
            {tuple(filter(is_symbol, o.turn(self._schema, 0).user)): o for o in own} for own in by_result
        ]
        weights = [len(own) ** 0.55 + 1 for own in shapes]
        different = [list(own.values()) for own in shapes]
        dialogues = []
        for at in self._random.choices(range(len(by_result)), weights, k=count) if by_result else ():
            outcome = self._random.choice(self._random.choice((by_result, different))[at])
            style = self._random.randrange(STYLES)
            reply = self.lessons.reply(outcome, style) or self.replier.reply(outcome, style)
            dialogues.append(
                Dialogue((replace(outcome.turn(self._schema, style, self.lessons.columns), reply=reply),))
            )
        return dialogues


async def sample_questions(kb: KnowledgeBase, count: int) -> list[str]:
    """Things that users ask of this table, as examples of an intent."""
    simulator, questions = await Simulator.create(kb), dict[str, None]()
    for _ in range(20 * count):
        played = await simulator.play(Outcome(Result.NOTHING, State()))
        if played.command.act not in (*COURTESIES, Act.DECLINE, Act.UNKNOWN_NAME):
            questions[played.text] = None
        if len(questions) == count:
            break
    return list(questions)


async def _with_unknown_values_only(voice: Voice, kb: KnowledgeBase) -> Voice:
    found = await kb.find(voice.unknown)
    return replace(
        voice, unknown=[value for value, mentions in zip(voice.unknown, found, strict=True) if not mentions]
    )
