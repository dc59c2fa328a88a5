"""Dialogues as arrays.

A *place* is a token of the history or a cell. A *symbol* is what a reply is made of: the id of a
writable word, or an id past those for a value that only this dialogue holds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from heapq import nlargest
from zlib import crc32

import numpy as np

from hmn_policy.dialogue import Dialogue, Token, Turn
from hmn_policy.models.inputs.flags import Ids, Mask, TokenFlag, cell_flags, token_flags
from hmn_policy.models.inputs.goals import with_goal_spelt_out
from hmn_policy.models.inputs.vocabulary import (
    BOT,
    END,
    PAD,
    RESERVED,
    STEM_LETTERS,
    UNKNOWN,
    USER,
    Vocabulary,
)
from hmn_policy.models.settings import InputConfig
from kb.query import Row

COLUMNS_PER_TOKEN = 3
STEMS_PER_CELL = 4  # of the whole value, then of its first words
ROW_RANKS = 8  # rows further down a result share the last rank


@dataclass(frozen=True)
class EncodedDialogue:
    """One dialogue. T counts the turns to be answered: all of them, or only the last."""

    tokens: Sequence[Token]  # [L], each utterance followed by its speaker's marker
    rows: Sequence[Row]  # [R]
    column_names: Sequence[str]  # [C]
    words: Ids  # [L]
    columns: Ids  # [L, COLUMNS_PER_TOKEN]
    symbols: Ids  # [L], PAD where the token can't be copied
    stems: Ids  # [L]
    utterance_lengths: Ids  # [U]
    turn_numbers: Ids  # [T]
    token_flags: Mask  # [T, L, flags]
    cell_words: Ids  # [R, C]
    cell_columns: Ids  # [R, C]
    cell_symbols: Ids  # [R, C], PAD where the cell is empty
    cell_stems: Ids  # [R, C, STEMS_PER_CELL]
    cell_flags: Mask  # [T, R, C, flags]
    row_ranks: Ids  # [T, R]: 1 for the first row of the turn's results, 0 for a row out of sight
    targets: Ids  # [P], the symbols of all replies, each followed by END
    reply_lengths: Ids  # [T]

    @property
    def has_rows(self) -> bool:
        """All that the networks ask about their input in Python, and so what an exported one is fixed to."""
        return bool(self.rows)

    @property
    def size(self) -> tuple[int, int]:
        """Dialogues of like size pad little when batched together."""
        return len(self.turn_numbers), len(self.words) + self.cell_words.size

    def turn_by_turn(self) -> list["EncodedDialogue"]:
        """The same dialogue for each of its turns, with only that one to be answered."""
        per_turn = ("turn_numbers", "token_flags", "cell_flags", "row_ranks", "reply_lengths")
        return [
            replace(self, targets=targets, **{name: getattr(self, name)[t : t + 1] for name in per_turn})
            for t, targets in enumerate(np.split(self.targets, self.reply_lengths.cumsum()[:-1]))
        ]

    def token(self, choice: int, vocabulary: Vocabulary) -> Token:
        """A writable word or, past those, what stands at one of the L + R * C places."""
        place = choice - vocabulary.writable
        if place < 0:
            return Token(vocabulary.words[choice])
        if place < len(self.tokens):
            return self.tokens[place]
        r, c = divmod(place - len(self.tokens), len(self.column_names))
        return Token.cell(self.rows[r], self.column_names[c])


@dataclass(frozen=True)
class DialogueEncoder:
    vocabulary: Vocabulary
    config: InputConfig = field(default_factory=InputConfig)

    def encode(self, dialogues: Sequence[Dialogue], last_turn_only: bool = False) -> list[EncodedDialogue]:
        return [
            self._encode(
                with_goal_spelt_out(dialogue, self.config).turns,
                first=len(dialogue.turns) - 1 if last_turn_only else dialogue.given,
            )
            for dialogue in dialogues
        ]

    def _encode(self, turns: Sequence[Turn], first: int) -> EncodedDialogue:
        ids = _Ids(self.vocabulary)
        if self.config.shortlist:
            turns = list(_shortlisted(turns, self.config.shortlist))
        utterances = [utterance for turn in turns for utterance in (turn.user, turn.reply)][:-1]
        markers = (Token(RESERVED[USER]), Token(RESERVED[BOT]))
        tokens = [token for i, utterance in enumerate(utterances) for token in (*utterance, markers[i % 2])]
        lengths = np.array([len(utterance) + 1 for utterance in utterances])
        words = np.array([ids.word(token) for token in tokens])
        words[lengths.cumsum() - 1] = USER + np.arange(len(lengths)) % 2
        symbols, texts = np.zeros((2, len(tokens)), dtype=np.int64)
        columns = np.zeros((len(tokens), COLUMNS_PER_TOKEN), dtype=np.int64)
        if self.vocabulary.copies_words:
            symbols[:] = [ids.symbol(token) for token in tokens]
            symbols[lengths.cumsum() - 1] = PAD
        elif not self.vocabulary.grounded:
            symbols[:] = words * ((words >= len(RESERVED)) & (words < self.vocabulary.writable))
        for i, token in enumerate(tokens):
            if token.columns:
                known = [ids.column(column) for column in token.columns[:COLUMNS_PER_TOKEN]]
                symbols[i], texts[i], columns[i, : len(known)] = ids.symbol(token), ids.text(token), known

        asked, turn_numbers = turns[first:], np.arange(first, len(turns))
        rows = list({row.key: row for turn in asked for row in turn.rows}.values())
        column_names = list(dict.fromkeys(column for row in rows for column in row.cells))
        cells = np.zeros((4, max(len(rows), 1), max(len(column_names), 1)), dtype=np.int64)
        numbers = np.full(cells.shape[1:], np.nan)
        cell_stems = np.zeros((*numbers.shape, STEMS_PER_CELL), dtype=np.int64)
        for r, row in enumerate(rows):
            for c, column in enumerate(column_names):
                if column in row.cells:
                    cell = Token.cell(row, column)
                    cells[:, r, c] = ids.word(cell), ids.column(column), ids.symbol(cell), ids.text(cell)
                    numbers[r, c] = row.numbers.get(column, np.nan)
                    cell_stems[r, c] = stems_of(cell.text)
        cell_words, cell_columns, cell_symbols, cell_texts = cells

        row_ranks, newest = _ranks_and_newest(turns, first, rows)
        newest &= self.config.marks_new_rows
        ages = 2 * turn_numbers[:, None] - np.repeat(np.arange(len(lengths)), lengths)
        of_tokens = token_flags(ages, texts, columns, cell_texts, row_ranks > 0)
        current = of_tokens[..., TokenFlag.CURRENT]
        return EncodedDialogue(
            tokens=tokens,
            rows=rows,
            column_names=column_names,
            words=words,
            columns=columns,
            symbols=symbols,
            stems=np.array([stems_of(token.text)[0] for token in tokens]),
            utterance_lengths=lengths,
            turn_numbers=turn_numbers,
            token_flags=of_tokens,
            cell_words=cell_words,
            cell_columns=cell_columns,
            cell_symbols=cell_symbols,
            cell_stems=cell_stems,
            cell_flags=cell_flags(ages, texts, current, cell_texts, numbers, row_ranks > 0, newest),
            row_ranks=row_ranks,
            targets=np.array([s for turn in asked for s in (*map(ids.symbol, turn.reply), END)]),
            reply_lengths=np.array([len(turn.reply) + 1 for turn in asked]),
        )


class _Ids:
    """Numbers one dialogue's words, columns, symbols and value texts."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.symbols: dict[str, int] = {}
        self.texts: dict[str, int] = {}

    def word(self, token: Token) -> int:
        if token.columns and not self.vocabulary.knows_values:
            return UNKNOWN
        return self.vocabulary.word_ids.get(token.text, UNKNOWN)

    def column(self, name: str) -> int:
        return self.vocabulary.column_ids.get(name, UNKNOWN)

    def symbol(self, token: Token) -> int:
        word = self.word(token)
        if word != UNKNOWN and word < self.vocabulary.writable:
            return word
        if not token.columns and not self.vocabulary.copies_words:
            return UNKNOWN
        return self.symbols.setdefault(token.text, self.vocabulary.writable + len(self.symbols))

    def text(self, token: Token) -> int:
        return self.texts.setdefault(token.text, PAD + 1 + len(self.texts))


