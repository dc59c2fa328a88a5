"""Turns an example's reply into a template, by finding the row's cells in it."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from hmn_policy.bots.table.rendering.cells import Cells
from hmn_policy.bots.table.rendering.wordings import placeholder
from hmn_policy.lang.en.labels import with_unit
from hmn_policy.lang.en.paraphrases import CALENDAR_WORDS, COUNTED
from kb.english.words import WORD, fold, frequency, words_of
from kb.query import Mention, Row
from kb.schema import Kind, Schema

COUNT = "{count}"
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")


class UnusableError(Exception):
    """Why a step of an example teaches nothing."""


@dataclass(frozen=True)
class Blank:
    start: int
    end: int
    column: str | None  # None for the count of a search's matches


@dataclass(frozen=True)
class LinkedReply:
    text: str
    mentions: Sequence[Mention]
    blanks: tuple[Blank, ...] = ()  # in order, and without overlaps

    @classmethod
    def about(
        cls,
        rows: Sequence[Row],
        text: str,
        mentions: Sequence[Mention],
        likely: Collection[str],
        schema: Schema,
    ) -> "LinkedReply":
        """Of two cells that are equal, the one in a `likely` column is taken."""
        found = [blank for row in rows for blank in _cells_in(text, mentions, row, schema)]
        blanks: list[Blank] = []
        for blank in sorted(found, key=lambda blank: (blank.start, -blank.end, blank.column not in likely)):
            if not blanks or blank.start >= blanks[-1].end:
                blanks.append(blank)
        return cls(text, mentions, tuple(blanks))

    def counting(self, count: int) -> "LinkedReply":
        """With that number as a blank, wherever it stands."""
        numbers = (match for match in self._numbers() if match[0] in (str(count), f"{count:,}"))
        blanks = (*self.blanks, *(Blank(*match.span(), None) for match in numbers))
        return LinkedReply(self.text, self.mentions, tuple(sorted(blanks, key=lambda blank: blank.start)))

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(blank.column for blank in self.blanks if blank.column))

    @property
    def template(self) -> str:
        parts, done = [], 0
        for blank in self.blanks:
            parts += [
                _escaped(self.text[done : blank.start]),
                placeholder(blank.column) if blank.column else COUNT,
            ]
            done = blank.end
        return "".join((*parts, _escaped(self.text[done:])))

    def numbers(self, keep: Sequence[str]) -> list[str]:
        """Those that are neither cells nor kept."""
        kept = {number for text in keep for number in _NUMBER.findall(text)}
        return [match[0] for match in self._numbers() if match[0] not in kept]

    def counts(self, keep: Sequence[str], schema: Schema) -> list[str]:
        """The numbers that could be counts of rows, going by the word after each."""
        values = [self.text[m.start : m.end] for m in self.mentions if not m.is_number]
        counted = COUNTED.union(*map(words_of, (schema.noun, schema.plural, *values)))
        found = re.finditer(r"(?<![^\s(])(\d+(?:,\d{3})*)(?:[.,!;:)]*$|[.,!;:)]+ | (\w+))", self.text)
        return [m[1] for m in found if m[1] in self.numbers(keep) and (not m[2] or fold(m[2]) in counted)]

    def require_no_other_values(self, keep: Sequence[str], schema: Schema, *, allows_numbers: bool) -> None:
        """Whatever is not copied would be said of every row, and long after the table has changed."""
        labels = (schema.noun, schema.plural, *(column.name for column in schema.columns))
        own = {word for text in (*keep, *labels) for word in words_of(text)}
        spans = [(m.start, m.end) for m in self.mentions if not m.is_number]
        spans += [match.span() for match in _names_in(self.text)]
        strays = [self.text[start:end] for start, end in spans if self._is_free(start, end)]
        strays = [text for text in strays if not own.issuperset(words_of(text))]
        if allows_numbers:
            strays = [text for text in strays if fold(text).removesuffix("s") not in CALENDAR_WORDS]
        else:
            strays += self.numbers(keep)
        if strays:
            raise UnusableError(
                f"the table does not hold {strays[0]!r} for the row that this reply is about. If it is true "
                f'whatever the table says, give the story `metadata: {{keep: ["{strays[0]}"]}}`'
            )

    def _numbers(self) -> Iterator[re.Match[str]]:
        return (match for match in _NUMBER.finditer(self.text) if self._is_free(*match.span()))

    def _is_free(self, start: int, end: int) -> bool:
        return not any(blank.start < end and start < blank.end for blank in self.blanks)


def _cells_in(text: str, mentions: Sequence[Mention], row: Row, schema: Schema) -> Iterator[Blank]:
    """As the table spells them, or as the bot would."""
    for name, cell in row.cells.items():
        column = schema.column(name)
        if column.kind is Kind.YES_NO or cell.lower() == schema.noun:
            continue
        spellings = {cell, with_unit(cell, column), Cells(schema, date.today()).text(row, name)}
        pattern = "|".join(re.escape(" ".join(s.split())) for s in sorted(spellings, key=len, reverse=True))
        for match in re.finditer(rf"(?<![\w.])(?<!\d[,:])(?:{pattern})(?!\w|[.,:]\d)", text, re.IGNORECASE):
            # The 30 of "30 days" is no price.
            wider = (m for m in mentions if m.is_number and m.start <= match.start() and match.end() < m.end)
            if all(name in mention.columns for mention in wider):
                yield Blank(*match.span(), name)
        if column.kind in (Kind.NAME, Kind.CATEGORY):  # without its accents, say
            yield from (
                Blank(m.start, m.end, name) for m in mentions if m.value == cell and _is_spelt(m, text)
            )


def _is_spelt(mention: Mention, text: str) -> bool:
    return words_of(text[mention.start : mention.end]) == words_of(mention.value)


def _names_in(text: str) -> Iterator[re.Match[str]]:
    """Capitalised words, other than ordinary ones that open a sentence."""
    for word in WORD.finditer(text):
        opens = re.search(r'(?:^|[.!?:"“])\W*$', text[: word.start()])
        root = re.split("['\u2019]", word[0])[0]
        if root.istitle() and len(root) > 1 and not (opens and (frequency(fold(root)) or root != word[0])):
            yield word


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
