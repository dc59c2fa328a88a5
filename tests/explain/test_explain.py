import json
import shutil

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

from hmn_policy import Assistant
from hmn_policy.explain.trace import GENERATED
from hmn_policy.explain.turns import explain_dialogue
from hmn_policy.models.settings import Settings
from hmn_policy.training.loop import train
from tests.dialogues import corpus_text, read_dialogues, read_sessions
from tests.stack import ROOT

KB_YML = ROOT / "bot" / "kb.yml"
MARKUP = """<img src=x onerror="document.title='run'"><script>document.title='run'</script> {{ 7*7 }} $x^$"""
SAID = ["a cheap Thai restaurant in the east", MARKUP, "what's its phone number?"]
NETWORKS = {
    "default": {},
    "paper": {"network": "paper"},
    "pointer": {"network": "pointer", "grounded": True, "copies_words": True},
}


@pytest.mark.parametrize("network", NETWORKS)
def test_each_word_is_traced_to_a_place_that_holds_it_or_to_the_vocabulary(network, tmp_path):
    dialogues = (read_sessions if network == "pointer" else read_dialogues)(tmp_path, 40)
    small = {"size": 32, "embedding": 32, "epochs": 4, "batch_size": 4, "learning_rate": 0.01}
    settings = Settings.of(NETWORKS[network], inherited=small)
    model = train(dialogues, [], settings, tmp_path / "model")
    traces = [turn.traces["Reply"] for each in dialogues[:3] for turn in explain_dialogue(model, each)]

    origins = [
        (word, each.places[at].text)
        for each in traces
        for word, at in zip(each.words, each.origins, strict=True)
    ]
    assert all(text == GENERATED or text.endswith(word) for word, text in origins)
    assert {text == GENERATED for _, text in origins} == {True, False}
    for each in traces:
        assert len(each.encoder) >= 2
        assert all(each.decoder[each.origins, range(len(each.words))] > 0)
        if network != "paper":  # whose gate leaves one side only
            np.testing.assert_allclose(each.decoder.sum(0), 1, atol=1e-4)


def test_a_corpus_turn_is_drawn_and_a_wrong_number_is_named(hmn, tmp_path):
    corpus, model, out = tmp_path / "mine.txt", tmp_path / "model", tmp_path / "turn.png"
    corpus.write_text(corpus_text(4).replace("good", "$5_{$"))
    hmn("train", corpus, "--out", model, "--set", "size=8", "--set", "epochs=1")

    assert hmn("explain", model, corpus, "--dialogue", 2, "--out", out).startswith("Saved")
    assert out.read_bytes().startswith(b"\x89PNG")
    assert "no dialogue 5: the last is 4" in hmn("explain", model, corpus, "--dialogue", 5, "--out", out)
    assert "no turn 9" in hmn("explain", model, corpus, "--turn", 9, "--out", out)
    assert ".png or .html" in hmn("explain", model, corpus, "--out", "turn.pdf")


@pytest.fixture
def tracker(demo_archive, tmp_path):
    chat, events = Assistant(demo_archive, KB_YML).chat(), []
    for text in SAID:
        reply = chat.say(text)
        metadata = {"hmn": {**reply.metadata, "fallback": not reply.text}}
        events += [
            {"event": "user", "text": text},
            {"event": "bot", "text": reply.text or "Sorry.", "metadata": metadata},
        ]
    events += [{"event": "user", "text": "book it"}, {"event": "bot", "text": "For how many?"}]
    (tmp_path / "tracker.json").write_text(json.dumps({"events": events}))
    return tmp_path / "tracker.json"


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
def test_a_real_conversation_opens_in_a_browser_with_users_text_as_text(hmn, demo_archive, tracker, tmp_path):
    out = tmp_path / "chat.html"
    hmn("explain", demo_archive, tracker, "--kb", KB_YML, "--out", out)

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(out.as_uri())

        assert page.locator(".user").all_text_contents() == [*SAID, "book it"]
        assert (page.title(), requests) == ("tracker.json, dialogue 1", [out.as_uri()])
        assert page.locator("script, img, .recorded").count() == 0
        assert "cuisine is Thai" in page.inner_text("#turn-1 .query")
        assert 0.5 < float(page.inner_text("#turn-1 .confidence")) <= 1
        assert "did not write" in page.inner_text("#turn-4 .confidence")

        number = page.locator("#turn-3 mark", has_text="01632")
        assert ": phone = 01632" in number.get_attribute("title")
        assert not page.locator("#turn-3 .origin").last.is_visible()
        number.click()
        assert page.locator("#turn-3 .origin").last.is_visible()
        assert number.inner_text() in page.text_content("#turn-3 .rows")


def test_a_turn_of_a_real_conversation_is_drawn_unless_a_rule_took_it(hmn, demo_archive, tracker, tmp_path):
    command = ["explain", demo_archive, tracker, "--kb", KB_YML, "--out", tmp_path / "turn.png", "--turn"]
    assert hmn(*command, 2).startswith("Saved")
    assert "did not write that turn" in hmn(*command, 4)
