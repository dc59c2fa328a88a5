"""Runs the network on a worker thread, for all the conversations that are waiting at once."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue

import torch
from cachetools import LRUCache

from hmn_policy.dialogue import Dialogue
from hmn_policy.models.decoding.generator import Generator
from hmn_policy.models.decoding.search import Hypothesis
from hmn_policy.models.inputs.encoding import Encoded, WordEncoder
from hmn_policy.models.model import Model

LARGEST_BATCH = 32
INPUTS_REMEMBERED = 4096
BATCHES_BEFORE_EXPORT = (
    64  # by then a bot has spent the export's half second, which a short chat never wins back
)


class Writer:
    def __init__(self, model: Model, word_encoder: WordEncoder | None) -> None:
        self._vocabulary = model.network.vocabulary
        self._generator = Generator(
            model.network, model.settings, grounded=True, exports_after=BATCHES_BEFORE_EXPORT
        )
        self._encoder = model.encoder(word_encoder)
        self._waiting: SimpleQueue[tuple[Dialogue, Future[Hypothesis]]] = SimpleQueue()
        # A table bot knows a cell only by its column, so most outcomes look like one that it has worded.
        self._written: LRUCache[bytes, tuple[tuple[int, ...], float]] = LRUCache(INPUTS_REMEMBERED)
        # The layers are too small to share out, and the other cores have the server to run.
        self._thread = ThreadPoolExecutor(1, "hmn-writer", torch.set_num_threads, (1,))

    async def write(self, dialogue: Dialogue) -> Hypothesis:
        """The grounded reply to the dialogue's last turn."""
        written: Future[Hypothesis] = Future()
        self._waiting.put((dialogue, written))
        self._thread.submit(self._write_waiting)
        return await asyncio.wrap_future(written)

    def close(self) -> None:
        self._thread.shutdown(wait=False)

    def _write_waiting(self) -> None:
        taken = [self._waiting.get() for _ in range(min(self._waiting.qsize(), LARGEST_BATCH))]
        wanted = [(dialogue, future) for dialogue, future in taken if future.set_running_or_notify_cancel()]
        try:
            replies = self._replies(self._encoder.encode([each for each, _ in wanted], last_turn_only=True))
        except Exception as error:  # raised again in each caller
            for _, future in wanted:
                future.set_exception(error)
        else:
            for (_, future), reply in zip(wanted, replies, strict=True):
                future.set_result(reply)

    def _replies(self, dialogues: Sequence[Encoded]) -> list[Hypothesis]:
        """Only choices are remembered, never text: each reply takes its values from its own dialogue."""
        keys = [dialogue.digest() for dialogue in dialogues]
        known = {key: self._written[key] for key in keys if key in self._written}
        if new := {key: dialogue for key, dialogue in zip(keys, dialogues, strict=True) if key not in known}:
            for key, [[best, *_]] in zip(new, self._generator(list(new.values())), strict=True):
                known[key] = self._written[key] = best.choices, best.log_probability
        pairs = zip(keys, dialogues, strict=True)
        return [Hypothesis.of(*known[key], self._vocabulary, dialogue) for key, dialogue in pairs]
