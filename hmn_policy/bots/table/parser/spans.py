"""Cuts the network's prediction into spans of the user's words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from tokenizers import Encoding

from hmn_policy.bots.table.parser.features import Word, words_in
from hmn_policy.lang.en.cues import ASKS, TELLING_STOP_WORDS
from hmn_policy.models.table.config import BEGINS, INSIDE, OUTSIDE
from hmn_policy.models.table.runner import Prediction
from kb.english.words import STOP_WORDS, words_of
from kb.query import Mention

# A needless "I can't check ..." costs less than a wish that is passed over.
LEAST_SPAN_PROBABILITY = 0.4
FAINT = 0.12  # enough where something else says that there is a span
BARELY = 0.02  # for one of the table's values, or a question that has no other span
SURE = 0.7

_APOSTROPHE = re.compile(r"\w['\u2019]\w")


@dataclass(frozen=True)
class Span:
    """Words that state one wish or question."""

    start: int
    end: int
    said: str
    roles: np.ndarray  # probabilities
    columns: np.ndarray  # probabilities, the sentinel's first


def spans_of(
    said: str, encoding: Encoding, prediction: Prediction, mentions: Sequence[Mention], needs_one: bool
) -> list[Span]:
    """`needs_one` says that the message's act makes little sense without a span."""
    places, pointers = softmax(prediction.places), softmax(prediction.columns)

    def spans(least: float) -> Iterator[Span]:
        runs: list[list[Word]] = [[]]
        for word in _whole_words(said, encoding):
            pieces, start, _ = word
            is_value = any(each.start <= start < each.end and not each.is_number for each in mentions)
            is_outside = 1 - places[pieces.start, OUTSIDE] < (BARELY if is_value else least)
            if is_outside or (runs[-1] and _begins(runs[-1][-1], word, places, pointers, prediction.roles)):
                runs.append([])
            if not is_outside:
                runs[-1].append(word)
        for run in filter(None, runs):
            pieces, start, end = slice(run[0][0].start, run[-1][0].stop), run[0][1], run[-1][2]
            if words_of(said[start:end]):
                roles, columns = (
                    softmax(each[pieces].mean(0)) for each in (prediction.roles, prediction.columns)
                )
                yield Span(start, end, said[start:end].strip(" ,;:?"), roles, columns)

    found = list(spans(LEAST_SPAN_PROBABILITY)) or (list(spans(FAINT)) if needs_one else [])
    for question in ASKS.finditer(said) if needs_one and found else ():  # none of several is passed over
        if not any(span.start < question.end() and question.start() < span.end for span in found):
            found += [s for s in spans(BARELY) if question.start() <= s.start and s.end <= question.end()][:1]
    return [span for span in found if not _is_filler(span, mentions)] or found


def _whole_words(said: str, encoding: Encoding) -> list[Word]:
    """The encoder cuts "what's" in three, and no span may start or end within it."""
    words: list[Word] = []
    for pieces, start, end in words_in(encoding):
        if words and _APOSTROPHE.search(said, max(start - 2, 0), start + 2) and words[-1][2] == start:
            before, start, _ = words.pop()
            pieces = slice(before.start, pieces.stop)
        words.append((pieces, start, end))
    return words


def _is_filler(span: Span, mentions: Sequence[Mention]) -> bool:
    """A stray "of" or "what is", which beside another span is a part of that one."""
    is_matched = any(each.start == span.start for each in mentions)
    return not is_matched and (STOP_WORDS - TELLING_STOP_WORDS).issuperset(words_of(span.said))


def _begins(before: Word, word: Word, places: np.ndarray, pointers: np.ndarray, roles: np.ndarray) -> bool:
    """Neighbours that plainly mean the same stay together, as in "Thai cuisine" but not "youngest male"."""
    theirs, own = (pointers[pieces, 1:].mean(0) for pieces, _, _ in (before, word))
    if min(theirs.max(), own.max()) > SURE:
        if theirs.argmax() != own.argmax():
            return True
        if roles[before[0].start].argmax() == roles[word[0].start].argmax():
            return False
    return bool(places[word[0].start, BEGINS] > places[word[0].start, INSIDE])


def softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)
