"""Replies to a conversation from a stored bot and a KB."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from hmn_policy.bots.migration import is_trained_table_bot, migrated
from hmn_policy.bots.stored import BotKind, StoredBot, is_stored_bot, read_document
from hmn_policy.dialogue import NO_WORDINGS, Message, Reply, Wordings
from kb.interface import KnowledgeBase

if TYPE_CHECKING:
    import numpy as np

    from hmn_policy.bots.corpus.inference_queue import InferenceQueue
    from hmn_policy.bots.table.parser import Parser
    from hmn_policy.models.model import Model

MAX_MESSAGE_LENGTH = 2000  # characters
MAX_MESSAGES = 100  # of a conversation's latest, beyond which nothing is read


class MessageTooLongError(ValueError):
    """The user's message is past MAX_MESSAGE_LENGTH."""


class Bot(Protocol):
    async def reply(self, messages: Sequence[Message], kb: KnowledgeBase, wordings: Wordings) -> Reply: ...


@dataclass(eq=False)
class Engine:
    """Keeps nothing of any conversation, so that any replica can take any turn.

    Each kind of bot is imported when it is loaded, since each takes seconds that the others need not pay.
    """

    bot: Bot
    close: Callable[[], None]
    # A bot that is made from a table has the first two, and one that was trained on a corpus the third.
    stored: StoredBot | None = None
    parser: "Parser | None" = None
    model: "Model | None" = None

    @classmethod
    def load(
        cls,
        folder: str | Path,
        device: str = "auto",
        encoder: str | Path | None = None,
        *,
        kb_yml: Path | None = None,
        examples: Path | None = None,
    ) -> "Engine":
        """`kb_yml` and `examples` are read only for a table bot of format 1, to link its lessons anew."""
        document = read_document(Path(folder))
        if not is_stored_bot(document) and not is_trained_table_bot(document):
            from hmn_policy.bots.corpus.inference_queue import InferenceQueue
            from hmn_policy.models.model import Model

            model = Model.load(Path(folder), device)
            return cls.of_model(model, InferenceQueue(model))

        from hmn_policy.bots.table.parser import Parser

        stored = StoredBot.of(document) if is_stored_bot(document) else None
        parser = Parser.load(device, encoder)
        return cls.of(stored or migrated(document, kb_yml, examples, parser), parser)

    @classmethod
    def of(cls, stored: StoredBot, parser: "Parser") -> "Engine":
        if stored.kind is BotKind.LEAD:
            from hmn_policy.bots.lead.bot import LeadBot
            from hmn_policy.bots.lead.english import EnglishSpeech

            return cls(LeadBot(EnglishSpeech(parser)), parser.close, stored, parser)

        from hmn_policy.bots.table.bot import TableBot

        return cls(TableBot(parser, stored.lessons), parser.close, stored, parser)

    @classmethod
    def of_model(cls, model: "Model", queue: "InferenceQueue") -> "Engine":
        from hmn_policy.bots.corpus.bot import CorpusBot
        from hmn_policy.bots.lead.bot import LeadBot
        from hmn_policy.bots.lead.corpus import CorpusSpeech

        bot = LeadBot(CorpusSpeech(model, queue)) if model.kind == "corpus_lead" else CorpusBot(model, queue)
        return cls(bot, queue.close, model=model)

    async def reply(
        self, messages: Sequence[Message], kb: KnowledgeBase, wordings: Wordings = NO_WORDINGS
    ) -> Reply:
        """The reply to the last message, which is the user's."""
        if not messages or messages[-1].speaker != "user":
            raise ValueError("There is no message from the user to reply to.")
        if (length := len(messages[-1].text)) > MAX_MESSAGE_LENGTH:
            raise MessageTooLongError(
                f"It has {length:,} characters, and the limit is {MAX_MESSAGE_LENGTH:,}."
            )
        recent = [
            replace(message, text=message.text[:MAX_MESSAGE_LENGTH])
            if len(message.text) > MAX_MESSAGE_LENGTH
            else message
            for message in messages[-MAX_MESSAGES:]
        ]
        return await self.bot.reply(recent, kb, wordings)

    async def embed(self, texts: Sequence[str]) -> "np.ndarray | None":
        """Unit sentence vectors, if this kind of bot has the encoder."""
        return await self.parser.embed(texts) if self.parser else None
