"""What the conversation so far says about each cell and each token, turn by turn.

Shapes: T turns, L tokens of history, R rows, C columns. Column 0 holds the names.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Ids = NDArray[np.int64]


class TokenFlag(IntEnum):
    CURRENT = 0  # the user's latest value for its column
    LATEST = 1  # the last time that this value was said
    IN_KB = 2


class CellFlag(IntEnum):
    USER_SAYS = 0
    USER_SAID = 1
    CURRENT = 2
    BOT_JUST_SAID = 3
    BOT_SAID = 4
    ROW_LAST_NAMED = 5
    ROW_OFFERED = 6
    ROW_MATCHES_BEST = 7
    ROW_IS_NEWEST = 8
    HIGHEST = 9
    LOWEST = 10
    HIGHEST_NOT_OFFERED = 11
    LOWEST_NOT_OFFERED = 12
    HIGHEST_MATCHING = 13
    LOWEST_MATCHING = 14


def token_flags(ages: Ids, texts: Ids, columns: Ids, cell_texts: Ids, visible: Mask) -> Mask:
    """Flags [T, L, len(TokenFlag)] of values.

    ages [T, L] counts utterances back from the user's turn (even: the user; negative: still to come).
    texts [L] and cell_texts [R, C] number the values, with 0 for none. columns is [L, K], visible [T, R].
    """
    flags = np.zeros((*ages.shape, len(TokenFlag)), dtype=bool)
    values = np.flatnonzero(texts)
    ages, texts, columns = ages[:, values], texts[values], columns[values]
    said = ages >= 0
    by_user = said & (ages % 2 == 0)

    later = ages[0, :, None] < ages[0]  # [i, j]: i stands in a later utterance than j
    rivals = (columns[:, None, :] == columns[None, :, :1]).any(-1)
    repeats = (texts[:, None] == texts) & (values[:, None] > values)
    flags[:, values, TokenFlag.CURRENT] = by_user & ~(by_user @ (later & rivals))
    flags[:, values, TokenFlag.LATEST] = said & ~(said @ repeats)
    flags[:, values, TokenFlag.IN_KB] = said & (visible @ (cell_texts[:, :, None] == texts).any(1))
    return flags


def cell_flags(
    ages: Ids,
    texts: Ids,
    current: Mask,
    cell_texts: Ids,
    numbers: NDArray[np.float64],
    visible: Mask,
    newest: Mask,
) -> Mask:
    """Flags [T, R, C, len(CellFlag)]. numbers [R, C] is NaN where a cell has no order."""
    flags = np.zeros((len(ages), *cell_texts.shape, len(CellFlag)), dtype=bool)
    if not visible.any():
        return flags
    values = np.flatnonzero(texts)
    ages = ages[:, values]
    holds = texts[values, None, None] == cell_texts

    def cells(tokens: Mask) -> Mask:
        return (tokens @ holds.reshape(len(values), cell_texts.size)).reshape(-1, *cell_texts.shape)

    by_bot = (ages > 0) & (ages % 2 == 1)
    bot_said, is_current = cells(by_bot), cells(current[:, values])
    offered = bot_said[:, :, 0]
    named_at = (((ages >= 0) * (values + 1))[:, :, None] * holds[:, :, 0]).max(1, initial=0)
    last_named = _top(named_at * visible)
    matching = _top(is_current.sum(-1) * visible)

    flags[..., CellFlag.USER_SAYS] = cells(ages == 0)
    flags[..., CellFlag.USER_SAID] = cells((ages > 0) & ~by_bot)
    flags[..., CellFlag.CURRENT] = is_current
    flags[..., CellFlag.BOT_JUST_SAID] = cells(ages == 1)
    flags[..., CellFlag.BOT_SAID] = bot_said
    flags[..., CellFlag.ROW_LAST_NAMED : CellFlag.HIGHEST] = np.stack(
        [last_named, offered, matching, newest], axis=-1
    )[:, :, None]
    among = np.stack([visible, visible & ~offered, matching], axis=-1)[:, :, None]
    ranked = np.where(among, numbers[:, :, None], np.nan)
    flags[..., CellFlag.HIGHEST :: 2] = ranked == np.fmax.reduce(ranked, axis=1, keepdims=True)
    flags[..., CellFlag.LOWEST :: 2] = ranked == np.fmin.reduce(ranked, axis=1, keepdims=True)
    return flags & (visible[:, :, None] & (cell_texts > 0))[..., None]


def _top(scores: Ids) -> Mask:
    return (scores == scores.max(-1, keepdims=True)) & (scores > 0)
