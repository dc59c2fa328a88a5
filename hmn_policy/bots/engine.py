"""Replies to a conversation from a model and a KB."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from hmn_policy.bots.corpus.bot import CorpusBot
from hmn_policy.bots.corpus.writer import Writer
from hmn_policy.bots.lead.bot import LeadBot
from hmn_policy.bots.lead.speech import CorpusSpeech, TableSpeech
from hmn_policy.bots.table.bot import TableBot
from hmn_policy.bots.table.hearing import Hearing
from hmn_policy.dialogue import Message, Reply
from hmn_policy.models.inputs.goals import GOAL
from hmn_policy.models.model import Model
from hmn_policy.models.table.reader import Reader
from kb.interface import KnowledgeBase

MAX_MESSAGE_LENGTH = 2000  # characters
MAX_MESSAGES = 100  # of a conversation's latest, beyond which nothing is read


class MessageTooLongError(ValueError):
    """The user's message is past MAX_MESSAGE_LENGTH."""


class Bot(Protocol):
    async def reply(self, messages: Sequence[Message], kb: KnowledgeBase) -> Reply: ...


class Engine:
    """Keeps nothing of any conversation, so that any replica can take any turn."""

    def __init__(self, model: Model, reader: Reader | None = None, writer: Writer | None = None) -> None:
        self._writer = writer or Writer(model, reader)
        self._bot = _bot(model, reader, self._writer)

    @classmethod
    def load(cls, folder: str | Path, device: str = "auto") -> "Engine":
        return cls(*load_parts(Path(folder), device))

    async def reply(self, messages: Sequence[Message], kb: KnowledgeBase) -> Reply:
        """The reply to the last message, which is the user's."""
        if not messages or messages[-1].speaker != "user":
            raise ValueError("There is no message from the user to reply to.")
        if (length := len(messages[-1].text)) > MAX_MESSAGE_LENGTH:
            raise MessageTooLongError(
                f"It has {length:,} characters, and the limit is {MAX_MESSAGE_LENGTH:,}."
            )
        recent = [
            Message(m.speaker, m.text[:MAX_MESSAGE_LENGTH], m.metadata) for m in messages[-MAX_MESSAGES:]
        ]
        return await self._bot.reply(recent, kb)

    def close(self) -> None:
        self._writer.close()


def load_parts(folder: Path, device: str) -> tuple[Model, Reader | None]:
    model = Model.load(folder, device)
    return model, Reader.load(folder, model.network.device) if model.feature_size else None


def _bot(model: Model, reader: Reader | None, writer: Writer) -> Bot:
    if reader is None:
        has_goals = GOAL.text in model.network.vocabulary.word_ids
        return LeadBot(CorpusSpeech(model, writer)) if has_goals else CorpusBot(model, writer)
    hearing = Hearing(model, reader)
    if model.extras["proactive"]:
        return LeadBot(TableSpeech(hearing, writer))
    return TableBot(model, hearing, writer)
