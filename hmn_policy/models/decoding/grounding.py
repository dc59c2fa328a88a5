"""The decoding mask that keeps a served bot from inventing a value or giving one row another's."""

import torch
from torch import Tensor

from hmn_policy.models.inputs.batch import Batch, of_turns
from hmn_policy.models.inputs.flags import CellFlag
from hmn_policy.models.inputs.vocabulary import PAD, Vocabulary


class Grounding:
    """What each of the replies [B, P] may write next.

    A value is never generated. It is a row's name, a cell of the row under discussion, or, until the
    reply names a row, something from the user's side. The state [B, P, 1 + R] says whether the reply has yet
    to name a row, and then which row is under discussion.
    """

    def __init__(self, vocabulary: Vocabulary, batch: Batch, turns: Tensor) -> None:
        self.words = torch.from_numpy(vocabulary.is_harmless).to(turns.device).expand(*turns.shape, -1)
        self.tokens = of_turns(batch.token_ages, turns) % 2 == 0  # the user's
        self.is_name = torch.arange(batch.cell_symbols.shape[2], device=turns.device) == 0
        rows = of_turns(batch.row_ranks, turns) > 0
        names = batch.cell_symbols[:, None, :, 0]
        self.names = names.where(rows & (names != PAD), -1)
        last_named = of_turns(batch.cell_flags[:, :, :, 0, CellFlag.ROW_LAST_NAMED], turns)
        subject = _first(rows & (rows.sum(2, keepdim=True) == 1) | last_named)
        self.first = torch.cat([torch.ones_like(subject[..., :1]), subject], dim=2)
        self.fixed: Tensor | None = None
        if not batch.has_rows:  # then nothing that a reply writes changes what it may write
            self.fixed = self.allowed(turns, self.first)[0]

    def allowed(self, previous: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """[B, P, writable + N] once the symbols `previous` are written, and the new state."""
        if self.fixed is not None:
            return self.fixed, state
        named = _first(self.names == previous[..., None])
        names_one = named.any(2, keepdim=True)
        state = torch.cat([~names_one, named], dim=2) & names_one | state & ~names_one
        cells = state[..., 1:, None] | self.is_name
        return torch.cat([self.words, self.tokens & state[..., :1], cells.flatten(2)], dim=2), state


def _first(rows: Tensor) -> Tensor:
    return rows & (rows.long().cumsum(2) == 1)
