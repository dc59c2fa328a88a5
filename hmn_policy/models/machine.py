"""The host's cores and memory."""

import ctypes
import os

MOST_THREADS = 4  # beyond which they mostly wait for Python


def threads_to_share() -> int:
    """For batches that don't depend on each other."""
    return min(os.cpu_count() or 1, MOST_THREADS)


def trim_heap() -> None:
    """Gives back the holes that batches of many shapes, or an export, leave in glibc's heap."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
