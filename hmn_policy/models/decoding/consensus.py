"""Minimum-Bayes-risk choice: of several sampled replies, the one that agrees best with them all.

People word one answer in many ways, so the likeliest single reply is short and leaves facts out.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence, Set

import numpy as np
from numpy.typing import NDArray

from hmn_policy.dialogue import Utterance
from hmn_policy.models.inputs.vocabulary import Vocabulary
from hmn_policy.models.settings import DecodingConfig


def agreements(
    candidates: Sequence[Utterance], vocabulary: Vocabulary, config: DecodingConfig
) -> dict[Utterance, float]:
    """Each candidate's expected F-score over n-grams, plus its score over values or characters."""
    counts = Counter(candidates)
    scores = _f_scores([_ngrams(candidate, config.ngrams) for candidate in counts], config.recall)
    if config.consensus == "values":
        values = [_values(candidate, vocabulary) for candidate in counts]
        cost = config.value_cost
        scores += config.value_weight * (
            _gains(values, cost) if cost else _f_scores(values, config.value_recall)
        )
    else:
        scores += _f_scores([_numbered("".join(words_of(each))) for each in counts], config.recall)
    return dict(zip(counts, scores @ np.array(list(counts.values())), strict=True))


def words_of(reply: Utterance) -> list[str]:
    """As the corpus has them: a replaced name is several."""
    return [word for token in reply for word in token.text.split()]


def _ngrams(reply: Utterance, longest: int) -> set[tuple[str, ...]]:
    words = tuple(words_of(reply))
    return {words[i : i + n] for n in range(1, longest + 1) for i in range(len(words) - n + 1)}


def _values(reply: Utterance, vocabulary: Vocabulary) -> set[str]:
    """Those copied, and those generated."""
    return {t.text for t in reply if t.columns or vocabulary.word_ids.get(t.text, 0) >= vocabulary.plain}


def _numbered(items: Iterable[str]) -> set[tuple[str, int]]:
    """A multiset as a set."""
    return {(item, n) for item, count in Counter(items).items() for n in range(count)}


def _f_scores(sets: Sequence[Set[Hashable]], recall: float) -> NDArray[np.float32]:
    """[i, j]: how well set i does if set j is the truth."""
    shared = _overlaps(sets)
    sizes = shared.diagonal()
    return shared / np.maximum((1 - recall) * sizes[:, None] + recall * sizes, 1)


def _gains(sets: Sequence[Set[Hashable]], cost: float) -> NDArray[np.float32]:
    """[i, j]: the items of set i that set j has, less a cost for each of its items. 0 if set j is empty.

    An F-score over a whole corpus weighs every item alike, where `_f_scores` weighs every set alike.
    """
    shared = _overlaps(sets)
    sizes = shared.diagonal()
    return (shared - cost * sizes[:, None]) * (sizes > 0)


def _overlaps(sets: Sequence[Set[Hashable]]) -> NDArray[np.float32]:
    """[i, j]: how many items the two sets share."""
    index: dict[Hashable, int] = {}
    members = [[index.setdefault(item, len(index)) for item in items] for items in sets]
    holds = np.zeros((len(sets), len(index)), dtype=np.float32)
    for row, columns in zip(holds, members, strict=True):
        row[columns] = 1
    return holds @ holds.T
