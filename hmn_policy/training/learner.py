"""One network's optimisers, precision and moving average."""

from collections.abc import Mapping
from copy import deepcopy

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import get_ema_multi_avg_fn

from hmn_policy.models.inputs.batch import Batch
from hmn_policy.models.networks.base import Network
from hmn_policy.models.networks.ensemble import Ensemble
from hmn_policy.models.runtime.devices import has_bfloat16
from hmn_policy.models.settings import TrainingConfig

MOMENTUM = 0.8  # of SGD


class Learner:
    def __init__(self, network: Network, config: TrainingConfig) -> None:
        self.network = network.train()
        self.config = config
        # `to` packs the recurrent layers' weights again, as cuDNN wants them.
        self.average = deepcopy(network).to(network.device).eval().requires_grad_(False)
        self.parameters = list(network.parameters())
        self.averages = list(self.average.parameters())
        self.optimisers = _optimisers(network, config)
        device = network.device
        in_bfloat16 = has_bfloat16(device) if config.precision == "auto" else config.precision == "bfloat16"
        self.autocast = torch.autocast(device.type, torch.bfloat16, enabled=in_bfloat16)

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
        nn.utils.clip_grad_norm_(self.parameters, self.config.clip, foreach=True)
        for optimiser in self.optimisers.values():
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        if self.config.averaging:
            decay = min(self.config.averaging, step / (step + 10))  # forgets the random start quickly
            get_ema_multi_avg_fn(decay)(self.averages, self.parameters, step)
        return torch.stack(shares).sum()

    def learnt(self) -> Network:
        """The network to score and to keep: the moving average, or without one the latest weights."""
        if not self.config.averaging:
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


def _optimisers(network: Network, config: TrainingConfig) -> dict[str, torch.optim.Optimizer]:
    """Muon is for hidden matrices only: embeddings, the output layer and all vectors stay with AdamW."""
    decay = config.weight_decay
    if config.optimiser == "sgd":
        return {
            "sgd": torch.optim.SGD(network.parameters(), momentum=MOMENTUM, weight_decay=decay, fused=True)
        }
    hidden, others = [], []
    for name, module in network.named_modules():
        is_edge = name.endswith("output") or isinstance(module, nn.Embedding)
        is_hidden = config.optimiser == "muon" and not is_edge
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
