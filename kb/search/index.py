"""An FTS5 index of what each sentence of a column affirms."""

import re
import sqlite3
import threading
from array import array
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from kb.interface import TableError
from kb.memo import memoized
from kb.query import Operator
from kb.search.sentences import affirmed, is_whole_sentence, sentences_of

_TOKEN = re.compile(r"[^\W_]+")
_MOST_WORDS = 60  # of one value
_DENIED = "0not0"  # before each word of a sentence that denies something


class SentenceIndex:
    def __init__(self, cells: Iterable[str]) -> None:
        """Cells that are alike, as those of a product's variants are, are indexed once."""
        places: dict[str, int] = {}
        self._cell_of_row = np.fromiter((places.setdefault(cell, len(places)) for cell in cells), np.int32)
        self._cell_count = len(places)
        self._lock = threading.Lock()
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.execute(
            "CREATE VIRTUAL TABLE sentences USING fts5"
            "(text, content='', detail=none, columnsize=0, tokenize='porter unicode61 remove_diacritics 2')"
        )
        owners = array("i")
        self._db.executemany("INSERT INTO sentences (rowid, text) VALUES (?, ?)", _entries(places, owners))
        self._db.commit()
        self._cell_of_sentence = np.array(owners, np.int32)

    def test(self, operator: Operator, values: Sequence[str]) -> np.ndarray:
        """The rows with a sentence that affirms all the words of any one value."""
        if operator is not Operator.IS:  # that a description is silent on something proves nothing
            raise TableError("A description can only be searched with `is`, for words that it has.")
        return self._holding(tuple(values))

    @memoized(16)
    def _holding(self, values: tuple[str, ...]) -> np.ndarray:
        cells = np.zeros(self._cell_count, bool)
        for value in values:
            # Only letters and digits reach FTS5, in quotes, so none of its operators does.
            tokens = _TOKEN.findall(_indexed(value[1:-1]) if is_whole_sentence(value) else value)
            if words := " ".join(f'"{word}"' for word in tokens[:_MOST_WORDS]):
                with self._lock:
                    found = self._db.execute("SELECT rowid FROM sentences WHERE sentences MATCH ?", (words,))
                    cells[self._cell_of_sentence[np.fromiter((at for (at,) in found), np.int32)]] = True
        return cells[self._cell_of_row]


def sentences_with(values: Sequence[str], text: str) -> list[str]:
    """The sentences for which a search for these values finds this text."""
    sentences = sentences_of(text)
    holds = SentenceIndex(sentences).test(Operator.IS, values)
    return [sentence for sentence, is_found in zip(sentences, holds, strict=True) if is_found]


def _entries(cells: Iterable[str], owners: "array[int]") -> Iterator[tuple[int, str]]:
    for place, cell in enumerate(cells):
        for sentence in sentences_of(cell):
            yield len(owners), _indexed(sentence)
            owners.append(place)


def _indexed(sentence: str) -> str:
    """What it affirms, and marked words by which only the whole sentence finds it: "No strobes"."""
    if (stated := affirmed(sentence)) == sentence:
        return sentence
    return " ".join([stated, *(_DENIED + word for word in _TOKEN.findall(sentence))])
