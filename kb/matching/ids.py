"""Finds ids, SKUs and phone numbers, however they are spaced and punctuated."""

import re
from collections.abc import Iterator

from kb.english.cues import NUMBERING
from kb.english.roles import PHONE
from kb.english.words import label_words
from kb.matching.lexicon import Forms
from kb.query import Mention
from kb.schema import Column
from kb.store.rows import Rows

_PIECE = re.compile(r"[^\W_]+")
_JOINT = re.compile(r"[ ()./_-]{1,3}")
_MOST_PIECES = 6
_LOCAL_DIGITS = 9  # of a phone number: what is left without the codes for the country and the trunk
_LONGEST_AMOUNT = 6  # digits; a longer number is hardly a price or a year


class Ids:
    def __init__(self, column: Column, rows: Rows) -> None:
        self._column, self._rows = column.name, rows
        self._is_phone = bool(re.fullmatch(PHONE, " ".join(label_words(column.label or column.name))))
        self._cues = NUMBERING | set(label_words(column.name))
        forms = {row: form for row, cell in enumerate(rows.column(column.name)) if (form := self._form(cell))}
        self._forms = Forms(list(map(hash, forms.values())), list(forms))

    def positions(self, text: str) -> list[int]:
        return self._forms.entries(self._form(text)).tolist()

    def find(self, text: str) -> Iterator[Mention]:
        spans = list(self._spans(text))
        for at in self._forms.present([self._form(text[start:end]) for start, end in spans]):
            start, end = spans[at]
            cells = self._rows.read(self.positions(text[start:end])[0])[1]
            cell = cells[self._rows.names.index(self._column)]
            if self._is_meant(text[:start], text[start:end], cell):
                yield Mention(start, end, cell, (self._column,))

    def _form(self, text: str) -> str:
        form = "".join(_PIECE.findall(text)).casefold()
        return form[-_LOCAL_DIGITS:] if self._is_phone and form.isdigit() else form

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Runs of letters and digits that are not part of a longer code."""
        pieces = list(_PIECE.finditer(text)) if re.search(r"[\d_-]", text) else []
        for first, piece in enumerate(pieces):
            if re.search(r"\w[./_-]$", text[max(piece.start() - 2, 0) : piece.start()]):
                continue
            end = piece.start()
            for last in pieces[first : first + _MOST_PIECES]:
                if last is not piece and not _JOINT.fullmatch(text, end, last.start()):
                    break
                end = last.end()
                if not re.match(r"[./_-]\w", text[end : end + 2]):
                    yield piece.start(), end

    def _is_meant(self, before: str, written: str, cell: str) -> bool:
        """A short number is an id only after a word that says so, and words only as the cell joins them."""
        form = self._form(written)
        if form.isdigit():
            cue = re.findall(r"#|[^\W\d]+", before[-20:].lower())[-1:]
            return len(form) > _LONGEST_AMOUNT or not self._cues.isdisjoint(cue)
        if not any(map(str.isdigit, form)):
            return written.casefold() == cell.casefold() and not written.isalpha()
        return " " not in written or " " in cell or len(form) > 4
