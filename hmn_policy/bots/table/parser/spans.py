"""Cuts the network's prediction into spans of the user's words."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from tokenizers import Encoding

from hmn_policy.bots.table.parser.features import Word, words_in
from hmn_policy.models.table.config import BEGINS, INSIDE, OUTSIDE
from hmn_policy.models.table.runner import Prediction

# A needless "I can't check ..." costs less than a wish that is passed over.
LEAST_SPAN_PROBABILITY = 0.4
SURE = 0.7


@dataclass(frozen=True)
class Span:
    """Words that state one wish or question."""

    start: int
    end: int
    said: str
    roles: np.ndarray  # probabilities
    columns: np.ndarray  # probabilities, the sentinel's first


def spans_of(said: str, encoding: Encoding, prediction: Prediction) -> Iterator[Span]:
    places, pointers = softmax(prediction.places), softmax(prediction.columns)
    runs: list[list[Word]] = [[]]
    for word in words_in(encoding):
        place = places[word[0].start]
        is_outside = 1 - place[OUTSIDE] < LEAST_SPAN_PROBABILITY
        if is_outside or place[BEGINS] > place[INSIDE] or _turns_away(runs[-1], word, pointers):
            runs.append([])
        if not is_outside:
            runs[-1].append(word)
    for run in filter(None, runs):
        pieces, start, end = slice(run[0][0].start, run[-1][0].stop), run[0][1], run[-1][2]
        if said[start:end].strip(" ,.;:!?'\"-"):
            roles, columns = (
                softmax(each[pieces].mean(0)) for each in (prediction.roles, prediction.columns)
            )
            yield Span(start, end, said[start:end].strip(" ,;:"), roles, columns)


def _turns_away(run: list[Word], word: Word, pointers: np.ndarray) -> bool:
    """Whether a word is plainly about another column than the one before, as in "youngest male"."""
    if not run:
        return False
    before, own = (pointers[pieces].mean(0) for pieces, _, _ in (run[-1], word))
    return before.argmax() != own.argmax() and min(before[1:].max(), own[1:].max()) > SURE


def softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)
