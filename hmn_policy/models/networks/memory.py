"""The default network's two memories, each with two levels: utterances and tokens, rows and cells.

What is true of a place for the whole dialogue is stored once. What changes from turn to turn is a
small code. Shapes: B dialogues, T turns, U utterances, L tokens, R rows, C columns, P readers, D size.
A reader is one position of one reply, or a whole turn.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import torch
from torch import Tensor, nn

from hmn_policy.models.inputs.batch import of_turns

AGES = 12  # utterances further back than this share one age


class HistoryMemory(NamedTuple):
    """Padding counts as one more utterance, which is always masked."""

    tokens: Tensor  # [B, L, D]
    keys: Tensor  # [B, D + U + 1, L]: each token, and a 1 for its utterance
    ages: Tensor  # [B, T or P, U + 1]
    gates: Tensor  # [B, T or P, U + 1]: the utterance's log-gate, or MASKED
    current: Tensor  # [B, T or P, L], as are the next two: the TokenFlags
    latest: Tensor
    in_kb: Tensor

    def at(self, turns: Tensor | None) -> "HistoryMemory":
        """The same memory as the readers [B, P] see it, each from its own turn."""
        return HistoryMemory(self.tokens, self.keys, *(of_turns(per_turn, turns) for per_turn in self[2:]))

    def split(self, places: Tensor) -> tuple[Tensor, Tensor]:
        """[B, P, N] into the tokens' part and the cells'."""
        return places[:, :, : self.tokens.shape[1]], places[:, :, self.tokens.shape[1] :]

    def utterance_weights(self) -> Tensor:
        """[B, T, L]: the gate of each token's utterance."""
        return (self.gates @ self.keys[:, self.tokens.shape[2] :]).exp()


class SlotIndex(NamedTuple):
    """Where the turns have unequal numbers of readers, W slots to each turn."""

    readers: Tensor  # [B, T * W]: the reader in each slot
    slots: Tensor  # [B, P]: the slot of each reader


@dataclass(frozen=True)
class KBMemory:
    cells: Tensor  # [B, R * C, D]
    codes: Tensor  # [B, T, R * C, code]
    bias: Tensor  # [B, T or P, R * C]: the row's log-gate, or MASKED
    visible: Tensor  # [B, T or P, 1]: 0 if the turn has no rows
    width: int  # C
    focus: Tensor | None  # [B, T, R]: the log-probability that the turn is about the row
    slot_index: SlotIndex | None = None

    def at(self, turns: Tensor | None, slot_index: SlotIndex | None) -> "KBMemory":
        bias, visible = of_turns(self.bias, turns), of_turns(self.visible, turns)
        return replace(self, bias=bias, visible=visible, slot_index=slot_index)

    def read(self, weights: Tensor) -> Tensor:
        """The weighted sum [B, P, D + code] of the cells and their codes."""
        return torch.cat([weights @ self.cells, self.by_own_turn(weights, self.codes)], dim=2)

    def by_own_turn(self, vectors: Tensor, matrices: Tensor) -> Tensor:
        """Multiplies each reader's vector [B, P, X] by its own turn's matrix [B, T, X, Y]."""
        dialogues, turns, before, after = matrices.shape
        slotted = of_turns(vectors, self.slot_index.readers) if self.slot_index else vectors
        products = (slotted.reshape(dialogues, turns, -1, before) @ matrices).view(dialogues, -1, after)
        return of_turns(products, self.slot_index.slots) if self.slot_index else products


class TokenScorer(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.parts = (size, AGES, 1, 1, 1)
        self.query = nn.Linear(size, sum(self.parts))

    def forward(self, state: Tensor, history: HistoryMemory, copied: Tensor | None = None) -> Tensor:
        """Scores [B, P, L]. `copied` marks the tokens whose value this reply holds already."""
        content, age, current, in_kb, repeat = self.query(state).split_with_sizes(self.parts, dim=2)
        scores = torch.cat([content, age.gather(2, history.ages) + history.gates], dim=2) @ history.keys
        scores = scores.addcmul(current, history.current).addcmul(in_kb, history.in_kb)
        return scores if copied is None else scores.addcmul(repeat, copied)


class CellScorer(nn.Module):
    def __init__(self, size: int, code: int) -> None:
        super().__init__()
        self.parts = (size, code, 1, 1, 1)
        self.query = nn.Linear(size, sum(self.parts))

    def forward(self, state: Tensor, table: KBMemory, copied: Tensor | None = None) -> Tensor:
        """Scores [B, P, R * C]. Rows that this reply has copied from can be favoured or avoided."""
        content, code, repeat, same_row, named_row = self.query(state).split_with_sizes(self.parts, dim=2)
        scores = table.bias + table.by_own_turn(code, table.codes.transpose(2, 3))
        scores = torch.baddbmm(scores, content, table.cells.transpose(1, 2), alpha=self.parts[0] ** -0.5)
        if copied is None:
            return scores
        by_row = copied.view(*copied.shape[:2], -1, table.width)
        counts = by_row.sum(3)
        most_copied = (counts == counts.amax(2, keepdim=True)) & (counts > 0)
        rows = same_row * most_copied + named_row * by_row[..., 0]
        return (scores.addcmul(repeat, copied).view_as(by_row) + rows[..., None]).view_as(scores)
