"""Trains a GRU on the CPU, where PyTorch has no fused kernel for one.

Autograd would record thirty small operations at each step. Here a step takes five forward and four back,
and padding is never computed.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F


def run_gru(layer: nn.GRU, inputs: Tensor, first: Tensor | None, running: Sequence[int]) -> Tensor:
    """The layer's outputs [X, D] for packed inputs [X, in], of which step s has `running[s]`."""
    input_weight, weight, input_bias, bias = layer.parameters()
    with torch.autocast("cpu", enabled=False):
        drives = F.linear(inputs.float(), input_weight, input_bias)
        first = drives.new_zeros(running[0], layer.hidden_size) if first is None else first.float()
        return _PackedGRU.apply(drives, first, weight, bias, running)


def gru_step(layer: nn.GRU, inputs: Tensor, state: Tensor) -> Tensor:
    """The next state [..., D], as from `torch.gru_cell`, which can't be exported."""
    input_weight, weight, input_bias, bias = layer.parameters()
    parts = (2 * layer.hidden_size, layer.hidden_size)
    gates, candidate = F.linear(inputs, input_weight, input_bias).split(parts, -1)
    own_gates, own_candidate = F.linear(state, weight, bias).split(parts, -1)
    reset, update = (gates + own_gates).sigmoid().split(layer.hidden_size, -1)
    candidate = candidate.addcmul(reset, own_candidate).tanh()
    return candidate.addcmul(update, state - candidate)


class _PackedGRU(torch.autograd.Function):
    """Over packed steps. As in `nn.GRU`, the three parts of a drive are for reset, update and candidate."""

    @staticmethod
    def forward(
        ctx: Any, drives: Tensor, state: Tensor, weight: Tensor, bias: Tensor, running: Sequence[int]
    ) -> Tensor:
        size = state.shape[1]
        own = torch.empty_like(drives)  # the previous state's drives
        gates, candidates = (part.clone() for part in drives.split(2 * size, 1))
        states, before, transposed = torch.empty_like(candidates), [], weight.T.contiguous()
        parts = (own, *own.split(2 * size, 1), gates, *gates.split(size, 1), candidates, states)
        for own_drives, own_gates, own_candidate, both, reset, update, candidate, after in zip(
            *(part.split(list(running)) for part in parts), strict=True
        ):
            before.append(state := state[: len(after)])
            torch.addmm(bias, state, transposed, out=own_drives)
            both.add_(own_gates).sigmoid_()
            candidate.addcmul_(reset, own_candidate).tanh_()
            state = torch.lerp(candidate, state, update, out=after)
        ctx.running = list(running)
        ctx.save_for_backward(torch.cat(before), own[:, 2 * size :], gates, candidates, weight)
        return states

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        before, own_candidates, gates, candidates, weight = ctx.saved_tensors
        resets, updates = gates.chunk(2, 1)
        # Each new state's derivatives by its own drives need nothing from later steps.
        by_candidate = (1 - updates) * (1 - candidates.square())
        by_reset = by_candidate * own_candidates * resets * (1 - resets)
        by_update = (before - candidates) * updates * (1 - updates)
        of_own = torch.stack([by_reset, by_update, by_candidate * resets], 1)

        of_states, carried = gradients[0].clone(), before[:0]
        steps = zip(*(part.split(ctx.running) for part in (of_states, of_own, updates)), strict=True)
        for of_state, slopes, update in reversed(list(steps)):
            of_state[: len(carried)].add_(carried)
            carried = (of_state * update).addmm_(slopes.mul_(of_state[:, None]).flatten(1), weight)
        of_drives = torch.cat([of_own[:, :2].flatten(1), of_states * by_candidate], 1)
        return of_drives, carried, of_own.flatten(1).T @ before, of_own.flatten(1).sum(0), None
