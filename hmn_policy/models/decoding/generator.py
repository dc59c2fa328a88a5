"""Writes replies to many batches with one network, in the quickest way that its device has."""

import logging
from collections.abc import Callable, Iterable, Sequence

from torch import Tensor

from hmn_policy.models.decoding.consensus import agreements
from hmn_policy.models.decoding.search import Hypothesis, Search, generate, hypotheses
from hmn_policy.models.inputs.batch import Batch, collate
from hmn_policy.models.inputs.encoding import EncodedDialogue
from hmn_policy.models.networks.base import Network
from hmn_policy.models.runtime.heap import trim_heap
from hmn_policy.models.runtime.recurrence import LoopState, Recurrence
from hmn_policy.models.settings import DecodingConfig

logger = logging.getLogger(__name__)

# Replies to each turn, over a whole batch. A CPU gains nothing from more, and waits for the longest.
BATCH_WIDTH = {"cpu": 32, "cuda": 512}


class Generator:
    """For a network whose weights no longer change. Threads may share it.

    A grounded one, such as a bot has, writes only what grounding.py allows.

    On a CPU, the search is exported here and never later: once for each kind of dialogue among
    `export_for`, with rows and without. Other kinds, and any whose export fails, run in PyTorch.
    """

    def __init__(
        self,
        network: Network,
        config: DecodingConfig,
        grounded: bool = False,
        export_for: Iterable[EncodedDialogue] = (),
    ) -> None:
        self._network, self._device = network, network.device
        self._config, self._grounded = config, grounded
        self.batch_size = max(BATCH_WIDTH[self._device.type] // self._config.candidates, 1)  # dialogues
        if grounded and config.samples:
            self.batch_size = 1  # or rounding, which varies with the rest of a batch, could tip a draw
        self._exported: dict[bool, Callable[..., LoopState]] = {}  # by `has_rows`
        examples = {each.has_rows: each for each in export_for if self._device.type == "cpu"}
        for has_rows, example in examples.items():
            try:
                self._exported[has_rows] = self._export(collate([example], bucketed=False))
            except Exception as error:  # the exporter has no error class, and all that is lost is speed
                logger.warning("Replies will be slower, since the export to ONNX failed: %r", error)
            trim_heap()

    def __call__(self, dialogues: Sequence[EncodedDialogue]) -> list[list[Hypothesis]]:
        """For each dialogue and turn, the beam's best reply or the samples' consensus."""
        return [list(map(self._choose, turns)) for turns in self.candidates(dialogues)]

    def candidates(self, dialogues: Sequence[EncodedDialogue]) -> list[list[list[Hypothesis]]]:
        """What `generate` gives."""
        if not self._exported:
            return self._search(dialogues)
        found: dict[int, list[list[Hypothesis]]] = {}
        for has_rows in {each.has_rows for each in dialogues}:
            alike = [i for i, each in enumerate(dialogues) if each.has_rows == has_rows]
            found.update(zip(alike, self._search([dialogues[i] for i in alike]), strict=True))
        return [found[i] for i in range(len(dialogues))]

    def _search(self, dialogues: Sequence[EncodedDialogue]) -> list[list[list[Hypothesis]]]:
        exported = self._exported.get(dialogues[0].has_rows)
        batch = collate(dialogues, bucketed=not exported).to(self._device)
        if exported:
            return hypotheses(exported(**batch.tensors()), batch, self._network.vocabulary)
        return generate(self._network, batch, self._config, self._grounded)

    def _choose(self, candidates: Sequence[Hypothesis]) -> Hypothesis:
        if not self._config.samples:
            return candidates[0]
        replies = [each.tokens for each in candidates]
        agreement = agreements(replies, self._network.vocabulary, self._config)
        return max(
            (each for each in candidates if not each.is_cut_short), key=lambda each: agreement[each.tokens]
        )

    def _export(self, example: Batch) -> Callable[..., LoopState]:
        from hmn_policy.models.runtime.onnx_loop import exported_loop  # a GPU host needs no ONNX

        def begin(**tensors: Tensor) -> Recurrence:
            return Search(self._network, example.holding(tensors), self._config, self._grounded).recurrence()

        exported = exported_loop(begin, self._config.longest, self._network, example.tensors())
        exported(**example.tensors())  # so that a graph that can't run fails now, and not in a reply
        return exported
