"""Rasa's in-memory tracker store, without parsing a conversation's JSON for each of its messages."""

import json
from collections import OrderedDict
from itertools import islice
from typing import Any, NamedTuple

from rasa.core.brokers.broker import EventBroker
from rasa.core.tracker_store import InMemoryTrackerStore
from rasa.shared.core.constants import ACTION_SESSION_START_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.trackers import DialogueStateTracker, get_trackers_for_conversation_sessions

from hmn_policy.plugin.tracker import IncrementalTracker

LIVE_CONVERSATIONS = 256


class _Live(NamedTuple):
    tracker: IncrementalTracker
    has_several_sessions: bool


class HMNTrackerStore(InMemoryTrackerStore):
    """Keeps the latest conversations as objects, and the others as the stock store's smaller JSON."""

    def __init__(self, domain: Domain, event_broker: EventBroker | None = None, **kwargs: Any) -> None:
        super().__init__(domain, event_broker, **kwargs)
        self._live: OrderedDict[str, _Live] = OrderedDict()

    async def save(self, tracker: DialogueStateTracker) -> None:
        await self.stream_events(tracker)
        sender, saved = tracker.sender_id, self._count_saved(tracker)
        new = list(islice(tracker.events, saved, None))
        # What JSON can't hold must fail now, as it does in the stock store, and not on eviction.
        json.dumps([event.as_dict() for event in new])
        has_several_sessions = (saved > 0 and self._live[sender].has_several_sessions) or any(
            getattr(event, "action_name", None) == ACTION_SESSION_START_NAME for event in new[not saved :]
        )
        self.store[sender] = ""  # keeps its place in `keys`
        self._live[sender] = _Live(IncrementalTracker(sender, ()).take_over(tracker), has_several_sessions)
        self._live.move_to_end(sender)
        if len(self._live) > LIVE_CONVERSATIONS:
            self._retire(next(iter(self._live)))

    def _retire(self, sender_id: str) -> None:
        self.store[sender_id] = self.serialise_tracker(self._live.pop(sender_id).tracker)

    def _count_saved(self, tracker: DialogueStateTracker) -> int:
        saved = self._live[tracker.sender_id].tracker.events if tracker.sender_id in self._live else []
        is_continued = 0 < len(saved) <= len(tracker.events) and tracker.events[len(saved) - 1] is saved[-1]
        return len(saved) if is_continued else 0

    async def _retrieve(self, sender_id: str, fetch_all_sessions: bool) -> DialogueStateTracker | None:
        if sender_id in self._live and self.max_event_history is not None:
            self._retire(sender_id)
        if not (live := self._live.get(sender_id)):
            return await super()._retrieve(sender_id, fetch_all_sessions)

        tracker = IncrementalTracker(sender_id, self.domain.slots).take_over(live.tracker)
        tracker.catch_up(self.domain)
        if live.has_several_sessions and not fetch_all_sessions:
            sessions = get_trackers_for_conversation_sessions(tracker)
            return sessions[-1] if len(sessions) > 1 else tracker
        return tracker
