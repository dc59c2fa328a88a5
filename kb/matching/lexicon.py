"""Every name and category value, under each form in which people may write it."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from kb.english.headers import names_people
from kb.english.words import STOP_WORDS, frequency, plain, slips, stem, words_of
from kb.memo import memoized
from kb.store.columns import Categories

REAL_WORD = 200  # a word used this often is meant as typed
MAX_WORDS = 24  # of a value that can be found in a text
_PART_WORDS = 3


class Fit(IntEnum):
    EXACT = 0  # but for case, accents, punctuation and spacing
    LOOSE = 1  # a plural or another derived form, or without the article
    PART = 2  # some of a name, or of a person in a category


class Entry(NamedTuple):
    column: str
    place: int  # a name's row, or a value's place in its column
    value: str
    spelling: str  # that was matched: the value, or one of its other words
    words: tuple[str, ...]  # of the spelling
    is_person: bool = False


class Forms:
    """A map from strings to entry numbers, kept as sorted hashes: 12 bytes each, and no strings."""

    def __init__(self, hashes: Sequence[int], entries: Sequence[int]) -> None:
        unsorted = np.asarray(hashes, np.int64)
        order = unsorted.argsort(kind="stable")
        self._hashes = unsorted[order]
        self._entries = np.asarray(entries, np.int32)[order]

    def keep_unambiguous(self, identity: np.ndarray) -> None:
        """Drops the forms whose entries are not all the same value."""
        owners = identity[self._entries]
        clash = (self._hashes[1:] == self._hashes[:-1]) & (owners[1:] != owners[:-1])
        keep = ~_among(self._hashes, self._hashes[1:][clash])
        self._hashes, self._entries = self._hashes[keep], self._entries[keep]

    def present(self, forms: Sequence[str]) -> list[int]:
        """The places in `forms` of those that are here."""
        return _among(np.fromiter(map(hash, forms), np.int64, len(forms)), self._hashes).nonzero()[0].tolist()

    def entries(self, form: str) -> np.ndarray:
        code = hash(form)
        return self._entries[self._hashes.searchsorted(code) : self._hashes.searchsorted(code, "right")]


def _among(codes: np.ndarray, sorted_codes: np.ndarray) -> np.ndarray:
    if not len(sorted_codes):
        return np.zeros(len(codes), bool)
    return sorted_codes.take(sorted_codes.searchsorted(codes), mode="clip") == codes


class Lexicon:
    """Entries are numbered with the category values first, then one name for each row."""

    def __init__(
        self,
        categories: Iterable[Categories],
        name_column: str,
        names: Iterable[str],
        name_at: Callable[[int], str],
    ) -> None:
        self.name_column = name_column
        self._name_at = name_at
        self._values = [entry for column in categories for entry in _entries_of(column)]
        self._long_words = sorted({word for entry in self._values for word in entry.words if len(word) > 7})[
            :5000
        ]
        self.longest = 1
        self._build(names)

    def _build(self, names: Iterable[str]) -> None:
        exact, vocabulary = array("q"), array("q")
        loose, loose_entries, parts, part_entries = array("q"), array("i"), array("q"), array("i")

        def add(spelling: str, words: Sequence[str], only_parts: list[str] | None = None) -> None:
            number = len(exact)
            exact.append(hash("".join(words) or spelling))
            stems = [stem(word) for word in words]
            vocabulary.extend(map(hash, stems))
            self.longest = max(self.longest, len(stems))
            for form in _loose_forms(stems):
                loose.append(hash(form))
                loose_entries.append(number)
            found = _parts(stems) if only_parts is None else only_parts
            parts.extend(map(hash, found))
            part_entries.extend([number] * len(found))

        for entry in self._values:
            add(entry.spelling, entry.words, None if entry.is_person else _rare_last_word(entry.words))
        for name in names:
            add(name, words_of(name))

        self.longest = min(self.longest + 1, MAX_WORDS)
        self._forms = {
            Fit.EXACT: Forms(exact, range(len(exact))),
            Fit.LOOSE: Forms(loose, loose_entries),
            Fit.PART: Forms(parts, part_entries),
        }
        self._forms[Fit.PART].keep_unambiguous(np.asarray(exact))
        self._vocabulary = np.unique(vocabulary)

    def present(self, fit: Fit, forms: Sequence[str]) -> list[int]:
        return self._forms[fit].present(forms)

    @memoized(4096)
    def entries(self, fit: Fit, form: str) -> list[Entry]:
        """What a form stands for. Of the many rows that may share a name, a few are enough."""
        numbers = self._forms[fit].entries(form)
        values = [self._values[number] for number in numbers[numbers < len(self._values)]]
        for row in (numbers[numbers >= len(self._values)][:8] - len(self._values)).tolist():
            name = self._name_at(row)
            values.append(Entry(self.name_column, row, name, name, tuple(words_of(name))))
        return values

    def places(self, column: str, text: str) -> list[int]:
        """The rows with this name, or the values of a category that this text spells."""
        words = words_of(text)
        loose = "".join(self.meant(word) for word in words)
        bare = "".join(self.meant(word) for word in words[1:]) if words[:1] == ["the"] else loose
        for fit, form in (
            (Fit.EXACT, "".join(words) or text),
            (Fit.LOOSE, loose),
            (Fit.LOOSE, bare),
            (Fit.PART, bare),
        ):
            if column == self.name_column:
                rows = self._forms[fit].entries(form) - len(self._values)
                found = rows[rows >= 0].tolist()
            else:
                found = [entry.place for entry in self.entries(fit, form) if entry.column == column]
            if found:  # "<5" and ">5" share a form, and only a look at the spelling parts them
                entries = [entry for entry in self.entries(fit, form) if entry.column == column]
                same = {entry.place for entry in entries if plain(entry.spelling) == plain(text)}
                others = {entry.place for entry in entries} - same if same else set()
                return [place for place in found if place not in others]
        return []

    @memoized(20_000)
    def meant(self, word: str) -> str:
        """A word's stem, or that of the table's word of which it is a typo."""
        own = stem(word)
        if not 4 <= len(word) <= 30 or not word.isalpha() or word in STOP_WORDS or self._known([own]):
            return own
        if word.endswith("s") and len(word) == 4 and self._known([word[:-1]]):
            return word[:-1]  # a word of three letters is not stemmed, so "mens" and "men" differ
        if max(frequency(word), frequency(word.removesuffix("s"))) >= REAL_WORD:
            return own
        guesses = slips(word)
        known = self._known([stem.__wrapped__(guess) for guess in guesses])  # not worth a place in the cache
        if known:
            # "waht" is "what" before it is anything in the table.
            likelier = guesses[: known[0] + 1]
            return (
                own
                if any(len(guess) > 3 and guess in STOP_WORDS for guess in likelier)
                else stem(likelier[-1])
            )
        if len(word) > 8 and not frequency(word):
            close = process.extractOne(word, self._long_words, scorer=OSA.distance, score_cutoff=2)
            if close and close[0][0] == word[0]:
                return stem(close[0])
        return own

    def _known(self, stems: list[str]) -> list[int]:
        return _among(np.fromiter(map(hash, stems), np.int64), self._vocabulary).nonzero()[0].tolist()


def _entries_of(categories: Categories) -> Iterable[Entry]:
    column = categories.column
    is_person = any(map(names_people, (column.name, *column.words)))
    spellings = [(value, place) for place, value in enumerate(categories.values)] + categories.other_words
    for spelling, place in spellings:
        yield Entry(
            column.name, place, categories.values[place], spelling, tuple(words_of(spelling)), is_person
        )


def _loose_forms(stems: list[str]) -> list[str]:
    forms = ["".join(stems)]
    if len(stems) > 1 and stems[0] in ("the", "a", "an"):
        forms.append("".join(stems[1:]))
    if "and" in stems[1:-1]:
        forms.append("".join(word for word in stems if word != "and"))
    return forms


def _parts(stems: list[str]) -> list[str]:
    """Short runs of a name's words, longer ones from its start or to its end, and its two ends alone."""
    count = min(len(stems), MAX_WORDS)
    ends = [stems[0] + stems[-1]] if count > 2 else []
    return ends + [
        "".join(stems[start:end])
        for start in range(count)
        for end in range(start + 1, count + 1)
        if end - start < count and (end - start <= _PART_WORDS or start == 0 or end == count)
    ]


def _rare_last_word(words: Sequence[str]) -> list[str]:
    """Only a rare word can stand for a longer value: "fiction" is not "non-fiction"."""
    return [stem(words[-1])] if len(words) > 1 and frequency(words[-1]) < REAL_WORD else []
