"""Scores of some turns only, for the studies."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from hmn_policy.dialogue import Dialogue, Turn
from hmn_policy.research.evaluation.metrics import Replies, accuracies, bleu, gold_words

FEWEST_REPLIES = 20  # in a turn that gets a score of its own


def by_turn(dialogues: Sequence[Dialogue], replies: Replies) -> dict[str, dict[str, float]]:
    """Among the dialogues that last until a turn: the share that is right so far, and that turn's BLEU."""
    scores = {}
    for n in count(1):
        lasting = [pair for pair in zip(dialogues, replies, strict=True) if len(pair[1]) >= n]
        if len(lasting) < FEWEST_REPLIES:
            break
        so_far = [(replace(dialogue, turns=dialogue.turns[:n]), own[:n]) for dialogue, own in lasting]
        scores[str(n)] = {
            "dialogue_accuracy": accuracies(so_far)["dialogue_accuracy"],
            "bleu": bleu([gold_words(each.turns[-1]) for each, _ in so_far], [own[-1] for _, own in so_far]),
        }
    return scores


def familiar_turns(
    dialogues: Sequence[Dialogue], replies: Replies, training: Sequence[Dialogue]
) -> dict[str, Any]:
    """Accuracy over the turns whose gold reply, values aside, occurs in training."""
    known = {_pattern(turn) for dialogue in training for turn in dialogue.turns}

    def is_familiar(turn: Turn) -> bool:
        return _pattern(turn) in known

    kept = [
        (
            replace(dialogue, turns=tuple(filter(is_familiar, dialogue.turns))),
            [reply for turn, reply in zip(dialogue.turns, own, strict=True) if is_familiar(turn)],
        )
        for dialogue, own in zip(dialogues, replies, strict=True)
    ]
    return accuracies(kept) if any(own for _, own in kept) else {}


def _pattern(turn: Turn) -> tuple[str, ...]:
    return tuple("" if token.columns else token.text for token in turn.reply)
