"""A time limit that is fair to a server whose event loop is sometimes blocked."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

TICKS = 10  # in which the limit is counted


async def within(seconds: float, work: Coroutine[Any, Any, T]) -> T:
    """`asyncio.wait_for`, except that a blocked event loop, as during `PUT /model`, costs only one tick."""
    task = asyncio.ensure_future(work)
    try:
        for _ in range(TICKS):
            await asyncio.wait([task], timeout=seconds / TICKS)
            if task.done():
                return task.result()
        raise TimeoutError(f"nothing within {seconds:g} s: the KB is too slow, or this server is overloaded.")
    finally:
        task.cancel()
