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
from hmn_policy.models import storage
from hmn_policy.models.inputs.batch import collate, similar_groups
from hmn_policy.models.inputs.encoding import Encoded, WordEncoder
from hmn_policy.models.inputs.vocabulary import PAD, Vocabulary
from hmn_policy.models.model import MODEL_FILE, Model
from hmn_policy.models.networks.base import Network
from hmn_policy.models.runtime.devices import choose_device
from hmn_policy.models.runtime.heap import Heap
from hmn_policy.training.learner import Learner, prefixed, section
from hmn_policy.training.settings import Settings, SettingsError
from hmn_policy.training.vectors import freeze_word_vectors

CHECKPOINT = "checkpoint"  # the folder, inside a model's, that only `resume` needs
CHECKPOINT_FILE = Path(CHECKPOINT, "checkpoint.json")
BATCHES_PER_POOL = 32  # batches are cut from a sorted pool: a larger one pads less, and varies less
LOWEST_RATE = 0.1  # of the first rate, when halving
FIRST_STEP = 8  # the epoch from which the schedule `steps` halves the rate every other epoch

Scorer = Callable[[Network, Sequence[Encoded]], float]  # of the dev dialogues, in order; higher is better


@dataclass
class Standing:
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

    def is_over(self, settings: Settings) -> bool:
        return self.epoch >= settings.epochs or 0 < settings.patience <= self.epoch - self.best_epoch


@torch.inference_mode()
def log_likelihood(network: Network, dialogues: Sequence[Encoded]) -> float:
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
    word_encoder: WordEncoder | None = None,
    scorer: Scorer = log_likelihood,
    extras: Mapping[str, Any] | None = None,
    resume: bool = False,
) -> Model:
    """Writes the best model to `out`, and returns it. Without dev dialogues, the last epoch is the best."""
    target = choose_device(device)
    torch.set_num_threads(settings.threads)
    out.mkdir(parents=True, exist_ok=True)
    passes = 1
    if settings.train_share < 1:
        passes = round(max(settings.train_share, 0.01) ** -0.5)  # or a small share would get too few steps
        # One order for every share, so that a larger one holds a smaller.
        shuffled = Random(settings.seed).sample(dialogues, len(dialogues))
        dialogues = shuffled[: max(round(settings.train_share * len(dialogues)), 1)]
    torch.manual_seed(settings.seed)
    model = Model.to_learn(dialogues, settings, word_encoder.size if word_encoder else 0)
    if settings.vectors:
        freeze_word_vectors(model.network, Path(settings.vectors))
    encoder = model.encoder(word_encoder)
    examples, dev_examples = encoder.encode(dialogues), encoder.encode(dev)
    examples *= passes

    learner = Learner(deepcopy(model.network).to(target), settings)
    identity = {**asdict(settings), "data": _checksum(encoder.vocabulary, examples)}
    standing = Standing(shields_old_model=(out / MODEL_FILE).exists())
    if resume:
        standing = _restore(out, identity, learner, model.network)

    def save_best() -> None:
        training = {"epoch": standing.best_epoch, "epochs": standing.epoch, "dev_score": standing.best_score}
        replace(model, extras=extras or {}, training=training).save(out)

    heap = Heap()
    console = Console(stderr=True, highlight=False)
    while not standing.is_over(settings):
        started = time.perf_counter()
        loss = _run_epoch(learner, examples, standing, console, heap)
        scored = dev_examples and standing.epoch >= min(settings.unscored_epochs, settings.epochs - 1)
        learnt = learner.learnt()
        score = scorer(learnt, dev_examples) if scored else None
        standing.record(score)
        if standing.best_epoch == standing.epoch:
            model.network.load_state_dict(learnt.state_dict())
        tensors = {**learner.state(), **prefixed("best", model.network.state_dict())}
        storage.write(out / CHECKPOINT_FILE, {"run": identity, "standing": asdict(standing)}, tensors)
        if standing.best_epoch == standing.epoch and not standing.shields_old_model:
            save_best()
        report = f"loss {loss:.4f}" + ("" if score is None else f", dev {score:.3f}")
        console.print(
            f"Epoch {standing.epoch}/{settings.epochs}: {report}, {time.perf_counter() - started:.1f} s"
        )
    save_best()
    return Model.load(out, device)


def _run_epoch(
    learner: Learner, examples: Sequence[Encoded], standing: Standing, console: Console, heap: Heap
) -> float:
    settings = learner.settings
    # Each epoch has its own seed, so a resumed run needs no generator's state to repeat an unbroken one.
    random = Random(f"{settings.seed} {standing.epoch}")
    torch.manual_seed(random.getrandbits(63))
    groups = _shuffled_groups(examples, settings.batch_size, random)
    total = torch.zeros((), device=learner.network.device)
    shown = track(
        groups,
        f"Epoch {standing.epoch + 1}",
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    for step, group in enumerate(shown, standing.epoch * len(groups)):
        rate = _rate(settings, (step + 0.5) / (settings.epochs * len(groups)), standing)
        total += learner.learn(collate(group, learner.network.bucketed).to(total.device), rate, step)
        heap.after_step()
    if not math.isfinite(total):
        raise SettingsError(
            f"The loss diverged in epoch {standing.epoch + 1}. Lower the setting learning_rate."
        )
    return total.item() / len(groups)


def _shuffled_groups(examples: Sequence[Encoded], size: int, random: Random) -> list[list[Encoded]]:
    order = random.sample(examples, len(examples))
    pools = [
        order[start : start + size * BATCHES_PER_POOL]
        for start in range(0, len(order), size * BATCHES_PER_POOL)
    ]
    groups = [[pool[i] for i in group] for pool in pools for group in similar_groups(pool, size)]
    random.shuffle(groups)
    return groups


def _rate(settings: Settings, share_done: float, standing: Standing) -> float:
    if settings.schedule == "halving":
        return settings.learning_rate * max(0.5**standing.halvings, LOWEST_RATE)
    if settings.schedule == "steps":
        return settings.learning_rate * 0.5 ** max((standing.epoch + 1 - FIRST_STEP) // 2 + 1, 0)
    if share_done < settings.warmup:
        return settings.learning_rate * share_done / settings.warmup
    return settings.learning_rate * (1 - share_done) / (1 - settings.warmup)


def _checksum(vocabulary: Vocabulary, examples: Sequence[Encoded]) -> str:
    digest = hashlib.sha256(repr(vocabulary).encode())
    for example in examples:
        digest.update(example.words.tobytes() + example.cell_words.tobytes() + example.targets.tobytes())
    return digest.hexdigest()[:16]


def _restore(out: Path, identity: Mapping[str, Any], learner: Learner, best: Network) -> Standing:
    document, tensors = storage.read(out / CHECKPOINT_FILE)
    for key, value in identity.items():
        if key not in ("epochs", "patience") and (before := document["run"].get(key)) != value:
            raise SettingsError(f"Cannot resume {out}: its {key} was {before}, and is now {value}")
    learner.restore(tensors)
    best.load_state_dict(section("best", tensors))
    return Standing(**document["standing"])
