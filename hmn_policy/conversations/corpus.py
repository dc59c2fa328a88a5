"""Trackers, a broker's log or stories, split into training, dev and test."""

import asyncio
from collections.abc import Coroutine, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from hmn_policy.bots.corpus.context import TURNS_READ
from hmn_policy.bots.engine import MAX_MESSAGE_LENGTH
from hmn_policy.bots.exchanges import Exchange
from hmn_policy.bots.table.teaching.examples import SUFFIXES, example_files, read_examples
from hmn_policy.conversations.linking import LinkedConversation, category_values, link
from hmn_policy.dialogue import Dialogue
from hmn_policy.research.corpora.catalog import HELD_OUT_EVERY
from hmn_policy.research.corpora.files import CorpusError
from kb.config import KBConfig
from kb.local import LocalKB
from kb.store.loading import load_store

Conversation = tuple[Exchange, ...]
Result = TypeVar("Result")


class Conversations:
    """A file, or a folder of them. Files named `dev` and `test` are those splits, and all others train."""

    def __init__(self, path: Path, kb_yml: Path) -> None:
        self.path = path
        self._files = example_files(path)
        if not self._files:
            raise CorpusError(f"{path} holds no conversations: no file that ends in {', '.join(SUFFIXES)}")
        config = KBConfig.load(kb_yml)
        if config.schema.tables:
            raise CorpusError(f"A generating network answers from one table, and {kb_yml} has several")
        self._kb = LocalKB(load_store(config))
        self._linked: dict[str, list[LinkedConversation]] = {}

    @cached_property
    def lexicon(self) -> set[str]:
        return _run(category_values(self._kb))

    def read(self, split: str) -> list[Dialogue]:
        """The dialogues of `train`, `dev`, `test`, or another file of conversations."""
        return [each.dialogue for each in self.linked(split)]

    def linked(self, split: str) -> list[LinkedConversation]:
        async def link_all(conversations: Iterable[Conversation]) -> list[LinkedConversation]:
            return [
                await link(each[start : start + TURNS_READ], self._kb, to_learn=split == "train")
                for each in conversations
                for start in range(0, len(each), TURNS_READ)
            ]

        if split not in self._linked:
            if not (conversations := self.unlinked(split)):
                raise CorpusError(f"{split} is neither a file of conversations nor a split of {self.path}")
            self._linked[split] = _run(link_all(conversations))
        return self._linked[split]

    def unlinked(self, split: str) -> list[Conversation]:
        if split not in ("train", "dev", "test"):
            return _read(example_files(Path(split)))
        if self.path.is_file():
            named, others = {"dev": [], "test": self._files}, self._files  # it is itself the thing to score
        else:
            named = {name: [file for file in self._files if file.stem == name] for name in ("dev", "test")}
            others = [file for file in self._files if file.stem not in named]
        if split == "test" or named["dev"]:
            return _read(named.get(split, others))
        held_out = split == "dev"
        return [each for i, each in enumerate(_read(others)) if (i % HELD_OUT_EVERY == 1) == held_out]


def _read(files: Iterable[Path]) -> list[Conversation]:
    """Each once, since a conversation that stood in both training and dev would flatter the scores."""
    said = (
        tuple((step.said, step.reply) for step in story if step.reply)
        for file in files
        for story in read_examples(file)
    )
    return [
        tuple(Exchange(user[:MAX_MESSAGE_LENGTH], (bot[:MAX_MESSAGE_LENGTH],)) for user, bot in turns)
        for turns in dict.fromkeys(said)
        if turns
    ]


def _run(work: Coroutine[Any, Any, Result]) -> Result:
    with ThreadPoolExecutor(1) as thread:  # Rasa trains inside an event loop of its own
        return thread.submit(asyncio.run, work).result()
