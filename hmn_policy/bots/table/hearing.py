"""How a bot that was made from a table reads its users."""

from collections.abc import Sequence

import msgspec
from rapidfuzz import process
from rapidfuzz.distance import OSA

from hmn_policy.bots.corpus.tokens import tokenise
from hmn_policy.dialogue import Token, Utterance
from hmn_policy.models.model import Model
from hmn_policy.models.table.reader import Reader
from kb.english.words import frequency
from kb.interface import KnowledgeBase, TableError
from kb.schema import Schema


class Hearing:
    def __init__(self, model: Model, reader: Reader) -> None:
        self.schema = msgspec.convert(model.extras["schema"], Schema)
        self._reader = reader
        self._words = [word for word in model.network.vocabulary.words if word.isalpha() and word.islower()]
        tokenise("hello")  # loads spaCy now, and not in somebody's turn

    async def check_table(self, kb: KnowledgeBase) -> None:
        if changed := set(described_columns(self.schema)) ^ set(described_columns(await kb.schema())):
            raise TableError(
                f"The table's schema has changed since this model was trained: {', '.join(sorted(changed))}. "
                "Retrain with `rasa train`."
            )

    async def hear(self, texts: Sequence[str], kb: KnowledgeBase) -> list[Utterance]:
        found = zip(texts, await kb.find(texts), strict=True)
        return [tuple(map(self._spelt_right, tokenise(text, mentions))) for text, mentions in found]

    def _spelt_right(self, token: Token) -> Token:
        """Mends a slip in a word that the bot knows. The KB has mended those in values."""
        word = token.text
        if (
            token.columns
            or len(word) < 3
            or not word.isalpha()
            or frequency(word)
            or self._reader.knows(word)
        ):
            return token
        near = process.extract(
            word, self._words, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7), limit=None
        )
        ranked = [(distance, other[0] != word[0], -frequency(other), other) for other, distance, _ in near]
        return Token(min(ranked)[-1]) if ranked else token


def described_columns(schema: Schema) -> list[str]:
    return sorted(f"{column.name} ({column.kind.value})" for column in schema.columns)
