"""The sentence encoder, which stays frozen, and the adapters that tune it.

BERT is written out here because importing transformers would double a bot's start-up.
"""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from hmn_policy.models.table.config import LAYERS, MOST_PIECES, SIZE

HEADS = 12
EPSILON = 1e-12

# Each projection's input and output size.
_PROJECTIONS = {
    "qkv": (SIZE, 3 * SIZE),
    "out": (SIZE, SIZE),
    "up": (SIZE, 4 * SIZE),
    "down": (4 * SIZE, SIZE),
}


class Adapter(nn.Module):
    """A low-rank change to one projection (Hu et al. 2021). It starts at zero."""

    def __init__(self, inputs: int, outputs: int, rank: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(inputs, rank) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(rank, outputs))

    def forward(self, inputs: Tensor, outputs: Tensor, gate: Tensor | None) -> Tensor:
        """Changes the projection's [N, outputs] result in place. A [rank] gate turns ranks on and off."""
        low = inputs @ self.down.to(inputs)
        return outputs.addmm_(low if gate is None else low * gate, self.up.to(inputs))


def adapters(rank: int) -> nn.ModuleList:
    return nn.ModuleList(
        nn.ModuleDict({name: Adapter(*sizes, rank) for name, sizes in _PROJECTIONS.items()})
        for _ in range(LAYERS)
    )


def side_by_side(*tunings: nn.ModuleList) -> nn.ModuleList:
    """One tuning with the ranks of them all, so that one copy of the encoder serves each."""
    states = [tuning.state_dict() for tuning in tunings]
    joined = {
        name: torch.cat([each[name] for each in states], int(name.endswith("down"))) for name in states[0]
    }
    whole = adapters(len(joined["0.qkv.up"]))
    whole.load_state_dict(joined)
    return whole


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.projections = nn.ModuleDict({name: nn.Linear(*sizes) for name, sizes in _PROJECTIONS.items()})
        self.attention_norm = nn.LayerNorm(SIZE, EPSILON)
        self.norm = nn.LayerNorm(SIZE, EPSILON)

    def forward(
        self, states: Tensor, is_real: Tensor, tuning: nn.ModuleDict | None, gate: Tensor | None
    ) -> Tensor:
        """`states` is [B * L, SIZE], and `is_real` [B, L]."""

        def project(name: str, inputs: Tensor) -> Tensor:
            outputs = self.projections[name](inputs)
            if tuning is None:
                return outputs
            return tuning[name](inputs, outputs, gate)

        queries, keys, values = (
            project("qkv", states).view(*is_real.shape, 3, HEADS, -1).permute(2, 0, 3, 1, 4).unbind()
        )
        # On a CPU, the fused kernel's backward pass takes longer than all the rest of a short message's.
        logits = (queries @ keys.transpose(2, 3) * queries.shape[-1] ** -0.5).masked_fill(
            ~is_real[:, None, None], -torch.inf
        )
        read = logits.softmax(-1) @ values
        states = self.attention_norm(states + project("out", read.transpose(1, 2).reshape(-1, SIZE)))
        return self.norm(states + project("down", F.gelu(project("up", states))))


class Encoder(nn.Module):
    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        super().__init__()
        with torch.device("meta"):
            self.words = nn.Parameter(torch.empty(weights["words"].shape))
            self.positions = nn.Parameter(torch.empty(MOST_PIECES, SIZE))
            self.norm = nn.LayerNorm(SIZE, EPSILON)
            self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.load_state_dict({name: torch.from_numpy(each) for name, each in weights.items()}, assign=True)
        self.eval().requires_grad_(False)

    def forward(
        self, pieces: Tensor, tuning: nn.ModuleList | None = None, gate: Tensor | None = None
    ) -> Tensor:
        """[B, L] pieces, padded with 0, to [B, L, SIZE]."""
        states = self.norm(self.words[pieces] + self.positions[: pieces.shape[1]]).view(-1, SIZE)
        is_real = pieces > 0
        for at, layer in enumerate(self.layers):
            states = layer(states, is_real, None if tuning is None else tuning[at], gate)
        return states.view(*pieces.shape, SIZE)

    def pooled(self, pieces: Tensor, tuning: nn.ModuleList | None = None) -> Tensor:
        """[B, SIZE] unit vectors. With no tuning, they are those that the encoder's publishers compute."""
        return pool(self(pieces, tuning), pieces)


def pool(states: Tensor, pieces: Tensor) -> Tensor:
    return F.normalize((states.float() * (pieces > 0)[..., None]).sum(1))
