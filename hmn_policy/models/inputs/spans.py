"""Runs a recurrent layer over utterances that lie end to end."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from hmn_policy.models.inputs.flags import Ids
from hmn_policy.models.networks.gru import run_gru

GROUP = 48  # spans: below this, a second call costs more than the padding that it saves
MOST_GROUPS = 3


def rounded(size: int) -> int:
    """The next of four sizes to each doubling. The CPU's kernels are compiled anew for every shape."""
    step = 1 << max(size.bit_length() - 3, 0)
    return -(-size // step) * step


def run_rnn(layer: nn.Module, inputs: Tensor, *first: Tensor) -> Tensor:
    """A recurrent layer's outputs, from zeros or from its `first` state."""
    # Autocast would give cuDNN float16 where we ask for bfloat16, and small gradients would vanish.
    with torch.autocast("cuda", enabled=False):
        inputs = inputs.float() if inputs.is_cuda else inputs
        state = tuple(part.to(inputs.dtype) for part in first)
        return layer(inputs, state if state[1:] else next(iter(state), None))[0]


@dataclass(frozen=True)
class Spans:
    """Spans of a padded [B, L] sequence, regrouped by length into time-major index tensors.

    A packed sequence would do the same, but turns off the CPU's fused LSTM.
    """

    groups: tuple[Tensor, ...]  # each [longest, spans], indices into B * L, with the longest span first
    restore: Tensor  # [B * L], indices into the groups' outputs
    running: tuple[list[int], ...]  # by group and step, the spans that have not ended

    @classmethod
    def of(
        cls,
        lengths: Ids,
        width: int,
        reverse: bool = False,
        originals: Ids | None = None,
        bucketed: bool = True,
    ) -> "Spans":
        """From the lengths [B, U] of each sequence's spans.

        `originals` [B * U] gives the first span that holds the same as each. Only those are run.
        Unless `bucketed`, there is one group, of its exact size.
        """
        starts = (lengths.cumsum(1) - lengths + width * np.arange(len(lengths))[:, None]).ravel()
        restore = np.zeros(len(lengths) * width, dtype=np.int64)
        lengths, numbers = lengths.ravel(), np.arange(lengths.size)
        originals = numbers if originals is None else originals
        order = (-lengths).argsort(kind="stable")
        order = order[(lengths[order] > 0) & (originals[order] == order)]

        groups, running, done = [], [], 0
        for group in (
            np.array_split(order, min(max(len(order) // GROUP, 1), MOST_GROUPS)) if bucketed else [order]
        ):
            shape = [rounded(size) if bucketed else size for size in (int(lengths[group[0]]), len(group))]
            steps, offsets = np.nonzero(np.arange(shape[0])[:, None] < lengths[group])
            spans = group[offsets]
            index = np.zeros(shape, dtype=np.int64)
            index[steps, offsets] = starts[spans] + (lengths[spans] - 1 - steps if reverse else steps)
            restore[index[steps, offsets]] = done + steps * shape[1] + offsets
            done += index.size
            groups.append(torch.from_numpy(index))
            running.append(np.bincount(steps).tolist())

        owners = np.repeat(numbers, lengths)
        within = np.arange(len(owners)) - (lengths.cumsum() - lengths)[owners]
        restore[starts[owners] + within] = restore[starts[originals[owners]] + within]
        return cls(tuple(groups), torch.from_numpy(restore), tuple(running))

    def to(self, device: torch.device, non_blocking: bool = True) -> "Spans":
        *groups, restore = (x.to(device, non_blocking=non_blocking) for x in (*self.groups, self.restore))
        return replace(self, groups=tuple(groups), restore=restore)

    def run(self, layer: nn.Module, inputs: Tensor, first: Tensor | None = None) -> Tensor:
        """[B, L, in] to [B, L, out]. Padding gets arbitrary values.

        Each span begins from zeros or, for a GRU, from what `first` [B, L, out] holds at its first step.
        """
        is_packed = isinstance(layer, nn.GRU) and inputs.requires_grad and inputs.is_cpu
        run = self._run_packed if is_packed else self._run_padded
        outputs, restore = run(layer, inputs.flatten(0, 1), None if first is None else first.flatten(0, 1))
        return torch.cat(outputs).index_select(0, restore).view(*inputs.shape[:2], -1)

    def _run_padded(self, layer: Any, inputs: Tensor, first: Tensor | None) -> tuple[list[Tensor], Tensor]:
        outputs = []
        for index in self.groups:
            steps = inputs.index_select(0, index.flatten()).view(*index.shape, -1)
            state = () if first is None else (first[index[:1]],)
            outputs.append(run_rnn(layer, steps, *state).flatten(0, 1))
        return outputs, self.restore

    def _run_packed(self, layer: Any, inputs: Tensor, first: Tensor | None) -> tuple[list[Tensor], Tensor]:
        outputs, masks = [], []
        for index, running in zip(self.groups, self.running, strict=True):
            counts = torch.tensor([*running, *[0] * (len(index) - len(running))])
            masks.append((torch.arange(index.shape[1]) < counts[:, None]).flatten())
            packed = index.flatten()[masks[-1]]
            state = None if first is None else first.index_select(0, packed[: running[0]])
            outputs.append(run_gru(layer, inputs.index_select(0, packed), state, running))
        return outputs, (torch.cat(masks).cumsum(0) - 1)[self.restore]
