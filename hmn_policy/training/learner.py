"""One network's optimisers, precision and moving average."""

import os
from collections.abc import Mapping
from copy import deepcopy

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import get_ema_multi_avg_fn

from hmn_policy.models.inputs.batch import Batch
from hmn_policy.models.networks.base import Network
from hmn_policy.models.networks.ensemble import Ensemble
from hmn_policy.training.settings import Settings

MOMENTUM = 0.8  # of SGD

# oneDNN compiles a kernel for each shape, and its default cache of 1,024 holds less than an epoch's.
# Each takes about 250 kB.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "2048")


class Learner:
    def __init__(self, network: Network, settings: Settings) -> None:
        self.network = network.train()
        self.settings = settings
        # `to` packs the recurrent layers' weights again, as cuDNN wants them.
        self.average = deepcopy(network).to(network.device).eval().requires_grad_(False)
        self.parameters = list(network.parameters())
        self.averages = list(self.average.parameters())
        self.optimisers = _optimisers(network, settings)
        device = network.device
        self.autocast = torch.autocast(device.type, torch.bfloat16, enabled=uses_bfloat16(settings, device))

    def learn(self, batch: Batch, rate: float, step: int) -> Tensor:
        """Takes the run's `step`-th step, and returns the batch's loss."""
        # One member at a time, so that an ensemble needs no more memory than a single network.
        members = self.network.members if isinstance(self.network, Ensemble) else [self.network]
        shares = []
        for member in members:
            with self.autocast:
                share = member.loss(batch) / len(members)
            share.backward()
            shares.append(share.detach())
        nn.utils.clip_grad_norm_(self.parameters, self.settings.clip, foreach=True)
        for optimiser in self.optimisers.values():
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        if self.settings.averaging:
            decay = min(self.settings.averaging, step / (step + 10))  # forgets the random start quickly
            get_ema_multi_avg_fn(decay)(self.averages, self.parameters, step)
        return torch.stack(shares).sum()

    def learnt(self) -> Network:
        """The network to score and to keep: the moving average, or without one the latest weights."""
        if not self.settings.averaging:
            self.average.load_state_dict(self.network.state_dict())
        return self.average

    def state(self) -> dict[str, Tensor]:
        state = prefixed("network", self.network.state_dict()) | prefixed(
            "average", self.average.state_dict()
        )
        for name, optimiser in self.optimisers.items():
            for index, moments in optimiser.state_dict()["state"].items():
                state |= prefixed(f"{name}.{index}", moments)
        return state

    def restore(self, state: Mapping[str, Tensor]) -> None:
        self.network.load_state_dict(section("network", state))
        self.average.load_state_dict(section("average", state))
        for name, optimiser in self.optimisers.items():
            moments = {i: own for i in range(len(self.parameters)) if (own := section(f"{name}.{i}", state))}
            optimiser.load_state_dict({**optimiser.state_dict(), "state": moments})


def prefixed(prefix: str, tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {f"{prefix}.{name}": tensor for name, tensor in tensors.items()}


def section(prefix: str, tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    start = f"{prefix}."
    return {name.removeprefix(start): tensor for name, tensor in tensors.items() if name.startswith(start)}


def _optimisers(network: Network, settings: Settings) -> dict[str, torch.optim.Optimizer]:
    """Muon is for hidden matrices only: embeddings, the output layer and all vectors stay with AdamW."""
    decay = settings.weight_decay
    if settings.optimiser == "sgd":
        return {
            "sgd": torch.optim.SGD(network.parameters(), momentum=MOMENTUM, weight_decay=decay, fused=True)
        }
    hidden, others = [], []
    for name, module in network.named_modules():
        is_edge = name.endswith("output") or isinstance(module, nn.Embedding)
        is_hidden = settings.optimiser == "muon" and not is_edge
        for parameter in module.parameters(recurse=False):
            if is_hidden and parameter.ndim == 2:
                hidden.append(parameter)
            else:
                others.append(parameter)
    adamw = torch.optim.AdamW(others, weight_decay=decay, fused=True)
    if not hidden:
        return {"adamw": adamw}
    muon = torch.optim.Muon(hidden, weight_decay=decay, ns_steps=3, adjust_lr_fn="match_rms_adamw")
    return {"adamw": adamw, "muon": muon}


def uses_bfloat16(settings: Settings, device: torch.device) -> bool:
    """By default, where the processor has instructions for it."""
    if settings.precision != "auto":
        return settings.precision == "bfloat16"
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()
