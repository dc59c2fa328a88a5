"""Text without spaces, such as Chinese, to the words that a model knows, and back."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

LONGEST_WORD = 8  # characters
_UNIT = re.compile(r"[A-Za-z]+|\d{4}年(?:\d\d?月(?:\d\d?日)?)?|\d+(?:\.\d+)?|\S")  # no word ends inside one
# Chinese has wide ones, which tables and keyboards narrow.
_NARROW = re.compile(r"(?<=[\u4e00-\u9fff])[,?!:;]")


def segment(text: str, words: Collection[str], names: Iterable[str] = ()) -> list[str]:
    """A name stays whole, and so does a run of unknown letters."""
    pattern = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    parts = re.split(f"({pattern})", text) if pattern else [text]
    return [
        word
        for i, part in enumerate(parts)
        for chunk in part.split()
        for word in ([chunk] if i % 2 else _fewest_words(_UNIT.findall(_NARROW.sub(_widened, chunk)), words))
    ]


def join(words: Iterable[str]) -> str:
    """Only Latin words get a space between them."""
    text = ""
    for word in words:
        text += (
            " " * (text[-1:].isascii() and text[-1:].isalnum() and word.isascii() and word[0].isalnum())
            + word
        )
    return text


def _widened(mark: re.Match[str]) -> str:
    return chr(ord(mark[0]) + ord("？") - ord("?"))


def _fewest_words(units: list[str], words: Collection[str]) -> Iterator[str]:
    """The cut with the fewest unknown units, and then the fewest words."""
    # For each prefix: those two counts, and its last word's start.
    best = [(0, 0, 0)]
    for end in range(1, len(units) + 1):
        starts = (at for at in range(max(end - LONGEST_WORD, 0), end) if "".join(units[at:end]) in words)
        cuts = [(best[at][0], best[at][1] + 1, at) for at in starts]
        best.append(min([(best[-1][0] + 1, best[-1][1] + 1, end - 1), *cuts]))
    found, end = [], len(units)
    while end:
        found.append("".join(units[best[end][2] : end]))
        end = best[end][2]
    for is_unknown, run in groupby(reversed(found), lambda word: word not in words and word.isalpha()):
        pieces = list(run)
        yield from ["".join(pieces)] if is_unknown else pieces
