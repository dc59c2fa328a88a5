"""Runs the network on a worker thread, for all the conversations that are waiting at once."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue

import torch

from hmn_policy.dialogue import Dialogue, Turn
from hmn_policy.models.decoding.generator import Generator
from hmn_policy.models.decoding.search import Hypothesis
from hmn_policy.models.model import BotKind, Model
from kb.query import Row

# The smallest dialogues of each kind that a bot meets. An export from one serves every size.
_NO_ROWS = Dialogue((Turn(()),))
_ONE_ROW = Dialogue((Turn((), rows=(Row("", {"name": ""}),)),))
SMALLEST: dict[BotKind, list[Dialogue]] = {"corpus": [_NO_ROWS, _ONE_ROW], "corpus_lead": [_NO_ROWS]}


class InferenceQueue:
    """Making one exports the search, so that no reply ever waits for that."""

    def __init__(self, model: Model) -> None:
        self._encoder = model.encoder()
        self._generator = Generator(
            model.network,
            model.settings.decoding,
            served=True,
            export_for=self._encoder.encode(SMALLEST[model.kind]),
        )
        self._waiting: SimpleQueue[tuple[Dialogue, Future[Hypothesis]]] = SimpleQueue()
        # The layers are too small to share out, and the other cores have the server to run.
        self._thread = ThreadPoolExecutor(1, "hmn-inference", torch.set_num_threads, (1,))

    async def generate(self, dialogue: Dialogue) -> Hypothesis:
        """The grounded reply to the dialogue's last turn."""
        reply: Future[Hypothesis] = Future()
        self._waiting.put((dialogue, reply))
        self._thread.submit(self._answer_waiting)
        return await asyncio.wrap_future(reply)

    def close(self) -> None:
        self._thread.shutdown(wait=False)

    def _answer_waiting(self) -> None:
        taken = [self._waiting.get() for _ in range(min(self._waiting.qsize(), self._generator.batch_size))]
        wanted = [(dialogue, future) for dialogue, future in taken if future.set_running_or_notify_cancel()]
        if not wanted:
            return
        try:
            replies = self._generator(self._encoder.encode([each for each, _ in wanted], last_turn_only=True))
        except Exception as error:  # raised again in each caller
            for _, future in wanted:
                future.set_exception(error)
        else:
            for (_, future), [reply] in zip(wanted, replies, strict=True):
                future.set_result(reply)
