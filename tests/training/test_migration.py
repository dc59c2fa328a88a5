"""What earlier formats stored still opens. Format 1's layers are listed by the names that it gave them."""

import json
import re

import pytest
import torch

from hmn_policy.models import storage
from hmn_policy.models.model import MODEL_FILE, Model
from hmn_policy.models.settings import Settings
from hmn_policy.research.studies.catalog import Run
from hmn_policy.research.studies.runs import FORMAT, recorded
from hmn_policy.training.loop import CHECKPOINT_FILE, train
from hmn_policy.training.presets import preset_settings
from tests.dialogues import read_dialogues, read_sessions

# Format 1 stored every network's settings, whichever one it held.
SETTINGS = {"size": 8, "embedding": 8, "code": 4, "focus": 1.0, "alpha": 1.0, "tags": "all", "hops": 1}
SETTINGS |= {"selective_read": True, "optimiser": "muon", "schedule": "halving", "precision": "float32"}
LAYERS = {
    "default": """backward_reader cell_content cell_flags cell_pointer.query columns decoder decoder_norm
        evidence.code evidence.heads.0.query evidence.heads.1.query feed forward_reader hops.0.cells.query
        hops.0.tokens.query hops.0.update.mix.0 hops.0.update.mix.3 hops.0.update.norm output row_cells
        row_code row_content row_focus.mark row_focus.query row_focus.state row_query row_ranks token_norm
        token_pointer.query token_scorer.query token_update.mix.0 token_update.mix.3 token_update.norm
        turn_hop.cells.query turn_hop.tokens.query turn_hop.update.mix.0 turn_hop.update.mix.3
        turn_hop.update.norm turn_norm utterance_gate utterance_reader words""",
    "paper": "backward_reader decoder forward_reader memory_columns memory_turns memory_words output words",
    "pointer": """ages backward_readers.0 cell_flags columns combine decoder.0 feed forward_readers.0 match
        output row_ranks self_attention.fuse self_attention.match tags words""",
}
OLD_NAMES = {
    "_rnn": "_reader",
    r"\bmembers\b": "layers",
    r"\bup\b": "mix.0",
    r"\bdown\b": "mix.3",
    "selective_read": "feed",
    r"\bout\b": "combine",
    r"(members|layers)(\.\d\.(self_attention\.)?)query": r"\1\2match",
}


def old_name(name):
    for new, old in OLD_NAMES.items():
        name = re.sub(new, old, name)
    return name


def to_format_1(folder, settings, extras):
    """Rewrites a trained folder, and gives the names of its layers."""
    flat = {**SETTINGS, **settings.flat(), "samples": 32}  # which only `hmn eval` drew
    checkpoint, tensors = storage.read(folder / CHECKPOINT_FILE)
    document = {"format": 1, "run": {**flat, **checkpoint["run"]}, "standing": checkpoint["progress"]}
    storage.write(folder / CHECKPOINT_FILE, document, {old_name(name): own for name, own in tensors.items()})

    model, weights = storage.read(folder / MODEL_FILE)
    document = {"format": 1, "settings": flat, "feature_size": 0, "extras": extras}
    document |= {key: model[key] for key in ("training", "vocabulary")}
    storage.write(folder / MODEL_FILE, document, {old_name(name): own for name, own in weights.items()})
    return {old_name(name).rpartition(".")[0] for name in weights}


def weights(model):
    return torch.nn.utils.parameters_to_vector(model.network.parameters()).tolist()


@pytest.mark.parametrize(
    ("network", "kind"), [("default", "corpus"), ("paper", "corpus"), ("pointer", "corpus_lead")]
)
def test_a_model_of_format_1_loads_and_its_run_resumes(network, kind, tmp_path):
    dialogues = (read_dialogues if kind == "corpus" else read_sessions)(tmp_path, 4)
    settings = Settings.of({"network": network, "ensemble": 2, "epochs": 1}, inherited=SETTINGS)
    trained = train(dialogues, [], settings, tmp_path / "old", device="cpu")
    layers = to_format_1(tmp_path / "old", settings, extras={})
    assert {name[9:] for name in layers if name.startswith("layers.1.")} == set(LAYERS[network].split())

    loaded = Model.load(tmp_path / "old", "cpu")
    assert (loaded.kind, loaded.settings, weights(loaded)) == (kind, settings, weights(trained))
    assert trained.kind == kind

    longer = settings.changed(epochs=2)
    resumed = train(dialogues, [], longer, tmp_path / "old", device="cpu", resume=True)
    assert weights(resumed) == weights(train(dialogues, [], longer, tmp_path / "unbroken", device="cpu"))
    assert json.loads((tmp_path / "old" / MODEL_FILE).read_text())["format"] == storage.FORMAT


def test_a_table_bots_network_of_format_1_is_not_taken_for_a_corpus_model(tmp_path):
    settings = Settings.of({"epochs": 1}, inherited=SETTINGS)
    train(read_dialogues(tmp_path, 2), [], settings, tmp_path, device="cpu")
    to_format_1(tmp_path, settings, extras={"schema": {}})
    with pytest.raises(storage.ModelFileError, match="holds a table bot"):
        Model.load(tmp_path)


def test_a_model_of_format_2_draws_the_samples_that_it_was_served_with_and_resumes(tmp_path):
    dialogues, settings = read_dialogues(tmp_path, 2), Settings.of({"epochs": 1}, inherited=SETTINGS)
    train(dialogues, [], settings, tmp_path, device="cpu")
    for path in (tmp_path / MODEL_FILE, tmp_path / CHECKPOINT_FILE):
        document = json.loads(path.read_text())
        old = document.get("run") or document["settings"]["decoding"]
        old |= {"samples": 32, "served_samples": 12}
        del old["value_weight"]
        path.write_text(json.dumps({**document, "format": 2}))
    assert Model.load(tmp_path).settings == settings.changed(samples=12)
    assert train(dialogues, [], settings.changed(epochs=2), tmp_path, resume=True).training.epochs == 2


@pytest.mark.parametrize(
    ("preset", "version", "changes", "scores"),
    [
        ("hmn-paper", 1, {"focus": 1.0}, {"test": {}}),  # format 1 also stored other networks' settings
        ("default", 1, {}, {}),  # it was scored without the mask
        ("default", FORMAT, {}, {"test": {}}),
        ("default", FORMAT, {"samples": 5}, {}),
        ("default", FORMAT, {"size": 2}, None),
    ],
)
def test_a_studys_result_keeps_what_still_holds(preset, version, changes, scores, tmp_path):
    run, settings = Run("smd", preset, (), 0, False), preset_settings(preset, "smd").flat() | changes
    (tmp_path / "runs").mkdir()
    result = {"format": version, "settings": settings, "scores": {"test": {}}}
    (tmp_path / "runs" / f"{run.name}.json").write_text(json.dumps(result))
    assert (recorded(run, tmp_path) or {}).get("scores") == scores
