"""The host's cores and memory."""

import ctypes
import os

MOST_THREADS = 4  # beyond which they mostly wait for Python
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


def threads_to_share() -> int:
    """For batches that don't depend on each other."""
    return min(os.cpu_count() or 1, MOST_THREADS)


def trim_heap() -> None:
    """Gives back the holes that batches of many shapes, or an export, leave in glibc's heap."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def keep_heap() -> None:
    """Has glibc keep what one training step frees for the next, which would otherwise fault it in again."""
    if tune := getattr(ctypes.CDLL(None), "mallopt", None):
        tune(M_TRIM_THRESHOLD, 256 << 20)
        tune(M_MMAP_THRESHOLD, 32 << 20)  # the most that it allows
