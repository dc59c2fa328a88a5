"""The pointer network against its paper's equations, worked out for one turn without batches or masks."""

import torch

from hmn_policy.models.inputs.batch import collate
from hmn_policy.models.inputs.vocabulary import END
from hmn_policy.models.model import Model
from hmn_policy.training.loop import RunProgress, _rate
from hmn_policy.training.presets import preset_settings
from tests.dialogues import read_sessions


def test_the_first_word_follows_equations_2_to_13(tmp_path):
    sessions = read_sessions(tmp_path, 8)
    model = Model.untrained(sessions, preset_settings("pointer-paper", overrides={"size": 6, "embedding": 4}))
    network = model.network.eval()
    [turn] = model.encoder().encode(sessions[:1], last_turn_only=True)

    last = set(turn.symbols[-turn.utterance_lengths[-1] : -1])
    tags = torch.tensor([[float(symbol in last)] for symbol in turn.symbols])
    u = network.words(torch.tensor(turn.words)) + network.columns(torch.tensor(turn.columns)).sum(1)
    u, firsts = u + network.tags(tags), []
    for ahead, behind in zip(network.forward_rnns, network.backward_rnns, strict=True):
        forward, backward = ahead(u)[0], behind(u.flip(0))[0]
        firsts.append(torch.cat([forward[-1], backward[-1]]))
        u = torch.cat([forward, backward.flip(0)], dim=1)

    def refined(own):
        matched = (u @ network.self_attention.query(own)).softmax(0) @ u
        fused, gate = network.self_attention.fuse(torch.cat([own, matched])).chunk(2)
        return gate.sigmoid() * fused.tanh() + (1 - gate.sigmoid()) * own

    memory, d = torch.stack(list(map(refined, u))), network.words.weight[END]
    for layer, first in zip(network.decoder, firsts, strict=True):
        d = layer(d[None], (first[None], torch.zeros(1, 6)))[0][0]
    scores = memory @ network.query(d)
    attended = network.out(torch.cat([d, scores.softmax(0) @ memory])).tanh()
    expected = torch.cat([network.output(attended), scores[turn.symbols > 0]]).softmax(0)

    step, state = network.start(collate([turn]))
    probs = step(torch.tensor([[END]]), state)[0][0, 0]
    torch.testing.assert_close(probs[probs > 0], expected)


def test_the_rate_halves_at_epoch_8_and_every_other_epoch_after():
    settings = preset_settings("pointer-paper")
    rates = [_rate(settings.training, 0, RunProgress(False, epoch=done)) for done in range(6, 11)]
    assert rates == [0.3, 0.15, 0.15, 0.075, 0.075]
