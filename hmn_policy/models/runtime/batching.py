"""Runs a network on a worker thread, for all the conversations that are waiting at once."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from typing import Generic, TypeVar

LARGEST_BATCH = 32

In = TypeVar("In")
Out = TypeVar("Out")


class Batcher(Generic[In, Out]):
    def __init__(
        self,
        run_batch: Callable[[Sequence[In]], Sequence[Out]],
        largest: int = LARGEST_BATCH,
        start: Callable[[], None] | None = None,
    ) -> None:
        """`start` runs on the worker thread, before its first batch."""
        self._run_batch, self._largest = run_batch, largest
        self._waiting: SimpleQueue[tuple[In, Future[Out]]] = SimpleQueue()
        self._thread = ThreadPoolExecutor(1, "hmn-network", start)

    async def run(self, item: In) -> Out:
        result: Future[Out] = Future()
        self._waiting.put((item, result))
        self._thread.submit(self._run_waiting)
        return await asyncio.wrap_future(result)

    def close(self) -> None:
        self._thread.shutdown(wait=False)

    def _run_waiting(self) -> None:
        taken = [self._waiting.get() for _ in range(min(self._waiting.qsize(), self._largest))]
        wanted = [(item, future) for item, future in taken if future.set_running_or_notify_cancel()]
        try:
            results = self._run_batch([item for item, _ in wanted]) if wanted else []
        except Exception as error:  # raised again in each caller
            for _, future in wanted:
                future.set_exception(error)
        else:
            for (_, future), result in zip(wanted, results, strict=True):
                future.set_result(result)
