"""Reads Rasa's events as messages, whether they are live or exported as JSON."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from hmn_policy.dialogue import GOAL_SLOT, Message

logger = logging.getLogger(__name__)

Event = dict[str, Any]

MESSAGE_EVENTS = frozenset({"user", "bot", "slot", "rewind"})  # the only ones that bear on messages
NEW_SESSION = ("session_started", "restart")
LAST_TIMESTAMP = 2**37  # seconds; a datetime ends soon after
NOT_SPACE = re.compile(r"\S")


class TrackerError(ValueError):
    """A file holds something other than exported conversations."""


def read_trackers(path: Path) -> list[list[Event]]:
    """The events of each session in a file, leaving out sessions in which the user never spoke.

    The file holds trackers as Rasa's HTTP API gives them, or events as its file broker logs them, either in
    a list or one after another.
    """
    conversations: list[list[Event]] = []
    logged: dict[str, list[Event]] = defaultdict(list)
    for line, value in _json_values(path):
        for item in value if isinstance(value, list) else [value]:
            if _is_event(item):
                logged[str(item.get("sender_id"))].append(item)
            elif _is_tracker(item):
                conversations.append(item["events"])
            else:
                raise TrackerError(
                    f"{path}, line {line}: expected a Rasa tracker with its events, or an event."
                )
    sessions = (session for events in (*conversations, *logged.values()) for session in _sessions(events))
    return [session for session in sessions if any(event["event"] == "user" for event in session)]


def messages_of(events: Sequence[Event]) -> list[Message]:
    """What was said in one session. A message has metadata only if the network wrote it or declined to."""
    return list(messages_newest_first(reversed(events)))[::-1]


def messages_newest_first(events: Iterable[Event]) -> Iterator[Message]:
    """Takes events from the newest back, and only as many as are needed for the messages that are used."""
    later: list[Message] = []  # than the user's message that comes next
    rewinds, has_failed = 0, False
    for event in events:
        metadata = event.get("metadata") or {}
        ours = metadata.get("hmn", {})
        match event["event"]:
            case "bot" if event.get("text") or ours:
                has_failed = has_failed or "error" in ours
                later.append(Message("bot", event.get("text") or "", ours))
            case "slot" if event.get("name") == GOAL_SLOT and event.get("value"):
                later.append(replace(Message.setting_goal(event["value"]), time=_time(event)))
            case "rewind":
                rewinds += 1
            case "user":
                # Rasa took the exchange back, or the network never saw it, so "it" means what it did before.
                if not rewinds and not has_failed:
                    yield from later
                    if not metadata.get("is_external"):  # a triggered intent is no message
                        yield Message("user", event.get("text") or "", time=_time(event))
                later, rewinds, has_failed = [], max(rewinds - 1, 0), False
    if not has_failed:
        yield from later


def _time(event: Event) -> datetime | None:
    """`now` in the metadata lets a channel give the user's own clock, and a test story fix it."""
    if now := (event.get("metadata") or {}).get("now"):
        try:
            return datetime.fromisoformat(str(now).replace("Z", "+00:00"))
        except ValueError:
            logger.warning("Ignored the metadata now: %.40r, which is no time such as 2027-03-01T18:30.", now)
    return datetime.fromtimestamp(event["timestamp"]).astimezone() if event.get("timestamp") else None


def _json_values(path: Path) -> Iterator[tuple[int, Any]]:
    """Each top-level value, with the line that it starts on."""
    data = path.read_bytes()
    decoder = json.JSONDecoder()
    try:
        text = data.decode(json.detect_encoding(data))
        line, counted, end = 1, 0, 0
        while start := NOT_SPACE.search(text, end):
            line += text.count("\n", counted, start.start())
            counted = start.start()
            value, end = decoder.raw_decode(text, counted)
            yield line, value
    except json.JSONDecodeError as error:
        raise TrackerError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}).") from error
    except UnicodeDecodeError as error:
        raise TrackerError(f"{path} is not Unicode text. Save it as UTF-8.") from error


def _is_event(item: Any) -> bool:
    if not isinstance(item, dict) or not isinstance(item.get("event"), str):
        return False
    metadata = item.get("metadata") or {}
    ours_is_sound = isinstance(metadata, dict) and isinstance(metadata.get("hmn", {}), dict)
    timestamp = item.get("timestamp") or 0
    is_timed = isinstance(timestamp, int | float) and 0 <= timestamp < LAST_TIMESTAMP
    return ours_is_sound and is_timed and isinstance(item.get("text") or "", str)


def _is_tracker(item: Any) -> bool:
    return (
        isinstance(item, dict)
        and isinstance(item.get("events"), list)
        and all(map(_is_event, item["events"]))
    )


def _sessions(events: list[Event]) -> list[list[Event]]:
    sessions: list[list[Event]] = [[]]
    for event in events:
        if event["event"] in NEW_SESSION:
            sessions.append([])
        sessions[-1].append(event)
    return sessions
