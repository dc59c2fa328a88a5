"""Writes replies to many batches with one network, in the quickest way that its device has."""

import threading
from collections.abc import Sequence

from torch import Tensor

from hmn_policy.models.batch import Batch, collate
from hmn_policy.models.encoding import Encoded, Kind
from hmn_policy.models.exported import Exported
from hmn_policy.models.looping import exported_loop
from hmn_policy.models.machine import trim_heap
from hmn_policy.models.network import Network
from hmn_policy.models.replay import Recurrence
from hmn_policy.models.search import GREEDY, Hypothesis, Search, SearchConfig, generate, hypotheses


class Generator:
    """Gives what `generate` gives. On a CPU, the search is exported when each kind of batch first comes.

    That takes about a second, and the network's weights must not change afterwards.
    """

    def __init__(
        self,
        network: Network,
        config: SearchConfig = GREEDY,
        grounded: bool = False,
        samples: int = 0,
        exports: bool = True,
    ) -> None:
        self._network, self._options = network, (config, grounded, samples)
        self._device = network.device
        self._exports = exports and self._device.type == "cpu"
        self._loops: dict[Kind, Exported] = {}
        self._lock = threading.Lock()

    def __call__(self, dialogues: Sequence[Encoded]) -> list[list[list[Hypothesis]]]:
        """Dialogues of one kind go together: those without rows then pay nothing for a table."""
        written: dict[int, list[list[Hypothesis]]] = {}
        for kind in dict.fromkeys(each.kind for each in dialogues):
            alike = [i for i, each in enumerate(dialogues) if each.kind == kind]
            written.update(zip(alike, self.write(self.batch([dialogues[i] for i in alike])), strict=True))
        return [written[i] for i in range(len(dialogues))]

    def batch(self, dialogues: Sequence[Encoded]) -> Batch:
        return collate(dialogues, most_groups=1).to(self._device)

    def write(self, batch: Batch) -> list[list[list[Hypothesis]]]:
        if not self._exports:
            return generate(self._network, batch, *self._options)

        def begin(**tensors: Tensor) -> Recurrence:
            return Search(self._network, batch.holding(tensors), *self._options).recurrence()

        tensors, kind = batch.tensors(), batch.kind
        with self._lock:
            if kind not in self._loops:
                self._loops[kind] = exported_loop(begin, self._options[0].longest, self._network, tensors)
                trim_heap()
        return hypotheses(self._loops[kind](**tensors), batch, self._network.vocabulary)
