"""The whole of `make model`, on a few invented dialogues in the public corpora's formats."""

import json
import subprocess

import numpy as np
import pytest

from hmn_policy.bots.table.commands import Act, PastTurn, ReplyKind
from hmn_policy.bots.table.parser import Parser
from hmn_policy.models.table.runner import Runner
from hmn_policy.models.table.weights import Pretrained
from hmn_policy.pretraining import __main__ as command
from hmn_policy.pretraining.domains import Catalogue
from hmn_policy.pretraining.public_data import Repository, fetched
from hmn_policy.pretraining.sgd import read_services
from hmn_policy.pretraining.sheets import written_sheets
from tests.inns import inns, run

SERVICE = "Services_2"
DENTISTS = [
    {"dentist_name": f"Dr {name}", "city": "Leeds", "address": "1 Mill Lane", "phone_number": "555"}
    for name in "ABCDEFGH"
]


def turn(text, *actions, spans=(), **more):
    acts = [{"act": act, "slot": slot, "canonical_values": values} for act, slot, values in actions]
    slots = [
        {"slot": slot, "start": text.index(words), "exclusive_end": text.index(words) + len(words)}
        for slot, words in spans
    ]
    frame = {
        "service": SERVICE,
        "actions": acts,
        "slots": slots,
        "state": {"active_intent": "FindProvider"},
        **more,
    }
    return {"utterance": text, "frames": [frame]}


@pytest.fixture
def work(tmp_path):
    turns = [
        turn("A dentist in Leeds, UK", ("INFORM", "city", ["Leeds"]), spans=[("city", "Leeds, UK")]),
        turn("Try Dr A.", ("OFFER", "dentist_name", ["Dr A"]), service_results=DENTISTS),
        turn(
            "Where are they, and what's the contact number?",
            ("REQUEST", "address", []),
            ("REQUEST", "phone_number", []),
        ),
        turn("1 Mill Lane, and 555."),
        turn("Go on", ("REQUEST", "address", [])),
        turn("1 Mill Lane."),
    ]
    files = {
        "dstc8-schema-guided-dialogue/train/dialogues_001.json": [{"turns": turns}],
        "dstc8-schema-guided-dialogue/train/schema.json": [],
        "oos-eval/data/data_full.json": {"train": [["flip a coin", "flip_coin"]], "oos_train": []},
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(json.dumps(content))
    return tmp_path


def test_peoples_turns_get_spans_and_one_whose_words_cannot_be_found_is_left_out(work):
    [dentists] = read_services(work / "dstc8-schema-guided-dialogue")
    assert [(draft.text, draft.acts, draft.history) for draft in dentists.drafts] == [
        ("A dentist in [Leeds, UK](city is)", (Act.FIND,), ()),
        (
            "[Where](address ask) are they, and what's the [contact number](phone ask)?",
            (Act.TELL,),
            (PastTurn(ReplyKind.OFFER, ("city",)),),
        ),
    ]


def test_an_interrupted_run_goes_on_from_its_checkpoint_and_gives_weights_that_serve(work, monkeypatch):
    made, make_examples, whole = [], command.make_examples, Catalogue.read()
    # Embedding them all would take a minute.
    keys = "restaurant", "pet_parrot", "tv_series", "cordless_drill", "medical_doctor"
    few = {key: whole.domains[key] for key in keys}
    monkeypatch.setattr(Catalogue, "read", lambda: Catalogue(few, whole.common))
    monkeypatch.setattr(command, "written_sheets", lambda: [each[:4] for each in written_sheets()[:8]])

    def interrupted_once(sources, count, vectors, seed, held_out=False):
        made.extend([] if held_out else [seed])
        if made == [0, 1] and not held_out:
            raise KeyboardInterrupt
        return make_examples(sources, count, vectors, seed, held_out)

    monkeypatch.setattr(command, "make_examples", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        command.pretrain(work, work / "weights", shards=2, shard_size=100, device="cpu")
    command.pretrain(work, work / "weights", shards=2, shard_size=100, device="cpu")

    assert made == [0, 1, 1]
    assert np.any(Pretrained.load(work / "weights").weights["tunings.0.qkv.up"], 1).all()  # all start at zero
    parse = run(Parser(Runner("cpu", None, work / "weights")).parse("somewhere on the Quay", [], inns()))
    assert 0 < parse.confidence <= 1


def test_only_the_named_paths_of_a_pinned_commit_are_fetched(tmp_path):
    origin = tmp_path / "origin/corpus"
    for split in ("train", "test"):
        (origin / split).mkdir(parents=True)
        (origin / split / "lines").write_text(split)
    git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "data"]):
        subprocess.run([*git, *arguments], check=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()

    folder = fetched(Repository(origin.as_uri(), commit, ("train",)), tmp_path / "work")

    assert [path.parent.name for path in folder.glob("*/lines")] == ["train"]
