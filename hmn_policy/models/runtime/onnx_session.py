"""Opens a graph in ONNX Runtime, set up for small networks. It needs no PyTorch."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

WEIGHTS = "weights."  # starts the name of each weight in a traced graph


def session_of(
    graph: bytes | Path, weights: Mapping[str, np.ndarray] | None = None
) -> onnxruntime.InferenceSession:
    """`weights` fill a graph that was traced without them. The session copies those that it uses."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the layers are too small to share out
    options.enable_mem_pattern = False  # it would keep a plan for every shape ever seen
    options.enable_cpu_mem_arena = False  # and the memory of the largest batch
    options.log_severity_level = 3  # errors
    if weights and isinstance(graph, bytes):
        names = [each.name for each in onnx.load_from_string(graph).graph.initializer]
        values = [
            onnxruntime.OrtValue.ortvalue_from_numpy(weights[name.removeprefix(WEIGHTS)]) for name in names
        ]
        options.add_external_initializers(names, values)
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
