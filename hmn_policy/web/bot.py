"""The bot behind the page. In a project it follows edits to the examples and the responses."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

import msgspec

from hmn_policy.assistant import Assistant
from hmn_policy.bots.archive import Unpacked
from hmn_policy.bots.engine import Engine
from hmn_policy.bots.stored import BotKind, StoredBot
from hmn_policy.bots.table.teaching.examples import Step, example_files, read_examples
from hmn_policy.bots.table.teaching.linker import Linker
from hmn_policy.dialogue import Message, Reply, Wordings
from hmn_policy.lang.en.apologies import FALLBACK
from hmn_policy.web.project import Domain, Project
from kb.interface import KnowledgeBase


class Turn(msgspec.Struct):
    """One exchange, as the page keeps it and sends it back."""

    said: str
    text: str
    metadata: dict[str, Any] = {}


Answered = tuple[Turn, Reply]


@dataclass(frozen=True)
class Bot:
    engine: Engine
    kb: KnowledgeBase
    wordings: Wordings
    now: datetime | None = None
    domain: Domain = field(default_factory=Domain)
    skipped: tuple[str, ...] = ()  # examples

    async def say(self, turns: Sequence[Turn], said: str) -> Answered:
        messages = [
            message
            for turn in turns
            for message in (
                Message("user", turn.said, time=self.now),
                Message("bot", turn.text, turn.metadata),
            )
        ]
        said = said.strip()
        reply = await self.engine.reply(
            [*messages, Message("user", said, time=self.now)], self.kb, self.wordings
        )
        return Turn(said, reply.text or self._fallback, dict(reply.metadata)), reply

    async def replay(self, turns: Sequence[Turn]) -> list[Answered]:
        """The user's side of the chat, said again from its start."""
        answered: list[Answered] = []
        for turn in turns:
            answered.append(await self.say([again for again, _ in answered], turn.said))
        return answered

    @property
    def _fallback(self) -> str:
        variations = self.domain.responses.get("utter_default") or [{}]
        return str(variations[0].get("text", FALLBACK))


class Workbench:
    def __init__(self, assistant: Assistant, project: Project | None, now: datetime | None) -> None:
        self.project = project
        self.kb = assistant.kb
        self._parser = assistant.engine.parser
        self._bot = Bot(assistant.engine, assistant.kb, assistant.wordings, now)
        self._made_from: object = None

    async def bot(self) -> Bot:
        """As the project's files are now."""
        if project := self.project:
            files = (*example_files(project.examples), *project.domain_files)
            made_from = await self.kb.schema(), [(file, file.read_bytes()) for file in files]
            if made_from != self._made_from:
                self._bot, self._made_from = await self.taught(project), made_from
        return self._bot

    async def taught(self, project: Project, more: Sequence[Sequence[Step]] = ()) -> Bot:
        """What `rasa train` would make of the project, with these stories after its own."""
        assert self._parser, "only a corpus model has none"
        schema, domain = await self.kb.schema(), project.domain()
        stories = [] if project.leads else [*read_examples(project.examples), *more]
        report = await Linker(self.kb, schema, self._parser).learn(stories)
        lessons = replace(report.lessons, is_exclusive=project.is_exclusive)
        engine = Engine.of(StoredBot(BotKind.LEAD if project.leads else BotKind.TABLE, lessons), self._parser)
        wordings = Unpacked(project.folder, domain.responses).wordings
        return replace(self._bot, engine=engine, wordings=wordings, domain=domain, skipped=report.skipped)
