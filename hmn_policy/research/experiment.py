"""Trains a model on a corpus, and has it answer one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import torch

from hmn_policy.dialogue import Dialogue
from hmn_policy.models.model import Model
from hmn_policy.models.settings import DecodingConfig, Settings, SettingsError
from hmn_policy.research.corpora.catalog import Corpus
from hmn_policy.research.evaluation.goals import goal_completion, play
from hmn_policy.research.evaluation.metrics import Replies, score
from hmn_policy.research.evaluation.replies import dev_scorer, write_replies
from hmn_policy.training import loop

WRITING = (*DecodingConfig.__struct_fields__, "threads")


def train_on(corpus: Corpus, settings: Settings, out: Path, device: str, resume: bool) -> Model:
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


def answer(model: Model, dialogues: Sequence[Dialogue]) -> Replies:
    return write_replies(model.network, model.encoder().encode(dialogues), model.settings.decoding)


def evaluate(model: Model, dialogues: Sequence[Dialogue], corpus: Corpus) -> tuple[dict[str, Any], Replies]:
    """Every metric that applies, and the replies."""
    replies = answer(model, dialogues)
    scores = score(dialogues, replies, corpus.lexicon)
    if all(dialogue.goal and not dialogue.given for dialogue in dialogues):
        served = replace(model, settings=model.settings.changed(samples=0))  # as in a real conversation
        scores["goal_completion"] = goal_completion(dialogues, play(dialogues, partial(answer, served)))
    return scores, replies
