"""The three things that serving asks of the networks, in PyTorch. A GPU runs them, and a CPU their traces."""

import numpy as np
import torch
from torch import Tensor, nn

from hmn_policy.models.table.clues import CLUES, PhraseMemory
from hmn_policy.models.table.config import SIZE
from hmn_policy.models.table.encoder import Encoder, adapters, pool, side_by_side
from hmn_policy.models.table.hub import Published
from hmn_policy.models.table.inputs import ColumnMemory, Inputs, Link, Trait, collate
from hmn_policy.models.table.linker import Linker
from hmn_policy.models.table.matcher import RANK
from hmn_policy.models.table.network import Batch, TableNetwork
from hmn_policy.models.table.weights import Pretrained


class Functions(nn.Module):
    def __init__(
        self, encoder: Encoder, network: TableNetwork, linker: Linker, matcher: nn.ModuleList
    ) -> None:
        super().__init__()
        self.encoder, self.network, self.linker = encoder, network, linker
        self.tunings = side_by_side(network.adapters, matcher)
        del network.adapters
        self.eval().requires_grad_(False)

    @classmethod
    def load(cls, published: Published, pretrained: Pretrained) -> "Functions":
        functions = cls(Encoder(published.weights), TableNetwork(pretrained.config), Linker(), adapters(RANK))
        ours = {name: torch.from_numpy(each) for name, each in pretrained.weights.items()}
        functions.load_state_dict(functions.encoder.state_dict(prefix="encoder.") | ours)
        return functions

    def encode(self, pieces: Tensor, gate: Tensor) -> tuple[Tensor, Tensor]:
        """[B, L, SIZE] states and [B, SIZE] unit vectors. The gate picks a tuning, or none."""
        states = self.encoder(pieces, self.tunings, gate)
        return states, pool(states, pieces)

    def predict(self, states: Tensor, **tensors: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.network(Batch(**tensors), states))

    def link(self, clues: Tensor) -> tuple[Tensor]:
        return (self.linker(clues).softmax(-1),)

    @torch.inference_mode()
    def run(self, function: str, **arrays: np.ndarray) -> list[np.ndarray]:
        tensors = {
            name: torch.from_numpy(each).to(self.encoder.words.device) for name, each in arrays.items()
        }
        return [each.cpu().numpy() for each in getattr(self, function)(**tensors)]

    def packed(self, memory: PhraseMemory) -> Pretrained:
        """Ready to be saved. The functions must be on the CPU."""
        from hmn_policy.models.runtime.onnx_export import trace_without_weights  # a GPU host needs no ONNX

        batch = collate([self._example()] * 2)
        examples = {
            "encode": {
                "pieces": batch["pieces"],
                "gate": np.ones(self.network.config.rank + RANK, np.float32),
            },
            "predict": {"states": np.ones((*batch["pieces"].shape, SIZE), np.float32), **batch},
            "link": {"clues": np.ones((3, CLUES), np.float32)},
        }
        graphs = {
            name: trace_without_weights(
                getattr(self, name), self, {key: torch.from_numpy(each) for key, each in own.items()}
            )
            for name, own in examples.items()
        }
        ours = {
            name: each.numpy() for name, each in self.state_dict().items() if not name.startswith("encoder.")
        }
        return Pretrained(self.network.config, ours, memory, graphs)

    def _example(self) -> Inputs:
        length, width, turns = 5, 3, self.network.config.turns
        columns = ColumnMemory(np.ones((width, 2, SIZE)), np.ones(width))
        shapes = (length,), (length, len(Trait)), (length, width, len(Link))
        pieces, traits, links = map(np.ones, shapes)
        return Inputs(pieces, traits, links, columns, np.ones(turns), np.ones((turns, width, 2)))
