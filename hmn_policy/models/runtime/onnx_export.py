"""Runs PyTorch code in ONNX Runtime, from a trace of it.

A reply takes some two thousand small operations, and on a CPU each costs PyTorch more to call than to do.
"""

import io
import tempfile
import threading
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from hmn_policy.models.runtime.onnx_session import session_of

OPSET = 20
_exporting = threading.Lock()  # the exporter keeps global state

Tensors = Mapping[str, Tensor]


def trace(function: Callable[..., Any], weights: nn.Module, example: Tensors) -> onnx.ModelProto:
    """The graph of `function(**example)`, for tensors of any size. `weights` holds all that it uses."""
    file = io.BytesIO()
    with _exporting, torch.no_grad(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        # A size or value that reaches Python would stay the example's, and give wrong replies.
        warnings.filterwarnings("error", "Converting a tensor|Using len|Iterating", module="hmn_policy")
        torch.onnx.register_custom_op_symbolic("aten::mT", _matrix_transpose, OPSET)
        torch.onnx.register_custom_op_symbolic("aten::log_sigmoid", _log_sigmoid, OPSET)
        torch.onnx.export(
            _Call(function, weights, list(example)).eval(),
            tuple(example.values()),
            file,  # type: ignore[arg-type]
            input_names=list(example),
            dynamic_axes={name: list(range(tensor.ndim)) for name, tensor in example.items()},
            opset_version=OPSET,
            do_constant_folding=False,  # the runtime does that, and sooner
            dynamo=False,  # `torch.export` takes far longer than a bot's whole start
        )
    return onnx.load_from_string(file.getvalue())


def trace_without_weights(function: Callable[..., Any], weights: nn.Module, example: Tensors) -> bytes:
    """A graph that is small enough to store, and that `session_of` fills."""
    model = trace(function, weights, example)
    for weight in model.graph.initializer:
        onnx.external_data_helper.set_external_data(weight, location="none")
        weight.ClearField("raw_data")
    return model.SerializeToString()


class Exported:
    """A graph that is ready to run. It holds no lock on Python meanwhile, and threads may share it."""

    def __init__(self, model: onnx.ModelProto) -> None:
        with tempfile.TemporaryDirectory() as folder:  # given bytes, the session would keep them
            onnx.save(model, path := Path(folder, "graph.onnx"))
            self._session = session_of(path)
        self._inputs = [given.name for given in self._session.get_inputs()]

    def __call__(self, **inputs: Tensor) -> tuple[Tensor, ...]:
        arrays = self._session.run(None, {name: inputs[name].numpy() for name in self._inputs})
        return tuple(map(torch.from_numpy, arrays))


class _Call(nn.Module):
    def __init__(self, function: Callable[..., Any], weights: nn.Module, names: Sequence[str]) -> None:
        super().__init__()
        self.function, self.weights, self.names = function, weights, names

    def forward(self, *inputs: Tensor) -> Any:
        return self.function(**dict(zip(self.names, inputs, strict=True)))


def _matrix_transpose(graph: Any, matrices: torch.Value) -> torch.Value:
    """`Tensor.mT`, which the exporter lacks. The networks use it on three dimensions only."""
    return graph.op("Transpose", matrices, perm_i=[0, 2, 1])


def _log_sigmoid(graph: Any, logits: torch.Value) -> torch.Value:
    """The exporter would take the log of a sigmoid, which the runtime rounds to 0 for a gate that is shut."""
    return graph.op("Neg", graph.op("Softplus", graph.op("Neg", logits)))
