"""The GPU gives the CPU's replies, and trains every network."""

from copy import deepcopy

import pytest
import torch

from hmn_policy.models.decoding.search import generate
from hmn_policy.models.inputs.batch import collate
from hmn_policy.models.settings import DecodingConfig
from hmn_policy.training.learner import Learner
from hmn_policy.training.loop import train

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
GPU = torch.device("cuda")


@pytest.mark.parametrize(
    ("beam", "samples", "grounded"), [(1, 0, False), (1, 0, True), (3, 0, True), (1, 2, False)]
)
def test_a_gpu_writes_what_a_cpu_writes(model, dialogues, beam, samples, grounded):
    batch = collate(model.encoder().encode(dialogues))
    search = DecodingConfig(beam=beam, samples=samples, longest=12, shortest=2, block_bigrams=True)

    def replies(network):
        written = generate(network, batch.to(network.device), search, grounded)
        return [found[-bool(samples)] for turns in written for found in turns]

    for ours, theirs in zip(replies(deepcopy(model.network).to(GPU)), replies(model.network), strict=True):
        assert [token.text for token in ours.tokens] == [token.text for token in theirs.tokens]
        assert ours.log_probability == pytest.approx(theirs.log_probability, abs=1e-3)


def test_decoding_again_and_again_takes_no_more_memory(model, dialogues):
    network, batch = deepcopy(model.network).to(GPU), collate(model.encoder().encode(dialogues)).to(GPU)
    reserved = []
    for _ in range(40):
        generate(network, batch, model.settings.decoding)
        reserved.append(torch.cuda.memory_reserved())
    assert reserved[-1] == reserved[9]


def test_training_uses_mixed_precision_and_lowers_the_loss(model, dialogues, tmp_path):
    settings = model.settings.changed(epochs=6, batch_size=2, learning_rate=0.01)
    trained = train(dialogues, dialogues, settings, tmp_path)
    batch = collate(model.encoder().encode(dialogues))
    assert trained.network.device.type == "cuda"
    assert trained.network.loss(batch.to(GPU)).item() < model.network.loss(batch).item()
    with Learner(trained.network, settings.training).autocast:
        assert (torch.ones(1, 1, device=GPU) @ torch.ones(1, 1, device=GPU)).dtype == torch.bfloat16
