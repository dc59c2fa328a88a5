import asyncio
import json
import shutil
from dataclasses import replace

import pytest

from hmn_policy import Assistant
from hmn_policy.bots.build import fingerprint
from hmn_policy.bots.engine import MAX_MESSAGE_LENGTH, MessageTooLongError
from hmn_policy.dialogue import Message, Source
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
    assert reply.metadata["response"] == "utter_hmn_no_subject"
    assert records["Agave Yard"]["address"] in say("Agave Yard").text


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
    (bot / "kb.yml").write_text((bot / "kb.yml").read_text().replace("[food]", "[food, cooking]"))
    assert len({first, second, after_adding("kb.yml", "")}) == 3


def test_the_longest_message_is_read_to_its_end_and_a_longer_one_refused(say, records):
    question = "what is the address of Agave Yard?"
    reply = say(question.rjust(MAX_MESSAGE_LENGTH))
    assert records["Agave Yard"]["address"] in reply.text
    with pytest.raises(MessageTooLongError):
        say(question.rjust(MAX_MESSAGE_LENGTH + 1))


@pytest.mark.parametrize(
    "spoil", [{"version": 1, "memory": {"turns": 1}}, {"state": {"focus": 7}}, {"schema": "other"}]
)
def test_metadata_that_is_old_or_damaged_is_replayed_from_the_text(say, spoil):
    row = say("I want Thai food").subject
    offer = say.messages.pop()
    stale = {**offer.metadata["state"], "focus": ["Agave Yard"]}
    say.messages.append(replace(offer, metadata={**offer.metadata, "state": stale, **spoil}))
    assert row.cells["address"] in say("what's its address?").text


def test_cached_turns_are_not_parsed_again(say, engine, monkeypatch):
    for text in CHAT:
        say(text)
    parse, parsed = engine.parser.parse, []
    monkeypatch.setattr(engine.parser, "parse", lambda said, *rest: parsed.append(said) or parse(said, *rest))
    say("thanks")
    assert parsed == ["thanks"]


def test_the_row_that_an_older_release_offered_is_it_and_is_not_offered_again(say, records):
    *_, name = thai = [name for name, record in records.items() if record["cuisine"] == "Thai"]
    say.messages += [Message("user", "I want Thai food"), Message("bot", f"{name} fits.", {"version": 1})]
    assert records[name]["address"] in say("what's its address?").text
    assert sorted(say("anything else?").subject.name for _ in thai[1:]) == sorted(thai[:-1])


def test_a_column_renamed_in_mid_conversation_keeps_the_search(say, engine, schema, records):
    say("I want Thai food")
    columns = tuple(replace(c, name="food") if c.name == "cuisine" else c for c in schema.columns)
    rows = ({**record, "food": record["cuisine"]} for record in records.values())
    kb = LocalKB.from_records(replace(schema, columns=columns), rows)
    reply = run(engine.reply([*say.messages, Message("user", "anything else?")], kb))
    assert [(c.column, c.values) for c in reply.query.conditions] == [("food", ("Thai",))]


@pytest.mark.parametrize(
    ("text", "responses"),
    [
        ("I want Thai food", {"Tell me more": "facts", "Something else": "offer_another"}),
        ("how many are cheap?", {"Yes": "list_start", "No": "okay"}),
        ("list the cheap restaurants", {"Show more": "list_more", 1: "facts"}),
        ("what areas are there?", {0: "offer"}),
    ],
)
def test_a_button_works_when_it_is_sent_back(say, text, responses):
    buttons, asked = say(text).buttons, list(say.messages)
    for title, response in responses.items():
        button = buttons[title] if isinstance(title, int) else next(b for b in buttons if b.title == title)
        say.messages = list(asked)
        reply = say(button.payload)
        assert reply.metadata["response"] == f"utter_hmn_{response}", button
        assert isinstance(title, str) or button.title in reply.text
