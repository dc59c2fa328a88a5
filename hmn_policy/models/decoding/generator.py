"""Writes replies to many batches with one network, in the quickest way that its device has."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence

from torch import Tensor

from hmn_policy.models.decoding.search import Hypothesis, Search, SearchConfig, generate, hypotheses
from hmn_policy.models.inputs.batch import Batch, collate
from hmn_policy.models.inputs.encoding import Encoded, Kind
from hmn_policy.models.networks.base import Network, State
from hmn_policy.models.runtime.cuda_graph import Recurrence
from hmn_policy.models.runtime.heap import trim_heap


class Generator:
    """Gives what `generate` gives, for a network whose weights no longer change.

    On a CPU, the search is exported for each kind of input, after `exports_after` batches of that kind.
    """

    def __init__(
        self,
        network: Network,
        config: SearchConfig,
        grounded: bool = False,
        samples: int = 0,
        exports_after: int | None = 0,
    ) -> None:
        self._network, self._config, self._options = network, config, (grounded, samples)
        self._device = network.device
        self._exports_after = exports_after if self._device.type == "cpu" else None
        self._written: Counter[Kind] = Counter()
        self._loops: dict[Kind, Callable[..., State]] = {}
        self._lock = threading.Lock()

    def __call__(self, dialogues: Sequence[Encoded]) -> list[list[list[Hypothesis]]]:
        """On a CPU each kind goes apart, so that dialogues without rows pay nothing for a table."""
        if self._exports_after is None:
            return self.write(self.batch(dialogues))
        written: dict[int, list[list[Hypothesis]]] = {}
        for kind in dict.fromkeys(each.kind for each in dialogues):
            alike = [i for i, each in enumerate(dialogues) if each.kind == kind]
            written.update(zip(alike, self.write(self.batch([dialogues[i] for i in alike])), strict=True))
        return [written[i] for i in range(len(dialogues))]

    def batch(self, dialogues: Sequence[Encoded]) -> Batch:
        return collate(dialogues, bucketed=self._exports_after is None).to(self._device)

    def write(self, batch: Batch) -> list[list[list[Hypothesis]]]:
        with self._lock:
            if self._written[batch.kind] == self._exports_after:
                self._loops[batch.kind] = self._export(batch)
                trim_heap()
            self._written[batch.kind] += 1
        if loop := self._loops.get(batch.kind):
            return hypotheses(loop(**batch.tensors()), batch, self._network.vocabulary)
        return generate(self._network, batch, self._config, *self._options)

    def _export(self, example: Batch) -> Callable[..., State]:
        from hmn_policy.models.runtime.onnx_loop import exported_loop  # a GPU host needs no ONNX

        def begin(**tensors: Tensor) -> Recurrence:
            return Search(self._network, example.holding(tensors), self._config, *self._options).recurrence()

        return exported_loop(begin, self._config.longest, self._network, example.tensors())
