"""Decides whether a message is about the table, beside a classifier that gives every message an intent.

A classifier knows only the project's own intents, so it is confidently wrong about a table question. Its
guess is believed if the message is like that intent's examples, and otherwise the network's parse decides.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import msgspec
from rasa.shared.core.constants import ACTION_LISTEN_NAME, RULE_SNIPPET_ACTION_NAME
from rasa.shared.core.events import ActionExecuted, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from hmn_policy.bots.engine import Engine
from hmn_policy.bots.table.commands import Act, Command
from hmn_policy.dialogue import Message, Reply
from hmn_policy.plugin.conversation import NAME, REPLY_ACTION
from hmn_policy.plugin.names import without_names
from kb.interface import KnowledgeBase

# The cosine with the nearest example of its intent, from which a message keeps that intent.
VERY_ALIKE = 0.7  # if the message searches by a column or asks about one
ALIKE = 0.45  # if it only names a row or a wish, as "reserve Alder House" does
RELATED = 0.35  # if the table has nothing to say to it

ANSWERS = frozenset({Act.AFFIRM, Act.DENY})
SMALL_TALK = ANSWERS | {Act.GREET, Act.THANK, Act.ACCEPT, Act.BYE, Act.HELP, Act.DECLINE}
OF_TABLES_ONLY = frozenset({Act.LIST, Act.COUNT, Act.MORE, Act.OPTIONS, Act.TAUGHT})


@dataclass(frozen=True)
class Intents:
    """How the project's rules and stories use its intents."""

    taken: frozenset[str] = frozenset()  # anywhere
    opening: frozenset[str] = frozenset()  # as their first message, and so not as an answer to something
    after_table: frozenset[str] = frozenset()  # straight after a reply from the table

    @classmethod
    def used_in(cls, trackers: Iterable[DialogueStateTracker]) -> "Intents":
        taken, opening, after_table = set(), set(), set()
        for tracker in trackers:
            steps = [
                event
                for event in tracker.events
                if isinstance(event, UserUttered | ActionExecuted)
                and getattr(event, "action_name", None) not in (ACTION_LISTEN_NAME, RULE_SNIPPET_ACTION_NAME)
            ]
            for before, step in pairwise([None, *steps]):
                if isinstance(step, UserUttered) and step.intent_name not in (None, NAME):
                    taken.add(step.intent_name)
                    if before is None:
                        opening.add(step.intent_name)
                    elif getattr(before, "action_name", None) == REPLY_ACTION:
                        after_table.add(step.intent_name)
        return cls(frozenset(taken), frozenset(opening), frozenset(after_table))


@dataclass(frozen=True)
class Router:
    intents: Intents
    examples: Mapping[str, Sequence[str]] | None = None  # of each intent; None leaves it to the classifier
    _nameless_examples: dict[str, list[str]] = field(default_factory=dict)

    def doubts(self, intent: str | None) -> bool:
        return self.examples is not None and intent not in (None, NAME)

    async def claims(
        self, messages: Sequence[Message], intent: str, reply: Reply, engine: Engine, kb: KnowledgeBase
    ) -> bool:
        """Whether the table should answer the last message, to which it would give `reply`."""
        command = msgspec.convert(reply.metadata.get("command", {"act": Act.DECLINE}), Command)
        act, text = command.act, messages[-1].text
        follows_table = len(messages) > 1 and "subject" in messages[-2].metadata
        is_expected = intent in self.intents.after_table
        is_answer = act in ANSWERS or (act is Act.ACCEPT and intent not in self.intents.opening)
        if follows_table and reply.text and is_answer and not is_expected:
            return True

        is_vague = act is Act.FIND and not command.unmet  # "you pick" says nothing of the table
        if reply.text and (command.clauses or not (act in SMALL_TALK or is_vague)):
            columns = {clause.column for clause in command.clauses} - {(await kb.schema()).name_column.name}
            needed = VERY_ALIKE if columns or act in OF_TABLES_ONLY else ALIKE
            return await self._likeness_without_names(text, intent, engine, kb) < needed
        return follows_table and await self.is_stranger(text, intent, engine)

    async def is_stranger(self, text: str, intent: str, engine: Engine) -> bool:
        """Whether the message is unlike all its intent's examples. `nlu_fallback` has none."""
        examples = self._examples_of(intent)
        return bool(examples) and await _likeness(text, examples, engine) < RELATED

    async def _likeness_without_names(
        self, text: str, intent: str, engine: Engine, kb: KnowledgeBase
    ) -> float:
        """With the name in, "how much is the Homestead Tent?" would be like "reserve the Homestead Tent"."""
        if not (examples := self._examples_of(intent)):
            return 0.0
        if intent not in self._nameless_examples:
            self._nameless_examples[intent] = await without_names(examples, kb)
        [nameless] = await without_names([text], kb)
        return await _likeness(nameless, self._nameless_examples[intent], engine)

    def _examples_of(self, intent: str) -> Sequence[str]:
        return (self.examples or {}).get(intent, ())


async def _likeness(text: str, examples: Sequence[str], engine: Engine) -> float:
    vectors = await engine.embed([text, *examples])
    return 1.0 if vectors is None else float((vectors[1:] @ vectors[0]).max())  # a corpus bot can't tell
