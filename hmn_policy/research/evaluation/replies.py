"""A network's replies to a corpus, each written after the gold history."""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice

from msgspec import structs

from hmn_policy.dialogue import Dialogue
from hmn_policy.models.decoding.consensus import words_of
from hmn_policy.models.decoding.generator import Generator
from hmn_policy.models.inputs.batch import similar_groups
from hmn_policy.models.inputs.encoding import EncodedDialogue
from hmn_policy.models.networks.base import Network
from hmn_policy.models.runtime.devices import threads_to_share
from hmn_policy.models.settings import DecodingConfig
from hmn_policy.research.evaluation.metrics import Replies, score

REPLIES_WORTH_AN_EXPORT = 256
CRITERIA = {"accuracy": ("response_accuracy",), "bleu": ("bleu",), "bleu+f1": ("bleu", "micro_f1")}


def write_replies(
    network: Network, dialogues: Sequence[EncodedDialogue], config: DecodingConfig, grounded: bool = False
) -> Replies:
    """The search's best replies or, with samples, their consensus. Both repeat exactly."""
    # Each reply waits for its batch's longest, and among many samples some are very long.
    parts = [part for each in dialogues for part in (each.turn_by_turn() if config.samples else [each])]
    exports = network.device.type == "cpu" and len(parts) * config.candidates >= REPLIES_WORTH_AN_EXPORT
    generator = Generator(network, config, grounded, export_for=parts if exports else ())
    groups = similar_groups(parts, generator.batch_size)

    def reply_to(group: list[int]) -> Replies:
        return [[words_of(reply.tokens) for reply in turns] for turns in generator([parts[i] for i in group])]

    with ThreadPoolExecutor(threads_to_share() if exports else 1) as threads:
        written = chain.from_iterable(threads.map(reply_to, groups))
        replies = dict(zip(chain.from_iterable(groups), written, strict=True))
    in_order = (reply for i in range(len(parts)) for reply in replies[i])
    return [list(islice(in_order, len(each.turn_numbers))) for each in dialogues]


def dev_scorer(
    dialogues: Sequence[Dialogue], entities: Collection[str], metric: str, config: DecodingConfig
) -> Callable[[Network, Sequence[EncodedDialogue]], float]:
    """Scores a network's greedy replies to these dialogues by one of `CRITERIA`, for the trainer."""

    def scorer(network: Network, encoded: Sequence[EncodedDialogue]) -> float:
        replies = write_replies(network, encoded, structs.replace(config, beam=1, samples=0))
        scores = score(dialogues, replies, entities)
        return sum(scores.get(name, 0) for name in CRITERIA[metric])

    return scorer
