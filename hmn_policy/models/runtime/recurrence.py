"""A loop as data, so that PyTorch, a CUDA graph or ONNX Runtime can run it."""

from collections.abc import Callable
from typing import NamedTuple

from torch import Tensor

LoopState = tuple[Tensor, ...]


class Recurrence(NamedTuple):
    first: LoopState
    advance: Callable[[LoopState], LoopState]  # keeps every shape, and changes nothing that matters once done
    is_done: Callable[[LoopState], Tensor]  # a scalar

    def run(self, times: int) -> LoopState:
        """The last state, after that many steps at most."""
        state = self.first
        for _ in range(times):
            if self.is_done(state := self.advance(state)):
                break
        return state
