"""The network's loss on a batch of examples, and how many of them it gets wholly right."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from hmn_policy.models.table.config import BEGINS, INSIDE, OUTSIDE
from hmn_policy.models.table.network import HIDDEN, Logits
from hmn_policy.pretraining.examples import Example

PIECE_WEIGHT = 0.25  # of each piece's own pointer, which keeps a span right when its ends are a word out
SMOOTHING = 0.02  # some labels are wrong


class Targets(NamedTuple):
    """For B examples of L pieces, with N spans among them."""

    acts: Tensor  # [B, acts], true for each that is right
    marks: Tensor  # [B, marks]
    places: Tensor  # [B, L], -1 for padding
    owners: Tensor  # [N]: each span's example
    pooling: Tensor  # [N, L]: weights that average over each span
    roles: Tensor  # [N, roles]
    columns: Tensor  # [N]


def targets_of(examples: Sequence[Example], logits: Logits) -> Targets:
    spans = [(at, span) for at, example in enumerate(examples) for span in example.spans]
    acts, marks = np.zeros(logits.acts.shape, bool), np.zeros(logits.marks.shape, np.float32)
    places = np.full(logits.places.shape[:2], -1)
    for at, example in enumerate(examples):
        acts[at, example.acts], marks[at, example.marks] = True, 1
        places[at, 1 : len(example.inputs.pieces) - 1] = OUTSIDE
    pooling = np.zeros((len(spans), places.shape[1]), np.float32)
    roles = np.zeros((len(spans), logits.roles.shape[2]), bool)
    for number, (at, span) in enumerate(spans):
        places[at, span.pieces], places[at, span.pieces.start] = INSIDE, BEGINS
        pooling[number, span.pieces] = 1 / (span.pieces.stop - span.pieces.start)
        roles[number, span.roles] = True
    owners, columns = np.array([(at, span.column) for at, span in spans], int).reshape(-1, 2).T
    arrays = acts, marks, places, owners, pooling, roles, columns
    return Targets(*(torch.from_numpy(array).to(logits.acts.device) for array in arrays))


def loss(logits: Logits, targets: Targets) -> Tensor:
    """The sum over the batch."""
    roles, columns = _of_spans(logits, targets)
    is_right = F.one_hot(targets.columns, columns.shape[1]).bool()
    of_pieces = _surprise(logits.columns[targets.owners], is_right[:, None])
    return (
        _surprise(logits.acts, targets.acts).sum()
        + F.binary_cross_entropy_with_logits(logits.marks, targets.marks, reduction="sum")
        + 0.5 * F.cross_entropy(logits.places.mT, targets.places, ignore_index=-1, reduction="sum")
        + _surprise(roles, targets.roles).sum()
        + _surprise(columns, is_right).sum()
        + PIECE_WEIGHT * (of_pieces * targets.pooling).sum()
    )


def hits(logits: Logits, targets: Targets) -> dict[str, Tensor]:
    """For each measure, whether each act or span that it covers is right. Spans are given, not predicted."""
    roles, columns = _of_spans(logits, targets)
    is_right, is_unmet = columns.argmax(1) == targets.columns, targets.columns == 0
    is_seen = ((logits.places.argmax(2) != OUTSIDE)[targets.owners] * targets.pooling).sum(1) > 0
    return {
        "acts": targets.acts.gather(1, logits.acts.argmax(1, keepdim=True))[:, 0],
        "spans noticed": is_seen,
        "roles": targets.roles.gather(1, roles.argmax(1, keepdim=True))[:, 0],
        "columns": is_right[~is_unmet],
        "unmet": is_right[is_unmet],
    }


def _of_spans(logits: Logits, targets: Targets) -> tuple[Tensor, Tensor]:
    roles, columns = (
        (targets.pooling[:, None] @ each[targets.owners])[:, 0] for each in (logits.roles, logits.columns)
    )
    return roles, columns


def _surprise(logits: Tensor, is_right: Tensor) -> Tensor:
    """The negative log-probability of giving any right answer, smoothed over the answers that exist."""
    log_probabilities, exists = logits.log_softmax(-1), logits > HIDDEN / 2
    spread = (log_probabilities * exists).sum(-1) / exists.sum(-1)
    return (
        -(1 - SMOOTHING) * log_probabilities.masked_fill(~is_right, HIDDEN).logsumexp(-1) - SMOOTHING * spread
    )
