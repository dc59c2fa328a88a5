"""Decides whether a message is one that the examples taught, word for word or as a paraphrase."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from hmn_policy.bots.table.commands import Act, Command, Op
from hmn_policy.bots.table.teaching.phrasings import ROW_MARKS, Masked, Request
from hmn_policy.lang.en.paraphrases import FILLERS, NEGATIONS, ROW
from kb.english.words import label_words, stem, words_of
from kb.schema import Schema

if TYPE_CHECKING:
    from hmn_policy.bots.table.parser import Parse, Parser

# Cosines of sentence vectors, chosen on benchmarks/lessons. A paraphrase that is missed costs a fallback,
# and one that is imagined a wrong answer, so they lean to missing.
LEAST_SIMILARITY = 0.55
NEW_WORD_COST = 0.18  # for each word that is no filler and that no example has, or has a synonym of
NEARLY_ALL = 0.75
SYNONYM = 0.65  # between two words
FEW_EXAMPLES_COST = 0.06  # for each that a lesson lacks of ENOUGH_EXAMPLES
ENOUGH_EXAMPLES = 3
RIVAL_COST = 0.15  # times the parser's confidence in another reading
TERSE = 4  # words, in a question that leaves its row unsaid: "and the damage?"
ROOT = 4  # letters


@dataclass(frozen=True)
class Lesson:
    """The examples that ask for one thing."""

    request: Request
    phrasings: tuple[str, ...]  # masked
    literals: tuple[str, ...] = ()  # table values that they hold, and that the request has no blank for
    is_known: bool = False  # the parser read them all right, so what it understands can be left to it

    @cached_property
    def sentences(self) -> frozenset[tuple[str, ...]]:
        return frozenset(tuple(words_of(text)) for text in self.phrasings)

    @cached_property
    def words(self) -> list[str]:
        return sorted({word for sentence in self.sentences for word in sentence})

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(map(stem, self.words))

    @cached_property
    def roots(self) -> frozenset[str]:
        return _roots(self.words)

    @cached_property
    def keywords(self) -> frozenset[str]:
        """The stems that nearly every example has, without which a message is about something else."""
        uses = Counter(
            each for words in self.sentences for each in {stem(w) for w in words if w not in FILLERS}
        )
        return frozenset(each for each, count in uses.items() if count >= NEARLY_ALL * len(self.sentences))

    def new_words(self, words: Sequence[str]) -> list[str]:
        return [word for word in words if word not in FILLERS and stem(word) not in self.stems]


async def recall(
    lessons: Sequence[Lesson], said: str, parse: "Parse", parser: "Parser", schema: Schema
) -> tuple[Command, float] | None:
    """The taught command, with the message's similarity to its examples."""
    readings = [
        (lesson, masked)
        for lesson in lessons
        if (masked := lesson.request.read(said, parse.mentions, schema))
        and masked.unused <= set(lesson.literals)
    ]
    for lesson, masked in readings:
        if tuple(masked.words) in lesson.sentences:
            return _pointing(lesson, masked, parse), 1.0
    scored = [
        (await _margin(lesson, masked, parse, parser), _pointing(lesson, masked, parse))
        for lesson, masked in readings
        if _could_paraphrase(lesson, masked, parse, schema)
    ]
    margin, command = max(scored, key=lambda pair: pair[0], default=(0.0, None))
    return (command, LEAST_SIMILARITY + margin) if command and margin > 0 else None


def _pointing(lesson: Lesson, masked: Masked, parse: "Parse") -> Command:
    """The parser knows more ways of pointing at rows than the mask does, such as "both"."""
    marks = [mark for mark in parse.command.marks if mark in ROW_MARKS and lesson.request.takes_rows]
    return replace(masked.command, marks=tuple(dict.fromkeys((*masked.command.marks, *marks))))


def _could_paraphrase(lesson: Lesson, masked: Masked, parse: "Parse", schema: Schema) -> bool:
    """What sentence vectors overlook. It also spares most messages the encoder."""
    words, new = masked.words, lesson.new_words(masked.words)
    is_understood = parse.command.clauses and not parse.command.unmet
    if (lesson.is_known and is_understood) or NEGATIONS.intersection(new):
        return False
    columns = {clause.column for clause in masked.command.clauses}
    labels = (schema.noun, *(column.name for column in schema.columns if column.name not in columns))
    if not (lesson.roots & _roots(words)) - _roots(label_words(" ".join(labels))):
        return False  # all that they share is what any message about this table may have
    if masked.command.act is Act.TELL and ROW not in words and (new or len(words) > TERSE):
        return False  # it is about no row, or about one that the table lacks
    if any(c.value and not c.said and c.value.lower() not in masked.text for c in masked.command.clauses):
        return False  # "today" is close to "tomorrow"
    # The parser may misread the examples' words, but what it makes of other words must not be dropped.
    taught = {(clause.column, clause.op) for clause in masked.command.clauses}
    rivals = (clause for clause in parse.command.clauses if (clause.column, clause.op) not in taught)
    return not any(set(words_of(clause.said)) & set(new) for clause in rivals)


async def _margin(lesson: Lesson, masked: Masked, parse: "Parse", parser: "Parser") -> float:
    """By how much the message is closer to the examples than it has to be."""
    new = lesson.new_words(masked.words)
    known = [word for word in lesson.words if word not in FILLERS] if new else []
    vectors = await parser.embed([masked.text, *lesson.phrasings, *new, *known])
    message, examples, new_words, known_words = np.split(
        vectors, np.cumsum([1, len(lesson.phrasings), len(new)])
    )
    centre = examples.mean(0)
    similarity = max((examples @ message[0]).max(), centre @ message[0] / np.linalg.norm(centre))
    are_synonyms = new_words @ known_words.T >= SYNONYM  # [new, known]
    covered = [*masked.words, *compress(known, are_synonyms.any(0))]
    if not lesson.keywords <= set(map(stem, covered)):
        return -1.0
    strangers = (~are_synonyms.any(1)).sum()
    return float(
        similarity
        - LEAST_SIMILARITY
        - NEW_WORD_COST * strangers
        - FEW_EXAMPLES_COST * max(ENOUGH_EXAMPLES - len(lesson.phrasings), 0)
        - RIVAL_COST * parse.confidence * _reads_otherwise(parse, masked.command)
    )


def _reads_otherwise(parse: "Parse", taught: Command) -> bool:
    own = {(clause.column, clause.op) for clause in parse.command.clauses if clause.op is not Op.UNLISTED}
    has_other_clauses = bool(own - {(clause.column, clause.op) for clause in taught.clauses})
    return has_other_clauses and not parse.command.unmet


def _roots(words: Sequence[str]) -> frozenset[str]:
    return frozenset(stem(word)[:ROOT] for word in words if word not in FILLERS)
