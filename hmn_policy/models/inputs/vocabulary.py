"""The words and columns that a network knows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hmn_policy.dialogue import NUMBER, Dialogue

RESERVED = ("<pad>", "<unknown>", "<end>", "<user>", "<bot>")
PAD, UNKNOWN, END, USER, BOT = range(len(RESERVED))
STEM_LETTERS = 4
FACT_SHARE = 0.9  # of a word's uses that must repeat a fact, for it to count as a value
EVERYDAY_USES = 20  # without a source, before a value can count as an ordinary word


@dataclass(frozen=True)
class Vocabulary:
    """`words[:writable]` can be generated, and `words[plain:writable]` are the table values among them.

    A grounded vocabulary holds no cell or name at all, so that the network can only copy them.
    """

    words: Sequence[str]
    plain: int
    writable: int
    columns: Sequence[str]  # after PAD and UNKNOWN
    grounded: bool = False
    copies_words: bool = False  # any word of the dialogue can be copied, whether it is writable or not
    knows_values: bool = True  # or else a value is known by its column alone, and can only be copied
    everyday: Sequence[str] = field(
        default=(), repr=False
    )  # values that are ordinary words too: "ask", "week"

    @classmethod
    def build(
        cls,
        dialogues: Sequence[Dialogue],
        grounded: bool = False,
        min_count: int = 1,
        copies_words: bool = False,
        knows_values: bool = True,
    ) -> "Vocabulary":
        """A word is writable if the replies hold it at least `min_count` times."""
        knows_values = knows_values and not grounded
        turns = [turn for dialogue in dialogues for turn in dialogue.turns]
        replied = Counter(token for turn in turns for token in turn.reply)
        counts = Counter(token.text for token in replied.elements())
        written = {token for token in replied if counts[token.text] >= min_count}
        read = Counter(token for turn in turns for token in turn.user)
        rows = {id(row): row for turn in turns for row in turn.rows}.values()

        plain = {token.text for token in written if not token.columns} - set(RESERVED)
        values = _fact_words(dialogues, counts) & plain
        plain -= values
        if knows_values:
            values |= {token.text for token in written} - plain
        # A word that was read once teaches nothing, and leaving it out trains the unknown word.
        least = max(2, min_count * copies_words)
        others = {
            token.text for token, n in read.items() if n >= least and (knows_values or not token.columns)
        }
        if knows_values:
            others.update(value for row in rows for value in row.cells.values())
        columns = {column for token in (*replied, *read) for column in token.columns}
        columns.update(column for row in rows for column in row.cells)

        writable = [*RESERVED, *sorted(plain), *sorted(values)]
        return cls(
            words=[*writable, *sorted(others - set(writable))],
            plain=len(RESERVED) + len(plain),
            writable=len(writable),
            columns=[*RESERVED[:END], *sorted(columns)],
            grounded=grounded,
            copies_words=copies_words,
            knows_values=knows_values,
            everyday=sorted(_everyday_values(dialogues, counts) & values),
        )

    @cached_property
    def word_ids(self) -> dict[str, int]:
        # Reserved names stay out, so that typing "<end>" is only an unknown word.
        return {word: i for i, word in enumerate(self.words) if i >= len(RESERVED)}

    @cached_property
    def column_ids(self) -> dict[str, int]:
        return {column: i for i, column in enumerate(self.columns)}

    @cached_property
    def is_harmless(self) -> NDArray[np.bool_]:
        """[writable]: words that state no value and hold no digit."""
        words = {*self.words[: self.plain], *self.everyday}
        return np.array([w in words and not any(map(str.isdigit, w)) for w in self.words[: self.writable]])


def _everyday_values(dialogues: Sequence[Dialogue], counts: Counter[str]) -> set[str]:
    """One-word values that replies hardly ever take from a row, and often use where none could stand."""
    rowless: Counter[str] = Counter()
    barred: Counter[str] = Counter()
    for dialogue in dialogues:
        heard: set[str] = set()
        for turn in dialogue.turns:
            heard.update(token.text[:STEM_LETTERS] for token in turn.user)
            follows_name = False
            for word in (token.text for token in turn.reply if token.columns and NUMBER not in token.columns):
                if not any(word in row.cells.values() for row in turn.rows):
                    rowless[word] += 1
                    barred[word] += follows_name or word[:STEM_LETTERS] not in heard
                follows_name = follows_name or any(word == row.name for row in turn.rows)
    often = (word for word, uses in barred.items() if uses >= EVERYDAY_USES and word.isalpha())
    return {word for word in often if rowless[word] >= FACT_SHARE * counts[word]}


def _fact_words(dialogues: Sequence[Dialogue], counts: Counter[str]) -> set[str]:
    """Words that are a fact's whole value, and that replies hardly ever hold without such a fact."""
    repeats: Counter[str] = Counter()
    for dialogue in dialogues:
        if dialogue.goal:
            values = {fact.value for fact in dialogue.goal.facts}
            repeats.update(t.text for turn in dialogue.turns for t in turn.reply if t.text in values)
    return {word for word, n in repeats.items() if n >= FACT_SHARE * counts[word]}
