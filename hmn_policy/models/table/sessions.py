"""Runs the traced `Functions` on a CPU. It is quicker than PyTorch, which it spares a bot from importing."""

import numpy as np

from hmn_policy.models.runtime.onnx_session import session_of
from hmn_policy.models.table.hub import Published
from hmn_policy.models.table.weights import Pretrained


class Sessions:
    def __init__(self, published: Published, pretrained: Pretrained) -> None:
        weights = {f"encoder.{name}": each for name, each in published.weights.items()} | pretrained.weights
        self._sessions = {name: session_of(graph, weights) for name, graph in pretrained.graphs.items()}

    def run(self, function: str, **arrays: np.ndarray) -> list[np.ndarray]:
        return self._sessions[function].run(None, arrays)
