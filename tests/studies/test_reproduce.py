"""Every study, in its quick form, on invented corpora that have the public ones' names."""

import json
import os
import signal
import subprocess

import pytest

from hmn_policy.dialogue import Dialogue, Token, Turn
from hmn_policy.research.corpora.catalog import PUBLIC
from hmn_policy.research.evaluation.slices import by_turn, familiar_turns
from hmn_policy.research.studies.catalog import Study
from hmn_policy.research.studies.report import QUICK_WARNING
from hmn_policy.research.studies.runs import plan
from tests.dialogues import corpus_text, duconv_lines
from tests.stack import BIN, ENVIRONMENT

STUDIES = [
    "main",
    "variation",
    "ablation",
    "sketch",
    "data-size",
    "turns",
    "alpha",
    "proactive",
    "proactive-ablation",
]
KVRET = {
    "scenario": {"kb": {"items": None, "column_names": ["poi"]}, "task": {"intent": "navigate"}},
    "dialogue": [{"turn": who, "data": {"utterance": "Hello."}} for who in ("driver", "assistant")],
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("studies")
    for name, layout in PUBLIC.items():
        (root / layout.folder).mkdir(exist_ok=True)
        for file in layout.splits.values():
            text = duconv_lines(4) if name == "duconv" else corpus_text(20 if "t" in file[-8:] else 4)
            (root / layout.folder / file).write_text(json.dumps([KVRET]) if file.endswith("json") else text)
        if layout.entities:
            (root / layout.folder / layout.entities).write_text("{}" * layout.entities.endswith("json"))
    return root


@pytest.fixture
def reproduce(hmn, folder, monkeypatch):
    monkeypatch.setenv("HMN_CORPORA", str(folder))
    return lambda study, *options: hmn("reproduce", study, "--quick", "--out", folder / "out", *options)


@pytest.mark.parametrize("study", STUDIES)
def test_a_quick_study_writes_json_a_table_and_a_plot_and_says_that_it_is_quick(reproduce, folder, study):
    printed = reproduce(study, "--jobs", 2)
    assert QUICK_WARNING in printed
    assert "not run" not in printed
    stem = folder / "out" / f"{study}-quick"
    assert stem.with_suffix(".md").read_text() in printed
    assert stem.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
    results = json.loads(stem.with_suffix(".json").read_text())
    assert results["quick"]
    assert any(cell for row in results["tables"][0]["rows"] for cell in row["cells"].values())


def test_a_killed_study_goes_on_and_trains_nothing_twice(reproduce, folder):
    options = ["alpha", "--seeds", "2", "--corpus", "smd"]
    command = [BIN / "hmn", "reproduce", *options, "--quick", "--out", folder / "out"]
    environment = ENVIRONMENT | {"HMN_CORPORA": str(folder)}
    with subprocess.Popen(
        command, env=environment, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        next(line for line in process.stderr if line.startswith("Finished"))
        os.killpg(process.pid, signal.SIGKILL)
    models = folder / "out" / "models"
    finished = [path.stem for path in (folder / "out" / "runs").glob("smd.hmn-paper.*.json")]
    before = {name: (models / name / "model.json").stat().st_mtime_ns for name in finished}

    assert reproduce(*options).count("±") >= 6
    assert before == {name: (models / name / "model.json").stat().st_mtime_ns for name in finished}


def test_studies_share_the_runs_that_they_have_in_common():
    main, alpha, ablation = (
        set(plan(Study.named(name), 1, False, ["smd"], ["hmn-paper"]))
        for name in ("main", "alpha", "ablation")
    )
    assert main == alpha & ablation
    assert (len(alpha), len(ablation)) == (6, 4)


@pytest.mark.parametrize(
    ("options", "message"),
    [(["alfa"], "no study alfa"), (["alpha", "--corpus", "dstc2"], "only multiwoz, smd")],
)
def test_a_mistyped_study_or_corpus_is_named(reproduce, options, message):
    assert message in reproduce(*options)


def dialogue(*replies):
    return Dialogue(tuple(Turn((), (Token(reply, ("name",) * reply.isupper()),)) for reply in replies))


def test_a_turn_is_scored_among_the_dialogues_that_reach_it():
    dialogues = [dialogue("a", "b")] * 20 + [dialogue("a")] * 20 + [dialogue("a", "b", "c")] * 5
    replies = [[["a"], ["x"]]] * 20 + [[["x"]]] * 20 + [[["a"], ["b"], ["c"]]] * 5
    scores = {turn: own["dialogue_accuracy"] for turn, own in by_turn(dialogues, replies).items()}
    assert scores == {"1": pytest.approx(100 * 25 / 45), "2": 20}


def test_original_turns_are_those_whose_reply_training_holds_with_any_value():
    scores = familiar_turns([dialogue("a", "new", "Y")], [[["a"], ["x"], ["x"]]], [dialogue("a", "X")])
    assert scores == {"response_accuracy": 50, "dialogue_accuracy": 0}
