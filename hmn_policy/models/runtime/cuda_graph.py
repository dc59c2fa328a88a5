"""Runs a recurrence on a GPU: its step is recorded once as a CUDA graph, and then only replayed."""

import threading
from collections.abc import Callable

import torch

from hmn_policy.models.runtime.recurrence import LoopState, Recurrence

STEPS_PER_CHECK = 8  # asking whether all replies have ended makes the host wait


class _Recorder(threading.local):
    """A thread's stream for recording, and its last graph, whose memory the next one takes over."""

    def __init__(self) -> None:
        self.streams: dict[torch.device, torch.cuda.Stream] = {}
        self.graphs: dict[torch.device, torch.cuda.CUDAGraph] = {}

    def record(
        self, advance: Callable[[LoopState], LoopState], state: LoopState
    ) -> tuple[torch.cuda.CUDAGraph, LoopState]:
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


def run_as_cuda_graph(recurrence: Recurrence, times: int) -> LoopState:
    """As `Recurrence.run`."""
    graph, state = _recorder.record(recurrence.advance, recurrence.first)
    for done in range(1, times):
        if done % STEPS_PER_CHECK == 0 and recurrence.is_done(state):
            break
        graph.replay()
    return state
