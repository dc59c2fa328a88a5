"""The pretrained network, ready to serve: arrays in and out, on a worker thread."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from cachetools import LRUCache

from hmn_policy.models.runtime.batching import Batcher
from hmn_policy.models.runtime.devices import choose_device
from hmn_policy.models.table import weights
from hmn_policy.models.table.encoder import SIZE, Encoder
from hmn_policy.models.table.inputs import Inputs, collate

VECTORS_REMEMBERED = 20_000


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
    def __init__(self, device: str, encoder: str | Path | None, path: Path = weights.SHIPPED) -> None:
        self._device = choose_device(device)
        self._encoder = Encoder.load(encoder).to(self._device)
        network, self.linker = weights.load(path)
        self._network = network.to(self._device)
        self.config, self.tokenizer = network.config, self._encoder.tokenizer
        self._vectors: LRUCache[str, np.ndarray] = LRUCache(VECTORS_REMEMBERED)
        self._predicting, self._embedding = Batcher(self._predict), Batcher(self._embed)

    async def predict(self, inputs: Inputs) -> Prediction:
        return await self._predicting.run(inputs)

    async def embed(self, texts: Sequence[str]) -> np.ndarray:
        """[len(texts), SIZE] unit vectors of the untuned encoder."""
        return await self._embedding.run(texts)

    def close(self) -> None:
        self._predicting.close()
        self._embedding.close()

    @torch.inference_mode()
    def _predict(self, messages: Sequence[Inputs]) -> list[Prediction]:
        batch = collate(messages, self._device)
        logits = [
            each.cpu().numpy() for each in self._network(batch, self._network.read(batch, self._encoder))
        ]
        length, width = batch.links.shape[1:3]
        predictions = []
        for inputs, acts, marks, places, roles, columns, attention in zip(messages, *logits, strict=True):
            own_length, own_width = inputs.links.shape[:2]
            to_words, to_columns, to_turns = np.split(attention, [length, length + width])
            of_pieces = places[:own_length], roles[:own_length], columns[:own_length, : 1 + own_width]
            attended = to_words[:own_length], to_columns[:own_width], to_turns[: len(inputs.replies)]
            predictions.append(Prediction(acts, marks, *of_pieces, *attended))
        return predictions

    def _embed(self, requests: Sequence[Sequence[str]]) -> list[np.ndarray]:
        wanted = dict.fromkeys(text for texts in requests for text in texts)
        vectors = {text: self._vectors[text] for text in wanted if text in self._vectors}
        new = [text for text in wanted if text not in vectors]
        vectors.update(zip(new, map(np.copy, self._encoder.embed(new)), strict=True))
        self._vectors.update((text, vectors[text]) for text in new)
        return [
            np.array([vectors[text] for text in texts], np.float32).reshape(-1, SIZE) for texts in requests
        ]
