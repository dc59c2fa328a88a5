"""The published sentence encoder, which stays frozen, and the adapters that tune it for reading messages.

BERT is written out here because importing transformers would double a bot's start-up.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional as F

from hmn_policy.models.table.hub import encoder_files

SIZE = 384
LAYERS = 6
MOST_PIECES = 512
PIECES_PER_BATCH = 2048

# Each projection's input and output size.
_PROJECTIONS = {
    "qkv": (SIZE, 3 * SIZE),
    "out": (SIZE, SIZE),
    "up": (SIZE, 4 * SIZE),
    "down": (4 * SIZE, SIZE),
}


class Adapter(nn.Module):
    """A low-rank change to one projection (Hu et al. 2021). It starts at zero."""

    def __init__(self, inputs: int, outputs: int, rank: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(inputs, rank) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(rank, outputs))


def adapters(rank: int) -> nn.ModuleList:
    return nn.ModuleList(
        nn.ModuleDict({name: Adapter(*sizes, rank) for name, sizes in _PROJECTIONS.items()})
        for _ in range(LAYERS)
    )


class Layer(nn.Module):
    def __init__(self, config: Mapping[str, Any]) -> None:
        super().__init__()
        self.heads: int = config["num_attention_heads"]
        self.projections = nn.ModuleDict({name: nn.Linear(*sizes) for name, sizes in _PROJECTIONS.items()})
        self.attention_norm = nn.LayerNorm(SIZE, config["layer_norm_eps"])
        self.norm = nn.LayerNorm(SIZE, config["layer_norm_eps"])

    def forward(self, states: Tensor, is_real: Tensor, tuning: nn.ModuleDict | None) -> Tensor:
        """`states` is [B * L, SIZE], and `is_real` [B, L]."""

        def project(name: str, inputs: Tensor) -> Tensor:
            outputs = self.projections[name](inputs)
            if tuning is None:
                return outputs
            return outputs.addmm_(inputs @ tuning[name].down.to(inputs), tuning[name].up.to(inputs))

        queries, keys, values = (
            project("qkv", states).view(*is_real.shape, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        )
        # On a CPU, the fused kernel's backward pass takes longer than all the rest of a short message's.
        logits = (queries @ keys.mT * queries.shape[-1] ** -0.5).masked_fill(
            ~is_real[:, None, None], -torch.inf
        )
        read = logits.softmax(-1) @ values
        states = self.attention_norm(states + project("out", read.transpose(1, 2).reshape(-1, SIZE)))
        return self.norm(states + project("down", F.gelu(project("up", states))))


class Encoder(nn.Module):
    def __init__(
        self, config: Mapping[str, Any], weights: Mapping[str, Tensor], tokenizer: Tokenizer
    ) -> None:
        super().__init__()
        with torch.device("meta"):
            self.words = nn.Parameter(torch.empty(config["vocab_size"], SIZE))
            self.positions = nn.Parameter(torch.empty(MOST_PIECES, SIZE))
            self.norm = nn.LayerNorm(SIZE, config["layer_norm_eps"])
            self.layers = nn.ModuleList(Layer(config) for _ in range(LAYERS))
        self.load_state_dict(weights, assign=True)
        self.eval().requires_grad_(False)
        self.tokenizer = tokenizer
        tokenizer.no_padding()
        tokenizer.enable_truncation(MOST_PIECES)

    @classmethod
    def load(cls, folder: str | Path | None = None) -> "Encoder":
        """From a folder with the published files, or else from the model hub."""
        config, tokenizer, weights = encoder_files(folder)
        try:
            published = safetensors.torch.load_file(weights)
            return cls(
                json.loads(config.read_bytes()), _renamed(published), Tokenizer.from_file(str(tokenizer))
            )
        except Exception as error:  # tokenizers and safetensors raise nothing more exact
            raise ValueError(f"{config.parent} does not hold the sentence encoder: {error}") from error

    def forward(self, pieces: Tensor, tuning: nn.ModuleList | None = None) -> Tensor:
        """[B, L] pieces, padded with 0, to [B, L, SIZE]."""
        states = self.norm(self.words[pieces] + self.positions[: pieces.shape[1]]).view(-1, SIZE)
        is_real = pieces > 0
        for at, layer in enumerate(self.layers):
            states = layer(states, is_real, None if tuning is None else tuning[at])
        return states.view(*pieces.shape, SIZE)

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """[len(texts), SIZE] unit vectors, as the encoder's publishers compute them."""
        pieces = [torch.tensor(self.tokenizer.encode(text).ids) for text in texts]
        vectors = np.empty((len(texts), SIZE), np.float32)
        waiting = sorted(range(len(texts)), key=lambda at: len(pieces[at]))
        while waiting:
            longest = len(pieces[waiting[-1]])
            alike = [at for at in waiting[-(PIECES_PER_BATCH // longest) :] if 2 * len(pieces[at]) > longest]
            del waiting[-len(alike) :]
            batch = nn.utils.rnn.pad_sequence([pieces[at] for at in alike], True).to(self.words.device)
            summed = (self(batch).float() * (batch > 0)[..., None]).sum(1)
            vectors[alike] = F.normalize(summed).cpu().numpy()
        return vectors


def _renamed(published: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """A transformers checkpoint's weights, by the names that they have here."""
    segment = published["embeddings.token_type_embeddings.weight"][0]
    weights = {
        "words": published["embeddings.word_embeddings.weight"],
        "positions": published["embeddings.position_embeddings.weight"] + segment,
    }
    parts = {
        "projections.out": "attention.output.dense",
        "attention_norm": "attention.output.LayerNorm",
        "projections.up": "intermediate.dense",
        "projections.down": "output.dense",
        "norm": "output.LayerNorm",
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = published[f"embeddings.LayerNorm.{kind}"]
        for n in range(LAYERS):
            ours, theirs = f"layers.{n}", f"encoder.layer.{n}"
            heads = [
                published[f"{theirs}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")
            ]
            weights[f"{ours}.projections.qkv.{kind}"] = torch.cat(heads)
            weights |= {f"{ours}.{to}.{kind}": published[f"{theirs}.{of}.{kind}"] for to, of in parts.items()}
    return weights
