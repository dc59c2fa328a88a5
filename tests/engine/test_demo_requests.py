"""Messages that the demo must get right, as its tables and the shipped weights are."""

import pytest

from hmn_policy.assistant import Chat
from hmn_policy.bots.engine import Engine
from hmn_policy.bots.stored import BotKind, StoredBot
from kb.local import LocalKB
from tests.stack import ROOT


@pytest.fixture
def say(parser):
    return Chat(Engine.of(StoredBot(BotKind.TABLE), parser), LocalKB.open(ROOT / "bot/kb.yml"), {}).say


@pytest.mark.parametrize(
    ("said", "cells", "unmet"),
    [
        ("I'm after sushi somewhere central", {"cuisine": "Japanese", "area": "centre"}, ""),
        ("my wife is allergic to nuts, we want italian, is that ok?", {"cuisine": "Italian"}, "nuts"),
        ("a cheap place with outdoor seating", {"price": "cheap"}, "outdoor seating"),
    ],
)
def test_a_search_meets_what_it_can_and_names_the_rest(say, said, cells, unmet):
    reply = say(said)
    assert cells.items() <= reply.subject.cells.items()
    assert [unmet in words for words in reply.unmet] == [True] * bool(unmet)


def test_a_distance_is_not_answered_with_the_address_and_a_liking_is_a_choice(say):
    say("Tell me about Agave Yard")
    reply = say("how far is it from the station?")
    assert reply.unmet and not reply.sources
    reply = say("That sounds good to me")
    assert (reply.metadata["response"], reply.subject.name) == ("utter_hmn_accept", "Agave Yard")


def test_a_change_of_mind_can_lift_the_place(say):
    say("a Thai place in the centre")
    assert [each.column for each in say("actually make it italian, anywhere").query.conditions] == ["cuisine"]
