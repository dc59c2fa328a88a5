"""What the trainer, the search and `hmn explain` ask of a network."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import torch
from torch import Tensor, nn

from hmn_policy.models.inputs.batch import Batch
from hmn_policy.models.inputs.vocabulary import PAD, UNKNOWN, Vocabulary

MASKED = -1e4  # the score of a masked place; finite, so that a memory with nothing in it gives no NaN
TINY = torch.finfo(torch.float32).tiny

DecoderState = tuple[Tensor, ...]  # of the replies being written, each [B, P, X]
DecoderStep = Callable[[Tensor, DecoderState], tuple[Tensor, DecoderState]]


class Network(nn.Module, ABC):
    bucketed = True  # how `collate` should make its batches for training

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @abstractmethod
    def loss(self, batch: Batch) -> Tensor:
        """The mean loss of the batch's replies."""

    @abstractmethod
    def start(self, batch: Batch, copies: int = 1) -> tuple[DecoderStep, DecoderState]:
        """Begins `copies` replies to each turn, P = T * copies in all, and gives their first state.

        A step takes the symbols just written [B, P], END at first, and the state. It gives the next symbol's
        probabilities [B, P, writable + N] over the writable words and then the places, and a new state.
        It changes nothing in place and never waits for the device, so that it can be recorded.
        """

    @abstractmethod
    def attention(self, batch: Batch) -> dict[str, Tensor]:
        """By name, each of the encoder's weightings [B, T, N] of the places, from 0 to 1."""

    def copying_loss(self, batch: Batch, probs: Tensor, copyable: Tensor) -> Tensor:
        """Summed over the targets, for one softmax [B, P, writable + N] over words and places.

        A value that can be copied must be, from any place that holds it. A plain word may be.
        """
        targets, writable = batch.targets, self.vocabulary.writable
        gold = copyable * matches(targets, batch.place_symbols)
        words, places = probs.split([writable, gold.shape[2]], dim=2)
        writing = words.gather(2, targets.where(targets < writable, UNKNOWN)[..., None])[..., 0]
        is_value = (gold * (batch.value_symbols != PAD)[:, None].float()).amax(2)
        must_copy = is_value.maximum(gold.amax(2) * (targets >= writable))
        either = (places * gold).sum(2) + writing * (1 - must_copy)
        return -((either + TINY).log() * (targets != PAD)).sum()


def matches(first: Tensor, second: Tensor) -> Tensor:
    """[B, X, Y]: 1 where the ids [B, X] and [B, Y] are equal. On a CPU, floats are far quicker than bools."""
    return (first.float()[:, :, None] - second.float()[:, None]).eq_(0)


def in_autocast_dtype(embedded: Tensor) -> Tensor:
    """In autocast's precision. It leaves embeddings in float32, and with them every sum that they enter."""
    device = embedded.device.type
    return embedded.to(torch.get_autocast_dtype(device)) if torch.is_autocast_enabled(device) else embedded


def hierarchy(utterances: Tensor, tokens: Tensor, cells: Tensor) -> dict[str, Tensor]:
    """The first paper's Figure 6, from weights [B, T, L] of the first two memories and [B, T, R * C]."""
    before, after = (tokens.shape[2], 0), (0, cells.shape[2])
    pad = nn.functional.pad
    return {"Utterance": pad(utterances, after), "Token": pad(tokens, after), "KB": pad(cells, before)}
