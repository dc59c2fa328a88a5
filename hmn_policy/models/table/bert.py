"""BERT's encoder, for a published checkpoint. Importing transformers would double a bot's start-up."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from hmn_policy.models.runtime.onnx_export import Exported, trace


class Layer(nn.Module):
    def __init__(self, config: Mapping[str, Any]) -> None:
        super().__init__()
        size, inner, eps = config["hidden_size"], config["intermediate_size"], config["layer_norm_eps"]
        self.heads: int = config["num_attention_heads"]
        self.ask, self.join = nn.Linear(size, 3 * size), nn.Linear(size, size)
        self.widen, self.narrow = nn.Linear(size, inner), nn.Linear(inner, size)
        self.attention_norm, self.norm = nn.LayerNorm(size, eps), nn.LayerNorm(size, eps)

    def forward(self, states: Tensor, padding: Tensor) -> Tensor:
        asked = self.ask(states).view(*states.shape[:2], 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        queries, keys, values = asked.unbind()
        read = F.scaled_dot_product_attention(queries, keys, values, padding[:, None, None])
        states = self.attention_norm(states + self.join(read.transpose(1, 2).flatten(2)))
        return self.norm(states + self.narrow(F.gelu(self.widen(states))))


class Bert(nn.Module):
    def __init__(self, config: Mapping[str, Any], weights: Mapping[str, Tensor]) -> None:
        super().__init__()
        size = config["hidden_size"]
        with torch.device("meta"):
            self.words = nn.Parameter(torch.empty(config["vocab_size"], size))
            self.positions = nn.Parameter(torch.empty(config["max_position_embeddings"], size))
            self.norm = nn.LayerNorm(size, config["layer_norm_eps"])
            self.layers = nn.ModuleList(Layer(config) for _ in range(config["num_hidden_layers"]))
        self.load_state_dict(weights, assign=True)
        for part in (self.norm, self.layers):  # the embeddings are large, and stay as they were stored
            part.float()
        self.eval().requires_grad_(False)
        self._exported: Exported | None = None

    def forward(self, pieces: Tensor, padding: Tensor, depth: int | None) -> Tensor:
        """`padding` [B, L] is added to the attention that each piece gets."""
        states = self.norm(self.words[pieces].to(self.norm.weight) + self.positions[: pieces.shape[1]])
        if self._exported:
            return self._exported(states=states, padding=padding)[0]
        return self._through_layers(states, padding.to(states), depth)

    def export(self) -> None:
        """Hands all the layers over to ONNX Runtime, which reads one sentence in half the time."""
        example = {"states": torch.zeros(2, 3, self.words.shape[1]), "padding": torch.zeros(2, 3)}
        self._exported = Exported(trace(self._through_layers, self.layers, example))
        del self.layers[:]

    def _through_layers(self, states: Tensor, padding: Tensor, depth: int | None = None) -> Tensor:
        for layer in self.layers[:depth]:
            states = layer(states, padding)
        return states


def from_published(published: Mapping[str, Tensor], layers: int) -> dict[str, Tensor]:
    """A transformers checkpoint's weights, by the names that they have here."""
    segment = published["embeddings.token_type_embeddings.weight"][0]
    weights = {
        "words": published["embeddings.word_embeddings.weight"],
        "positions": published["embeddings.position_embeddings.weight"] + segment,
    }
    parts = {
        "join": "attention.output.dense",
        "attention_norm": "attention.output.LayerNorm",
        "widen": "intermediate.dense",
        "narrow": "output.dense",
        "norm": "output.LayerNorm",
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = published[f"embeddings.LayerNorm.{kind}"]
        for n in range(layers):
            ours, theirs = f"layers.{n}", f"encoder.layer.{n}"
            heads = [
                published[f"{theirs}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")
            ]
            weights[f"{ours}.ask.{kind}"] = torch.cat(heads)
            weights |= {f"{ours}.{to}.{kind}": published[f"{theirs}.{of}.{kind}"] for to, of in parts.items()}
    return weights
