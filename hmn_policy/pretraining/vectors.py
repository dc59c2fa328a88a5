"""The frozen encoder's vectors of headers and values."""

from collections.abc import Sequence

import numpy as np
import torch
from tokenizers import Tokenizer

from hmn_policy.models.table.encoder import Encoder
from hmn_policy.models.table.hub import embed


class Vectors:
    """Computes each text's once."""

    def __init__(self, encoder: Encoder, tokenizer: Tokenizer) -> None:
        self._encoder, self.tokenizer = encoder, tokenizer
        self._known: dict[str, np.ndarray] = {}

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        lower = [text.lower() for text in texts]  # the encoder ignores case
        if new := [text for text in dict.fromkeys(lower) if text not in self._known]:
            self._known.update(zip(new, embed(new, self.tokenizer, self._pooled), strict=True))
        return np.stack([self._known[text] for text in lower])

    def _pooled(self, pieces: np.ndarray) -> np.ndarray:
        return self._encoder.pooled(torch.from_numpy(pieces).to(self._encoder.words.device)).cpu().numpy()
