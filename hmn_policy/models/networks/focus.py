"""Chooses the row that a turn is about, for people who don't spell values as the table does.

Shapes as in memory.py.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from hmn_policy.models.inputs.batch import Batch
from hmn_policy.models.inputs.vocabulary import PAD
from hmn_policy.models.networks.base import MASKED
from hmn_policy.models.networks.memory import HistoryMemory, TokenScorer

HEADS = 2  # room to weigh what the user wants apart from what was already said


class Evidence(nn.Module):
    """How strongly the history points at each cell: "coffee" is evidence for `coffee_or_tea_place`."""

    def __init__(self, size: int, code: int) -> None:
        super().__init__()
        self.heads = nn.ModuleList(TokenScorer(size) for _ in range(HEADS))
        self.code = nn.Linear(3 * HEADS, code, bias=False)

    def forward(self, batch: Batch, query: Tensor, history: HistoryMemory) -> Tensor:
        """An addition [B, T, R, C, code] to the cells' codes."""
        stems = batch.stems[:, :, None, None]
        shared = ((stems == batch.cell_stems.flatten(1, 2)[:, None]) & (stems != PAD)).any(3)
        weights = torch.cat([head(query, history) for head in self.heads], dim=1).sigmoid()
        cells = (weights @ shared.to(weights.dtype)).tanh().unflatten(1, (HEADS, -1)).movedim(1, 3)
        cells = cells.unflatten(2, batch.cell_words.shape[1:]) * (batch.row_ranks > 0)[..., None, None]
        rows = cells.sum(3, keepdim=True)
        behind_best = rows - rows.amax(2, keepdim=True)
        return self.code(torch.cat(torch.broadcast_tensors(cells, rows, behind_best), dim=4))


class RowFocus(nn.Module):
    """A softmax over the rows, so that they compete, by meaning ("mall") as well as by their flags."""

    def __init__(self, size: int, code: int) -> None:
        super().__init__()
        self.query = nn.Linear(size, size)
        self.state = nn.Linear(2 * code, 1, bias=False)
        self.mark = nn.Linear(1, 2 * code, bias=False)

    def forward(self, batch: Batch, query: Tensor, contents: Tensor, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The rows' states [B, T, R, 2 * code], marked by their share of the focus, and its log."""
        scores = self.query(query) @ contents.mT * query.shape[2] ** -0.5 + self.state(F.relu(rows))[..., 0]
        focus = scores.masked_fill(batch.row_ranks == 0, MASKED).log_softmax(2, dtype=torch.float32)
        return rows + self.mark(focus.exp()[..., None]), focus


def focus_loss(batch: Batch, focus: Tensor) -> Tensor:
    """The focus should fall on a row that holds the most of the reply's values. Summed over turns."""
    holds = (batch.targets[:, :, None, None] == batch.cell_symbols[:, None]) & (batch.cell_symbols != PAD)[
        :, None
    ]
    of_turn = F.one_hot(batch.target_turns, focus.shape[1]).mT.float()
    counts = (of_turn @ holds.flatten(2).float() > 0).unflatten(2, holds.shape[2:]).sum(3) * (
        batch.row_ranks > 0
    )
    most = counts.amax(2, keepdim=True)
    return -(focus.where(counts == most, MASKED).logsumexp(2) * (most[..., 0] > 0)).sum()
