"""A batch is whole dialogues, so that each utterance is encoded once for all the turns after it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor

from hmn_policy.models.inputs.encoding import EncodedDialogue
from hmn_policy.models.inputs.spans import Spans, rounded
from hmn_policy.models.inputs.vocabulary import END, PAD

# The axes of length L or P.
_LONG_AXES = {"words": 0, "columns": 0, "symbols": 0, "stems": 0, "token_flags": 1, "targets": 0}


@dataclass(frozen=True)
class Batch:
    """`EncodedDialogue`'s arrays, padded with zeros behind a first dimension B.

    The N places are the L tokens followed by the R * C cells.
    """

    dialogues: Sequence[EncodedDialogue]
    words: Tensor  # [B, L]
    columns: Tensor  # [B, L, COLUMNS_PER_TOKEN]
    symbols: Tensor  # [B, L]
    stems: Tensor  # [B, L]
    utterance_lengths: Tensor  # [B, U]
    turn_numbers: Tensor  # [B, T]
    token_flags: Tensor  # [B, T, L, flags]
    cell_words: Tensor  # [B, R, C]
    cell_columns: Tensor  # [B, R, C]
    cell_symbols: Tensor  # [B, R, C]
    cell_stems: Tensor  # [B, R, C, STEMS_PER_CELL]
    cell_flags: Tensor  # [B, T, R, C, flags]
    row_ranks: Tensor  # [B, T, R]
    targets: Tensor  # [B, P]
    reply_lengths: Tensor  # [B, T]
    utterances: Tensor  # [B, L]: which utterance each token is in
    target_turns: Tensor  # [B, P]: which of the T turns each target is in
    forward_spans: Spans
    backward_spans: Spans
    reply_spans: Spans

    def to(self, device: torch.device) -> "Batch":
        if device == self.words.device:
            return self
        parts = (getattr(self, field.name).to(device, non_blocking=True) for field in fields(self)[1:])
        return Batch(self.dialogues, *parts)

    def tensors(self) -> dict[str, Tensor]:
        """By name, of a batch that is not bucketed."""
        named = {}
        for name in (field.name for field in fields(self)[1:]):
            part = getattr(self, name)
            if isinstance(part, Spans):
                [named[name]], named[f"{name}.restore"] = part.groups, part.restore
            else:
                named[name] = part
        return named

    def holding(self, tensors: Mapping[str, Tensor]) -> "Batch":
        """The reverse of `tensors`."""

        def filled(name: str) -> Tensor | Spans:
            if isinstance(part := getattr(self, name), Spans):
                return replace(part, groups=(tensors[name],), restore=tensors[f"{name}.restore"])
            return tensors[name]

        return Batch(self.dialogues, *(filled(field.name) for field in fields(self)[1:]))  # type: ignore[arg-type]

    def turns_of(self, copies: int) -> Tensor:
        """[B, T * copies]: the turn of each reply, when every turn gets that many."""
        dialogues, turns = self.turn_numbers.shape
        return (torch.arange(turns * copies, device=self.words.device) // copies).expand(dialogues, -1)

    def copyable(self, turns: Tensor | None) -> Tensor:
        """[B, P, N]: 1 at the places that each of `turns` [B, P] may copy."""
        return of_turns((self.visible & (self.place_symbols != PAD)[:, None]).float(), turns)

    @cached_property
    def has_rows(self) -> bool:
        return any(dialogue.has_rows for dialogue in self.dialogues)

    @cached_property
    def utterance_ages(self) -> Tensor:
        """[B, T, U]: 0 for the turn's own user utterance, negative for those still to come."""
        utterances = torch.arange(self.utterance_lengths.shape[1], device=self.words.device)
        return 2 * self.turn_numbers[:, :, None] - utterances

    @cached_property
    def token_ages(self) -> Tensor:
        """[B, T, L], negative for padding too."""
        ages = 2 * self.turn_numbers[:, :, None] - self.utterances[:, None]
        return ages.masked_fill(self.words[:, None] == PAD, -1)

    @cached_property
    def visible(self) -> Tensor:
        """[B, T, N]: the places that each turn may read."""
        cells = (self.row_ranks > 0)[..., None] & (self.cell_symbols != PAD)[:, None]
        return torch.cat([self.token_ages >= 0, cells.flatten(2)], dim=2)

    @cached_property
    def place_symbols(self) -> Tensor:
        """[B, N]: what copying each place writes, or PAD where it can't be copied."""
        return torch.cat([self.symbols, self.cell_symbols.flatten(1)], dim=1)

    @cached_property
    def value_symbols(self) -> Tensor:
        """[B, N]: `place_symbols`, with PAD for plain words too."""
        return torch.cat([self.symbols * (self.columns[..., 0] != PAD), self.cell_symbols.flatten(1)], dim=1)

    @cached_property
    def place_columns(self) -> Tensor:
        """[B, N]: the first column of each place's value, or PAD for a plain word."""
        return torch.cat([self.columns[..., 0], self.cell_columns.flatten(1)], dim=1)

    @cached_property
    def previous(self) -> Tensor:
        """[B, P]: the symbol before each target, which for a reply's first is END."""
        return torch.nn.functional.pad(self.targets[:, :-1], (1, 0), value=END)

    @cached_property
    def longest_reply(self) -> int:
        return rounded(max(int(dialogue.reply_lengths.max()) for dialogue in self.dialogues))

    @cached_property
    def target_slots(self) -> Tensor:
        """[B, P]: where each target stands among T * longest_reply, for decoders that keep turns apart."""
        starts = (self.reply_lengths.cumsum(1) - self.reply_lengths).gather(1, self.target_turns)
        offsets = torch.arange(self.targets.shape[1], device=starts.device) - starts
        return self.target_turns * self.longest_reply + offsets * (self.targets != PAD)

    def in_slots(self, ids: Tensor) -> Tensor:
        """[B, T * longest_reply]: an id [B, P] for each target in those slots, and 0 in the others."""
        slots = ids.new_zeros(len(ids), self.reply_lengths.shape[1] * self.longest_reply)
        return slots.scatter_add_(1, self.target_slots, ids * (self.targets != PAD))


