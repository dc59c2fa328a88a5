import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.dialogues import corpus_text

QUICK = ["--set", "size=32", "--set", "epochs=5", "--set", "value_dropout=1", "--set", "precision=float32"]


def test_a_model_trained_on_a_users_folder_answers_about_rows_it_never_saw(hmn, tmp_path):
    for seed, (split, count) in enumerate({"train": 160, "dev": 10}.items()):
        (tmp_path / f"{split}.txt").write_text(corpus_text(count, seed))
    test = corpus_text(20, seed=2, prefix="unseen")
    (tmp_path / "test.txt").write_text(test)
    model, predictions = tmp_path / "model", tmp_path / "replies"
    assert hmn("train", tmp_path, "--out", model, *QUICK).startswith("Saved the model")

    scores = json.loads(hmn("eval", model, tmp_path, "--json", "--predictions", predictions))
    assert scores["dialogue_accuracy"] == 100
    assert predictions.read_text().splitlines() == [
        line.split("\t")[1] for line in test.splitlines() if "\t" in line
    ]
    assert "100.0" in hmn("eval", model, tmp_path, "--split", tmp_path / "dev.txt", "--set", "samples=4")
    assert json.loads(hmn("eval", model, tmp_path, "--json", "--unmasked"))["dialogue_accuracy"] == 100

    errors = tmp_path / "errors"
    (tmp_path / "test.txt").write_text("1 hello\thow can i help\n\n1 hello\tgo away\t['away']\n")
    hmn("eval", model, tmp_path, "--errors", errors)
    assert errors.read_text().split("\n") == [
        "dialogue 2, turn 1",
        "  user:   hello",
        "  gold:   go away",
        "  wrote:  how can i help",
        "  missed: away",
        "",
        "",
    ]
    assert "size is fixed by training" in hmn("eval", model, tmp_path, "--set", "size=8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "camrets"], "camrets is neither a path nor one of"),
        (["train", "mine.txt", "--preset", "best"], "Unknown preset best"),
        (["train", "mine.txt", "--set", "epochs"], "--set takes KEY=VALUE"),
        (["train", "mine.txt", "--set", "alpha=0"], "alpha does not apply to network default"),
        (["train", "mine.txt", "--device", "tpu"], "Device tpu is not available"),
        (["train", "mine.txt", "--resume"], "holds no checkpoint"),
        (["train", "mine.txt", "--preset", "table"], "goes with the path of a kb.yml"),
        (["eval", "nowhere", "mine.txt"], "nowhere holds no model"),
        (["data", "fetch", "camrets"], "camrets is not one of"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(hmn, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    Path("mine.txt").write_text(corpus_text(3))
    (line,) = hmn(*arguments).splitlines()
    assert message in line


def test_help_loads_no_torch_and_training_no_rasa_spacy_or_server():
    script = """
import sys, hmn_policy.cli
assert "torch" not in sys.modules
import hmn_policy.research.corpora.catalog, hmn_policy.research.evaluation.replies, hmn_policy.training.loop
assert not {"rasa", "spacy", "sanic", "kb.local"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).returncode == 0
