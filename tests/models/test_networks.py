"""What every network promises."""

from copy import deepcopy
from dataclasses import replace

import pytest
import torch

from hmn_policy.models.decoding.search import Search, generate
from hmn_policy.models.inputs.batch import collate
from hmn_policy.models.inputs.vocabulary import END


def replies(model, dialogues, **options):
    """For each dialogue and turn, the words and their log-probability, which moves with any leak."""
    found = generate(
        model.network, collate(model.encoder().encode(dialogues, **options)), model.settings.decoding
    )
    return [
        [([token.text for token in best.tokens], best.log_probability) for (best,) in turns]
        for turns in found
    ]


def roughly(turns):
    return [(words, pytest.approx(log_probability, abs=1e-4)) for words, log_probability in turns]


def test_no_reply_depends_on_a_later_turn_or_on_its_own_gold(model, dialogues):
    for dialogue in dialogues:
        turns = dialogue.turns
        so_far = [
            replace(dialogue, turns=(*turns[:t], replace(turn, reply=()))) for t, turn in enumerate(turns)
        ]
        one_by_one = [replies(model, [each], last_turn_only=True)[0][0] for each in so_far]
        assert one_by_one == roughly(replies(model, [dialogue])[0])


def test_a_dialogue_answered_turn_by_turn_gets_the_same_replies(model, dialogues):
    [encoded] = model.encoder().encode([max(dialogues, key=lambda dialogue: len(dialogue.turns))])
    whole, *turns = generate(
        model.network, collate([encoded, *encoded.turn_by_turn()]), model.settings.decoding
    )
    assert [best.choices for [[best]] in turns] == [best.choices for [best] in whole]


def test_no_reply_depends_on_the_other_dialogues_in_its_batch(model, dialogues):
    for dialogue, together in zip(dialogues, replies(model, dialogues), strict=True):
        assert replies(model, [dialogue])[0] == roughly(together)


def test_a_reply_does_depend_on_earlier_turns(model, dialogues):
    dialogue = max(dialogues, key=lambda dialogue: len(dialogue.turns))
    turns = dialogue.turns
    other = replace(dialogue, turns=(replace(turns[0], reply=turns[-1].reply * 3), *turns[1:]))
    first, second = replies(model, [dialogue, other])
    assert first[-1][1] != pytest.approx(second[-1][1], abs=1e-5)


def test_padding_adds_nothing_to_the_loss(model, dialogues):
    encoded = model.encoder().encode(dialogues)
    # The paper averages over replies, and the default network over their words.
    sizes = [
        len(each.turn_numbers if model.settings.network.name == "paper" else each.targets) for each in encoded
    ]
    alone = sum(
        model.network.loss(collate([each])).item() * size for each, size in zip(encoded, sizes, strict=True)
    )
    assert model.network.loss(collate(encoded)).item() == pytest.approx(alone / sum(sizes), rel=1e-4)


def test_a_network_decodes_with_the_probabilities_that_it_trains(model, dialogues):
    settings, vocabulary = model.settings, model.network.vocabulary
    if settings.network.name == "paper" or settings.flat().get("focus") or settings.network.ensemble > 1:
        pytest.skip("its loss is not the reply's log-probability")
    longest = max(dialogues, key=lambda each: len(each.turns))
    batch = collate(model.encoder().encode([longest], last_turn_only=True))
    step, state = model.network.start(batch)
    targets = batch.dialogues[0].targets.tolist()
    total = 0
    for previous, target in zip([END, *targets], targets, strict=False):
        probs, state = step(torch.tensor([[previous]]), state)
        words, places = probs[0, 0].tensor_split([vocabulary.writable])
        written = words[target] if target < vocabulary.plain else 0
        total -= (written + places[batch.place_symbols[0] == target].sum()).log().item()
    assert model.network.loss(batch).item() == pytest.approx(total / len(targets), rel=1e-4)


@pytest.mark.parametrize(("beam", "samples"), [(1, 0), (3, 0), (1, 2)])
def test_a_search_never_waits_for_its_device_and_keeps_its_shapes(
    model, dialogues, beam, samples, monkeypatch
):
    """What a CUDA graph needs. Tensors on the device "meta" have no values, and mix with no others."""
    monkeypatch.setattr(torch, "is_autocast_enabled", lambda _: False)  # which does not know that device
    device = torch.device("meta")
    config = model.settings.changed(beam=beam, samples=samples, shortest=2, block_bigrams=True).decoding
    batch = collate(model.encoder().encode(dialogues[:1], last_turn_only=True)).to(device)
    with torch.no_grad():
        first, advance, _ = Search(deepcopy(model.network).to(device), batch, config, True).recurrence()
        assert [(x.shape, x.dtype, x.device) for x in advance(first)] == [
            (x.shape, x.dtype, device) for x in first
        ]


def test_attention_lies_between_0_and_1_on_the_places_that_a_turn_sees(model, dialogues):
    batch = collate(model.encoder().encode(dialogues))
    real = batch.reply_lengths > 0
    for weights in model.network.attention(batch).values():
        assert 0 < weights[real].max() <= 1.0001
        assert weights[real].min() == weights[real][~batch.visible[real]].max() == 0
