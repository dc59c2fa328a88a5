"""The decoding mask that keeps a bot from inventing a value or giving one row another's."""

import torch
from torch import Tensor

from hmn_policy.models.inputs.batch import Batch, of_turns
from hmn_policy.models.inputs.encoding import stems_of
from hmn_policy.models.inputs.flags import CellFlag, TokenFlag
from hmn_policy.models.inputs.vocabulary import PAD, Vocabulary


class Grounding:
    """What each of the replies [B, P] may write next.

    The *subject* is the rows with the name that was said last. Once a reply has named a row, a value is a
    name or a cell of the subject. Until then it may also be the user's and, if there is no subject, a cell
    of any row. Such a cell can only be followed by the name of a row that holds it.

    The state [B, P, 1 + 2 R] says whether the reply has yet to name a row, which rows' cells it may give,
    and which rows it may name.
    """

    def __init__(self, vocabulary: Vocabulary, batch: Batch, turns: Tensor) -> None:
        rows = of_turns(batch.row_ranks, turns) > 0
        self.is_name = torch.arange(batch.cell_symbols.shape[2], device=turns.device) == 0
        cells = batch.cell_symbols[:, None]
        self.cells = cells.where(rows[..., None] & (cells != PAD), -1)  # [B, P, R, C]
        subject = of_turns(batch.cell_flags[:, :, :, 0, CellFlag.ROW_LAST_NAMED], turns)
        has_none = ~subject.any(2, keepdim=True)
        self.first = torch.cat([torch.ones_like(has_none), subject | has_none, rows], dim=2)

        harmless = torch.from_numpy(vocabulary.is_harmless).to(turns.device)
        symbols = batch.symbols
        is_plain = harmless[symbols.clamp(max=vocabulary.writable - 1)] & (symbols < vocabulary.writable)
        self.always = torch.cat([harmless.expand(symbols.shape[0], -1), is_plain], dim=1)[:, None]

        ages = of_turns(batch.token_ages, turns)
        by_user = (ages >= 0) & (ages % 2 == 0)
        # What the bot itself said of something that is in no row, such as a value in its own API call.
        unlisted = ~of_turns(batch.token_flags[..., TokenFlag.IN_KB], turns)
        repeated = unlisted & (ages > 0) & (batch.columns[:, None, :, 0] != PAD) & has_none
        self.before_name = torch.cat([_reworded(vocabulary, batch, by_user), by_user | repeated], dim=2)
        words = torch.arange(vocabulary.writable, device=turns.device).expand(symbols.shape[0], -1)
        free = (self.always | self.before_name).float()
        written = torch.cat([words, symbols], dim=1)[:, None].expand_as(free)
        # By symbol [B, P, V + N]: those that can be written without being a claim about some row.
        counts = torch.cat([free, self.cells.flatten(2).float()], dim=2) * 0
        self.is_free = counts.scatter_add(2, written, free) > 0

        # [B, 2 R, L]: the network may well copy a row's cell or name from where somebody said it.
        alike = (batch.cell_symbols[..., None] == symbols[:, None, None]) & (symbols != PAD)[:, None, None]
        said = torch.cat([(alike & ~self.is_name[:, None]).any(2), alike[:, :, 0]], dim=1).float()
        self.said, self.rows, self.writable = said, torch.cat([rows, rows], dim=2), vocabulary.writable

        self.fixed: Tensor | None = None
        if not batch.has_rows:  # then nothing that a reply writes changes what it may write
            self.fixed = self.allowed(turns * 0, self.first)[0]

    def allowed(self, previous: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """[B, P, V + N] once the symbols `previous` are written, and the new state."""
        if self.fixed is not None:
            return self.fixed, state
        is_unnamed, (subject, nameable) = state[..., :1], state[..., 1:].chunk(2, dim=2)
        holds = self.cells == previous[..., None, None]
        named, holders = holds[..., 0], holds.any(3)
        names_one = named.any(2, keepdim=True)
        is_unnamed = is_unnamed & ~names_one
        subject = named | subject & ~names_one
        is_claim = holders.any(2, keepdim=True) & ~self.is_free.gather(2, previous[..., None])
        nameable = nameable & (holders | ~is_claim) | ~is_unnamed
        cells = subject[..., None] & ~self.is_name | nameable[..., None] & self.is_name
        state = torch.cat([is_unnamed, subject, nameable], dim=2)
        free = self.always | self.before_name & is_unnamed
        tokens = free[..., self.writable :] | ((state[..., 1:] & self.rows).float() @ self.said > 0)
        return torch.cat([free[..., : self.writable], tokens, cells.flatten(2)], dim=2), state


def _reworded(vocabulary: Vocabulary, batch: Batch, by_user: Tensor) -> Tensor:
    """[B, P, V]: the values that the user gave in another form, such as "moderately" for `moderate`."""
    numbered = enumerate(vocabulary.words[vocabulary.plain : vocabulary.writable], vocabulary.plain)
    stems = {PAD: -1} | {word: stems_of(value)[0] for word, value in numbered if value.isalpha()}
    # Few values are single words, so only those are compared. All others get the answer of PAD.
    places = {word: place for place, word in enumerate(stems)}
    alike = batch.stems[..., None] == by_user.new_tensor([*stems.values()], dtype=torch.long)
    found = by_user.float() @ alike.float() > 0
    spread = [places.get(word, 0) for word in range(vocabulary.writable)]
    return found.index_select(2, by_user.new_tensor(spread, dtype=torch.long))
