"""The evidence that a phrase stands for one of a column's values: meaning, memory and spelling."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, LCSseq

CANDIDATES = 8  # values that are looked at closely
RECALLED = 6  # of the remembered phrases
CLUES = 19


@dataclass(frozen=True)
class PhraseMemory:
    """A key-value memory of phrases that were seen to stand for a value, such as a city's nickname.

    The encoder alone takes any two cities to be as alike as a city and its nickname.
    """

    phrases: np.ndarray  # [P, SIZE]
    meanings: np.ndarray  # [M, SIZE]
    meaning_of: np.ndarray  # [P], places in `meanings`

    def clues(
        self,
        phrase: str,
        vector: np.ndarray,
        values: Sequence[str],
        vectors: np.ndarray,
        forgotten: Sequence[int] = (),
    ) -> tuple[list[int], np.ndarray]:
        """The likeliest values' places, and their [V, CLUES] clues. Training hides `forgotten` phrases."""
        likeness = vectors @ vector
        familiarity = self.phrases @ vector
        familiarity[list(forgotten)] = 0
        nearest = np.argpartition(-familiarity, RECALLED)[:RECALLED]
        recalled = self.meanings[self.meaning_of[nearest]] @ vectors.T  # [RECALLED, values]
        remembered = np.minimum(recalled, familiarity[nearest, None]).max(0)
        spelling = np.array([_spelling_clues(phrase, value) for value in values], np.float32)

        promise = np.maximum(np.maximum(likeness, remembered), 0.9 * spelling[:, :5].max(1))
        places = np.argsort(-promise)[:CANDIDATES]
        among = vectors[places] @ vectors.T
        np.put_along_axis(among, places[:, None], 0, 1)
        of_each = [
            likeness[places],
            likeness[places] - likeness.max(),
            likeness[places] - (likeness.sum() - likeness[places]) / max(len(values) - 1, 1),
            remembered[places],
            remembered[places] - remembered.max(),
            among.max(1),  # how alike two different values of this column can be
            among.sum(1) / max(len(values) - 1, 1),
        ]
        # A phrase that is itself a known value, such as another city, seldom stands for a different one.
        of_all = [familiarity.max(), (self.meanings @ vector).max() > 0.97, np.log(len(values)) / 4]
        shared = np.broadcast_to(np.array(of_all, np.float32), (len(places), len(of_all)))
        return places.tolist(), np.column_stack([*of_each, spelling[places], shared]).astype(np.float32)


def _spelling_clues(phrase: str, value: str) -> tuple[float, ...]:
    """The first five are each enough to make a value worth a close look."""
    said, held = (re.findall(r"[^\W_]+", text.casefold()) or [""] for text in (phrase, value))
    joined, whole = "".join(said), "".join(held)
    initials = "".join(word[:1] for word in held)
    return (
        OSA.normalized_similarity(joined, whole),
        set(said) <= set(held),  # "Delhi" for "New Delhi"
        set(held) <= set(said),  # "London, UK" for "London"
        len(held) > 1 and joined.startswith(initials) and len(joined) <= len(initials) + 1,
        all(any(own.startswith(word) for own in held) for word in said),  # "San Fran"
        said[0] == held[0],
        joined[:1] == whole[:1] and LCSseq.similarity(joined, whole) == len(joined),
        fuzz.partial_ratio(joined, whole) / 100,
        min(len(joined), 12) / 12,
    )
