"""The demo's booking form. It gets the restaurant under discussion from the `hmn_name` slot."""

import re
from itertools import takewhile
from typing import Any

from rasa_sdk import Action, FormValidationAction, Tracker
from rasa_sdk.events import EventType, SlotSet
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.types import DomainDict

NUMBER = r"(?:[1-9]\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
CLOCK = r"(?:[01]?\d|2[0-3])[:.][0-5]\d(?: ?[ap]m)?"
TIME = re.compile(rf"\b(?:{CLOCK}|{NUMBER} ?(?:[ap]m|o'clock)|noon|(?<=\bat ){NUMBER})\b", re.I)
GUESTS = re.compile(rf"\b(?:(?<=\bfor ){NUMBER}|{NUMBER}(?= (?:people|guests|of us)))\b", re.I)
BARE_NUMBER = re.compile(rf"(?<!that )(?<!this )(?<!which )(?<!the )\b{NUMBER}\b", re.I)
AGREEMENT = re.compile(r"(yes|ok|okay|that one|this one)\b", re.I)


class ValidateBookingForm(FormValidationAction):
    """A message that fills no slot is passed on to the network, and then the form asks again."""

    def name(self) -> str:
        return "validate_booking_form"

    async def get_extraction_events(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: DomainDict
    ) -> list[EventType]:
        text = tracker.latest_message.get("text") or ""
        asked = tracker.get_slot("requested_slot")
        found = {
            "restaurant": _restaurant(text, tracker),
            "guests": _first(TIME.sub("", text), GUESTS, asked == "guests"),
            "time": _first(text, TIME, asked == "time" and not GUESTS.search(text)),
        }
        return [SlotSet(slot, value) for slot, value in found.items() if value]

    async def get_validation_events(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: DomainDict
    ) -> list[EventType]:
        """Whatever was extracted is valid."""
        return [SlotSet(slot, value) for slot, value in tracker.slots_to_validate().items()]


class ClearBooking(Action):
    def name(self) -> str:
        return "action_clear_booking"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[EventType]:
        return [SlotSet(slot, None) for slot in domain["forms"]["booking_form"]["required_slots"]]


def _restaurant(text: str, tracker: Tracker) -> str | None:
    """The one under discussion, if the message asks to book it or answers the form's question with it."""
    if tracker.latest_message["intent"].get("name") == "book":
        return tracker.get_slot("hmn_name")
    since_message = takewhile(lambda event: event["event"] != "user", reversed(tracker.events))
    is_named = any(event["event"] == "slot" and event["name"] == "hmn_name" for event in since_message)
    is_answer = not tracker.get_slot("restaurant") and (is_named or AGREEMENT.match(text))
    return tracker.get_slot("hmn_name") if is_answer else None


def _first(text: str, pattern: re.Pattern[str], just_asked: bool) -> str | None:
    """A number on its own counts only as the answer to the form's question."""
    match = pattern.search(text) or (BARE_NUMBER.search(text) if just_asked else None)
    return match[0] if match else None
