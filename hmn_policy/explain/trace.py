"""Replays one reply, and records the network's weights."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch

from hmn_policy.models.decoding.search import Hypothesis
from hmn_policy.models.inputs.batch import collate
from hmn_policy.models.inputs.encoding import EncodedDialogue
from hmn_policy.models.inputs.vocabulary import END
from hmn_policy.models.networks.base import Network

MOST_PLACES = 120  # beyond which those with the least weight are left out
GENERATED = "(generated)"


@dataclass(frozen=True)
class Place:
    group: str  # the speaker and turn, or the row
    text: str

    def __str__(self) -> str:
        return f"{self.group}: {self.text}" if self.group else self.text


@dataclass(frozen=True)
class Trace:
    """The first paper's Figure 6. The last place stands for the vocabulary, as its sentinel does."""

    places: Sequence[Place]
    left_out: int
    encoder: dict[str, np.ndarray]  # by memory, a weight for each place
    words: Sequence[str]
    decoder: np.ndarray  # [places, words]: the probability of taking the word from each place
    origins: Sequence[int]  # the place that each word came from
    probability: float


@torch.inference_mode()
def trace(network: Network, dialogue: EncodedDialogue, reply: Hypothesis) -> Trace:
    """`dialogue` has one turn to answer, and `reply` is what the network wrote for it."""
    batch, writable = collate([dialogue]).to(network.device), network.vocabulary.writable
    places = _places(dialogue)
    padding = batch.words.shape[1] - len(dialogue.tokens)
    padded = [at + padding * (at >= len(dialogue.tokens)) for at in range(len(places))]
    encoder = {name: own[0, 0, padded].cpu().numpy() for name, own in network.attention(batch).items()}

    symbols = [*range(writable), *batch.place_symbols[0, padded].tolist()]
    step, state = network.start(batch)
    decoder = np.zeros((len(places) + 1, len(reply.choices)))
    for at, (previous, _) in enumerate(pairwise([END, *reply.choices])):
        probs, state = step(torch.tensor([[symbols[previous]]], device=network.device), state)
        words, copies = probs[0, 0].tensor_split([writable])
        decoder[:, at] = [*copies[padded].tolist(), words.sum().item()]

    origins = [choice - writable if choice >= writable else len(places) for choice in reply.choices]
    visible = np.flatnonzero(batch.visible[0, 0, padded].cpu().numpy())
    finest = list(encoder.values())[1:] or [np.zeros(len(places))]  # the first is the same along an utterance
    weight = np.max([*finest, decoder[:-1].max(1, initial=0)], axis=0) + np.isin(range(len(places)), origins)
    kept = [*sorted(visible[np.argsort(-weight[visible], kind="stable")[:MOST_PLACES]]), len(places)]
    return Trace(
        places=[[*places, Place("", GENERATED)][at] for at in kept],
        left_out=len(visible) + 1 - len(kept),
        encoder={name: np.append(own, 0)[kept] for name, own in encoder.items()},
        words=[token.text for token in reply.tokens],
        decoder=decoder[kept],
        origins=[kept.index(origin) for origin in origins],
        probability=math.exp(reply.log_probability),
    )


def _places(dialogue: EncodedDialogue) -> list[Place]:
    owners = np.repeat(np.arange(len(dialogue.utterance_lengths)), dialogue.utterance_lengths)
    tokens = [
        Place(f"{('input', 'reply')[owner % 2]} {owner // 2 + 1}", token.text)
        for token, owner in zip(dialogue.tokens, owners, strict=True)
    ]
    return tokens + [
        Place(row.name, f"{column} = {row.cells.get(column, '')}")
        for row in dialogue.rows
        for column in dialogue.column_names
    ]
