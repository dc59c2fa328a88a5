"""Trains a model on a corpus, and has it answer one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Protocol

import torch

from hmn_policy.dialogue import Dialogue
from hmn_policy.models.model import Model
from hmn_policy.models.settings import DecodingConfig, Settings, SettingsError
from hmn_policy.research.evaluation.goals import goal_completion, play
from hmn_policy.research.evaluation.metrics import Replies, score
from hmn_policy.research.evaluation.replies import dev_scorer, write_replies
from hmn_policy.training import loop

WRITING = (*DecodingConfig.__struct_fields__, "threads")


class Splits(Protocol):
    """A corpus, or a builder's conversations."""

    @property
    def lexicon(self) -> Collection[str]: ...

    def read(self, split: str) -> list[Dialogue]: ...


def train_on(corpus: Splits, settings: Settings, out: Path, device: str, resume: bool) -> Model:
    dialogues, dev = corpus.read("train"), corpus.read("dev")
    metric = settings.training.metric
    scorer = (
        loop.log_likelihood
        if metric == "loss"
        else dev_scorer(dev, corpus.lexicon, metric, settings.decoding)
    )
    return loop.train(dialogues, dev, settings, out, device=device, scorer=scorer, resume=resume)


def load_for_corpus(folder: Path, device: str, overrides: Mapping[str, Any]) -> Model:
    """With other settings for writing replies, if any are given."""
    model = Model.load(folder, device)
    settings = model.settings.changed(**overrides)
    if fixed := overrides.keys() - set(WRITING):
        raise SettingsError(
            f"Setting {min(fixed)} is fixed by training. These are not: {', '.join(WRITING)}."
        )
    torch.set_num_threads(settings.training.threads)
    return replace(model, settings=settings)


def answer(model: Model, dialogues: Sequence[Dialogue], grounded: bool = True) -> Replies:
    """What a bot would write after each gold history or, if not `grounded`, what the bare network would."""
    encoder, config = model.encoder(), model.settings.decoding
    if not config.samples:  # all turns at once give the same replies, and share their history's encoding
        return write_replies(model.network, encoder.encode(dialogues), config, grounded)
    # A bot has only the conversation so far. That decides how its values are numbered, and so its samples.
    so_far = [replace(d, turns=d.turns[: t + 1]) for d in dialogues for t in range(d.given, len(d.turns))]
    written = write_replies(model.network, encoder.encode(so_far, last_turn_only=True), config, grounded)
    replies = chain.from_iterable(written)
    return [list(islice(replies, len(dialogue.asked))) for dialogue in dialogues]


def evaluate(
    model: Model, dialogues: Sequence[Dialogue], corpus: Splits, grounded: bool = True
) -> tuple[dict[str, Any], Replies]:
    """Every metric that applies, and the replies."""
    replies = answer(model, dialogues, grounded)
    scores = score(dialogues, replies, corpus.lexicon)
    if all(dialogue.goal and not dialogue.given for dialogue in dialogues):
        played = play(dialogues, partial(answer, model, grounded=grounded))
        scores["goal_completion"] = goal_completion(dialogues, played)
    return scores, replies
