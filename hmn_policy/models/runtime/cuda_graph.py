"""Repeats a step of decoding. On a GPU it is recorded once as a CUDA graph, and then only replayed."""

import threading
from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from hmn_policy.models.networks.base import State

STEPS_PER_CHECK = 8  # on a GPU, where asking whether all replies have ended makes the host wait


class Recurrence(NamedTuple):
    first: State
    advance: Callable[[State], State]  # keeps every shape, and changes nothing that matters once `is_done`
    is_done: Callable[[State], Tensor]


class _Recorder(threading.local):
    """A thread's stream for recording, and its last graph, whose memory the next one takes over."""

    def __init__(self) -> None:
        self.streams: dict[torch.device, torch.cuda.Stream] = {}
        self.graphs: dict[torch.device, torch.cuda.CUDAGraph] = {}

    def record(self, advance: Callable[[State], State], state: State) -> tuple[torch.cuda.CUDAGraph, State]:
        """Takes one step, and gives a graph that takes each further one in place."""
        device = state[0].device
        stream = self.streams.setdefault(device, torch.cuda.Stream(device))
        stream.wait_stream(torch.cuda.current_stream(device))
        with torch.cuda.stream(stream):
            # The real step also sets up cuBLAS on this stream, which can't happen while recording.
            state = tuple(part.clone() for part in advance(state))
            graph, last = torch.cuda.CUDAGraph(), self.graphs.get(device)
            graph.capture_begin(last.pool() if last else None, capture_error_mode="thread_local")
            try:
                for old, new in zip(state, advance(state), strict=True):
                    old.copy_(new)
            finally:
                graph.capture_end()
        torch.cuda.current_stream(device).wait_stream(stream)
        self.graphs[device] = graph
        return graph, state


_recorder = _Recorder()


def repeat(recurrence: Recurrence, times: int) -> State:
    """The last state, after that many steps at most."""
    state, advance, is_done = recurrence
    if state[0].is_cuda:
        graph, state = _recorder.record(advance, state)
        for done in range(1, times):
            if done % STEPS_PER_CHECK == 0 and is_done(state):
                break
            graph.replay()
        return state
    for _ in range(times):
        if is_done(state := advance(state)):
            break
    return state
