"""An exported search writes what PyTorch writes, whatever the shape of the batch that it was traced with."""

from copy import deepcopy
from dataclasses import replace
from itertools import cycle
from random import Random

import pytest

from hmn_policy.bots.corpus.inference_queue import SMALLEST
from hmn_policy.models.decoding.generator import Generator
from hmn_policy.models.decoding.search import generate
from hmn_policy.models.inputs.batch import collate
from tests.models.conftest import NETWORKS

SEARCHES = {
    "grounded": ({}, True),
    "beam": ({"beam": 3, "shortest": 2, "block_bigrams": True}, False),
    "samples": ({"samples": 2}, True),
}

# An export takes a second, so each network meets one search, and each search several networks.
CASES = zip(NETWORKS, cycle(SEARCHES))


@pytest.mark.parametrize(("settings", "search"), list(CASES), indirect=["settings"])
def test_an_exported_search_agrees_with_pytorch(model, dialogues, search, caplog):
    changes, grounded = SEARCHES[search]
    config = model.settings.changed(**changes).decoding
    # These have a 1 wherever a size can be 1, which a trace could mistake for a constant.
    encoder, chance = model.encoder(), Random(0)
    generator = Generator(model.network, config, grounded, export_for=encoder.encode(SMALLEST[model.kind]))
    assert not caplog.records
    starts = [
        replace(each, turns=each.turns[:n]) for each in dialogues for n in range(1, len(each.turns) + 1)
    ]
    batches = [encoder.encode(starts[:1], True), encoder.encode(dialogues)]
    batches += [[part] for part in batches[1][0].turn_by_turn()]
    batches += [encoder.encode(chance.sample(starts, 1 + n % 3), last_turn_only=n % 2) for n in range(8)]
    for batch in batches:
        ours, theirs = (
            [found[-bool(config.samples)] for turns in written for found in turns]
            for written in (
                generator.candidates(batch),
                generate(model.network, collate(batch), config, grounded),
            )
        )
        assert [(best.tokens, best.log_probability) for best in ours] == [
            (best.tokens, pytest.approx(best.log_probability, abs=1e-3)) for best in theirs
        ]


@pytest.mark.parametrize("settings", ["default"], indirect=True)
def test_gates_that_training_has_shut_tight_survive_the_export(model, dialogues, caplog):
    network, encoded = deepcopy(model.network), model.encoder().encode(dialogues)
    for gates in (network.utterance_gate, network.row_code):
        gates.bias.data -= 60
    ours, theirs = (
        Generator(network, model.settings.decoding, export_for=encoded).candidates(encoded),
        generate(network, collate(encoded), model.settings.decoding),
    )
    assert [best.choices for turns in ours for [best] in turns] == [
        best.choices for turns in theirs for [best] in turns
    ]
    assert not caplog.records
