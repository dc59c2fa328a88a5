"""A tracker that works out only what its newest events change.

For every message, Rasa goes through the whole conversation several times to find which events still apply
and which states RulePolicy should see. The answers here are the same, and remembered in immutable values
that copies of a tracker can share.
"""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from rasa.shared.core.domain import Domain, State
from rasa.shared.core.events import (
    ActionExecuted,
    ActionReverted,
    ActiveLoop,
    Event,
    Restarted,
    SessionStarted,
    UserUtteranceReverted,
)
from rasa.shared.core.trackers import DialogueStateTracker

MOST_STATES = 100  # that a policy of rules sees, since no rule is nearly so long
_REWRITE_THE_PAST = (Restarted, SessionStarted, ActionReverted, UserUtteranceReverted, ActiveLoop)


class _Applied(NamedTuple):
    seen: int = 0  # events of the tracker
    events: tuple[Event, ...] = ()
    loops: frozenset[str] = frozenset()


class _Point(NamedTuple):
    """Where some events led."""

    passed: int
    last: Event | None
    state: DialogueStateTracker  # which holds no events

    @classmethod
    def after(cls, events: Sequence[Event], tracker: DialogueStateTracker) -> "_Point":
        state = tracker.init_copy()
        _copy_state(tracker, state)
        return cls(len(events), events[-1] if events else None, state)

    def lies_on(self, events: Sequence[Event]) -> bool:
        """Events are added only at the end, so if the last is in its place then all are."""
        return 0 < self.passed <= len(events) and events[self.passed - 1] is self.last


class _States(NamedTuple):
    domain: Domain
    before_actions: tuple[State, ...]
    end: _Point


@dataclass
class _Results:
    domain: Domain | None = None  # whose slots they have
    applied: _Applied = field(default_factory=_Applied)
    logged: _Point | None = None  # after all the events
    replayed: _Point | None = None  # after those that still apply
    states: _States | None = None


class IncrementalTracker(DialogueStateTracker):
    """Relies on events only ever being appended, so it must have no `max_event_history`."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._known = _Results()

    def take_over(self, other: DialogueStateTracker) -> "IncrementalTracker":
        """Fills a new tracker with another's events, without applying them."""
        self.events.extend(other.events)
        if isinstance(other, IncrementalTracker):
            self._known = copy.copy(other._known)
        return self

    def catch_up(self, domain: Domain) -> None:
        """`replay_events`, for a tracker to which none has been applied."""
        if self._known.domain is not domain:
            self._known = _Results(domain)
        events = self.applied_events()
        for event in events[_resume(self, self._known.replayed, events) :]:
            event.apply_to(self)
        self._known.replayed = _Point.after(events, self)

    def copy(self) -> "IncrementalTracker":
        twin, events = IncrementalTracker(self.sender_id, self.slots.values()), list(self.events)
        passed = _resume(twin, self._known.logged, events)
        twin.events.extend(events[:passed])
        for event in events[passed:]:
            twin.update(event)
        self._known.logged = _Point.after(events, twin)
        twin._known = copy.copy(self._known)
        return twin

    def applied_events(self) -> list[Event]:
        seen, applied, loops = self._known.applied
        new = tuple(islice(self.events, seen, None))
        if any(_rewrites_the_past(event, loops) for event in new):
            applied = tuple(super().applied_events())
            loops = frozenset(
                event.name for event in self.events if isinstance(event, ActiveLoop) and event.name
            )
        else:
            applied += new
        self._known.applied = _Applied(len(self.events), applied, loops)
        return list(applied)

    def past_states(
        self,
        domain: Domain,
        omit_unset_slots: bool = False,
        ignore_rule_only_turns: bool = False,
        rule_only_data: dict[str, Any] | None = None,
    ) -> list[State]:
        if omit_unset_slots or ignore_rule_only_turns:
            return super().past_states(domain, omit_unset_slots, ignore_rule_only_turns, rule_only_data)

        events, end, known = self.applied_events(), self.init_copy(), self._known.states
        passed = _resume(end, known.end, events) if known and known.domain is domain else 0
        states = list(known.before_actions) if known and passed else []
        for event in events[passed:]:
            if isinstance(event, ActionExecuted):
                states.append(domain.get_active_state(end))
            event.apply_to(end)
        del states[:-MOST_STATES]
        self._known.states = _States(domain, tuple(states), _Point.after(events, end))

        # Featurizers delete entries from the user's part of the states that they are given.
        states = [{**state, "user": dict(state["user"])} if "user" in state else state for state in states]
        return [*states, domain.get_active_state(end)]


def _rewrites_the_past(event: Event, loops: frozenset[str]) -> bool:
    is_loop = isinstance(event, ActionExecuted) and event.action_name in loops
    return is_loop or isinstance(event, _REWRITE_THE_PAST)


def _resume(blank: DialogueStateTracker, point: _Point | None, events: Sequence[Event]) -> int:
    """Brings a tracker to the point, if that lies on the events, and says how many of them that spares."""
    if not point or not point.lies_on(events):
        return 0
    _copy_state(point.state, blank)
    return point.passed


def _copy_state(source: DialogueStateTracker, target: DialogueStateTracker) -> None:
    """All that `DialogueStateTracker._reset` resets."""
    for name in ("_paused", "latest_action", "latest_message", "latest_bot_utterance", "followup_action"):
        setattr(target, name, getattr(source, name))
    target.active_loop = copy.copy(source.active_loop)
    for name, slot in target.slots.items():
        slot._value, slot._has_been_set = source.slots[name]._value, source.slots[name]._has_been_set
