import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import torch

from hmn_policy.models import storage
from hmn_policy.models.model import MODEL_FILE, Model, TrainingRecord
from hmn_policy.models.settings import Settings, SettingsError
from hmn_policy.models.storage import ModelFileError
from hmn_policy.training.loop import train
from tests.dialogues import read_dialogues

SMALL = Settings().changed(size=16, code=8, epochs=3, batch_size=4, averaging=0.5, precision="float32")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    return read_dialogues(folder, 8), read_dialogues(folder, 3, seed=1)


@pytest.fixture(scope="module")
def trained(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    train(*corpus, SMALL, folder, device="cpu")
    return folder


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "model")


def weights(folder):
    return torch.nn.utils.parameters_to_vector(Model.load(folder, "cpu").network.parameters()).tolist()


def scripted(*scores):
    """A scorer that gives these scores, and then interrupts the run."""
    remaining = list(scores)

    def scorer(network, dev):
        if not remaining:
            raise KeyboardInterrupt
        return remaining.pop(0)

    return scorer


def test_the_same_seed_repeats_a_run_and_another_does_not(corpus, trained, tmp_path):
    for seed in (0, 1):
        train(*corpus, SMALL.changed(seed=seed), tmp_path / str(seed), device="cpu")
    assert weights(tmp_path / "0") == weights(trained) != weights(tmp_path / "1")


@pytest.mark.parametrize(
    "changes", [{}, {"optimiser": "muon", "focus": 1}, {"network": "paper", "schedule": "halving"}]
)
def test_a_resumed_run_ends_as_an_unbroken_one_does(corpus, tmp_path, changes):
    settings, whole, broken = SMALL.changed(epochs=4, **changes), tmp_path / "whole", tmp_path / "broken"
    train(*corpus, settings, whole, device="cpu", scorer=scripted(3, 2, 1, 4))
    with pytest.raises(KeyboardInterrupt):
        train(*corpus, settings, broken, device="cpu", scorer=scripted(3, 2, 1))
    train(*corpus, settings, broken, device="cpu", scorer=scripted(4), resume=True)
    assert weights(broken) == weights(whole)


def test_the_best_epoch_is_kept_and_patience_ends_the_run(corpus, tmp_path):
    outputs, scores = [], scripted(1, 5, 2, 3)

    def scorer(network, dev):
        outputs.append(network.output.weight.tolist())
        return scores(network, dev)

    model = train(*corpus, SMALL.changed(epochs=9, patience=2), tmp_path, scorer=scorer)
    assert model.training == TrainingRecord(epoch=2, epochs=4, dev_score=5)
    assert model.network.output.weight.tolist() == outputs[1] != outputs[3]


def test_a_finished_run_can_be_given_more_epochs(corpus, folder):
    assert train(*corpus, SMALL.changed(epochs=4), folder, resume=True).training.epochs == 4


def test_resuming_with_other_settings_or_data_is_refused(corpus, folder):
    with pytest.raises(SettingsError, match="its seed was 0, and is now 1"):
        train(*corpus, SMALL.changed(seed=1), folder, resume=True)
    with pytest.raises(SettingsError, match="its data was"):
        train(corpus[0][1:], corpus[1], SMALL, folder, resume=True)


def test_an_interrupted_run_leaves_the_folders_earlier_model(corpus, trained, folder):
    with pytest.raises(KeyboardInterrupt):
        train(*corpus, SMALL.changed(seed=1), folder, scorer=scripted(1))
    assert weights(folder) == weights(trained)


def test_a_run_that_diverges_stops_with_the_cause(corpus, tmp_path):
    with pytest.raises(SettingsError, match="diverged"):
        train(*corpus, SMALL.changed(learning_rate=1e30), tmp_path)


def test_one_file_of_word_vectors_serves_every_hop_of_the_papers_network(corpus, tmp_path):
    (tmp_path / "vectors.txt").write_text("try 0.5 -1\n")
    settings = SMALL.changed(network="paper", size=2, hops=2, epochs=1, vectors=tmp_path / "vectors.txt")
    network = train(*corpus, settings, tmp_path).network
    assert network.memory_words.weight[network.vocabulary.word_ids["try"]].tolist() == [0.5, -1] * 3


def test_saving_keeps_other_files_and_drops_old_weights(folder):
    (folder / "model-encoder.safetensors").write_text("mine")
    model = Model.load(folder)
    model.network.output.bias.data += 1
    model.save(folder)
    assert (folder / "model-encoder.safetensors").read_text() == "mine"
    assert len(list(folder.glob("*.safetensors"))) == 2


KILLED_SAVES = """
import os, signal, sys, torch
from pathlib import Path
from hmn_policy.models import storage

def kill_at_step(event, arguments):
    global steps
    if event in ("open", "os.rename", "os.remove") and str(arguments[0]).startswith(sys.argv[1]):
        steps -= 1
        if steps < 0:
            os.kill(os.getpid(), signal.SIGKILL)

for steps in range(7):
    path = Path(sys.argv[1], str(steps), "model.json")
    storage.write(path, {"version": 1}, {"weight": torch.tensor(1)})
    if os.fork() == 0:
        sys.addaudithook(kill_at_step)
        storage.write(path, {"version": 2}, {"weight": torch.tensor(2)})
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]))
"""


def test_a_kill_at_any_step_of_a_save_leaves_the_old_pair_or_the_new(tmp_path):
    run = subprocess.run(
        [sys.executable, "-c", KILLED_SAVES, tmp_path],
        capture_output=True,
        check=True,
        cwd=Path(__file__).parents[2],
    )
    outcomes = set()
    for steps, status in enumerate(map(int, run.stdout.split())):
        document, tensors = storage.read(tmp_path / str(steps) / "model.json")
        assert document["version"] == tensors["weight"]
        outcomes.add((status, document["version"]))
    assert outcomes == {(-signal.SIGKILL, 1), (-signal.SIGKILL, 2), (0, 2)}


def edit_document(folder, **changes):
    path = folder / MODEL_FILE
    path.write_text(json.dumps({**json.loads(path.read_text()), **changes}))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / MODEL_FILE).unlink(), "holds no model"),
        (lambda folder: (folder / MODEL_FILE).write_text('{"format": 1,'), r"Cannot load .*model\.json"),
        (lambda folder: next(folder.glob("*.safetensors")).unlink(), r"\.safetensors is missing"),
        (lambda folder: next(folder.glob("*.safetensors")).write_bytes(b"cut"), "is damaged"),
        (lambda folder: edit_document(folder, format=99), "has format 99"),
        (lambda folder: edit_document(folder, settings={}), "does not describe its weights"),
        (lambda folder: edit_document(folder, kind="poet"), "poet.*kind"),
        (lambda folder: (folder / MODEL_FILE).write_text('{"format": 2, "kind": "lead"}'), "a table bot"),
    ],
)
def test_a_broken_model_is_refused_with_the_cause(folder, damage, message):
    damage(folder)
    with pytest.raises(ModelFileError, match=message):
        Model.load(folder)
