"""The pretrained network, ready to serve: arrays in and out, on worker threads."""

import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from hmn_policy.models.runtime.batching import LARGEST_BATCH, Batcher
from hmn_policy.models.table.hub import Published, embed
from hmn_policy.models.table.inputs import Inputs, collate, padded
from hmn_policy.models.table.matcher import RANK
from hmn_policy.models.table.vectors import Vectors
from hmn_policy.models.table.weights import SHIPPED, Pretrained

MESSAGES_REMEMBERED = 2 * LARGEST_BATCH  # for as long as each of a bot's tables takes to read one


class Prediction(NamedTuple):
    """One message's `Logits`, without padding."""

    acts: np.ndarray
    marks: np.ndarray
    places: np.ndarray
    roles: np.ndarray
    columns: np.ndarray
    word_attention: np.ndarray  # [L]
    column_attention: np.ndarray  # [C]
    turn_attention: np.ndarray  # [T]


class Runner:
    def __init__(self, device: str, encoder: str | Path | None, path: Path = SHIPPED) -> None:
        published, pretrained = Published.load(encoder), Pretrained.load(path)
        self._run = _backend(device, published, pretrained)
        self.config, self.tokenizer, self._memory = pretrained.config, published.tokenizer, pretrained.memory
        # The network's adapters come first among the ranks, and the matcher's after them.
        self._reading = (np.arange(self.config.rank + RANK) < self.config.rank).astype(np.float32)
        self._states: LRUCache[bytes, np.ndarray] = LRUCache(MESSAGES_REMEMBERED)
        self._predicting = Batcher(self._predict)
        self._embedding, self._matching = (
            Vectors(partial(self._pooled, gate)) for gate in (0 * self._reading, 1 - self._reading)
        )

    async def predict(self, inputs: Inputs) -> Prediction:
        return await self._predicting.run(inputs)

    async def embed(self, texts: Sequence[str]) -> np.ndarray:
        """[len(texts), SIZE] unit vectors of the untuned encoder."""
        return await self._embedding.of(texts)

    async def match(self, texts: Sequence[str]) -> np.ndarray:
        """The same, of the matcher: a message's is near that of a text which answers it."""
        return await self._matching.of(texts)

    async def link(self, phrase: str, values: Sequence[str]) -> list[tuple[str, float]]:
        """The likeliest values, and their probabilities. What is missing from 1 is that of none of them."""
        vectors = await self.embed([phrase, *values])
        places, clues = self._memory.clues(phrase, vectors[0], values, vectors[1:])
        [chances] = self._run("link", clues=clues)
        return sorted(
            zip((values[at] for at in places), chances[1:].tolist(), strict=True), key=lambda pair: -pair[1]
        )

    def close(self) -> None:
        for worker in (self._predicting, self._embedding, self._matching):
            worker.close()

    def _predict(self, messages: Sequence[Inputs]) -> list[Prediction]:
        batch = collate(messages)
        logits = self._run("predict", states=self._read([each.pieces for each in messages]), **batch)
        length, width = batch["links"].shape[1:3]
        predictions = []
        for inputs, acts, marks, places, roles, columns, attention in zip(messages, *logits, strict=True):
            own_length, own_width = inputs.links.shape[:2]
            to_words, to_columns, to_turns = np.split(attention, [length, length + width])
            of_pieces = places[:own_length], roles[:own_length], columns[:own_length, : 1 + own_width]
            attended = to_words[:own_length], to_columns[:own_width], to_turns
            predictions.append(Prediction(acts, marks, *of_pieces, *attended))
        return predictions

    def _read(self, messages: Sequence[np.ndarray]) -> np.ndarray:
        """[B, L, SIZE]. The encoder is most of the work, and doesn't depend on the table."""
        if new := {each.tobytes(): each for each in messages if self._states.get(each.tobytes()) is None}:
            states, _ = self._run("encode", pieces=padded([*new.values()], np.int64), gate=self._reading)
            self._states.update((key, own[: len(new[key])]) for key, own in zip(new, states, strict=True))
        return padded([self._states[each.tobytes()] for each in messages], np.float32)

    def _pooled(self, gate: np.ndarray, texts: Sequence[str]) -> np.ndarray:
        return embed(texts, self.tokenizer, lambda pieces: self._run("encode", pieces=pieces, gate=gate)[1])


def _backend(device: str, published: Published, pretrained: Pretrained) -> Callable[..., list[np.ndarray]]:
    # Asking PyTorch whether there is a GPU would cost a host that has no driver seconds and 400 MB.
    if device != "cpu" and (device != "auto" or shutil.which("nvidia-smi")):
        from hmn_policy.models.runtime.devices import choose_device
        from hmn_policy.models.table.functions import Functions

        if (chosen := choose_device(device)).type != "cpu":
            return Functions.load(published, pretrained).to(chosen).run

    from hmn_policy.models.table.sessions import Sessions

    return Sessions(published, pretrained).run
