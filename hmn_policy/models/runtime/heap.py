"""Keeps glibc's heap from growing without bound, and from being given back at every step."""

import ctypes
import mmap
import platform
from pathlib import Path

STEPS_PER_TRIM = 128
MOST_GROWTH = 500 << 20  # bytes, between two trims
SMALL_RUN = 2 << 30  # bytes, below which growth is cheaper than faulting the heap in again
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h

_is_glibc = platform.libc_ver()[0] == "glibc"


def trim_heap() -> None:
    """Gives back the holes that batches of many shapes, or an export, leave in glibc's heap."""
    if _is_glibc:
        ctypes.CDLL(None).malloc_trim(0)


class Heap:
    """Keeps what one training step frees for the next, which would fault it in again, but not for long."""

    def __init__(self) -> None:
        if _is_glibc:
            tune = ctypes.CDLL(None).mallopt
            tune(M_TRIM_THRESHOLD, 256 << 20)
            tune(M_MMAP_THRESHOLD, 32 << 20)  # the most that it allows
        self._steps, self._floor = 0, _resident()

    def after_step(self) -> None:
        self._steps += 1
        if self._steps == STEPS_PER_TRIM or _resident() > max(self._floor + MOST_GROWTH, SMALL_RUN):
            trim_heap()
            self._steps, self._floor = 0, _resident()


def _resident() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE if _is_glibc else 0
