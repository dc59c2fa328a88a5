"""The folder of a bot that is made from a table. It holds no weights: those come with the package."""

from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

import msgspec

from hmn_policy.bots.table.teaching import Lessons

BOT_FILE = "model.json"  # as in a corpus model's folder, so that a folder can only ever hold one bot
FORMAT = 2

# What a builder keeps beside kb.yml.
RESPONSES = "responses.yml"
EXAMPLES = "dialogues"


class StoredBotError(ValueError):
    """A bot's folder or archive is missing, damaged or of a later version."""


class BotKind(str, Enum):
    TABLE = "table"
    LEAD = "lead"


@dataclass(frozen=True)
class StoredBot:
    kind: BotKind
    lessons: Lessons = field(default_factory=Lessons)

    @classmethod
    def of(cls, document: dict[str, Any]) -> "StoredBot":
        if (version := document.get("format")) != FORMAT:
            raise StoredBotError(
                f"The bot has format {version}, and this version of hmn-policy reads up to format {FORMAT}."
            )
        try:
            return msgspec.convert(document, cls)
        except msgspec.ValidationError as error:
            raise StoredBotError(f"The bot's {BOT_FILE} is damaged: {error}") from error

    def save(self, folder: Path) -> None:
        """Replaces the bot in the folder all at once, and leaves any other files there alone."""
        document = msgspec.json.encode({"format": FORMAT, **msgspec.to_builtins(self)})
        folder.mkdir(parents=True, exist_ok=True)
        partial = folder / f"{BOT_FILE}.partial"
        partial.write_bytes(msgspec.json.format(document, indent=1))
        partial.replace(folder / BOT_FILE)


def read_document(folder: Path) -> dict[str, Any]:
    """What any kind of bot, of any version, says of itself."""
    path = folder / BOT_FILE
    if not path.is_file():
        raise StoredBotError(f"{folder} holds no model: {path} is missing")
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
    except msgspec.DecodeError as error:
        raise StoredBotError(f"Cannot load {path}: {error}") from error


def is_stored_bot(document: dict[str, Any]) -> bool:
    return document.get("kind") in list(BotKind)
