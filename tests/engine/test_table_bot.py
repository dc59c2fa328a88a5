import asyncio
import json
import shutil
from dataclasses import replace

import pytest

from hmn_policy import Assistant
from hmn_policy.bots.engine import MAX_MESSAGE_LENGTH, Engine, MessageTooLongError
from hmn_policy.dialogue import Message, Source
from hmn_policy.teaching import fingerprint
from kb.interface import TableError
from kb.local import LocalKB
from tests.inns import run
from tests.stack import ROOT

CHAT = [
    "hi",
    "I want Italian food",
    "anything else?",
    "what is the weather like?",
    "what's its address?",
    "how many are cheap?",
    "yes",
]


def test_a_reply_records_its_query_and_the_cells_that_it_copied(say, records):
    offer = say("I want cheap Thai food")
    assert {(c.column, *c.values) for c in offer.query.conditions} == {
        ("price", "cheap"),
        ("cuisine", "Thai"),
    }
    address = records[offer.subject.name]["address"]
    told = say("what's the address?")
    assert address in told.text
    assert Source(offer.subject.key, "address", address) in told.sources
    assert json.loads(json.dumps(told.metadata))["sources"][-1]["value"] == address


def test_ten_examples_change_a_wording_and_teach_a_question_for_rows_they_never_named(say, records):
    examples = (ROOT / "bot/dialogues/house_style.yml").read_text()
    for record in [record for name, record in records.items() if name not in examples][:8]:
        name = record["name"]
        assert say(f"what's the word on {name}?").text == f"Diners rate {name} {record['rating']}."
        assert say("what's their phone number?").text == f"Give {name} a ring on {record['phone']}."


def test_the_conversation_goes_on_after_a_fallback(say):
    row = say("I want French food").subject
    assert say("who won the election?").text is None
    assert row.cells["address"] in say("what's its address?").text


def test_a_detail_asked_in_the_first_turn_gets_a_question_back(say, records):
    reply = say("what's the address?")
    assert "hich restaurant" in reply.text
    assert records["Agave Yard"]["address"] in say("Agave Yard").text


def test_the_third_of_two_is_not_invented(say, records):
    for name in [name for name, record in records.items() if record["cuisine"] == "Thai"][2:]:
        del records[name]
    assert len(say("list the Thai restaurants").sources) == 2
    reply = say("what's the address of the third one?")
    assert ("only" in reply.text, reply.sources) == (True, ())


def test_edits_show_at_once_and_it_stays_the_same_row(say, records):
    name = say("I want Indian food").subject.name
    records["Aardvark"] = {**records[name], "name": "Aardvark", "address": "1 First Street"}
    records[name]["address"] = '9 {New} Lane [0] "rear"'
    assert '9 {New} Lane [0] "rear"' in say("what's its address?").text
    records[name]["address"] = ""
    assert say("what's its address?").text == f"I don't have the address for {name}."
    del records[name]
    assert "no longer listed" in say("what's its address?").text


def test_a_new_row_with_a_new_value_needs_no_training(say, records):
    records["x"] = {**records["Agave Yard"], "name": "Yurt 9", "cuisine": "Mongolian"}
    assert say("any mongolian food?").subject.name == "Yurt 9"


def test_the_text_alone_gives_the_same_replies_as_the_metadata(say, engine, schema, records):
    texts = [say(text).text for text in CHAT]
    bare = [Message(message.speaker, message.text) for message in say.messages]
    kb = LocalKB.from_records(schema, records.values())
    assert [run(engine.reply(bare[: 2 * turn + 1], kb)).text for turn in range(len(CHAT))] == texts


def test_a_row_that_a_rule_named_becomes_it(say, records):
    say.messages += [Message("user", "/special"), Message("bot", "Tonight's special is at Agave Yard.")]
    assert records["Agave Yard"]["address"] in say("what's its address?").text


def test_conversations_in_one_batch_see_nothing_of_each_other(engine, schema, records):
    kb = LocalKB.from_records(schema, records.values())
    asked = [[Message("user", f"what is the address of {name}?")] for name in list(records)[:20]]

    async def together():
        return await asyncio.gather(*(engine.reply(messages, kb) for messages in asked))

    assert [reply.text for reply in run(together())] == [run(engine.reply(m, kb)).text for m in asked]


def test_a_changed_schema_says_to_retrain(engine, schema, records):
    kb = LocalKB.from_records(replace(schema, columns=schema.columns[:-1]), records.values())
    with pytest.raises(TableError, match=r"address.*Retrain"):
        run(engine.reply([Message("user", "hi")], kb))


def test_the_longest_message_is_read_and_a_longer_one_refused(say):
    assert say("a " * (MAX_MESSAGE_LENGTH // 2)).metadata
    with pytest.raises(MessageTooLongError):
        say("a" * (MAX_MESSAGE_LENGTH + 1))


def test_the_python_api_chats_from_an_archive(demo_archive):
    chat = Assistant(demo_archive, ROOT / "bot/kb.yml").chat()
    row = chat.say("I want Thai food").subject
    assert row.cells["phone"] in chat.say("phone number?").text


def test_examples_and_kb_yml_change_the_fingerprint_and_rows_do_not(tmp_path):
    bot = shutil.copytree(ROOT / "bot", tmp_path / "bot")

    def after_adding(name, text):
        with (bot / name).open("a") as file:
            file.write(text)
        return fingerprint(bot / "kb.yml", bot / "dialogues")

    first = after_adding("restaurants.csv", "")
    assert after_adding("restaurants.csv", "Yurt 9,Thai,east,cheap,4.0,01632 960999,9 Steppe Road\n") == first
    second = after_adding("dialogues/more.yml", "stories: []\n")
    assert len({first, second, after_adding("kb.yml", "    words: [whereabouts]\n")}) == 3


def test_a_remembered_wording_takes_its_values_from_its_own_conversation(say, records):
    for name in list(records)[:7]:  # more than there are styles, so that inputs recur
        assert records[name]["phone"] in say(f"What's the phone number of {name}?").text


def test_a_point_of_the_compass_gets_its_article(say):
    assert "in the east" in say("Which area is Agave Yard in?").text


def test_the_replies_stay_the_same_once_the_search_is_exported(say, demo_model, schema, records, monkeypatch):
    monkeypatch.setattr("hmn_policy.bots.corpus.writer.BATCHES_BEFORE_EXPORT", 0)
    exported, kb = Engine.load(demo_model), LocalKB.from_records(schema, records.values())
    for text in ("hello", "a cheap place in the centre", "what's its phone number?", "list the Italian ones"):
        expected = say(text)
        reply = run(exported.reply(say.messages[:-1], kb))
        assert (reply.text, reply.confidence) == (expected.text, pytest.approx(expected.confidence, abs=1e-3))
