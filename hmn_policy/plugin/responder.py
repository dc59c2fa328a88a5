"""A loaded model as Rasa's NLG sees it."""

import asyncio
import gc
import logging
import weakref
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from pathlib import Path
from typing import ClassVar

from rasa.shared.exceptions import RasaException

from hmn_policy.bots.engine import Engine
from hmn_policy.plugin.routing import Router
from kb.local import LocalKB

logger = logging.getLogger(__name__)

YOUNG_OBJECTS = 10_000  # between collections; at Python's 700 they are a tenth of a turn

_just_loaded: ContextVar["weakref.ref[Responder] | None"] = ContextVar("just_loaded", default=None)


class ModelError(RasaException, ValueError):
    """The network's files can't be loaded."""


class Responder:
    """Owns an engine, and the table if that is read in this process.

    Rasa builds the NLG before the model and never introduces the two. But it hands the NLG the domain's
    responses straight after it has loaded the policy, and the NLG then takes the newest responder.
    """

    _alive: ClassVar["weakref.WeakSet[Responder]"] = weakref.WeakSet()

    def __init__(self, load_engine: Callable[[], Engine], kb_yml: Path, router: Router) -> None:
        is_first = not self._alive
        if not is_first:
            gc.unfreeze()
            gc.collect()  # Rasa has no close hook, and a model that it replaced sits in reference cycles
        self._engine: Engine | str
        try:
            self._engine = load_engine()
        except Exception as error:
            self._engine = f"The HMN model can't be loaded: {error}"
            if any(isinstance(other._engine, Engine) for other in self._alive):
                raise ModelError(self._engine) from error  # Rasa refuses the swap, and keeps what works
            logger.error("%s", self._engine)  # Rasa would run on with no model, and reply to nobody
        else:
            weakref.finalize(self, self._engine.close)
        self.table = LocalTable(kb_yml)
        self.router = router
        self._alive.add(self)
        _just_loaded.set(weakref.ref(self))
        if is_first:
            gc.freeze()  # or each full collection stops all chats for half a second, to visit the libraries
            gc.set_threshold(YOUNG_OBJECTS)

    @staticmethod
    def take_just_loaded() -> "Responder | None":
        reference = _just_loaded.get()
        _just_loaded.set(None)
        return reference() if reference else None

    @property
    def engine(self) -> Engine:
        if isinstance(self._engine, str):
            raise ModelError(self._engine)
        return self._engine


class LocalTable:
    """Is opened by the NLG, which alone knows whether a KB server holds the table instead."""

    def __init__(self, kb_yml: Path) -> None:
        self._kb_yml = kb_yml
        self._thread = ThreadPoolExecutor(1, "hmn-table")
        self._opening: Future[LocalKB] | None = None

    def preload(self) -> None:
        """Blocks until the table is read. If it can't be, each turn tries again."""
        if error := self._start().exception():
            logger.error("The table can't be read: %s", error)

    async def open(self) -> LocalKB:
        opening = self._start()
        if opening.done():
            return opening.result()
        return await asyncio.shield(asyncio.wrap_future(opening))  # outlives a turn that times out

    def _start(self) -> "Future[LocalKB]":
        if self._opening is None or (self._opening.done() and self._opening.exception()):
            logger.info("Reading the table that %s describes.", self._kb_yml)
            self._opening = self._thread.submit(LocalKB.open, self._kb_yml)
        return self._opening
