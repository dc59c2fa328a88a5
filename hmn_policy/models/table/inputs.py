"""What the network reads for one message, and the same for a batch."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np


class Trait(IntEnum):
    """What is known of a piece of the message, beside its spelling."""

    IN_NAME = 0  # part of a row's name, as the KB matched it
    IN_VALUE = 1
    IN_NUMBER = 2
    STARTS_MATCH = 3
    MATCHES_EXACTLY = 4
    CAPITALISED = 5
    IS_NOUN = 6  # the table's word for a row


class Link(IntEnum):
    """What ties a piece of the message to a column."""

    LIKELIEST_VALUE = 0
    OTHER_VALUE = 1
    HEADER_WORD = 2


class ColumnMemory(NamedTuple):
    """A table's C columns, encoded once."""

    vectors: np.ndarray  # [C, 2, SIZE]: the header's, and the mean of some values'
    kinds: np.ndarray  # [C]


class Inputs(NamedTuple):
    pieces: np.ndarray  # [L]
    traits: np.ndarray  # [L, len(Trait)]
    links: np.ndarray  # [L, C, len(Link)]
    columns: ColumnMemory
    replies: np.ndarray  # [T]: the kind of each earlier reply, newest first, and -1 where there was none
    spoken: np.ndarray  # [T, C, 2]: whether that turn searched by, or asked for, each column


def collate(inputs: Sequence[Inputs]) -> dict[str, np.ndarray]:
    """With a leading dimension B. Pieces are padded with 0, and kinds with -1."""
    pieces, traits, links, columns, replies, spoken = zip(*inputs, strict=True)
    vectors, kinds = zip(*columns, strict=True)
    return {
        "pieces": padded(pieces, np.int64),
        "traits": padded(traits, np.float32),
        "links": padded(links, np.float32),
        "vectors": padded(vectors, np.float32),
        "kinds": padded(kinds, np.int64, -1),
        "replies": padded(replies, np.int64),
        "spoken": padded(spoken, np.float32),
    }


def padded(arrays: Sequence[np.ndarray], dtype: type, fill: int = 0) -> np.ndarray:
    """Stacks arrays that may differ in every dimension."""
    stacked: np.ndarray = np.full((len(arrays), *np.max([each.shape for each in arrays], 0)), fill, dtype)
    for target, each in zip(stacked, arrays, strict=True):
        target[tuple(map(slice, each.shape))] = each
    return stacked
