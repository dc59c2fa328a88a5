"""A client for bots, which asks the server nothing twice until a table changes."""

import time
from typing import TypeVar, cast

from cachetools import LRUCache

from kb.client import Answer, RemoteKB

T = TypeVar("T")

MOST_BYTES = 4_000_000  # of the answers as they came
TRUST = 0.5  # seconds for which the server's word on its version holds


class RememberingKB(RemoteKB):
    """For one thread. A turn starts with `find`, which always reaches the server, and so sees any edit."""

    def __init__(self, url: str, token: str | None = None, timeout: float = 10.0) -> None:
        super().__init__(url, token, timeout)
        self._memory = _Memory()  # which the clients of the other tables share

    async def _call(self, route: str, request: object, kind: type[T]) -> Answer[T]:
        key = None if route == "find" else (self._parameters.get("table"), route, request)
        if key and (known := self._memory.recall(key)):
            return cast(Answer[T], known)
        answer = await super()._call(route, request, kind)
        self._memory.note(key, answer)
        return answer


class _Memory:
    def __init__(self) -> None:
        self._answers: LRUCache[object, Answer] = LRUCache(MOST_BYTES, lambda answer: answer.size)
        self._version: str | None = None
        self._trusted_until = 0.0

    def recall(self, key: object) -> Answer | None:
        return self._answers.get(key) if time.monotonic() < self._trusted_until else None

    def note(self, key: object, answer: Answer) -> None:
        if answer.version != self._version:
            self._answers.clear()
        self._version, self._trusted_until = answer.version, time.monotonic() + TRUST
        if key and answer.version and answer.size <= MOST_BYTES:
            self._answers[key] = answer
