"""Links a phrase to one of a column's values, or to none of them."""

from torch import Tensor, nn
from torch.nn import functional as F

from hmn_policy.models.table.clues import CLUES

WIDTH = 48


class Linker(nn.Module):
    """Weighs the clues about each value against a sentinel."""

    def __init__(self) -> None:
        super().__init__()
        self.judge = nn.Sequential(
            nn.Linear(CLUES, WIDTH), nn.GELU(), nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, 1)
        )

    def forward(self, clues: Tensor) -> Tensor:
        """[..., V, CLUES] to [..., 1 + V] logits, the sentinel's first."""
        return F.pad(self.judge(clues).squeeze(-1), (1, 0))
