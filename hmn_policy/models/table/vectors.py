"""Texts' vectors, each worked out once."""

import threading
from collections.abc import Callable, Sequence

import numpy as np
from cachetools import LRUCache

from hmn_policy.models.runtime.batching import Batcher
from hmn_policy.models.table.config import SIZE

REMEMBERED = 20_000


class Vectors:
    def __init__(self, embed: Callable[[Sequence[str]], np.ndarray]) -> None:
        self._embed = embed
        self._known: LRUCache[str, np.ndarray] = LRUCache(REMEMBERED)
        self._lock = threading.Lock()
        self._worker = Batcher(self._learn)
        self.close = self._worker.close

    async def of(self, texts: Sequence[str]) -> np.ndarray:
        """[len(texts), SIZE]. Known texts don't wait for the worker, which may be reading a whole table."""
        vectors = self._recall(texts)
        if new := [text for text in texts if text not in vectors]:
            vectors |= await self._worker.run(new)
        return np.array([vectors[text] for text in texts], np.float32).reshape(-1, SIZE)

    def _recall(self, texts: Sequence[str]) -> dict[str, np.ndarray]:
        with self._lock:
            return {text: self._known[text] for text in texts if text in self._known}

    def _learn(self, requests: Sequence[Sequence[str]]) -> list[dict[str, np.ndarray]]:
        wanted = list(dict.fromkeys(text for texts in requests for text in texts))
        vectors = self._recall(wanted)  # an earlier batch may have had them
        new = [text for text in wanted if text not in vectors]
        vectors.update(zip(new, map(np.copy, self._embed(new)), strict=True))
        with self._lock:
            self._known.update(vectors)
        return [vectors] * len(requests)
