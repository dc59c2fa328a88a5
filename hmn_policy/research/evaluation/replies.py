"""A network's replies to a corpus, each written after the gold history."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import chain, islice

from hmn_policy.dialogue import Dialogue
from hmn_policy.models.decoding.consensus import ConsensusConfig, consensus, words_of
from hmn_policy.models.decoding.generator import Generator
from hmn_policy.models.decoding.search import Hypothesis, SearchConfig
from hmn_policy.models.inputs.batch import similar_groups
from hmn_policy.models.inputs.encoding import Encoded
from hmn_policy.models.networks.base import Network
from hmn_policy.models.runtime.devices import threads_to_share
from hmn_policy.research.evaluation.metrics import Replies, score

# Replies to each turn, over a whole batch. A CPU gains nothing from more, and waits for the longest.
BATCH_WIDTH = {"cpu": 32, "cuda": 512}
REPLIES_WORTH_AN_EXPORT = 256
CRITERIA = {"accuracy": ("response_accuracy",), "bleu": ("bleu",), "bleu+f1": ("bleu", "micro_f1")}


def write_replies(
    network: Network, dialogues: Sequence[Encoded], search: SearchConfig, choice: ConsensusConfig
) -> Replies:
    """The search's best replies or, with samples, their consensus. Both repeat exactly."""
    copies = 1 + choice.samples if choice.samples else search.beam
    # Each reply waits for its batch's longest, and among many samples some are very long.
    parts = [part for each in dialogues for part in (each.turn_by_turn() if choice.samples else [each])]
    groups = similar_groups(parts, max(BATCH_WIDTH[network.device.type] // copies, 1))
    # Decided once, so that rounding does not depend on which thread comes first.
    exports = network.device.type == "cpu" and len(parts) * copies >= REPLIES_WORTH_AN_EXPORT
    generator = Generator(network, search, samples=choice.samples, exports_after=0 if exports else None)

    def chosen(found: Sequence[Hypothesis]) -> list[str]:
        candidates = [each.tokens for each in found[: 1 + choice.samples]]
        return words_of(consensus(candidates, network.vocabulary, choice))

    def reply_to(group: list[int]) -> Replies:
        return [list(map(chosen, turns)) for turns in generator([parts[i] for i in group])]

    with ThreadPoolExecutor(threads_to_share() if exports else 1) as threads:
        written = chain.from_iterable(threads.map(reply_to, groups))
        replies = dict(zip(chain.from_iterable(groups), written, strict=True))
    in_order = (reply for i in range(len(parts)) for reply in replies[i])
    return [list(islice(in_order, len(each.turn_numbers))) for each in dialogues]


def dev_scorer(
    dialogues: Sequence[Dialogue], entities: Collection[str], metric: str, search: SearchConfig
) -> Callable[[Network, Sequence[Encoded]], float]:
    """Scores a network's greedy replies to these dialogues by one of `CRITERIA`, for the trainer."""

    def scorer(network: Network, encoded: Sequence[Encoded]) -> float:
        replies = write_replies(network, encoded, replace(search, beam=1), ConsensusConfig())
        scores = score(dialogues, replies, entities)
        return sum(scores.get(name, 0) for name in CRITERIA[metric])

    return scorer
