"""The English bot that leads, with the pretrained parser."""

import json
from itertools import permutations
from random import Random

import pytest

from hmn_policy.assistant import Chat
from hmn_policy.bots.engine import Engine
from hmn_policy.bots.stored import BotKind, StoredBot
from hmn_policy.bots.table.rendering.wordings import check_wordings
from hmn_policy.dialogue import Message
from kb.config import KBConfig
from kb.local import LocalKB
from kb.query import Query
from tests.inns import ROWS, inns, run
from tests.stack import ROOT

TOPIC, TARGET = "The Glass Orchard", "Midnight Ferry"


def goal(topic=TOPIC, target=TARGET):
    return "/lead" + json.dumps({"topic": topic, "target": target})


@pytest.fixture(scope="module")
def engine(parser):
    return Engine.of(StoredBot(BotKind.LEAD), parser)


@pytest.fixture(scope="module")
def films():
    return LocalKB(KBConfig.infer(ROOT / "examples/films.csv"))


@pytest.fixture
def talk(engine, films):
    def talk(*lines, kb=films, wordings=None):
        chat = Chat(engine, kb, wordings or {})
        return [chat.say(line) for line in lines]

    return talk


def test_it_opens_answers_on_the_way_and_arrives_by_what_the_rows_share(talk):
    opening, length, bridge, subtitles = talk(
        goal(), "how long is it?", "sounds good", "does it have subtitles?"
    )
    assert opening.text == "Let me tell you about The Glass Orchard. Its genre is drama."
    assert ("112 minutes" in length.text, length.has_arrived) == (True, False)
    assert bridge.text.endswith("Midnight Ferry, which has the same director: Ilse Marrow.")
    assert (bridge.has_arrived, bridge.subject.name) == (True, TARGET)
    assert subtitles.text == "Yes. Midnight Ferry has subtitles."


@pytest.mark.parametrize("said", ["no thanks", "anything else?", f"what about {TARGET}?", "goodbye"])
def test_it_arrives_at_once_for_a_user_who_will_not_stay_with_the_topic(talk, said):
    assert "Ilse Marrow" in talk(goal(), said)[1].text


def test_it_answers_about_the_topic_after_arriving(talk):
    reply = talk(goal(), "no thanks", f"what year is {TOPIC} from?")[-1]
    assert {(source.row, source.column) for source in reply.sources} == {(TOPIC, "Title"), (TOPIC, "Year")}


def test_it_counts_and_lists_as_a_table_bot_does(talk):
    *_, count, listing = talk(goal(), "no thanks", "how many comedies are there?", "yes")
    assert "2 films" in count.text
    assert len({source.row for source in listing.sources}) == 2


def test_it_names_what_it_could_not_check(talk):
    reply = talk(goal(), "what is its phone number?")[1]
    assert "phone" in reply.unmet[0]
    assert reply.unmet[0] in reply.text


def test_a_first_message_that_asks_about_a_row_is_answered_and_sets_the_goal(talk):
    [reply] = talk(f"who directed {TOPIC}?")
    assert ("Ilse Marrow" in reply.text, reply.metadata["goal"]["topic"]) == (True, TOPIC)


def test_tell_me_more_gives_each_fact_once(talk):
    replies = talk(goal(), "no thanks", *["tell me more about it"] * 4)
    told = [s for reply in replies[1:] for s in reply.sources if s.row == TARGET and s.column != "Title"]
    assert len(told) == len(set(told)) > 4
    assert replies[-1].sources[0].column == replies[-1].sources[-1].column == "Title"


@pytest.mark.parametrize("seed", range(8))
def test_between_any_rows_it_arrives_by_the_third_reply_and_never_repeats_itself(talk, seed):
    chance, kb = Random(seed), inns()
    rows = {row.key: row for row in run(kb.query(Query(limit=len(ROWS)))).rows}
    topic, target = chance.choice(list(permutations([row[0] for row in ROWS[:-1]], 2)))
    lines = chance.choices(["ok", "sounds good", "no thanks", "thanks"], k=4)
    lines.insert(chance.randrange(5), "what's the weather like?")
    replies = talk(goal(topic, target), *lines, kb=kb)
    assert [reply.has_arrived for reply in replies[::2]] == [False, True, True]
    assert len({reply.text for reply in replies}) == len(replies)
    for source in (source for reply in replies for source in reply.sources):
        assert source.value in rows[source.row].cells[source.column]


def test_a_builder_rewords_its_remarks(talk):
    wordings = check_wordings(
        {"utter_hmn_lead_bridge": [{"text": "Liked {topic}? {shared} also made {name}."}]}
    )
    bridge = talk(goal(), "anything else?", wordings=wordings)[1]
    assert bridge.text == "Liked The Glass Orchard? Ilse Marrow also made Midnight Ferry."


def test_text_alone_gives_the_same_replies_as_metadata_does(talk, engine, films):
    lines, messages = [goal(), "ok", "who directed it?", "ok", "ok"], []
    for line, expected in zip(lines, talk(*lines), strict=True):
        reply = run(engine.reply([*messages, Message("user", line)], films))
        assert (reply.text, reply.has_arrived) == (expected.text, expected.has_arrived)
        messages += [Message("user", line), Message("bot", reply.text)]


def test_a_conversation_with_metadata_of_version_1_goes_on(engine, films):
    metadata = {
        "version": 1,
        "confidence": 1.0,
        "sources": [{"row": TARGET, "column": "Genre", "value": "thriller"}],
        "goal": {"topic": TOPIC, "target": TARGET},
        "number": 3,
        "last_named": TARGET,
        "arrived": True,
    }
    earlier = [Message("user", "ok"), Message("bot", "The genre of Midnight Ferry is thriller.", metadata)]
    fact, answer = (run(engine.reply([*earlier, Message("user", s)], films)) for s in ("ok", "what country?"))
    assert (TARGET in fact.text, "thriller" in fact.text, fact.has_arrived) == (True, False, True)
    assert "Denmark" in answer.text


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("hello", "Name one of my films"),
        ("/lead", "It takes the form"),
        ('/lead{"topic": ["Winter Bees"]}', "It takes the form"),
        ('/lead{"topic": "Winter Bees", "target": "winter bees"}', "I need a different film"),
        ('/lead{"topic": "winter bees"}', "Winter Bees"),
        ("I loved Paper Lanterns", "Paper Lanterns"),
    ],
)
def test_a_goal_that_is_missing_partial_or_malformed(talk, text, answer):
    assert answer in talk(text)[0].text


def test_the_goal_outlasts_the_messages_that_are_read(talk):
    reply = talk(goal(), *["ok"] * 60)[-1]
    assert (reply.metadata["goal"], reply.has_arrived) == ({"topic": TOPIC, "target": TARGET}, True)
