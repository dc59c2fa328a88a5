"""A conversation linked to the table. A bot replies from this, and learns from it too, so the two agree."""

import asyncio
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

from hmn_policy.bots.corpus.tokens import tokenise
from hmn_policy.bots.exchanges import Exchange, rows_named
from hmn_policy.dialogue import COUNT, NUMBER, Token, Utterance
from kb.english.numbers import SMALL
from kb.interface import KnowledgeBase
from kb.query import Condition, Mention, Operator, Query, Row
from kb.schema import Kind, Schema

TURNS_READ = 20
ROWS_READ = 8
LONGEST_CELL = 40  # words of a cell that are looked for in a reply
NUMERALS = SMALL.split("|")[:21]

_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Context:
    texts: Sequence[str]  # the user's and the bot's, in turn
    mentions: Sequence[Sequence[Mention]]  # in each text
    utterances: Sequence[Utterance]
    query: Query  # such a bot writes no commands, so this is derived from the user's values
    rows: Sequence[Row]  # those that fit the query, and then those that somebody named


async def context_of(
    exchanges: Sequence[Exchange], kb: KnowledgeBase, schema: Schema, with_counts: bool
) -> Context:
    """`with_counts`, a message that changes the query is followed by the number of rows that fit.

    A reply can then copy that number. Without it, the likeliest word after "There are" would be "no".
    """
    texts = [text for each in exchanges[-TURNS_READ:] for text in (each.said, "\n".join(each.replies))]
    # A table may hold its own noun, as in the column "type: restaurant". That tells no row from another.
    mentions = [[each for each in found if each.value != schema.noun] for found in await kb.find(texts)]
    utterances = list(map(tokenise, texts, mentions))
    queries = [_derived_query(utterances[: i + 1 : 2], schema) for i in range(0, len(texts), 2)]
    asked = [query for query in dict.fromkeys(queries if with_counts else queries[-1:]) if query.conditions]
    pages = dict(zip(asked, await asyncio.gather(*map(kb.query, asked)), strict=True))
    matching = pages[queries[-1]].rows if asked else ()
    named = await rows_named(tuple(chain.from_iterable(utterances)), kb, schema)

    for t, query in enumerate(queries):
        user, bot = 2 * t, 2 * t + 1
        quoted = _quoted_cells(texts[bot], (*reversed(named), *matching), schema)
        mentions[bot] = _longest([*quoted, *mentions[bot]])
        if with_counts and query in pages and (count := pages[query].count):
            mentions[bot] = [_as_count(each, count) for each in mentions[bot]]
            if t == 0 or query != queries[t - 1]:
                utterances[user] += (Token(str(count), (COUNT,)),)
        utterances[bot] = tokenise(texts[bot], mentions[bot])
    # What looked like a name may have been part of an address.
    names = {each.value for found in mentions for each in found if schema.name_column.name in each.columns}
    rows = {row.key: row for row in (*matching, *(row for row in named if row.name in names))}
    return Context(texts, mentions, utterances, queries[-1], list(rows.values()))


def _derived_query(said: Sequence[Utterance], schema: Schema) -> Query:
    """Equality on the latest value of each category."""
    values = (
        token for utterance in said for token in utterance if token.columns and NUMBER not in token.columns
    )
    latest = {token.columns[0]: token.text for token in values}
    conditions = (
        Condition(column, Operator.IS, (value,))
        for column, value in latest.items()
        if schema.column(column).kind is Kind.CATEGORY
    )
    return Query(tuple(conditions), limit=ROWS_READ)


def _as_count(mention: Mention, count: int) -> Mention:
    if mention.is_number and mention.value.lower() in (str(count), *NUMERALS[count : count + 1]):
        return replace(mention, value=str(count), columns=(COUNT,), is_number=False)
    return mention


def _quoted_cells(text: str, rows: Sequence[Row], schema: Schema) -> Iterator[Mention]:
    """The rows' texts and numbers. The KB finds neither, since it can't know which row is meant."""
    letters = _letters(text)
    columns = [column.name for column in schema.columns if column.kind in (Kind.TEXT, Kind.NUMBER)]
    for row in rows:
        for column in columns:
            cell = row.cells.get(column, "")
            if (start := _shortest_quote(cell)) and start in letters:
                for match in _cell_pattern(cell).finditer(text):
                    yield Mention(*match.span(), cell, (column,))


def _letters(text: str) -> str:
    return "".join(_WORD.findall(text)).lower()


def _words_needed(words: Sequence[str]) -> int:
    """People cut a long cell short, and give an address without its district. A code has to be whole."""
    is_code = sum(len(word) > 2 and word.isalpha() for word in words) < 3
    return len(words) if is_code else max((len(words) + 1) // 2, 2)


@lru_cache(maxsize=1 << 14)
def _shortest_quote(cell: str) -> str:
    words = _WORD.findall(cell)[:LONGEST_CELL]
    return "".join(words[: _words_needed(words)]).lower()


@lru_cache(maxsize=1 << 12)
def _cell_pattern(cell: str) -> re.Pattern[str]:
    """Matches whatever the case, spaces and punctuation: "CB2 1AB" for "C.B 2, 1 A.B"."""
    words = _WORD.findall(cell)[:LONGEST_CELL]
    needed, gap = _words_needed(words), r"[\W_]{0,3}"
    rest = "".join(f"(?:{gap}{re.escape(word)}" for word in words[needed:]) + ")?" * len(words[needed:])
    loose = gap.join(map(re.escape, words[:needed])) + rest
    if len(_letters(cell)) < 5:  # or 4.5 would be found in 45
        loose = re.escape(cell)
    return re.compile(rf"(?<!\w)(?<!\d[.,:])(?:{re.escape(cell)}|{loose})(?!\w|[.,:]\d)", re.IGNORECASE)


def _longest(mentions: Iterable[Mention]) -> list[Mention]:
    """In the text's order. Of two that overlap the longer stays, or else the first."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda each: each.start - each.end):
        if all(mention.end <= other.start or other.end <= mention.start for other in kept):
            kept.append(mention)
    return sorted(kept, key=lambda each: each.start)