@lru_cache(maxsize=1 << 14)
def stems_of(text: str) -> tuple[int, ...]:
    """Hashes by which "groceries" matches `grocery_store`, padded to STEMS_PER_CELL."""
    words = text.lower().replace("_", " ").split()
    stems = [part[:STEM_LETTERS] if part.isalpha() else part for part in (" ".join(words), *words)]
    hashes = [1 + crc32(stem.encode(errors="replace")) for stem in stems[:STEMS_PER_CELL] if stem]
    return (*hashes, *[PAD] * (STEMS_PER_CELL - len(hashes)))


def _shortlisted(turns: Sequence[Turn], limit: int) -> Iterator[Turn]:
    """Keeps each turn's rows that were named last, and then those with the most values said so far."""
    said_at: dict[str, int] = {}
    for number, turn in enumerate(turns, 1):
        said_at.update((token.text, number) for token in turn.user)
        best = nlargest(
            limit,
            turn.rows,
            key=lambda row: (said_at.get(row.name, 0), sum(value in said_at for value in row.cells.values())),
        )
        keys = {row.key for row in best}
        yield replace(turn, rows=tuple(row for row in turn.rows if row.key in keys))
        said_at.update((token.text, number) for token in turn.reply)


def _ranks_and_newest(turns: Sequence[Turn], first: int, rows: Sequence[Row]) -> tuple[Ids, Mask]:
    """Each row's rank at each turn from `first` on, and whether the latest results brought it."""
    index = {row.key: r for r, row in enumerate(rows)}
    ranks = np.zeros((len(turns) - first, max(len(rows), 1)), dtype=np.int64)
    newest = np.zeros(ranks.shape, dtype=bool)
    before: set[str] = set()
    brought: set[str] = set()
    for t, turn in enumerate(turns, -first):
        keys = [row.key for row in turn.rows]
        brought, before = set(keys) - before or brought, set(keys)
        if t >= 0:
            places = [index[key] for key in keys]
            ranks[t, places] = np.arange(1, len(keys) + 1).clip(max=ROW_RANKS)
            newest[t, places] = [key in brought for key in keys]
    return ranks, newest
