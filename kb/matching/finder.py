"""Finds a table's values and numbers in a sentence, and leaves ordinary words alone."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from kb.english.cues import COMPARING, INDEFINITE, NAMING
from kb.english.words import STOP_WORDS, WEEKDAYS, WORD, fold, frequency, label_words, stem
from kb.matching.ids import Ids
from kb.matching.lexicon import REAL_WORD, Entry, Fit, Lexicon
from kb.memo import memoized
from kb.parsing.quantities import Quantity, quantities, read_cell, with_shared_unit
from kb.parsing.units import DATE
from kb.query import Mention
from kb.schema import Schema
from kb.store.columns import Numbers

# Word frequencies, as `kb.english.words.frequency` counts them.
_DISTINCTIVE = 2500  # below it, a word alone can stand for a name: "juniper"
_DISTINCTIVE_IN_A_PHRASE = 20_000  # "motor court"
_DISTINCTIVE_WITH_A_CAPITAL = 40_000  # "Pride", but not "English"
_EVERYDAY = 100_000  # above it, a name of one word needs its capital or a cue: "Room", "ask"

_BREAK = re.compile(r"[,;:.!?\n]")
_PLACE_AND_REGION = re.compile(r"\b(?:in|to|near|around)(?: [A-Z]\w+){1,3}, [A-Z]\w+(?: [A-Z]\w+)?$")
_SENTENCE_END = re.compile(r"[.!?\n]")


class Word(NamedTuple):
    folded: str
    meant: str  # its stem, with a typo mended


class Sentence:
    def __init__(self, text: str, matches: list[re.Match[str]], words: list[Word]) -> None:
        self.text = text
        self.matches = matches
        self.words = words

    def folded(self, at: int) -> str:
        return self.words[at].folded if 0 <= at < len(self.words) else ""

    def gap_before(self, at: int) -> str:
        return self.text[self.matches[at - 1].end() : self.matches[at].start()]

    def opens(self, at: int) -> bool:
        return at == 0 or bool(_SENTENCE_END.search(self.gap_before(at)))

    def capitalised(self, at: int) -> bool:
        """Whether a capital marks this word as a name, rather than the start of a sentence or shouting."""
        return self.matches[at][0][0].isupper() and not self.opens(at) and not self.text.isupper()


class Candidate(NamedTuple):
    mention: Mention
    rank: int  # among those of one length, the lowest wins


class Finder:
    def __init__(
        self, schema: Schema, lexicon: Lexicon, numbers: Sequence[Numbers], ids: Sequence[Ids] = ()
    ) -> None:
        self._ids = ids
        self._lexicon = lexicon
        self._numbers = numbers
        self._nouns = frozenset().union(*(column.nouns for column in numbers))
        self._labels = {
            column.name: {stem(word) for label in (column.name, *column.words) for word in label_words(label)}
            for column in schema.columns
        }
        nouns = label_words(f"{schema.noun} {schema.plural}")
        self._labels[schema.name_column.name].update(stem(word) for word in nouns)
        self._table_words = set().union(*self._labels.values())

    def find(self, text: str) -> list[Mention]:
        matches = list(WORD.finditer(text))
        sentence = Sentence(text, matches, [self._word(match[0]) for match in matches])
        candidates = [*self._values(sentence), *self._quantities(text)]
        candidates += [Candidate(mention, Fit.LOOSE) for ids in self._ids for mention in ids.find(text)]
        candidates.sort(key=lambda found: (found.mention.start - found.mention.end, found.rank))
        taken = bytearray(len(text))
        mentions = []
        for mention, _ in candidates:
            if not any(taken[mention.start : mention.end]):
                taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
                mentions.append(mention)
        return sorted(mentions, key=lambda mention: mention.start)

    @memoized(20_000)
    def _word(self, written: str) -> Word:
        folded = fold(written)
        return Word(folded, self._lexicon.meant(folded))

    def _quantities(self, text: str) -> Iterator[Candidate]:
        every = list(quantities(text, self._nouns))
        for found, following in zip_longest(every, every[1:]):
            written = text[found.start : found.end]
            completed = with_shared_unit(text, found, following) if following else None
            whole = read_cell(completed) if completed else None
            fitting = self._fitting(whole or found)
            if whole and any(column.convert(whole) != column.convert(found) for column in fitting):
                written = completed or written  # bare, the "1" of "1 to 2 hours" would count as minutes
            if found.unit == DATE and written.isalpha() and not fitting:
                continue  # a month's name is only a word to a table without dates
            # "after 1984" is a year even if a book has that name.
            before = text[max(found.start - 12, 0) : found.start].lower().split()
            rank = -1 if fitting and before and before[-1] in COMPARING else Fit.PART
            columns = tuple(column.column.name for column in fitting)
            yield Candidate(Mention(found.start, found.end, written, columns, is_number=True), rank)

    def _fitting(self, quantity: Quantity) -> list[Numbers]:
        fits = [(misfit, column) for column in self._numbers if (misfit := column.misfit(quantity))]
        by_unit = [fit for fit in fits if fit[0][0] == 0]
        return [column for _, column in sorted(by_unit or fits, key=lambda fit: fit[0])]

    def _values(self, sentence: Sentence) -> Iterator[Candidate]:
        spans, exact, loose = [], [], []
        words, longest = sentence.words, self._lexicon.longest
        for first in range(len(words)):
            as_written = as_meant = ""
            for last, (folded, meant) in enumerate(words[first : first + longest], first):
                as_written += folded
                as_meant += meant
                spans.append((first, last))
                exact.append(as_written)
                loose.append(as_meant)

        settled = set()
        for fit, forms in ((Fit.EXACT, exact), (Fit.LOOSE, loose), (Fit.PART, loose)):
            for at in self._lexicon.present(fit, forms):
                if at in settled:
                    continue
                first, last = spans[at]
                is_meant = self._part_is_meant if fit is Fit.PART else self._whole_is_meant
                entries = [
                    e for e in self._lexicon.entries(fit, forms[at]) if is_meant(sentence, first, last, e)
                ]
                if entries:
                    settled.add(at)
                    yield Candidate(self._mention(sentence, first, last, entries), fit + (fit is Fit.PART))

    def _mention(self, sentence: Sentence, first: int, last: int, entries: list[Entry]) -> Mention:
        text, start, end = sentence.text, sentence.matches[first].start(), sentence.matches[last].end()
        if len(entries) > 1:  # a column named just before or after comes first: "from Leeds", "Leeds depot"
            near = {word.meant for word in sentence.words[max(first - 2, 0) : last + 2]}
            before = sentence.folded(first - 1)
            entries = sorted(
                entries,
                key=lambda entry: (
                    before not in self._labels[entry.column],
                    entry.column == self._lexicon.name_column or near.isdisjoint(self._labels[entry.column]),
                    _spelt_from(text, start, entry) is None,
                ),
            )
        best = entries[0]
        # Punctuation that is part of the value is part of the mention: "Mamma Mia!", "[Untitled]".
        begin = _spelt_from(text, start, best)
        if begin is not None and begin + len(best.spelling) >= end:
            start, end = begin, begin + len(best.spelling)
        elif text[end - 2 : end] in ("'s", "\u2019s") and not best.words[-1].endswith("s"):
            end -= 2
        return Mention(start, end, best.value, tuple(dict.fromkeys(entry.column for entry in entries)))

    def _whole_is_meant(self, sentence: Sentence, first: int, last: int, entry: Entry) -> bool:
        folded = [word.folded for word in sentence.words[first : last + 1]]
        written = sentence.text[sentence.matches[first].start() : sentence.matches[last].end()]
        if (first < last or written.isdigit()) and not _joins_up(folded, written, entry):
            return False
        is_name = entry.column == self._lexicon.name_column
        if is_name and first == last and sentence.words[first].meant in self._table_words:
            return written == entry.spelling and sentence.capitalised(first)
        everyday = is_name and first == last and frequency(folded[0]) > _EVERYDAY
        if not everyday and not STOP_WORDS.issuperset(folded) and not STOP_WORDS.issuperset(entry.words):
            return True
        return self._stands_out(sentence, first, last, entry, written)

    def _stands_out(self, sentence: Sentence, first: int, last: int, entry: Entry, written: str) -> bool:
        """Whether a value that is also an everyday word ("A", "IN", "It", "other") is meant as the value."""
        is_stop = sentence.folded(first) in STOP_WORDS
        before, after = sentence.folded(first - 1), sentence.folded(last + 1)
        if not is_stop and entry.words == (sentence.folded(first),):
            named = before in NAMING or (sentence.opens(first) and after in ("", "is", "has"))
            if named and (after in STOP_WORDS or not after):
                return True
        if written not in (entry.spelling.strip("!?."), entry.spelling.removeprefix("The ")):
            return False
        labels = self._labels[entry.column] - STOP_WORDS
        if len(sentence.words) == last - first + 1 or stem(before) in labels:
            return True
        if written.islower() or written == "I" or sentence.text.isupper():
            return False
        return not sentence.opens(first) or (not written[1:].islower() and len(written) > 1)

    def _part_is_meant(self, sentence: Sentence, first: int, last: int, entry: Entry) -> bool:
        words = sentence.words
        if words[first].folded in STOP_WORDS or words[last].folded in STOP_WORDS:
            return False
        own = {stem(word): word for word in entry.words}
        if any(word.meant not in own for word in words[first : last + 1]):
            return False
        telling = [at for at in range(first, last + 1) if self._can_tell(words[at])]
        is_region = _PLACE_AND_REGION.search(sentence.text, 0, sentence.matches[last].end())
        if not telling or is_region or self._in_another_name(sentence, first, last, own):
            return False
        rarity = min(max(frequency(own[words[at].meant]), frequency(words[at].folded)) for at in telling)
        before = sentence.folded(first - 1)
        if before in INDEFINITE and rarity and not entry.is_person:
            return False  # "a steakhouse"
        if first == last and before in ("in", "from") and rarity >= REAL_WORD and not entry.is_person:
            return False  # "in London"
        if any(sentence.capitalised(at) for at in telling) or (entry.is_person and before == "by"):
            return entry.is_person or first < last or rarity < _DISTINCTIVE_WITH_A_CAPITAL
        if first < last:
            return rarity < _DISTINCTIVE_IN_A_PHRASE
        # A name's later words tend to say what kind of thing it is, so they need more: "the heron".
        leads = words[first].meant == next((stem(word) for word in entry.words if word not in STOP_WORDS), "")
        after = sentence.folded(last + 1)
        stands_alone = leads and (not after or after in STOP_WORDS)  # "the orchard", or "the pots class"
        if before == "the" and (stands_alone or stem(after) in self._labels[entry.column]):
            return rarity < _DISTINCTIVE_IN_A_PHRASE
        return rarity < (_DISTINCTIVE if leads or before == "the" or entry.is_person else REAL_WORD)

    @memoized(20_000)
    def _can_tell(self, word: Word) -> bool:
        """Whether a word could single out a name: it is no stop word, number, day, column or category."""
        if word.folded in STOP_WORDS or word.meant in self._table_words or len(word.folded) < 3:
            return False
        if word.meant in WEEKDAYS or next(quantities(word.folded), None):
            return False
        return all(
            entry.column == self._lexicon.name_column
            for entry in self._lexicon.entries(Fit.LOOSE, word.meant)
        )

    def _in_another_name(self, sentence: Sentence, first: int, last: int, own: dict[str, str]) -> bool:
        """Whether a word next to the part makes it some other name: "Seaview Inn", "Emily Austen"."""
        for at, gap in ((first - 1, first), (last + 1, last + 1)):
            if not 0 <= at < len(sentence.words) or sentence.gap_before(gap) not in (" ", "-"):
                continue
            word = sentence.words[at]
            if word.folded.isdigit() and at > last and any(map(str.isdigit, own)) and word.folded not in own:
                return True  # "Falcon 7" is not "Falcon 9"
            if word.meant in own or not self._can_tell(word):
                continue
            if sentence.capitalised(at) or (at < first and frequency(word.folded) < REAL_WORD):
                return True
            if at < first and sentence.capitalised(first) and sentence.matches[at][0].istitle():
                return frequency(word.folded) < _EVERYDAY  # it opens the sentence: "Ocean Lodge", "Try Wren"
        return False


def _spelt_from(text: str, start: int, entry: Entry) -> int | None:
    """Where the text spells the entry letter for letter, if it does so with its first word at `start`."""
    first_word = WORD.search(entry.spelling)
    begin = start - (first_word.start() if first_word else 0)
    return begin if begin >= 0 and text.startswith(entry.spelling, begin) else None


def _joins_up(folded: list[str], written: str, entry: Entry) -> bool:
    """Whether several words are the value, and don't just spell it by chance: "is land", "1, 2"."""
    if not entry.words or (_BREAK.search(written) and len(folded) > len(entry.words) and len(folded[0]) > 1):
        return False
    if re.search("[,;!?] ", written) and not _BREAK.search(entry.spelling):
        return False
    if [word for word in folded if word.isdigit()] != [word for word in entry.words if word.isdigit()]:
        return any(not word.isdigit() and not word.isalpha() for word in (*entry.words, *folded))
    if len(folded) > 2 and all(len(word) == 1 for word in folded):
        return True  # "U.S.A."
    strays = (STOP_WORDS & {folded[0], folded[-1]}).difference(entry.words)
    return not strays or "-" in written
