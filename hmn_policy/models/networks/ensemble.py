"""Several networks that are trained side by side, and write as one by averaging their probabilities."""

from collections.abc import Sequence
from typing import cast

import torch
from torch import Tensor, nn

from hmn_policy.models.inputs.batch import Batch
from hmn_policy.models.networks.base import DecoderState, DecoderStep, Network


class Ensemble(Network):
    def __init__(self, members: Sequence[Network]) -> None:
        super().__init__(members[0].vocabulary)
        self.members = cast(Sequence[Network], nn.ModuleList(members))

    def loss(self, batch: Batch) -> Tensor:
        """Each learns from its own mistakes, so that they stay different."""
        return torch.stack([member.loss(batch) for member in self.members]).mean()

    def start(self, batch: Batch, copies: int = 1) -> tuple[DecoderStep, DecoderState]:
        steps, firsts = zip(*(member.start(batch, copies) for member in self.members), strict=True)
        size = len(firsts[0])

        def step(previous: Tensor, state: DecoderState) -> tuple[Tensor, DecoderState]:
            results = (own(previous, state[i * size : (i + 1) * size]) for i, own in enumerate(steps))
            probs, states = zip(*results, strict=True)
            return torch.stack(probs).mean(0), sum(states, ())

        return step, sum(firsts, ())

    def attention(self, batch: Batch) -> dict[str, Tensor]:
        each = [member.attention(batch) for member in self.members]
        return {name: torch.stack([own[name] for own in each]).mean(0) for name in each[0]}
