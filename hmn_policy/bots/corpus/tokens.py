"""Raw text to tokens with linked values, and tokens back to ordinary text."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from hmn_policy.dialogue import NUMBER, Token, Utterance
from kb.english.words import fold
from kb.query import Mention

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

# spaCy keeps every word that it has seen, so users' words would grow a server without bound.
MOST_WORDS_KEPT = 50_000

_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
# Angle brackets stand alone, so that nobody can type a symbol of the command language.
_CHUNK = re.compile(r"[<>]|[^\s<>]+")
_JOINS_PREVIOUS = re.compile(r"[.,;:!?)%]+|n't|'(s|m|d|re|ve|ll)?")


def tokenise(text: str, mentions: Iterable[Mention] = ()) -> Utterance:
    """Lower-case words, and one token for each value, spelt as the table spells it."""
    tokens: list[Token] = []
    done = 0
    for mention in mentions:
        tokens += _words(text[done : mention.start])
        tokens.append(
            Token(mention.value, (NUMBER, *mention.columns) if mention.is_number else mention.columns)
        )
        done = mention.end
    return (*tokens, *_words(text[done:]))


def detokenise(tokens: Sequence[Token]) -> str:
    """Joins punctuation to its word. Values are left as they are."""
    text = ""
    for before, token in zip((None, *tokens), tokens, strict=False):
        joins = not token.columns and _JOINS_PREVIOUS.fullmatch(token.text)
        if token == Token(".") and text.endswith((".", "!", "?")):
            continue  # a cell ended the sentence already
        text += token.text if joins or before in (None, Token("(")) else f" {token.text}"
    return text


def split(text: str) -> list[Token]:
    """Words as they are written."""
    return [token for chunk in _CHUNK.findall(text.translate(_QUOTES)) for token in _split_chunk(chunk)]


def _words(text: str) -> list[Token]:
    return (
        split(text.lower()) if text.isascii() else [Token(_unaccented(t.text)) for t in split(text.lower())]
    )


def _unaccented(word: str) -> str:
    return fold(word) if word.isalpha() else word


@lru_cache(maxsize=MOST_WORDS_KEPT)
def _split_chunk(chunk: str) -> tuple[Token, ...]:
    if len(_tokenizer().vocab) > MOST_WORDS_KEPT:
        _tokenizer.cache_clear()
    return tuple(Token(word.text) for word in _tokenizer()(chunk))


@cache
def _tokenizer() -> "Tokenizer":
    from spacy.lang.en import English  # takes a second

    return English().tokenizer
