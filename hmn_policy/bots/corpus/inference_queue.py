"""A generating network as a bot runs it: off the event loop, and with every value copied."""

from collections.abc import Sequence

import torch

from hmn_policy.dialogue import Dialogue, Turn
from hmn_policy.models.decoding.generator import Generator
from hmn_policy.models.decoding.search import Hypothesis
from hmn_policy.models.model import BotKind, Model
from hmn_policy.models.runtime.batching import Batcher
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
            grounded=True,
            export_for=self._encoder.encode(SMALLEST[model.kind]),
        )
        # The layers are too small to share out, and the other cores have the server to run.
        self._batcher = Batcher(self._replies, self._generator.batch_size, lambda: torch.set_num_threads(1))

    async def generate(self, dialogue: Dialogue) -> Hypothesis:
        """The reply to the dialogue's last turn."""
        return await self._batcher.run(dialogue)

    def close(self) -> None:
        self._batcher.close()

    def _replies(self, dialogues: Sequence[Dialogue]) -> list[Hypothesis]:
        return [reply for [reply] in self._generator(self._encoder.encode(dialogues, last_turn_only=True))]
