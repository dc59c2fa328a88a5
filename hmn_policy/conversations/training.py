"""Trains a generating network on a builder's conversations, for `hmn train --kb` and for the policy."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from hmn_policy.bots.corpus.spelling import learn_spellings
from hmn_policy.conversations.corpus import Conversations
from hmn_policy.research.corpora.files import CorpusError
from hmn_policy.research.experiment import evaluate, train_on
from hmn_policy.training.presets import preset_settings

FEWEST_CONVERSATIONS = 100  # with dev's


def train_on_conversations(
    path: Path,
    kb_yml: Path,
    out: Path,
    overrides: Mapping[str, Any],
    *,
    preset: str = "default",
    device: str = "auto",
    resume: bool = False,
) -> str:
    """Writes the model's folder, and returns a report of what it learnt from and how well it does on dev."""
    # A bot looks up only the present turn's rows, so it can't tell which of them are new.
    settings = preset_settings(preset, "conversations", {**overrides, "marks_new_rows": False})
    corpus = Conversations(path, kb_yml)
    learnt, held_out = (len(corpus.unlinked(split)) for split in ("train", "dev"))
    if learnt + held_out < FEWEST_CONVERSATIONS:
        raise CorpusError(
            f"A network needs at least {FEWEST_CONVERSATIONS} different conversations to learn to write, and "
            f"{path} has {learnt + held_out}. A table bot needs none, and learns from a few: use "
            f"`hmn train {kb_yml} --preset table`, or HMNPolicy without `generate`."
        )
    turns = [turn for dialogue in corpus.read("train") for turn in dialogue.turns]
    if not (with_values := sum(bool(turn.entities) for turn in turns)):
        raise CorpusError(
            f"No reply in {path} holds a value of the table in {kb_yml}. Is it the right table?"
        )

    spellings = learn_spellings(reply for each in corpus.linked("train") for reply in each.replies)
    model = replace(train_on(corpus, settings, out, device, resume), spellings=spellings)
    model.save(out)
    scores, _ = evaluate(model, corpus.read("dev"), corpus)
    return (
        f"Learnt from {learnt:,} conversations. {with_values:,} of their {len(turns):,} replies hold a value "
        f"of the table.\nOn the {held_out:,} that were held out: BLEU {scores['bleu']:.1f}"
        + (f", entity F1 {scores['micro_f1']:.1f}." if "micro_f1" in scores else ".")
    )
