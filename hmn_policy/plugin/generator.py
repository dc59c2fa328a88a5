"""The NLG: writes the reply for `utter_hmn`, and leaves every other response to Rasa's templates."""

import logging
import math
from typing import Any

from rasa.core.nlg import TemplatedNaturalLanguageGenerator
from rasa.shared.constants import INTENT_MESSAGE_PREFIX
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import Event, SlotSet
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.exceptions import InvalidConfigException
from rasa.utils.endpoints import EndpointConfig
from yarl import URL

from hmn_policy.bots.engine import MAX_MESSAGE_LENGTH, MessageTooLongError
from hmn_policy.dialogue import Reply
from hmn_policy.plugin.conversation import (
    NAME,
    REPLY_ACTION,
    is_triggered,
    messages_to_answer,
    notes_on,
    row_slots,
    subject_of,
)
from hmn_policy.plugin.deadline import within
from hmn_policy.plugin.names import named_rows
from hmn_policy.plugin.responder import ModelError, Responder
from hmn_policy.plugin.responses import Responding, Response, Responses
from kb.http.remembering import RememberingKB
from kb.interface import KBUnavailableError, KnowledgeBase

logger = logging.getLogger(__name__)

DEFAULT_TIMEOUT = 10.0
FAILED = {"error": "failed"}


class HMNGenerator(TemplatedNaturalLanguageGenerator):
    """Working here, not in the synchronous policy, lets other conversations go on while one waits."""

    def __init__(
        self, endpoint_config: EndpointConfig, domain: Domain, responder: Responder | None = None
    ) -> None:
        settings = dict(endpoint_config.kwargs)
        self.timeout = float(settings.pop("timeout", DEFAULT_TIMEOUT))
        if settings:
            raise InvalidConfigException(
                f"Unknown setting under nlg: {', '.join(settings)}. It takes type, url, token and timeout."
            )
        self._url = url = endpoint_config.url
        self._remote = (
            RememberingKB(url, endpoint_config.token, math.inf) if url else None
        )  # we keep the time
        self._responder = responder
        self._responses: Responses = domain.responses

    @property
    def responses(self) -> Responses:
        return self._responses

    @responses.setter
    def responses(self, responses: Responses) -> None:
        """Rasa's last step in loading a model, before it says that the server is up."""
        self._responses = responses
        self._responder = Responder.take_just_loaded() or self._responder
        if self._responder and not self._remote:
            self._responder.table.preload()

    def is_kb_server(self, endpoint: EndpointConfig | None) -> bool:
        if not (endpoint and endpoint.url and self._url):
            return False
        return URL(endpoint.url).origin() == URL(self._url).origin()

    async def generate(
        self, utter_action: str, tracker: DialogueStateTracker, output_channel: str, **kwargs: Any
    ) -> Response | None:
        """For `utter_hmn` it never raises, since Rasa would turn an error into silence."""
        if utter_action != REPLY_ACTION:
            return await super().generate(utter_action, tracker, output_channel, **kwargs)
        notes, responding = notes_on(tracker), Responding(self, tracker, output_channel)
        if "draft" in notes:
            return notes.pop("draft")
        if notes.get("failed"):  # the user has waited once already
            return responding.apology(FAILED)
        try:
            return responding.answer(await within(self.timeout, self._reply(tracker, responding)))
        except Exception as error:
            log_failure(error)
            return responding.apology(FAILED)

    async def listen(self, tracker: DialogueStateTracker, output_channel: str) -> list[Event]:
        """Reads a message that a rule, story or form may take, before any policy sees it.

        Leaves notes on the message for HMNPolicy, and returns the slots of a row that it names.
        """
        message = tracker.latest_message
        is_typed = message.text and not message.text.startswith(INTENT_MESSAGE_PREFIX)
        if not self._responder or not is_typed or is_triggered(message) or NAME in message.parse_data:
            return []
        router, intent = self._responder.router, message.intent_name
        has_rival = tracker.active_loop_name or intent in router.intents.taken
        if not (router.doubts(intent) or (has_rival and row_slots(tracker, None))):
            return []

        notes: dict[str, Any] = message.parse_data.setdefault(NAME, {})
        try:
            slots = await within(self.timeout, self._listen(tracker, output_channel, notes))
        except Exception as error:
            log_failure(error)
            notes["failed"] = True
            slots = row_slots(tracker, None)  # the message may name another row, so the earlier one is unsafe
            slots = {name: None for name in slots if tracker.get_slot(name) is not None}
        return [SlotSet(name, value) for name, value in slots.items()]

    async def _listen(
        self, tracker: DialogueStateTracker, channel: str, notes: dict[str, Any]
    ) -> dict[str, Any]:
        engine, router = self._loaded.engine, self._loaded.router
        text, intent = tracker.latest_message.text[:MAX_MESSAGE_LENGTH], tracker.latest_message.intent_name
        if router.doubts(intent):
            # Stands only if the table can't be read: an apology is better than the reply to a wrong guess.
            notes["claimed"] = await router.is_stranger(text, intent, engine)
            responding = Responding(self, tracker, channel)
            reply = await self._reply(tracker, responding)
            notes["claimed"] = await router.claims(
                messages_to_answer(tracker), intent, reply, engine, await self._kb()
            )
            if notes["claimed"]:
                notes["draft"] = responding.answer(reply)
                if not tracker.active_loop_name:
                    return {}

        kb = await self._kb()
        rows = await named_rows(text, kb)
        if len(rows) == 1:
            return row_slots(tracker, subject_of(rows[0], (await kb.schema()).name))
        is_namesake = {row.name for row in rows} == {tracker.current_slot_values().get("hmn_name")}
        return row_slots(tracker, None) if rows and not is_namesake else {}

    async def _reply(self, tracker: DialogueStateTracker, responding: Responding) -> Reply:
        try:
            engine, messages = self._loaded.engine, messages_to_answer(tracker)
            return await engine.reply(messages, await self._kb(), responding.wordings())
        except MessageTooLongError as error:
            logger.warning("Refused a message: %s", error)
            return Reply(None, 1.0, metadata={"error": "too_long"})

    async def _kb(self) -> KnowledgeBase:
        return self._remote or await self._loaded.table.open()

    @property
    def _loaded(self) -> Responder:
        if self._responder is None:
            raise ModelError(f"{REPLY_ACTION} was run, but the model has no hmn_policy.HMNPolicy.")
        return self._responder


def log_failure(error: Exception) -> None:
    is_expected = isinstance(error, KBUnavailableError | ValueError | OSError)
    logger.error("No reply: %s", error, exc_info=None if is_expected else error)
