import numpy as np
import pytest

from hmn_policy.explain.trace import GENERATED
from hmn_policy.explain.turns import explain_dialogue
from hmn_policy.models.settings import Settings
from hmn_policy.training.loop import train
from tests.dialogues import corpus_text, read_dialogues, read_sessions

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
    traces = [turn.trace for each in dialogues[:3] for turn in explain_dialogue(model, each)]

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
