"""Rasa's events as messages."""

from datetime import datetime, timezone
from itertools import count, islice

import pytest

from hmn_policy.dialogue import GOAL_SLOT, Message
from hmn_policy.trackers import messages_newest_first, messages_of


def user(text, **more):
    return {"event": "user", "text": text, **more}


@pytest.mark.parametrize(
    ("now", "time"),
    [
        (None, datetime(2001, 9, 9, 1, 46, 40, tzinfo=timezone.utc)),
        ("teatime", datetime(2001, 9, 9, 1, 46, 40, tzinfo=timezone.utc)),
        ("2031-03-01T18:30", datetime(2031, 3, 1, 18, 30)),
        ("2031-03-01T18:30:00Z", datetime(2031, 3, 1, 18, 30, tzinfo=timezone.utc)),
    ],
)
def test_a_messages_time_is_the_now_in_its_metadata_or_else_its_timestamp(now, time):
    assert messages_of([user("hi", timestamp=1e9, metadata={"now": now})])[0].time == time


def test_a_triggered_intent_is_no_message_but_the_goal_that_it_sets_is():
    goal = {"topic": "A"}
    events = [
        user("EXTERNAL: go", metadata={"is_external": True}),
        {"event": "slot", "name": GOAL_SLOT, "value": goal},
    ]
    assert messages_of(events) == [Message.setting_goal(goal)]


def test_each_rewind_takes_back_one_exchange():
    events = [user("a"), user("b"), user("c"), {"event": "rewind"}, {"event": "rewind"}, user("d")]
    assert [message.text for message in messages_of(events)] == ["a", "d"]


def test_only_the_events_that_are_needed_are_read():
    numbers = count()
    list(islice(messages_newest_first(user(str(number)) for number in numbers), 3))
    assert next(numbers) == 3
