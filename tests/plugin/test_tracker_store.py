"""HMNTrackerStore against Rasa's own in-memory store, which is its specification."""

import asyncio
import copy
from unittest.mock import patch

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from rasa.core.brokers.file import FileEventBroker
from rasa.core.featurizers.tracker_featurizers import MaxHistoryTrackerFeaturizer
from rasa.core.tracker_store import InMemoryTrackerStore
from rasa.shared.core import events
from rasa.shared.core.domain import Domain
from rasa.shared.core.trackers import EventVerbosity

from hmn_policy import HMNTrackerStore
from hmn_policy.plugin.tracker import MOST_STATES

DOMAIN = Domain.from_yaml("""
version: "3.1"
intents: [book]
entities: [day]
slots:
  guests: {type: text, influence_conversation: true, mappings: [{type: custom}]}
forms:
  booking: {required_slots: [guests]}
""")

LISTEN = events.ActionExecuted("action_listen")
BY_INTENT = events.DefinePrevUserUtteredFeaturization(False)
STEPS = [
    [
        LISTEN,
        events.UserUttered("hello"),
        BY_INTENT,
        events.ActionExecuted("utter_hmn"),
        events.BotUttered("hi"),
    ],
    [LISTEN, events.UserUttered("book", {"name": "book"})],
    [LISTEN, events.UserUttered("2", {"name": "book"}), BY_INTENT, events.ActionExecuted("booking")],
    [events.ActionExecuted("booking"), events.ActiveLoop("booking")],
    [events.ActionExecutionRejected("booking")],
    [events.LoopInterrupted(True)],
    [events.ActiveLoop(None)],
    [events.SlotSet("guests", "2")],
    [events.AllSlotsReset()],
    [events.FollowupAction("utter_hmn")],
    [events.ConversationPaused()],
    [events.ActionReverted()],
    [events.UserUtteranceReverted()],
    [events.Restarted()],
    [events.ActionExecuted("action_session_start"), events.SessionStarted()],
]


def observe(tracker):
    featurizer = MaxHistoryTrackerFeaturizer()
    return copy.deepcopy(
        [
            tracker.current_state(EventVerbosity.ALL),
            tracker.copy().current_state(EventVerbosity.APPLIED),
            featurizer.prediction_states([tracker], DOMAIN, use_text_for_last_user_input=True),
            featurizer.prediction_states([tracker], DOMAIN),
            tracker.past_states(DOMAIN),
            tracker.past_states(DOMAIN, ignore_rule_only_turns=True),
        ]
    )


async def play(store, visits, max_event_history):
    seen = []
    for sender, steps, is_saved in visits:
        tracker = await store.get_or_create_tracker(sender, max_event_history, append_action_listen=False)
        seen.append(observe(tracker))
        for step in steps:
            tracker.update_with_events(copy.deepcopy(step), DOMAIN, override_timestamp=False)
            seen.append(observe(tracker))
        if is_saved:
            await store.save(tracker)
        seen.append(observe(await store.retrieve_full_tracker(sender)))
    return seen, list(await store.keys()), await store.retrieve("nobody")


@settings(derandomize=True, max_examples=100, deadline=None, phases=[Phase.generate])
@given(
    st.lists(
        st.tuples(st.sampled_from("aaabc"), st.lists(st.sampled_from(STEPS), max_size=4), st.booleans()),
        min_size=4,
        max_size=10,
    ),
    st.sampled_from([None, None, None, 6]),
)
def test_any_conversation_looks_the_same_as_in_the_stock_store(visits, max_event_history):
    with patch("hmn_policy.plugin.tracker_store.LIVE_CONVERSATIONS", 2):
        ours = asyncio.run(play(HMNTrackerStore(DOMAIN), visits, max_event_history))
    assert ours == asyncio.run(play(InMemoryTrackerStore(DOMAIN), visits, max_event_history))


def test_each_event_reaches_the_broker_once(tmp_path):
    async def chat(store):
        for text in ("one", "two"):
            tracker = await store.get_or_create_tracker("a", append_action_listen=False)
            tracker.update(events.UserUttered(text))
            await store.save(tracker)

    log = tmp_path / "events.log"
    asyncio.run(chat(HMNTrackerStore(DOMAIN, FileEventBroker(str(log)))))
    first, second = log.read_text().splitlines()
    assert '"one"' in first
    assert '"two"' in second


def test_an_event_that_json_cannot_hold_fails_its_own_save():
    store = HMNTrackerStore(DOMAIN)
    tracker = asyncio.run(store.get_or_create_tracker("a"))
    tracker.update(events.SlotSet("guests", {2}))
    with pytest.raises(TypeError, match="not JSON serializable"):
        asyncio.run(store.save(tracker))
    assert asyncio.run(store.retrieve("a")).get_slot("guests") is None


def test_a_live_conversation_takes_the_slots_of_a_new_model():
    async def chat(store):
        for _ in range(2):
            tracker = await store.get_or_create_tracker("a")
            tracker.update(events.SlotSet("guests", "2"))
            observe(tracker)
            await store.save(tracker)
        store.domain = DOMAIN.merge(
            Domain.from_yaml("slots: {town: {type: text, initial_value: Ely, mappings: [{type: custom}]}}")
        )
        return (await store.retrieve("a")).copy().current_slot_values()

    slots = asyncio.run(chat(HMNTrackerStore(DOMAIN)))
    assert (slots["guests"], slots["town"]) == ("2", "Ely")


def test_rules_see_the_end_of_a_long_conversation_and_stories_all_of_it():
    async def states(store):
        for _ in range(MOST_STATES):
            tracker = await store.get_or_create_tracker("a", append_action_listen=False)
            tracker.update_with_events(copy.deepcopy(STEPS[0]), DOMAIN)
            tracker.past_states(DOMAIN)
            await store.save(tracker)
        return tracker.past_states(DOMAIN), tracker.past_states(DOMAIN, ignore_rule_only_turns=True)

    for_rules, for_stories = asyncio.run(states(HMNTrackerStore(DOMAIN)))
    whole, stock_for_stories = asyncio.run(states(InMemoryTrackerStore(DOMAIN)))
    assert for_rules == whole[-MOST_STATES - 1 :] != whole
    assert for_stories == stock_for_stories
