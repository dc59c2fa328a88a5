"""A hierarchical memory network that reads a message about a table that it has never seen.

It has the first paper's three memories: the message's tokens, the earlier turns, and the KB's columns.
It writes no words. It picks an act, marks the spans that state a wish or a question, and has each span
point at a column or at the sentinel, which says that no column serves it.

B is the batch, L its pieces, C its columns and T its earlier turns.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from hmn_policy.models.table.config import SIZE, NetworkConfig
from hmn_policy.models.table.encoder import Encoder, adapters
from hmn_policy.models.table.inputs import Link, Trait

HIDDEN = -1e4  # the logit of padding
TIES = len(Link) + 2  # a piece's links to a column, and its likeness to the header and to the values


class Batch(NamedTuple):
    """What `collate` gives, as tensors."""

    pieces: Tensor
    traits: Tensor
    links: Tensor
    vectors: Tensor
    kinds: Tensor
    replies: Tensor
    spoken: Tensor

    @classmethod
    def of(cls, arrays: Mapping[str, np.ndarray], device: torch.device) -> "Batch":
        return cls(**{name: torch.from_numpy(array).to(device) for name, array in arrays.items()})


class Logits(NamedTuple):
    acts: Tensor  # [B, acts]
    marks: Tensor  # [B, marks]
    places: Tensor  # [B, L, 3]
    roles: Tensor  # [B, L, roles]
    columns: Tensor  # [B, L, 1 + C], the sentinel first
    attention: Tensor  # [B, L + C + T]: what the act attended to in the last hop


class Hop(nn.Module):
    """Every slot of the three memories reads every other."""

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        size, self.heads = config.size, config.heads
        self.attention_norm, self.norm = nn.LayerNorm(size), nn.LayerNorm(size)
        self.qkv, self.out = nn.Linear(size, 3 * size), nn.Linear(size, size)
        self.up, self.down = nn.Linear(size, 2 * size), nn.Linear(2 * size, size)

    def forward(self, slots: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        """[B, S, size] slots and [B, heads, S, S] added logits, to new slots and the attention."""
        projected = self.qkv(self.attention_norm(slots)).view(*slots.shape[:2], 3, self.heads, -1)
        queries, keys, values = projected.permute(2, 0, 3, 1, 4).unbind()
        attention = (queries @ keys.transpose(2, 3) * queries.shape[-1] ** -0.5 + bias).softmax(-1)
        slots = slots + self.out((attention @ values).transpose(1, 2).flatten(2))
        return slots + self.down(F.relu(self.up(self.norm(slots)))), attention


class TableNetwork(nn.Module):
    """Holds only what we train. The frozen encoder is passed in."""

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.config, size = config, config.size
        self.adapters = adapters(config.rank)
        self.dropout = nn.Dropout(config.dropout)

        self.token = nn.Linear(SIZE, size)
        self.traits = nn.Linear(len(Trait), size, bias=False)
        self.column = nn.Linear(2 * SIZE, size)
        self.column_kind = nn.Embedding(len(config.column_kinds) + 1, size)  # padding is the last
        self.column_use = nn.Linear(2 * config.turns, size, bias=False)
        self.reply_kind = nn.Embedding(len(config.reply_kinds) + 1, size)
        self.age = nn.Parameter(torch.randn(config.turns, size) / 4)
        self.turn_columns = nn.Linear(2 * size, size, bias=False)
        self.best_ties = nn.Linear(TIES, size, bias=False)
        self.tie_bias = nn.Linear(TIES, config.heads, bias=False)
        self.hops = nn.ModuleList(Hop(config) for _ in range(config.hops))
        self.norm = nn.LayerNorm(size)

        self.act = nn.Linear(size, len(config.acts))
        self.mark = nn.Linear(size, len(config.marks))
        self.place = nn.Linear(size, 3)
        self.role = nn.Linear(size, len(config.roles))
        self.sentinel = nn.Linear(size, 1)
        self.query, self.key = nn.Linear(size, 64), nn.Linear(size, 64)
        self.tie_weights = nn.Linear(size, TIES)
        for embedding in (self.column_kind, self.reply_kind):
            nn.init.normal_(embedding.weight, std=0.3)
        # Pointing starts as the encoder's own sense of likeness, which is what carries over to new domains.
        nn.init.zeros_(self.tie_weights.weight)
        nn.init.constant_(self.tie_weights.bias, 2.0)
        nn.init.zeros_(self.query.weight)

    def forward(self, batch: Batch, states: Tensor) -> Logits:
        """`states` is what `read` made of the batch."""
        length, width = batch.links.shape[1:3]
        likeness = torch.einsum("bld,bcvd->blcv", F.normalize(states.float(), dim=-1), batch.vectors)
        ties = torch.cat([batch.links, 5 * likeness], -1)  # [B, L, C, TIES]

        columns = self._kb_memory(batch)
        tokens = self.token(self.dropout(states)) + self.traits(batch.traits) + self.best_ties(ties.amax(2))
        tokens = tokens + batch.links[..., Link.LIKELIEST_VALUE] @ self.column_kind.weight[batch.kinds]
        slots = torch.cat([tokens, columns, self._utterance_memory(batch, columns)], 1)

        is_real = torch.cat([batch.pieces > 0, batch.kinds >= 0, batch.replies >= 0], 1)
        toward = self.tie_bias(ties).permute(0, 3, 1, 2)  # [B, heads, L, C]
        toward = F.pad(toward, (length, slots.shape[1] - length - width, 0, slots.shape[1] - length))
        bias = toward + toward.transpose(2, 3) + (~is_real[:, None, None] * HIDDEN).to(toward)
        for hop in self.hops:
            slots, attention = hop(slots, bias)
        slots = self.norm(slots)
        tokens, columns = slots[:, :length], slots[:, length : length + width]

        pointers = self.query(tokens) @ self.key(columns).mT / 8 + (
            ties * self.tie_weights(tokens)[:, :, None]
        ).sum(-1)
        pointers = pointers.masked_fill(batch.kinds[:, None] < 0, HIDDEN)
        return Logits(
            self.act(tokens[:, 0]).float(),
            self.mark(tokens[:, 0]).float(),
            self.place(tokens).float(),
            self.role(tokens).float(),
            torch.cat([5 * self.sentinel(tokens).float(), pointers], -1),
            attention[:, :, 0].float().mean(1),
        )

    def read(self, batch: Batch, encoder: Encoder) -> Tensor:
        """The token memory before it meets any table: [B, L, SIZE]."""
        return encoder(batch.pieces, self.adapters)

    def _kb_memory(self, batch: Batch) -> Tensor:
        """[B, C, size]. Unit vectors are scaled up so that their entries are near 1."""
        uses = batch.spoken.transpose(1, 2).flatten(2)
        meaning = self.column(self.dropout(batch.vectors.flatten(2) * SIZE**0.5 / 2))
        return meaning + self.column_kind.weight[batch.kinds] + self.column_use(uses)

    def _utterance_memory(self, batch: Batch, columns: Tensor) -> Tensor:
        """[B, T, size]: each earlier turn, as the kind of reply that it got and the columns it spoke of."""
        spoken = torch.einsum("btcu,bcd->btud", batch.spoken.to(columns), columns).flatten(2)
        return self.reply_kind.weight[batch.replies] + self.age + self.turn_columns(spoken)
