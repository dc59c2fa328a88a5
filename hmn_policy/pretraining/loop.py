"""Trains the network on one shard of fresh examples after another, with a checkpoint after each."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import nn

from hmn_policy.models.runtime.devices import has_bfloat16
from hmn_policy.models.table.encoder import Encoder
from hmn_policy.models.table.inputs import collate
from hmn_policy.models.table.network import Batch, Logits, TableNetwork
from hmn_policy.pretraining.examples import Example
from hmn_policy.pretraining.objective import hits, loss, targets_of

logger = logging.getLogger(__name__)

CHECKPOINT_FORMAT = 1
PIECES_PER_BATCH = 1024
LEARNING_RATE = 1.5e-3
ADAPTER_SHARE = 0.3  # of that rate. Faster, and the encoder forgets what carries over to new domains
WARM_UP = 0.02  # of the run
COOL_DOWN = 0.85


class Trainer:
    def __init__(self, network: TableNetwork, encoder: Encoder) -> None:
        """Takes the encoder over, since it may lower its precision."""
        self.network, self._device = network, encoder.words.device
        self._is_bfloat16 = has_bfloat16(self._device)
        self._encoder = encoder.bfloat16() if self._is_bfloat16 else encoder
        # Muon is for the hidden matrices. Inputs, outputs and vectors stay with AdamW.
        hidden = [each for each in network.hops.parameters() if each.ndim == 2]
        adapters = list(network.adapters.parameters())
        matrices = [*hidden, *adapters]
        groups: list[dict[str, Any]] = [{"params": hidden}, {"params": adapters, "share": ADAPTER_SHARE}]
        others = [each for each in network.parameters() if all(each is not matrix for matrix in matrices)]
        self._optimisers = [
            torch.optim.Muon(groups, weight_decay=0.05, ns_steps=3, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.05, fused=True),
        ]

    def train(
        self,
        shard: Callable[[int], Sequence[Example]],
        shards: int,
        held_out: Sequence[Example],
        checkpoint: Path,
    ) -> None:
        for number in range(self._restore(checkpoint), shards):
            examples, began = shard(number), time.process_time()
            torch.manual_seed(number)  # so that a resumed run goes on as an unbroken one would
            batches = list(_batches(examples, Random(number)))
            self.network.train()
            total = sum(
                self._learn(batch, (number + at / len(batches)) / shards) for at, batch in enumerate(batches)
            )
            self._save(checkpoint, number + 1)
            speed = len(examples) / (time.process_time() - began)
            scores = ", ".join(f"{name} {share:.1%}" for name, share in self.scores(held_out).items())
            logger.info(
                "%d/%d: loss %.3f, %.0f a CPU-second. Held out: %s",
                number + 1,
                shards,
                total / len(examples),
                speed,
                scores,
            )

    @torch.no_grad()
    def scores(self, examples: Sequence[Example]) -> dict[str, float]:
        self.network.eval()
        every = defaultdict(list)
        for batch in _batches(examples, Random(0)):
            logits = self._logits(batch)
            for name, own in hits(logits, targets_of(batch, logits)).items():
                every[name].append(own)
        return {name: torch.cat(own).float().mean().item() for name, own in every.items()}

    def _learn(self, batch: Sequence[Example], progress: float) -> float:
        logits = self._logits(batch)
        total = loss(logits, targets_of(batch, logits))
        (total / 64).backward()  # about the size of a batch, which varies with its messages' length
        nn.utils.clip_grad_norm_(self.network.parameters(), 2.0, foreach=True)
        rate = LEARNING_RATE * min(1, 0.01 + progress / WARM_UP, (1 - progress) / COOL_DOWN)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate * group.get("share", 1)
            optimiser.step()
            optimiser.zero_grad()
        return total.item()

    def _logits(self, examples: Sequence[Example]) -> Logits:
        batch = Batch.of(collate([example.inputs for example in examples]), self._device)
        states = self.network.read(batch, self._encoder)
        with torch.autocast(self._device.type, torch.bfloat16, enabled=self._is_bfloat16):
            return self.network(batch, states)

    def _save(self, path: Path, shards_done: int) -> None:
        parts = [self.network.state_dict(), *(optimiser.state_dict() for optimiser in self._optimisers)]
        torch.save(
            {"format": CHECKPOINT_FORMAT, "shards_done": shards_done, "parts": parts},
            path.with_suffix(".partial"),
        )
        path.with_suffix(".partial").replace(path)

    def _restore(self, path: Path) -> int:
        """How many shards are done already."""
        if not path.exists():
            return 0
        saved = torch.load(path, self._device, weights_only=True)
        self.network.load_state_dict(saved["parts"][0])
        for optimiser, state in zip(self._optimisers, saved["parts"][1:], strict=True):
            optimiser.load_state_dict(state)
        return saved["shards_done"]


def _batches(examples: Sequence[Example], random: Random) -> Iterator[list[Example]]:
    """Messages of one length go together, so that the encoder reads no padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(random.sample(examples, len(examples)), key=lambda each: len(each.inputs.pieces)):
        if (len(batches[-1]) + 1) * len(example.inputs.pieces) > PIECES_PER_BATCH:
            batches.append([])
        batches[-1].append(example)
    yield from random.sample(batches, len(batches))
