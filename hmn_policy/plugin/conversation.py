"""Reads a tracker as messages, and turns the row under discussion into slots."""

import re
from collections.abc import Mapping
from itertools import dropwhile, islice
from typing import Any

from rasa.shared.core.constants import IS_EXTERNAL
from rasa.shared.core.events import AllSlotsReset, BotUttered, Event, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from hmn_policy.bots.engine import MAX_MESSAGES
from hmn_policy.dialogue import Message
from hmn_policy.trackers import MESSAGE_EVENTS, messages_newest_first
from kb.query import Row

NAME = "hmn"  # of the retrieval intent, and of our entry in parse data and in a bot event's metadata
REPLY_ACTION = f"utter_{NAME}"
CLOCK_SLOT = "hmn_now"
ARRIVED_SLOT = "hmn_arrived"
ROW_SLOTS = re.compile(r"hmn_(name|key|table|row|row_.+)")

Subject = Mapping[str, Any] | None  # the row under discussion, as a reply's metadata holds it


def messages_to_answer(tracker: DialogueStateTracker) -> list[Message]:
    """As much of the session as the engine reads, up to the user's latest message."""
    events = (e.as_dict() for e in reversed(tracker.applied_events()) if e.type_name in MESSAGE_EVENTS)
    if clock := tracker.current_slot_values().get(CLOCK_SLOT):  # a story's messages can't carry a time
        events = ({**event, "metadata": {**event.get("metadata", {}), "now": clock}} for event in events)
    backwards = dropwhile(lambda message: message.speaker == "bot", messages_newest_first(events))
    return list(islice(backwards, MAX_MESSAGES))[::-1]


def is_triggered(message: UserUttered) -> bool:
    """A reminder or a call to the API, which Rasa logs as though the user had spoken."""
    return bool(message.metadata.get(IS_EXTERNAL))


def notes_on(tracker: DialogueStateTracker) -> dict[str, Any]:
    """What `listen` found out about the latest message."""
    return tracker.latest_message.parse_data.get(NAME, {})


def subject_of(row: Row | None, table: str = "") -> Subject:
    where = {"table": table} if table else {}
    return {"name": row.name, "key": row.key, "cells": dict(row.cells), **where} if row else None


def row_slots(tracker: DialogueStateTracker, subject: Subject) -> dict[str, Any]:
    """The value of each row slot that the domain declares."""
    values = {}
    if subject:
        cells = subject["cells"]
        values = {"hmn_row_" + re.sub(r"\W+", "_", name.lower()).strip("_"): cells[name] for name in cells}
        values |= {"hmn_name": subject["name"], "hmn_key": subject["key"], "hmn_row": cells}
        values["hmn_table"] = subject.get("table")
    return {name: values.get(name) for name in tracker.slots if ROW_SLOTS.fullmatch(name)}


def is_our_slot(event: Event) -> bool:
    return isinstance(event, SlotSet) and (event.key == ARRIVED_SLOT or bool(ROW_SLOTS.fullmatch(event.key)))


def slot_changes(tracker: DialogueStateTracker) -> list[Event]:
    """Brings the declared slots up to date with a reply that has just been sent."""
    for event in reversed(tracker.events):
        if isinstance(event, BotUttered) and "subject" in event.metadata.get(NAME, {}):
            ours = event.metadata[NAME]
            values = {**row_slots(tracker, ours["subject"]), ARRIVED_SLOT: ours.get("arrived")}
            return [
                SlotSet(name, value)
                for name, value in values.items()
                if name in tracker.slots and tracker.get_slot(name) != value
            ]
        if isinstance(event, UserUttered | AllSlotsReset) or is_our_slot(event):
            break  # no reply yet, or the slots are set already, or an action has overruled them
    return []
