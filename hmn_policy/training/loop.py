"""Trains any network on Dialogues, and keeps the epoch that does best on dev."""

import hashlib
import math
import time
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import torch
from rich.console import Console
from rich.progress import track

from hmn_policy.dialogue import Dialogue
from hmn_policy.models import migration, storage
from hmn_policy.models.inputs.batch import collate, similar_groups
from hmn_policy.models.inputs.encoding import EncodedDialogue
from hmn_policy.models.inputs.vocabulary import PAD, Vocabulary
from hmn_policy.models.model import CHECKPOINT, MODEL_FILE, Model, TrainingRecord
from hmn_policy.models.networks.base import Network
from hmn_policy.models.runtime.devices import choose_device, keep_more_kernels
from hmn_policy.models.runtime.heap import Heap
from hmn_policy.models.settings import Settings, SettingsError, TrainingConfig
from hmn_policy.training.learner import Learner, prefixed, section
from hmn_policy.training.vectors import freeze_word_vectors

CHECKPOINT_FILE = Path(CHECKPOINT, "checkpoint.json")
FREE_ON_RESUMING = (
    "epochs",
    "patience",
    "samples",
    "temperature",
    "recall",
    "value_recall",
    "value_cost",
    "value_weight",
)
BATCHES_PER_POOL = 32  # batches are cut from a sorted pool: a larger one pads less, and varies less
LOWEST_RATE = 0.1  # of the first rate, when halving
FIRST_STEP = 8  # the epoch from which the schedule `steps` halves the rate every other epoch

# Of the dev dialogues, in order. Higher is better.
Scorer = Callable[[Network, Sequence[EncodedDialogue]], float]


@dataclass
class RunProgress:
    """How far a run has come."""

    shields_old_model: bool  # a model that was in the folder stays there until this run ends
    epoch: int = 0
    best_epoch: int = 0
    best_score: float | None = None
    halvings: int = 0

    def record(self, score: float | None) -> None:
        """Counts an epoch. A tie goes to the later one."""
        self.epoch += 1
        if self.best_score is None or (score is not None and score >= self.best_score):
            self.best_epoch, self.best_score = self.epoch, score
        elif (self.epoch - self.best_epoch) % 2 == 0:
            self.halvings += 1

    def is_over(self, config: TrainingConfig) -> bool:
        return self.epoch >= config.epochs or 0 < config.patience <= self.epoch - self.best_epoch


@torch.inference_mode()
def log_likelihood(network: Network, dialogues: Sequence[EncodedDialogue]) -> float:
    """The negative of the mean loss."""
    batches = [collate([dialogues[i] for i in group]) for group in similar_groups(dialogues, 16)]
    losses = [network.loss(batch.to(network.device)).item() for batch in batches]
    sizes = [int((batch.targets != PAD).sum()) for batch in batches]
    return -sum(loss * size for loss, size in zip(losses, sizes, strict=True)) / sum(sizes)


def train(
    dialogues: Sequence[Dialogue],
    dev: Sequence[Dialogue],
    settings: Settings,
    out: Path,
    *,
    device: str = "auto",
    scorer: Scorer = log_likelihood,
    resume: bool = False,
) -> Model:
    """Writes the best model to `out`, and returns it. Without dev dialogues, the last epoch is the best."""
    config, target = settings.training, choose_device(device)
    torch.set_num_threads(config.threads)
    keep_more_kernels()
    out.mkdir(parents=True, exist_ok=True)
    passes = config.passes
    if config.train_share < 1:
        passes *= round(max(config.train_share, 0.01) ** -0.5)  # or a small share would get too few steps
        # One order for every share, so that a larger one holds a smaller.
        shuffled = Random(config.seed).sample(dialogues, len(dialogues))
        dialogues = shuffled[: max(round(config.train_share * len(dialogues)), 1)]
    torch.manual_seed(config.seed)
    model = Model.untrained(dialogues, settings)
    if config.vectors:
        freeze_word_vectors(model.network, Path(config.vectors))
    encoder = model.encoder()
    examples, dev_examples = encoder.encode(dialogues), encoder.encode(dev)
    examples *= passes

    learner = Learner(deepcopy(model.network).to(target), config)
    identity = {**settings.flat(), "data": _checksum(encoder.vocabulary, examples)}
    progress = RunProgress(shields_old_model=(out / MODEL_FILE).exists())
    if resume:
        progress = _restore(out, identity, learner, model.network)

    def save_best() -> None:
        record = TrainingRecord(progress.best_epoch, progress.epoch, progress.best_score)
        replace(model, training=record).save(out)

    heap = Heap()
    console = Console(stderr=True, highlight=False)
    while not progress.is_over(config):
        started = time.perf_counter()
        loss = _run_epoch(learner, examples, progress, console, heap)
        scored = dev_examples and progress.epoch >= min(config.unscored_epochs, config.epochs - 1)
        learnt = learner.learnt()
        score = scorer(learnt, dev_examples) if scored else None
        progress.record(score)
        if progress.best_epoch == progress.epoch:
            model.network.load_state_dict(learnt.state_dict())
        tensors = {**learner.state(), **prefixed("best", model.network.state_dict())}
        storage.write(out / CHECKPOINT_FILE, {"run": identity, "progress": asdict(progress)}, tensors)
        if progress.best_epoch == progress.epoch and not progress.shields_old_model:
            save_best()
        report = f"loss {loss:.4f}" + ("" if score is None else f", dev {score:.3f}")
        console.print(
            f"Epoch {progress.epoch}/{config.epochs}: {report}, {time.perf_counter() - started:.1f} s"
        )
    save_best()
    return Model.load(out, device)


