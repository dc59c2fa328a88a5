"""A loaded model as Rasa sees it: it gives a response for every tracker, whatever goes wrong."""

import asyncio
import gc
import logging
import re
import uuid
import weakref
from collections.abc import Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, ClassVar

from rasa.core.nlg import TemplatedNaturalLanguageGenerator
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import RasaException

from hmn_policy.bots.engine import Engine, MessageTooLongError
from hmn_policy.dialogue import Reply
from hmn_policy.plugin.conversation import NAME, REPLY_ACTION, messages_to_answer
from kb.interface import KBUnavailableError, KnowledgeBase
from kb.local import LocalKB

logger = logging.getLogger(__name__)

TICKS = 10  # in which a reply's timeout is counted

# For each way to have no reply: the domain's responses in order of preference, and a last resort.
APOLOGIES = {
    None: (("utter_default",), "Sorry, I can't help with that."),
    "failed": (("utter_hmn_error", "utter_default"), "Sorry, I can't answer right now. Please try again."),
    "too_long": (("utter_hmn_too_long",), "Sorry, that message is too long for me. Please shorten it."),
    "no_goal": (("utter_hmn_no_goal",), ""),  # the engine says what is wrong with the goal
}


class ModelError(RasaException, ValueError):
    """The network's files can't be loaded."""


def load_engine(folder: Path, device: str) -> Engine:
    try:
        return Engine.load(folder, device)
    except Exception as error:
        raise ModelError(f"The HMN model can't be loaded: {error}") from error


class Responder:
    """Owns an engine, and the table if that is read in this process.

    Rasa builds the NLG before the model and never introduces the two. So the policy owns the responder
    and leaves its id on the user's message, where the NLG looks it up.
    """

    _loaded: ClassVar["weakref.WeakValueDictionary[str, Responder]"] = weakref.WeakValueDictionary()

    def __init__(self, model: Path, device: str, kb_yml: Path) -> None:
        is_first = not self._loaded
        if not is_first:
            gc.unfreeze()
            gc.collect()  # Rasa has no close hook, and a model that it replaced sits in reference cycles
        self._engine: Engine | str
        try:
            self._engine = load_engine(model, device)
        except ModelError as error:
            if any(isinstance(other._engine, Engine) for other in self._loaded.values()):
                raise  # Rasa refuses the swap and keeps the model that works
            logger.error("%s", error)  # Rasa would run on with no model, and reply to nobody
            self._engine = str(error)
        else:
            weakref.finalize(self, self._engine.close)
        self._table = _LocalTable(kb_yml)
        self._id = uuid.uuid4().hex
        self._loaded[self._id] = self
        if is_first:
            gc.freeze()  # or each full collection stops all chats for half a second, to visit the libraries

    def mark(self, tracker: DialogueStateTracker, **response: Any) -> None:
        """Makes `utter_hmn` runnable on the latest message, as a ResponseSelector would."""
        selected = tracker.latest_message.parse_data.setdefault("response_selector", {})
        selected[NAME] = {"response": {"utter_action": REPLY_ACTION, **response}, "responder": self._id}

    @classmethod
    def marked_on(cls, tracker: DialogueStateTracker) -> "Responder":
        responder = cls._loaded.get(selection(tracker).get("responder", ""))
        if responder is None:
            raise ModelError(f"{REPLY_ACTION} was run, but hmn_policy.HMNPolicy has not seen the message.")
        return responder

    async def reply(self, tracker: DialogueStateTracker, kb: KnowledgeBase | None) -> Reply:
        if isinstance(self._engine, str):
            raise ModelError(self._engine)
        return await self._engine.reply(messages_to_answer(tracker), kb or await self._table.open())


class _LocalTable:
    """Opens on first use, because only the NLG knows whether an action server holds the table."""

    def __init__(self, kb_yml: Path) -> None:
        self._kb_yml = kb_yml
        self._thread = ThreadPoolExecutor(1, "hmn-table")
        self._opening: Future[LocalKB] | None = None

    async def open(self) -> LocalKB:
        if self._opening is None or (self._opening.done() and self._opening.exception()):
            logger.info("Reading the table that %s describes.", self._kb_yml)
            self._opening = self._thread.submit(LocalKB.open, self._kb_yml)
        if self._opening.done():
            return self._opening.result()
        return await asyncio.shield(asyncio.wrap_future(self._opening))  # outlives a turn that times out


def selection(tracker: DialogueStateTracker) -> dict[str, Any]:
    """What `Responder.mark` left on the latest message."""
    return tracker.latest_message.parse_data.get("response_selector", {}).get(NAME, {})


async def respond(
    tracker: DialogueStateTracker,
    templates: TemplatedNaturalLanguageGenerator,
    channel: str,
    kb: KnowledgeBase | None = None,
    timeout: float | None = None,
) -> dict[str, Any]:
    """The network's reply as a Rasa response, or else an apology. Rasa would turn an error into silence."""
    metadata: dict[str, Any] = {"error": "failed"}
    cause = None
    try:
        reply = await _within(timeout, Responder.marked_on(tracker).reply(tracker, kb))
    except MessageTooLongError as error:
        logger.warning("Refused a message: %s", error)
        metadata = {"error": "too_long"}
    except asyncio.TimeoutError:
        logger.error("No reply within %g s: the KB is too slow, or this server is overloaded.", timeout)
    except (KBUnavailableError, ValueError, OSError) as error:
        logger.error("No reply: %s", error)
    except Exception:
        logger.exception("No reply.")
    else:
        if reply.text and "error" not in reply.metadata:
            return _as_response(reply.text, reply)
        metadata, cause = dict(reply.metadata), reply.text

    names, last_resort = APOLOGIES[metadata.get("error")]
    slots = tracker.current_slot_values()
    defined = filter(None, (templates.generate_from_slots(name, slots, channel) for name in names))
    return {**next(defined, {"text": cause or last_resort}), NAME: {**metadata, "fallback": True}}


async def _within(seconds: float | None, work: Coroutine[Any, Any, Reply]) -> Reply:
    """`asyncio.wait_for`, except that a blocked event loop, as during `PUT /model`, costs only one tick."""
    task = asyncio.ensure_future(work)
    try:
        for _ in range(TICKS):
            await asyncio.wait([task], timeout=seconds and seconds / TICKS)
            if task.done():
                return task.result()
        raise asyncio.TimeoutError
    finally:
        task.cancel()


def _as_response(text: str, reply: Reply) -> dict[str, Any]:
    row = reply.subject
    subject = row and {"name": row.name, "key": row.key, "cells": dict(row.cells)}
    # Channels split a message at blank lines, which a cell can hold.
    return {"text": re.sub(r"\n\s*\n", "\n", text), NAME: {**reply.metadata, "subject": subject}}
