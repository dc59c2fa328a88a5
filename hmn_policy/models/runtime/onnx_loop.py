"""Exports a whole recurrence as one graph, so that Python is not needed between its steps."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import torch
from onnx import GraphProto, TensorProto, ValueInfoProto, helper
from torch import Tensor, nn

from hmn_policy.models.runtime.onnx_export import Exported, Tensors, trace
from hmn_policy.models.runtime.recurrence import Recurrence


def exported_loop(
    begin: Callable[..., Recurrence], times: int, weights: nn.Module, example: Tensors
) -> Exported:
    """Gives the last state of the recurrence that `begin` makes from tensors like the example's."""

    def first_step(**tensors: Tensor) -> tuple[Tensor, ...]:
        first, advance, is_done = begin(**tensors)
        state = advance(tuple(_Mark.apply(part, at) for at, part in enumerate(first)))
        return (~is_done(state), *state)

    model = trace(first_step, weights, example)
    _repeat_from_marks(model.graph, times - 1)
    return Exported(model)


class _Mark(torch.autograd.Function):
    """Shows in the graph where the start ends and the step begins."""

    @staticmethod
    def forward(ctx: Any, part: Tensor, at: int) -> Tensor:
        return part.clone()

    @staticmethod
    def symbolic(graph: Any, part: torch.Value, at: int) -> torch.Value:
        return graph.op("hmn::Mark", part, at_i=at).setType(part.type())


def _repeat_from_marks(graph: GraphProto, times: int) -> None:
    """Appends a loop whose body is a copy of the nodes that follow from the marks."""
    marks = sorted(
        (node for node in graph.node if node.op_type == "Mark"), key=lambda node: node.attribute[0].i
    )
    changing = {mark.output[0] for mark in marks}
    body = []
    for node in graph.node:
        # A step keeps every shape, so the first step has worked them all out.
        if node.op_type != "Shape" and changing.intersection(node.input):
            changing.update(filter(None, node.output))
            body.append(deepcopy(node))
    for node in body:
        node.name += " again"
        for names in (node.input, node.output):
            names[:] = [f"{name} again" if name in changing else name for name in names]
    for mark in marks:
        mark.CopyFrom(helper.make_node("Identity", mark.input, mark.output))

    _, *state = outputs = list(graph.output)
    counters = {"step": TensorProto.INT64, "goes on": TensorProto.BOOL}  # which every loop's body is given
    before = [helper.make_tensor_value_info(name, kind, []) for name, kind in counters.items()]
    before += [_like(part, f"{mark.output[0]} again") for part, mark in zip(state, marks, strict=True)]
    step = helper.make_graph(body, "step", before, [_like(x, f"{x.name} again") for x in outputs])
    last = [_like(part, f"{part.name} last") for part in state]
    graph.initializer.append(helper.make_tensor("times", TensorProto.INT64, [], [times]))
    graph.node.append(
        helper.make_node("Loop", ["times", *(x.name for x in outputs)], [x.name for x in last], body=step)
    )
    del graph.output[:]
    graph.output.extend(last)


def _like(output: ValueInfoProto, name: str) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, output.type.tensor_type.elem_type, None)
