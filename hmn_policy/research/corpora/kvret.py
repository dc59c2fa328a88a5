"""Reads SMD as its authors published it: the KVRET JSON files, with untokenised text."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

from hmn_policy.dialogue import Dialogue, Turn, Utterance
from hmn_policy.research.corpora.files import NEEDS_KB, CorpusError, read_json
from hmn_policy.research.corpora.lexicon import Lexicon, lexicon_of, tag
from hmn_policy.research.corpora.rows import WEEK, RowBuilder, distinct

_WORD = re.compile(r"\w+|[^\w\s.']")  # the text files drop full stops and apostrophes too
_CLOCK_GAP = re.compile(r"(?<=\d) (?=[ap]m\b)")
_FORECAST = re.compile(r"(.+), low of (\S+), high of (\S+)")
_LONGEST_VALUE = 5  # words


def read_kvret(path: Path, lexicon: Lexicon) -> list[Dialogue]:
    entries = read_json(path)
    if not isinstance(entries, list):
        raise CorpusError(f"{path}: expected a list of KVRET dialogues. {NEEDS_KB}")
    dialogues = []
    for number, entry in enumerate(entries, 1):
        try:
            dialogues.append(_dialogue(entry, lexicon))
        except KeyError as error:
            raise CorpusError(f"{path}: dialogue {number} lacks {error}. {NEEDS_KB}") from error
        except (AttributeError, TypeError, ValueError) as error:
            raise CorpusError(f"{path}: dialogue {number} is not in KVRET's format: {error}") from error
    return [dialogue for dialogue in dialogues if dialogue.turns]


def _dialogue(entry: Any, lexicon: Lexicon) -> Dialogue:
    table = entry["scenario"]["kb"]
    builder = RowBuilder()
    for item in table["items"] or ():
        for fact in _facts(item, name_column=table["column_names"][0]):
            builder.add(["_".join(_words(part)) for part in fact])
    rows = distinct(builder.rows())
    row_values = lexicon_of(rows)

    turns = []
    user: Utterance = ()
    for speaker, steps in groupby(entry["dialogue"], key=lambda step: step["turn"]):
        said = _tokenise(" ".join(step["data"]["utterance"] for step in steps), row_values, lexicon)
        if speaker == "driver":
            user = said
        else:
            turns.append(Turn(user, said, rows, frozenset(token.text for token in said if token.columns)))
    return Dialogue(tuple(turns), entry["scenario"]["task"]["intent"])


def _facts(item: Mapping[str, str], name_column: str) -> Iterator[tuple[str, ...]]:
    name = item[name_column]
    for column, value in item.items():
        if column in WEEK and (forecast := _FORECAST.fullmatch(value)):
            sky, low, high = forecast.groups()
            yield from ((name, column, sky), (name, column, "low", low), (name, column, "high", high))
        elif column == "today":
            yield column, value
        elif column != name_column and value != "-":
            yield name, column, value


def _words(text: str) -> list[str]:
    return _WORD.findall(_CLOCK_GAP.sub("", text.lower()))


def _tokenise(text: str, *lexicons: Lexicon) -> Utterance:
    """Splits text into words, and joins the longest runs that spell a value."""
    words = _words(text)
    tokens = []
    start = 0
    while start < len(words):
        ends = range(min(len(words), start + _LONGEST_VALUE), start, -1)
        values = (end for end in ends if any("_".join(words[start:end]) in lexicon for lexicon in lexicons))
        end = next(values, start + 1)
        tokens.append("_".join(words[start:end]))
        start = end
    return tag(tokens, *lexicons)
