"""A bot in plain Python, without Rasa."""

import asyncio
import logging
import tempfile
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from hmn_policy.bots.archive import unpack
from hmn_policy.bots.engine import MAX_MESSAGES, Engine
from hmn_policy.bots.stored import EXAMPLES, RESPONSES, BotKind, StoredBot
from hmn_policy.bots.table.rendering.wordings import read_wordings
from hmn_policy.dialogue import Message, Reply, Wordings
from kb.config import KBConfig, is_config
from kb.config.several import infer_tables
from kb.interface import KnowledgeBase
from kb.local import LocalKB

logger = logging.getLogger(__name__)


class Chat:
    """One conversation."""

    def __init__(
        self, engine: Engine, kb: KnowledgeBase, wordings: Wordings, now: datetime | None = None
    ) -> None:
        self._engine = engine
        self._kb = kb
        self._wordings = wordings
        self._now = now
        self._messages: list[Message] = []

    def say(self, text: str) -> Reply:
        """The reply's text is None when the bot doesn't know."""
        return asyncio.run(self.ask(text))

    async def ask(self, text: str) -> Reply:
        """`say`, for code that runs in an event loop."""
        messages = [*self._messages[-MAX_MESSAGES:], Message("user", text, time=self._now)]
        reply = await self._engine.reply(messages, self._kb, self._wordings)
        self._messages = [*messages, Message("bot", reply.text or "", reply.metadata)]
        return reply


class Assistant:
    engine: Engine
    kb: LocalKB
    wordings: Wordings

    def __init__(
        self, model: str | Path, kb_yml: str | Path, device: str = "auto", encoder: str | Path | None = None
    ) -> None:
        """`model` is a bot's folder, an archive from `rasa train`, or a folder of those for the newest."""
        kb_yml = Path(kb_yml)
        config = KBConfig.load(kb_yml)
        self.kb = LocalKB(config, kb_yml.absolute())
        with tempfile.TemporaryDirectory() as scratch:
            packed = unpack(Path(model), Path(scratch))
            self.wordings = {**packed.wordings, **read_wordings(kb_yml.with_name(RESPONSES), config.schema)}
            examples = packed.examples_beside(kb_yml)
            self.engine = Engine.load(packed.folder, device, encoder, kb_yml=kb_yml, examples=examples)

    @classmethod
    def from_table(
        cls,
        location: str | Path,
        *others: str | Path,
        table: str | Sequence[str] = (),
        all_sheets: bool = False,
        noun: str | None = None,
        encoding: str | None = None,
        proactive: bool = False,
        device: str = "auto",
        encoder: str | Path | None = None,
    ) -> "Assistant":
        """A bot with no model of its own, for table files and database URLs, or for a kb.yml.

        `table` picks one or more of a database's tables, sheets or JSON lists, and `all_sheets` takes them
        all. A kb.yml brings the examples and the responses that lie beside it.
        """
        from hmn_policy.bots.build import learn_examples
        from hmn_policy.bots.table.parser import Parser

        self, path = cls.__new__(cls), Path(location)
        has_config = is_config(path)
        if has_config and (others or table or all_sheets or noun or encoding):
            raise ValueError(f"{path} already says how to read its table.")
        sheets = [table] if isinstance(table, str) else table
        config = (
            KBConfig.load(path)
            if has_config
            else infer_tables([location, *others], sheets, noun, encoding, all_sheets=all_sheets)
        )
        self.kb = LocalKB(config, path.absolute() if has_config else None)
        self.wordings = read_wordings(path.with_name(RESPONSES), config.schema) if has_config else {}
        parser = Parser.load(device, encoder)
        examples = path.with_name(EXAMPLES) if has_config and not proactive else None
        report = learn_examples(examples, config, parser)
        for skipped in report.skipped:
            logger.warning("%s", skipped)
        stored = StoredBot(BotKind.LEAD if proactive else BotKind.TABLE, report.lessons)
        self.engine = Engine.of(stored, parser)
        return self

    def chat(self, now: datetime | None = None) -> Chat:
        """A new conversation. `now` fixes its clock, by which "tomorrow" is read."""
        return Chat(self.engine, self.kb, self.wordings, now)

    def close(self) -> None:
        """Ends the network's thread. The table's ends when the assistant is dropped."""
        self.engine.close()
