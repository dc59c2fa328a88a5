"""Finds the names of rows in messages that the network does not answer."""

from collections.abc import Sequence

from kb.interface import KnowledgeBase
from kb.query import Condition, Mention, Operator, Query, Row

MOST_NAMES = 10


async def named_rows(text: str, kb: KnowledgeBase) -> tuple[Row, ...]:
    [mentions] = await _name_mentions([text], kb)
    if not mentions:
        return ()
    names = tuple(dict.fromkeys(mention.value for mention in mentions))[:MOST_NAMES]
    named = Condition((await kb.schema()).name_column.name, Operator.IS, names)
    return (await kb.query(Query((named,), limit=MOST_NAMES))).rows


async def without_names(texts: Sequence[str], kb: KnowledgeBase) -> list[str]:
    remainders = []
    for text, mentions in zip(texts, await _name_mentions(texts, kb), strict=True):
        for mention in reversed(mentions):
            text = text[: mention.start] + text[mention.end :]
        remainders.append(" ".join(text.split()))
    return remainders


async def _name_mentions(texts: Sequence[str], kb: KnowledgeBase) -> list[list[Mention]]:
    column = (await kb.schema()).name_column.name
    return [[each for each in found if column in each.columns] for found in await kb.find(texts)]
