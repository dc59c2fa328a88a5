"""The network's sizes and labels."""

import msgspec

SIZE = 384  # of the encoder's vectors
LAYERS = 6
MOST_PIECES = 512
OUTSIDE, BEGINS, INSIDE = range(3)  # a piece's place in a span


class NetworkConfig(msgspec.Struct, frozen=True):
    acts: tuple[str, ...]
    marks: tuple[str, ...]
    roles: tuple[str, ...]  # of a span
    column_kinds: tuple[str, ...]
    reply_kinds: tuple[str, ...]
    turns: int
    size: int = 192
    heads: int = 6
    hops: int = 3
    rank: int = 32  # of the encoder's adapters
    dropout: float = 0.1
