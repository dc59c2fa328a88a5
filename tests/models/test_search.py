"""Beam search and sampling, with every network."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

import pytest
import torch

from hmn_policy.dialogue import Dialogue, Token, Turn
from hmn_policy.models.decoding.search import generate
from hmn_policy.models.inputs.batch import collate
from hmn_policy.models.inputs.encoding import DialogueEncoder
from hmn_policy.models.inputs.vocabulary import END, Vocabulary
from hmn_policy.models.networks.base import Network
from hmn_policy.models.settings import DecodingConfig


def write(model, dialogues, **changes):
    batch = collate(model.encoder().encode(dialogues))
    found = generate(model.network, batch, model.settings.changed(**changes).decoding)
    return [candidates for turns in found for candidates in turns]


def texts(hypothesis):
    return [token.text for token in hypothesis.tokens]


@torch.inference_mode()
def replayed(model, dialogue, hypothesis):
    """The log-probability of a reply to the last turn, one word at a time with no beam."""
    [encoded] = model.encoder().encode([dialogue])
    batch, writable = collate([encoded]), model.network.vocabulary.writable
    own = [*range(writable), *encoded.symbols.tolist(), *encoded.cell_symbols.flatten().tolist()]
    padded = torch.cat([torch.arange(writable), batch.place_symbols[0]])
    symbols = [END, *(own[choice] for choice in hypothesis.choices), END][
        : model.settings.decoding.longest + 1
    ]
    step, state = model.network.start(batch)
    total = 0
    for previous, symbol in pairwise(symbols):
        probs, state = step(torch.tensor([[previous]]), state)
        total += probs[0, 0, padded == symbol].sum().log().item()
    return total


def test_each_reply_in_a_beam_has_the_probability_that_it_would_have_alone(model, dialogues):
    dialogue = replace(dialogues[0], given=len(dialogues[0].turns) - 1)
    [beam] = write(model, [dialogue], beam=3)
    possible = [hypothesis for hypothesis in beam if hypothesis.log_probability > -80]
    assert len({hypothesis.choices for hypothesis in possible}) == len(possible) > 0
    for hypothesis in possible:
        assert hypothesis.log_probability == pytest.approx(replayed(model, dialogue, hypothesis), abs=1e-3)


@pytest.mark.parametrize("options", [{"beam": 3}, {"samples": 3}])
def test_a_beam_and_samples_do_not_depend_on_the_batch(model, dialogues, options):
    together = write(model, dialogues, **options)
    alone = [found for dialogue in dialogues for found in write(model, [dialogue], **options)]
    last = -1 if "samples" in options else 0
    assert [texts(found[last]) for found in together] == [texts(found[last]) for found in alone]


class Chain(Network):
    """The next word's probability depends only on the word before."""

    def __init__(self, table):
        dialogue = Dialogue((Turn((), tuple(map(Token, "abc"))),))
        super().__init__(Vocabulary.build([dialogue]))
        self.batch = collate(DialogueEncoder(self.vocabulary).encode([dialogue]))
        ids = {**self.vocabulary.word_ids, ".": END}
        self.table = torch.zeros(
            self.vocabulary.writable, self.vocabulary.writable + self.batch.visible.shape[2]
        )
        for before, after in product(table, "abc."):
            self.table[ids[before], ids[after]] = table[before].get(after, 0)

    def start(self, batch, copies=1):
        return lambda previous, state: (self.table[previous], state), ()

    loss = attention = None

    def best(self, **config):
        return "".join(texts(generate(self, self.batch, DecodingConfig(**config))[0][0][0]))


def test_a_beam_finds_the_reply_that_greedy_search_misses():
    chain = Chain(
        {".": {"a": 0.6, "b": 0.4}, "a": {".": 0.4, "a": 0.3, "c": 0.3}, "b": {".": 1}, "c": {"a": 0.1}}
    )
    assert (chain.best(), chain.best(beam=2)) == ("a", "b")


@pytest.mark.parametrize("beam", [1, 2])
def test_no_bigram_repeats_and_the_length_keeps_to_its_limits(beam):
    looping = Chain({".": {"a": 1}, "a": {"b": 0.9, "c": 0.1}, "b": {"a": 1}, "c": {".": 1}})
    assert looping.best(beam=beam, longest=5) == "ababa"
    assert looping.best(beam=beam, block_bigrams=True) == "abac"
    curt = Chain({".": {"a": 1}, "a": {".": 0.9, "a": 0.1}})
    assert (curt.best(beam=beam), curt.best(beam=beam, shortest=3)) == ("a", "aaa")


def test_few_samples_follow_the_probabilities_and_the_longest_are_cut_short():
    chain = Chain({".": {"a": 0.6, "b": 0.3, "c": 0.1}, "a": {".": 1}, "b": {".": 1}, "c": {"c": 1}})
    [[[greedy, *samples]]] = generate(chain, chain.batch, DecodingConfig(samples=20, temperature=1))
    assert texts(greedy) == ["a"]
    assert Counter(("".join(texts(each)), each.is_cut_short) for each in samples) == {
        ("a", False): 12,
        ("b", False): 6,
        ("cc", True): 2,
    }
