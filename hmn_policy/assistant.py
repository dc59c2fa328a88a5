"""A bot in plain Python, without Rasa."""

import asyncio
import tarfile
import tempfile
from pathlib import Path, PurePosixPath

from hmn_policy.bots.engine import MAX_MESSAGES, Engine, load_parts
from hmn_policy.dialogue import Message, Reply
from hmn_policy.models.model import Model
from hmn_policy.models.storage import ModelFileError
from hmn_policy.models.table.reader import Reader
from kb.interface import KnowledgeBase
from kb.local import LocalKB


class Chat:
    """One conversation."""

    def __init__(self, engine: Engine, kb: KnowledgeBase) -> None:
        self._engine = engine
        self._kb = kb
        self._messages: list[Message] = []

    def say(self, text: str) -> Reply:
        """The reply's text is None when the bot doesn't know."""
        return asyncio.run(self.ask(text))

    async def ask(self, text: str) -> Reply:
        """`say`, for code that runs in an event loop."""
        messages = [*self._messages[-MAX_MESSAGES:], Message("user", text)]
        reply = await self._engine.reply(messages, self._kb)
        self._messages = [*messages, Message("bot", reply.text or "", reply.metadata)]
        return reply


class Assistant:
    def __init__(self, model: str | Path, kb_yml: str | Path, device: str = "auto") -> None:
        """`model` is a model's folder, an archive from `rasa train`, or a folder of those for the newest."""
        self._kb = LocalKB.open(kb_yml)
        self._engine = Engine(*load_bot(Path(model), device))

    def chat(self) -> Chat:
        return Chat(self._engine, self._kb)


def load_bot(model: Path, device: str) -> tuple[Model, Reader | None]:
    model = max(model.glob("*.tar.gz"), key=lambda path: path.stat().st_mtime, default=model)
    with tempfile.TemporaryDirectory() as scratch:
        return load_parts(_unpacked(model, Path(scratch)) if model.is_file() else model, device)


def _unpacked(archive: Path, folder: Path) -> Path:
    try:
        with tarfile.open(archive) as tar:
            for member in tar:
                path = PurePosixPath(member.name)
                if path.match("components/*HMNPolicy*/model/*") and (file := tar.extractfile(member)):
                    (folder / path.name).write_bytes(file.read())
    except (tarfile.TarError, EOFError) as error:
        raise ModelFileError(f"{archive} is not a whole archive from `rasa train`: {error}") from error
    if not any(folder.iterdir()):
        raise ModelFileError(f"{archive} was trained without hmn_policy.HMNPolicy.")
    return folder
