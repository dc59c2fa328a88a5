import json
from contextlib import closing

import pytest

from hmn_policy import Assistant
from hmn_policy.bots.stored import BotKind, StoredBot
from tests.browser import MARKUP
from tests.dialogues import corpus_text
from tests.stack import ROOT

KB_YML = ROOT / "bot" / "kb.yml"
SAID = [
    "a cheap Thai restaurant in the east with a swimming pool",
    MARKUP,
    "What's the word on Lucky Carp?",
]


@pytest.fixture
def explain(hmn, tmp_path):
    """Chats with a bot, and then runs the command on the conversation as Rasa would export it."""

    def explain(model, kb_yml, said, name, *options, then=()):
        events = []
        with closing(Assistant(model, kb_yml)) as assistant:
            chat = assistant.chat()
            for text in said:
                reply = chat.say(text)
                metadata = {"hmn": {**reply.metadata, "fallback": not reply.text}}
                events += [
                    {"event": "user", "text": text},
                    {"event": "bot", "text": reply.text or "Sorry.", "metadata": metadata},
                ]
        tracker = tmp_path / "tracker.json"
        tracker.write_text(json.dumps({"events": [*events, *then]}))
        return hmn("explain", model, tracker, "--kb", kb_yml, "--out", tmp_path / name, *options)

    return explain


BY_A_FORM = [{"event": "user", "text": "book it"}, {"event": "bot", "text": "For how many?"}]


def test_a_table_bots_page_shows_its_reading_query_rows_and_gaps(explain, demo_model, tmp_path, request):
    explain(demo_model, KB_YML, SAID, "chat.html", then=BY_A_FORM)
    page, address = request.getfixturevalue("page"), (tmp_path / "chat.html").as_uri()
    page.goto(address)

    assert page.locator(".user").all_text_contents() == [*SAID, "book it"]
    assert (page.title(), page.requested) == ("tracker.json, dialogue 1", [address])
    assert page.locator("script, img, .recorded").count() == 0
    assert "did not write" in page.inner_text("#turn-4 .confidence")

    assert "cuisine is Thai" in page.inner_text("#turn-1 .query")
    assert "swimming pool" in page.inner_text("#turn-1 .unmet")
    assert page.inner_text("#turn-1 q:text('Thai') + ul li:first-child span") == "cuisine"
    assert page.inner_text("#turn-1 q:text('pool') + ul li:first-child span") == "no column"
    assert page.locator("#turn-1 .lit").first.inner_text() == "Bangkok Barge"

    turns, words, columns = (memory.locator("li span") for memory in page.locator("#turn-3 .memory").all())
    assert turns.first.inner_text().startswith("2 back: an offer (")
    assert "Carp" in words.all_inner_texts()
    assert columns.all_inner_texts() == [
        "name",
        "cuisine",
        "area",
        "price",
        "rating",
        "phone",
        "address",
        "hours",
        "description",
    ]
    assert "its rating" in page.inner_text("#turn-3 .understood")
    assert page.locator("#turn-3 .lit").all_inner_texts() == ["Lucky Carp", "4.6"]


def test_a_turn_is_drawn_unless_a_rule_took_it(explain, demo_model, tmp_path):
    assert explain(demo_model, KB_YML, SAID[:2], "turn.png", then=BY_A_FORM).startswith("Saved")
    assert (tmp_path / "turn.png").read_bytes().startswith(b"\x89PNG")
    assert "did not write that" in explain(demo_model, KB_YML, [], "turn.png", "--turn", 1, then=BY_A_FORM)


def test_a_bot_that_leads_is_read_in_each_turn_but_the_one_that_sets_its_goal(explain, tmp_path):
    StoredBot(BotKind.LEAD).save(tmp_path / "lead")
    said = ['/lead{"topic": "Agave Yard", "target": "Lucky Carp"}', "what is its phone number?"]
    explain(tmp_path / "lead", KB_YML, said, "chat.html")

    _, opening, question = (tmp_path / "chat.html").read_text().split("<section")
    assert ("Attention to words" in opening, "Attention to words" in question) == (False, True)
    assert '<td class="lit">01632 960135</td>' in question


def test_a_generating_networks_conversation_keeps_its_figure(explain, hmn, tmp_path):
    (tmp_path / "mine.txt").write_text(corpus_text(40))
    settings = ("size=32", "epochs=4", "batch_size=4", "learning_rate=0.01")
    hmn("train", tmp_path / "mine.txt", "--out", tmp_path / "model", *(f"--set={each}" for each in settings))
    (tmp_path / "places.csv").write_text("name,food\nLotus,thai\nDelphi,greek\n")
    columns = "{name: {kind: name}, food: {kind: category}}"
    (tmp_path / "kb.yml").write_text(f"version: 1\nfile: places.csv\nnoun: place\ncolumns: {columns}\n")

    explain(tmp_path / "model", tmp_path / "kb.yml", ["good thai food"], "chat.html")

    page = (tmp_path / "chat.html").read_text()
    assert "Places where food is thai" in page
    assert "<th>name = lotus</th>" in page
    assert 'class="origin"' in page
