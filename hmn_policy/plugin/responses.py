"""The domain's responses as the engine's wordings, and the engine's replies as Rasa's responses."""

import re
from collections.abc import Mapping
from typing import Any

from rasa.core.channels.console import CmdlineInput
from rasa.core.nlg import TemplatedNaturalLanguageGenerator
from rasa.core.nlg.generator import ResponseVariationFilter
from rasa.shared.core.trackers import DialogueStateTracker

from hmn_policy.bots.table.rendering.wordings import check_wordings
from hmn_policy.dialogue import Reply, Wordings
from hmn_policy.plugin.conversation import NAME, REPLY_ACTION, row_slots, subject_of
from kb.schema import Schema

Response = dict[str, Any]
Responses = Mapping[str, list[Response]]  # each one's variations

# For each way to have no reply: the domain's responses in order of preference, and a last resort.
APOLOGIES = {
    None: (("utter_default",), "Sorry, I can't help with that."),
    "failed": (("utter_hmn_error", "utter_default"), "Sorry, I can't answer right now. Please try again."),
    "too_long": (("utter_hmn_too_long",), "Sorry, that message is too long for me. Please shorten it."),
    "no_goal": (("utter_hmn_no_goal",), ""),  # the engine says what is wrong with the goal
}
_RASAS_OWN_KEYS = frozenset({"channel", "condition", "id"})  # by which it picks a variation
_APOLOGY_NAMES = frozenset(name for names, _ in APOLOGIES.values() for name in names)


def _wording_responses(responses: Responses) -> Responses:
    """Those that the engine fills from cells. Apologies are ordinary responses, filled from slots."""
    return {
        name: variations
        for name, variations in responses.items()
        if name.startswith(f"{REPLY_ACTION}_") and name not in _APOLOGY_NAMES
    }


def check_responses(responses: Responses, schema: Schema | None) -> None:
    """Raises ValueError for a wording that the engine could not use in full."""
    wordings = {
        name: [{key: each[key] for key in each.keys() - _RASAS_OWN_KEYS} for each in variations]
        for name, variations in _wording_responses(responses).items()
    }
    check_wordings(wordings, schema)


def first_variations(responses: Responses) -> Responses:
    """For test stories, which need the same text on every run. The engine's own choice is repeatable."""
    return {**{name: texts[:1] for name, texts in responses.items()}, **_wording_responses(responses)}


class Responding:
    """Writes the responses of one turn."""

    def __init__(
        self, templates: TemplatedNaturalLanguageGenerator, tracker: DialogueStateTracker, channel: str
    ) -> None:
        self._templates, self._tracker, self._channel = templates, tracker, channel
        self._slots = tracker.current_slot_values()

    def wordings(self) -> Wordings:
        """The variations whose `channel` and `condition` fit."""
        ours = _wording_responses(self._templates.responses)
        choose = ResponseVariationFilter(ours).responses_for_utter_action
        fitting = {name: choose(name, self._channel, self._slots) for name in ours}
        return {name: [each["text"] for each in found] for name, found in fitting.items() if found}

    def answer(self, reply: Reply) -> Response:
        metadata = {**reply.metadata, "unmet": list(reply.unmet)}
        if not reply.text or "error" in metadata:
            return self.apology(metadata, reply.text)

        subject = subject_of(reply.subject, reply.subject_table)
        slots = self._slots | row_slots(self._tracker, subject)
        declared = self._templates.generate_from_slots(REPLY_ACTION, slots, self._channel) or {}
        buttons = [{"title": button.title, "payload": button.payload} for button in reply.buttons]
        response = {
            **declared,
            "text": re.sub(r"\n\s*\n", "\n", reply.text),  # channels split at blank lines, which cells hold
            "image": reply.image or declared.get("image"),
            "buttons": [*buttons, *declared.get("buttons", [])],
            "custom": declared.get("custom") or reply.custom,
            NAME: {**metadata, "subject": subject},
        }
        if self._tracker.get_latest_input_channel() == CmdlineInput.name():
            response = _for_typing(response) | {"custom": declared.get("custom")}
        return {key: value for key, value in response.items() if value}

    def apology(self, metadata: Mapping[str, Any], cause: str | None = None) -> Response:
        names, last_resort = APOLOGIES[metadata.get("error")]
        defined = (self._templates.generate_from_slots(name, self._slots, self._channel) for name in names)
        response = next(filter(None, defined), {"text": cause or last_resort})
        return {**response, NAME: {**metadata, "fallback": True}}


def _for_typing(response: Response) -> Response:
    """`rasa shell` would make buttons a menu, which the user has to leave before typing each message."""
    hints = " ".join(f"[{button.get('payload', button['title'])}]" for button in response["buttons"])
    return {**response, "text": f"{response['text']}\n{hints}".rstrip(), "buttons": None}
