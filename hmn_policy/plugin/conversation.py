"""Reads a tracker as messages, and turns the row under discussion into slots."""

import re
from collections.abc import Iterator, Mapping
from itertools import dropwhile, islice
from typing import Any

from rasa.shared.core.events import AllSlotsReset, BotUttered, Event, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from hmn_policy.bots.engine import MAX_MESSAGES
from hmn_policy.dialogue import GOAL_SLOT, Message

NAME = "hmn"  # of the retrieval intent, and of our entry in parse data and in a bot event's metadata
REPLY_ACTION = f"utter_{NAME}"
ROW_SLOTS = re.compile(r"hmn_(name|key|row|row_.+|arrived)")


def messages_to_answer(tracker: DialogueStateTracker) -> list[Message]:
    """As much of the session as the engine reads, up to the user's latest message."""
    backwards = dropwhile(lambda message: message.speaker == "bot", _newest_first(tracker))
    return list(islice(backwards, MAX_MESSAGES))[::-1]


def _newest_first(tracker: DialogueStateTracker) -> Iterator[Message]:
    # The network never dealt with a message that ended in an error, so "it" means what it did before.
    failed = False
    for event in reversed(tracker.applied_events()):
        if event.type_name == BotUttered.type_name:  # quicker than isinstance on Rasa's abstract classes
            ours = event.metadata.get(NAME, {})
            failed = failed or "error" in ours
            if not failed and (event.text or ours):
                yield Message("bot", event.text or "", ours)
        elif event.type_name == UserUttered.type_name:
            if not failed:
                yield Message("user", event.text or "")
            failed = False
        elif event.type_name == SlotSet.type_name and event.key == GOAL_SLOT and event.value and not failed:
            yield Message.setting_goal(event.value)


def row_slot_changes(tracker: DialogueStateTracker) -> list[Event]:
    """Brings the declared row slots up to date with a reply that has just been sent."""
    for event in reversed(tracker.events):
        if isinstance(event, BotUttered) and "subject" in event.metadata.get(NAME, {}):
            ours = event.metadata[NAME]
            values = {**_slot_values(ours["subject"]), "hmn_arrived": ours.get("arrived")}
            return [
                SlotSet(name, values.get(name))
                for name, slot in tracker.slots.items()
                if ROW_SLOTS.fullmatch(name) and slot.value != values.get(name)
            ]
        if isinstance(event, UserUttered | AllSlotsReset):
            break
        if isinstance(event, SlotSet) and ROW_SLOTS.fullmatch(event.key):
            break  # done already, or overruled by an action
    return []


def _slot_values(subject: Mapping[str, Any] | None) -> dict[str, Any]:
    if subject is None:
        return {}
    cells = subject["cells"]
    by_column = {
        "hmn_row_" + re.sub(r"\W+", "_", column.lower()).strip("_"): cells[column] for column in cells
    }
    return {"hmn_name": subject["name"], "hmn_key": subject["key"], "hmn_row": cells, **by_column}
