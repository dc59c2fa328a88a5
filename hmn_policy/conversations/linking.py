"""A conversation in plain text, as a Dialogue with the values and rows that a bot would have seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hmn_policy.bots.corpus.context import context_of
from hmn_policy.bots.corpus.corpus_form import CorpusForm, as_word
from hmn_policy.bots.exchanges import Exchange
from hmn_policy.dialogue import COUNT, NUMBER, Dialogue, Turn
from kb.interface import MAX_LIMIT, KnowledgeBase
from kb.query import Mention, Query
from kb.schema import Kind

UNSCORED = ((), (NUMBER,), (COUNT,))  # the first column of words that are no table's value


@dataclass(frozen=True)
class LinkedConversation:
    dialogue: Dialogue
    replies: Sequence[tuple[str, Sequence[Mention]]]  # as they were written


async def link(exchanges: Sequence[Exchange], kb: KnowledgeBase, to_learn: bool) -> LinkedConversation:
    """A turn `to_learn` from also sees any row that its reply names, or it would teach making names up."""
    schema = await kb.schema()
    form, turns, replies = CorpusForm(schema), [], []
    for t, exchange in enumerate(exchanges):
        after = await context_of(exchanges[: t + 1], kb, schema, with_counts=True)
        unanswered = [*exchanges[:t], replace(exchange, replies=())]
        seen = after if to_learn else await context_of(unanswered, kb, schema, with_counts=False)
        user, reply = map(form.utterance, after.utterances[-2:])
        values = frozenset(token.text for token in reply if token.columns[:1] not in UNSCORED)
        turns.append(Turn(user, reply, form.rows(seen.rows), values))
        replies.append((after.texts[-1], after.mentions[-1]))
    return LinkedConversation(Dialogue(tuple(turns)), replies)


async def category_values(kb: KnowledgeBase) -> set[str]:
    schema = await kb.schema()
    columns = [column.name for column in schema.columns if column.kind is Kind.CATEGORY]
    found = [await kb.values(column, Query(limit=MAX_LIMIT)) for column in columns]
    return {as_word(value) for each in found for value in each.commonest if value != schema.noun}