def _run_epoch(
    learner: Learner, examples: Sequence[EncodedDialogue], progress: RunProgress, console: Console, heap: Heap
) -> float:
    config = learner.config
    # Each epoch has its own seed, so a resumed run needs no generator's state to repeat an unbroken one.
    random = Random(f"{config.seed} {progress.epoch}")
    torch.manual_seed(random.getrandbits(63))
    groups = _shuffled_groups(examples, config.batch_size, random)
    total = torch.zeros((), device=learner.network.device)
    shown = track(
        groups,
        f"Epoch {progress.epoch + 1}",
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    for step, group in enumerate(shown, progress.epoch * len(groups)):
        rate = _rate(config, (step + 0.5) / (config.epochs * len(groups)), progress)
        total += learner.learn(collate(group, learner.network.bucketed).to(total.device), rate, step)
        heap.after_step()
    if not math.isfinite(total):
        raise SettingsError(
            f"The loss diverged in epoch {progress.epoch + 1}. Lower the setting learning_rate."
        )
    return total.item() / len(groups)


def _shuffled_groups(
    examples: Sequence[EncodedDialogue], size: int, random: Random
) -> list[list[EncodedDialogue]]:
    order = random.sample(examples, len(examples))
    pools = [
        order[start : start + size * BATCHES_PER_POOL]
        for start in range(0, len(order), size * BATCHES_PER_POOL)
    ]
    groups = [[pool[i] for i in group] for pool in pools for group in similar_groups(pool, size)]
    random.shuffle(groups)
    return groups


def _rate(config: TrainingConfig, share_done: float, progress: RunProgress) -> float:
    if config.schedule == "halving":
        return config.learning_rate * max(0.5**progress.halvings, LOWEST_RATE)
    if config.schedule == "steps":
        return config.learning_rate * 0.5 ** max((progress.epoch + 1 - FIRST_STEP) // 2 + 1, 0)
    if share_done < config.warmup:
        return config.learning_rate * share_done / config.warmup
    return config.learning_rate * (1 - share_done) / (1 - config.warmup)


def _checksum(vocabulary: Vocabulary, examples: Sequence[EncodedDialogue]) -> str:
    digest = hashlib.sha256(repr(vocabulary).encode())
    for example in examples:
        digest.update(example.words.tobytes() + example.cell_words.tobytes() + example.targets.tobytes())
    return digest.hexdigest()[:16]


def _restore(out: Path, identity: Mapping[str, Any], learner: Learner, best: Network) -> RunProgress:
    document, tensors = storage.read(out / CHECKPOINT_FILE)
    if document["format"] == 1:
        tensors = migration.renamed(tensors)
    document = migration.checkpoint_document(document)
    for key, value in identity.items():
        if key not in FREE_ON_RESUMING and (before := document["run"].get(key)) != value:
            raise SettingsError(f"Cannot resume {out}: its {key} was {before}, and is now {value}")
    learner.restore(tensors)
    best.load_state_dict(section("best", tensors))
    return RunProgress(**document["progress"])
