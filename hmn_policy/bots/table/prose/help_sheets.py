"""Matches a message with the questions of a help sheet, by meaning, and gives the answer as it stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from hmn_policy.bots.table.commands import Act, Clause, Command, Op
from hmn_policy.bots.table.outcomes import RESPONSE_PREFIX
from hmn_policy.bots.table.prose.passages import Embed
from hmn_policy.bots.table.prose.spelling import mended
from hmn_policy.bots.table.rendering.composer import Composer
from hmn_policy.bots.table.turn import as_json
from hmn_policy.dialogue import Reply
from hmn_policy.lang.en.messages import CHATTER, YES_OR_NO
from hmn_policy.models.table.matcher import entry_text, standing
from kb.english.words import STOP_WORDS, frequency, stem, words_of
from kb.interface import MAX_LIMIT, KnowledgeBase
from kb.query import Query, Row
from kb.schema import Role, Schema

# A message's likeness to a row is a cosine: with its question, or with its question and answer together.
LEAST_STANDING = 0.35
MARGIN = 0.05  # within which the second best is given too
SURE = 0.65  # below this the reply says which question it answers
SAME = 0.85  # and so it does below this, for an answer that starts with a yes or a no
KEYED = 0.55  # at least, of the one row that has a rare word of the message
RARE = 200  # by `frequency`
VERBATIM = 0.97
ANSWER_READ = 300  # characters


@dataclass(frozen=True)
class HelpMatch:
    schema: Schema
    rows: tuple[Row, ...]  # one, or two that are as likely
    likeness: float

    def reply(self, composer: Composer) -> Reply:
        question, answer = self.schema.name_column.name, self.schema.having(Role.ANSWER)[0].name
        is_plain = len(self.rows) == 1 and self.likeness >= (
            SAME if YES_OR_NO.match(self.rows[0].cells[answer]) else SURE
        )
        response = RESPONSE_PREFIX + ("help_answer" if is_plain else "help_nearest")
        cells = composer.cells
        text = "\n".join(
            composer.say(
                response, {"answer": partial(cells.text, row, answer), "question": partial(cells.name, row)}
            )
            for row in self.rows
        )
        asked = (*(Clause(question, Op.IS, row.name) for row in self.rows), Clause(answer, Op.ASK))
        query, confidence = Query(keys=tuple(row.key for row in self.rows)), round(min(self.likeness, 1.0), 4)
        details = {
            "confidence": confidence,
            "command": Command(Act.TELL, asked),
            "response": response,
            "query": query,
            "sources": cells.sources,
            "unmet": (),
        }
        return Reply(text, confidence, query, cells.sources, metadata=as_json(details))


@dataclass(frozen=True)
class HelpSheet:
    kb: KnowledgeBase
    schema: Schema
    embed: Embed

    async def match(self, said: str, least: float = 0.0) -> HelpMatch | None:
        """`least` is the likeness that it has to reach."""
        answer = self.schema.having(Role.ANSWER)[0].name
        rows = [row for row in await self.rows() if answer in row.cells]
        # To be that alike takes shared words, which are far quicker to look for.
        if not rows or (least >= SURE and not any(_shares_words(said, row.name) for row in rows)):
            return None
        wholes = [entry_text(row.name, row.cells[answer][:ANSWER_READ]) for row in rows]
        vectors = await self.embed([mended(said, wholes), *(row.name for row in rows), *wholes])
        likeness = (vectors[1:] @ vectors[0]).reshape(2, -1).max(axis=0)
        if (keyed := _with_rare_word(said, wholes)) is not None:
            likeness[keyed] = max(likeness[keyed], KEYED)
        best, *others = np.argsort(-likeness, kind="stable")
        top = float(likeness[best])
        if top < least or standing(top, likeness[others].tolist()) < LEAST_STANDING:
            return None
        # A sheet may put one answer under several questions.
        rivals = [at for at in others if rows[at].cells[answer] != rows[best].cells[answer]]
        close = [rows[at] for at in rivals[:1] if top - likeness[at] < MARGIN and top < VERBATIM]
        return HelpMatch(self.schema, (rows[best], *close), top)

    async def rows(self) -> list[Row]:
        page = await self.kb.query(Query(limit=MAX_LIMIT))
        rows = list(page.rows)
        for offset in range(MAX_LIMIT, page.count, MAX_LIMIT):
            rows += (await self.kb.query(Query(limit=MAX_LIMIT, offset=offset))).rows
        return rows


def _with_rare_word(said: str, texts: Sequence[str]) -> int | None:
    """The encoder knows no brands, so "do you take Venmo?" is far from the answer that lists it."""
    words = set(words_of(said)) - STOP_WORDS - CHATTER
    rare = {stem(word) for word in words if len(word) > 2 and word.isalpha() and frequency(word) < RARE}
    having = [at for at, text in enumerate(texts) if rare and not rare.isdisjoint(_stems(text))]
    return having[0] if len(having) == 1 else None


def _shares_words(said: str, question: str) -> bool:
    return not _stems(said).isdisjoint(_stems(question))


@lru_cache(maxsize=10_000)
def _stems(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words_of(text) if word not in STOP_WORDS)
