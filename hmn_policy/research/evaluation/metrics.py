"""Accuracy, BLEU and entity F1, all in per cent, and DuConv's metrics. docs/results.md defines them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from sacrebleu.metrics import BLEU

from hmn_policy.dialogue import Dialogue, Turn

Words = Sequence[str]
Replies = Sequence[Sequence[Words]]  # for each dialogue, for each turn that it asks for
Answered = Sequence[tuple[Dialogue, Sequence[Words]]]

HEADINGS = {
    "response_accuracy": "Replies right",
    "dialogue_accuracy": "Dialogues right",
    "bleu": "BLEU",
    "micro_f1": "Micro F1",
    "macro_f1": "Macro F1",
    "split_f1": "Split F1",
    "char_f1": "F1",
    "bleu_1": "BLEU-1",
    "bleu_2": "BLEU-2",
    "distinct_1": "DISTINCT-1",
    "distinct_2": "DISTINCT-2",
    "goal_completion": "Goals",
}


class EntityCounts(NamedTuple):
    found: int
    invented: int
    missed: int

    @property
    def f1(self) -> float:
        return 100 * 2 * self.found / max(2 * self.found + self.invented + self.missed, 1)


def score(dialogues: Sequence[Dialogue], replies: Replies, entities: Collection[str]) -> dict[str, Any]:
    """Every metric over all dialogues, and again under "domains" for each domain.

    `entities` is the corpus's entity list. The F1 scores are absent if no turn has a gold entity.
    """
    answered = list(zip(dialogues, replies, strict=True))
    scores: dict[str, Any] = _score(answered, entities)
    if domains := sorted({dialogue.domain for dialogue in dialogues} - {""}):
        scores["domains"] = {
            domain: _score([pair for pair in answered if pair[0].domain == domain], entities)
            for domain in domains
        }
    return scores


def gold_words(turn: Turn) -> list[str]:
    return [token.text for token in turn.reply]


def shown(metric: str, value: float) -> str:
    return f"{value:.3f}" if metric.startswith(("bleu_", "distinct_")) else f"{value:.1f}"


def bleu(
    references: Sequence[Words], replies: Sequence[Words], order: int = 4, lowercase: bool = True
) -> float:
    """Corpus BLEU as `multi-bleu.perl` computes it: split on spaces only, without smoothing."""
    metric = BLEU(lowercase, force=True, tokenize="none", smooth_method="none", max_ngram_order=order)
    return metric.corpus_score(list(map(" ".join, replies)), [list(map(" ".join, references))]).score


def accuracies(answered: Answered) -> dict[str, float]:
    exact = [
        [gold_words(turn) == list(reply) for turn, reply in zip(dialogue.asked, replies, strict=True)]
        for dialogue, replies in answered
    ]
    return {
        "response_accuracy": 100 * fmean(right for dialogue in exact for right in dialogue),
        "dialogue_accuracy": 100 * fmean(map(all, exact)),
    }


def duconv_scores(references: Sequence[Words], replies: Sequence[Words]) -> dict[str, float]:
    """As the DuConv papers give them: F1 over characters in per cent, and the others from 0 to 1."""
    gold, said = ([Counter("".join(words)) for words in side] for side in (references, replies))
    shared = sum((a & b).total() for a, b in zip(gold, said, strict=True))
    scores = {"char_f1": 100 * 2 * shared / max(sum(each.total() for each in (*gold, *said)), 1)}
    scores |= {f"bleu_{n}": bleu(references, replies, n, lowercase=False) / 100 for n in (1, 2)}
    for n in (1, 2):
        ngrams = [tuple(words[i : i + n]) for words in replies for i in range(len(words) - n + 1)]
        scores[f"distinct_{n}"] = len(set(ngrams)) / max(len(ngrams), 1)
    return scores


def _score(answered: Answered, entities: Collection[str]) -> dict[str, float]:
    references = [gold_words(turn) for dialogue, _ in answered for turn in dialogue.asked]
    written = [reply for _, replies in answered for reply in replies]
    scores = {"bleu": bleu(references, written)}
    if any(dialogue.goal for dialogue, _ in answered):
        return scores | duconv_scores(references, written)
    scores = accuracies(answered) | scores
    if counts := [each for pair in answered for each in _entity_counts(*pair, entities)]:
        scores["micro_f1"] = _micro_f1(counts)
        scores["macro_f1"] = fmean(each.f1 for each in counts)
        scores["split_f1"] = _micro_f1(
            each for pair in answered for each in _entity_counts(*pair, entities, _split)
        )
    return scores


def _micro_f1(counts: Iterable[EntityCounts]) -> float:
    return EntityCounts(*map(sum, zip(*counts, strict=True))).f1


def _split(words: Iterable[str]) -> set[str]:
    """DDMN's scorer counts each word of an entity."""
    return {part for word in words for part in word.replace("_", " ").split()}


def _entity_counts(
    dialogue: Dialogue,
    replies: Sequence[Words],
    entities: Collection[str],
    units: Callable[[Iterable[str]], set[str]] = set,
) -> Iterator[EntityCounts]:
    """DF-Net's rules: a turn without gold entities is skipped, and the dialogue's cells are entities too."""
    cells = {value for turn in dialogue.turns for row in turn.rows for value in row.cells.values()}
    for turn, reply in zip(dialogue.asked, replies, strict=True):
        if gold := units(turn.entities):
            said = units(reply)
            invented = sum(word in entities or word in cells for word in said - gold)
            yield EntityCounts(len(gold & said), invented, len(gold - said))