_PADDED = {field.name for field in fields(Batch)} & {field.name for field in fields(EncodedDialogue)}


def collate(dialogues: Sequence[EncodedDialogue], bucketed: bool = True) -> Batch:
    """If `bucketed`, sizes are rounded and spans are grouped, as suits PyTorch's compiled CPU kernels."""
    long_axes = _LONG_AXES if bucketed else {}
    arrays = {
        name: _padded([getattr(dialogue, name) for dialogue in dialogues], long_axes.get(name))
        for name in _PADDED
    }
    arrays["utterances"] = _padded(
        [_owners(dialogue.utterance_lengths) for dialogue in dialogues], long_axes.get("words")
    )
    arrays["target_turns"] = _padded(
        [_owners(dialogue.reply_lengths) for dialogue in dialogues], long_axes.get("targets")
    )
    lengths, width = arrays["utterance_lengths"], arrays["words"].shape[1]
    originals = _first_sayings(dialogues, lengths.shape[1])
    return Batch(
        dialogues=dialogues,
        forward_spans=Spans.of(lengths, width, False, originals, bucketed),
        backward_spans=Spans.of(lengths, width, True, originals, bucketed),
        reply_spans=Spans.of(arrays["reply_lengths"], arrays["targets"].shape[1], bucketed=bucketed),
        **{name: torch.from_numpy(array) for name, array in arrays.items()},
    )


def similar_groups(dialogues: Sequence[EncodedDialogue], size: int) -> list[list[int]]:
    """The dialogues' indices, in groups of `size` that pad little."""
    order = sorted(range(len(dialogues)), key=lambda i: dialogues[i].size)
    return [order[start : start + size] for start in range(0, len(order), size)]


def of_turns(per_turn: Tensor, turns: Tensor | None) -> Tensor:
    """Picks from [B, T, X] the turns [B, P], giving [B, P, X]. None stands for each turn once."""
    if turns is None:
        return per_turn
    first = torch.arange(turns.shape[0], device=turns.device)[:, None] * per_turn.shape[1]
    rest = per_turn.shape[2:]
    return per_turn.reshape(-1, *rest).index_select(0, (first + turns).reshape(-1)).view(*turns.shape, *rest)


def _first_sayings(dialogues: Sequence[EncodedDialogue], width: int) -> np.ndarray:
    """[B * U]: for each utterance, the batch's first that a network can't tell from it."""
    firsts: dict[bytes, int] = {}
    originals = np.arange(len(dialogues) * width)
    for b, dialogue in enumerate(dialogues):
        tokens = np.column_stack([dialogue.words, dialogue.columns])
        for u, (start, end) in enumerate(pairwise([0, *dialogue.utterance_lengths.cumsum().tolist()])):
            originals[b * width + u] = firsts.setdefault(tokens[start:end].tobytes(), b * width + u)
    return originals


def _owners(lengths: np.ndarray) -> np.ndarray:
    return np.repeat(np.arange(len(lengths)), lengths)


def _padded(arrays: Sequence[np.ndarray], rounded_axis: int | None) -> np.ndarray:
    shape = list(map(max, zip(*(array.shape for array in arrays), strict=True)))
    if rounded_axis is not None:
        shape[rounded_axis] = rounded(shape[rounded_axis])
    padded = np.zeros((len(arrays), *shape), dtype=arrays[0].dtype)
    for slot, array in zip(padded, arrays, strict=True):
        slot[tuple(map(slice, array.shape))] = array
    return padded
