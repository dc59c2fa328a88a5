"""The demo form's slot filling. tests/test_stories.yml covers its rules."""

import asyncio

import pytest
from rasa_sdk import Tracker
from rasa_sdk.executor import CollectingDispatcher

from bot.actions import ValidateBookingForm

DISCUSSED = {"hmn_name": "Jade Heron"}
ASKED_GUESTS = {"restaurant": "Jade Heron", "requested_slot": "guests"}
ASKED_TIME = {"restaurant": "Jade Heron", "requested_slot": "time"}


@pytest.mark.parametrize(
    ("text", "intent", "slots", "filled"),
    [
        ("book a table", "book", DISCUSSED, {"restaurant": "Jade Heron"}),
        ("book a table", "book", {}, {}),
        (
            "book it for 4 at 7:30",
            "book",
            DISCUSSED,
            {"restaurant": "Jade Heron", "guests": "4", "time": "7:30"},
        ),
        ("book it for 8pm", "book", DISCUSSED, {"restaurant": "Jade Heron", "time": "8pm"}),
        ("that one", None, {**DISCUSSED, "requested_slot": "restaurant"}, {"restaurant": "Jade Heron"}),
        ("is it cheap?", None, {**DISCUSSED, "requested_slot": "restaurant"}, {}),
        ("just two", None, ASKED_GUESTS, {"guests": "two"}),
        ("is that one cheap?", None, ASKED_GUESTS, {}),
        ("8", None, ASKED_TIME, {"time": "8"}),
        ("sorry, 5 people", None, ASKED_TIME, {"guests": "5"}),
    ],
)
def test_the_form_takes_only_what_answers_it(text, intent, slots, filled):
    message = {"text": text, "intent": {"name": intent}}
    tracker = Tracker(
        "guest", dict(slots), message, [], False, None, {"name": "booking_form"}, "action_listen"
    )

    events = asyncio.run(ValidateBookingForm().run(CollectingDispatcher(), tracker, {}))

    assert {event["name"]: event["value"] for event in events} == filled
