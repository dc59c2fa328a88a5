"""A table, a message and the turns before it, as the network's inputs. Pretraining uses the same code."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from tokenizers import Encoding

from hmn_policy.bots.table.commands import PastTurn
from hmn_policy.bots.table.parser.labels import column_kind
from hmn_policy.lang.en.cues import PLAIN_HEADERS
from hmn_policy.lang.en.phrases import Sense, phrase_of
from hmn_policy.models.table.config import NetworkConfig
from hmn_policy.models.table.inputs import ColumnMemory, Inputs, Link, Trait
from hmn_policy.models.table.matcher import entry_text
from kb.english.words import STOP_WORDS, fold, label_words, plain, stem
from kb.parsing.cells import split_values
from kb.query import Mention, Row
from kb.schema import Column, Kind, Schema

SAMPLES = 8  # of a column's values
LONGEST_SAMPLE = 80  # characters

Word = tuple[slice, int, int]  # its pieces, and where it starts and ends in the text


@dataclass(frozen=True)
class EncodedTable:
    schema: Schema
    memory: ColumnMemory
    places: Mapping[str, int]  # of the columns, by name
    header_words: Mapping[str, list[int]]  # the columns whose header has each stem
    nouns: frozenset[str]
    entries: tuple[str, ...]  # for the matcher: each header, and then each with its values


def column_texts(schema: Schema, rows: Sequence[Row]) -> list[list[str]]:
    """For each column, the texts that stand for its header, and then those for its values."""
    groups = []
    for column in schema.columns:
        header = _plain_header(column)
        labels = [schema.noun] if column.kind is Kind.NAME else [header, *column.words[:SAMPLES]]
        if column.kind in (Kind.NUMBER, Kind.YES_NO):  # bare numbers mean nothing to the encoder
            groups += [labels, [f"{header} {column.unit}".strip()]]
            continue
        cells = [row.cells[column.name] for row in rows if column.name in row.cells]
        values = Counter(
            value for cell in cells for value in (split_values(cell) if column.several else [cell])
        )
        samples = values.most_common(SAMPLES if column.kind is Kind.CATEGORY else SAMPLES // 2)
        groups += [labels, [value[:LONGEST_SAMPLE] for value, _ in samples] or labels]
    return groups


def encode_table(
    schema: Schema, groups: Sequence[Sequence[str]], vectors: np.ndarray, config: NetworkConfig
) -> EncodedTable:
    """`vectors` has a row for each text in the `groups` that `column_texts` gave."""
    sums = np.add.reduceat(vectors, np.cumsum([0, *map(len, groups[:-1])]))
    vectors = (sums / np.linalg.norm(sums, axis=1, keepdims=True)).reshape(len(schema.columns), 2, -1)
    kinds = np.array([config.column_kinds.index(column_kind(column)) for column in schema.columns])

    header_words: dict[str, list[int]] = {}
    for place, column in enumerate(schema.columns):
        for word in _stems(column.name, _plain_header(column), *column.words):
            header_words.setdefault(word, []).append(place)
    places = {column.name: place for place, column in enumerate(schema.columns)}
    memory = ColumnMemory(vectors.astype(np.float16), kinds)
    headers = [labels[0] for labels in groups[::2]]
    entries = (*headers, *map(entry_text, headers, (", ".join(values[:5]) for values in groups[1::2])))
    return EncodedTable(schema, memory, places, header_words, _stems(schema.noun, schema.plural), entries)


def encode_message(
    said: str,
    encoding: Encoding,
    mentions: Sequence[Mention],
    history: Sequence[PastTurn],
    table: EncodedTable,
    config: NetworkConfig,
) -> Inputs:
    traits = np.zeros((len(encoding), len(Trait)), bool)
    links = np.zeros((len(encoding), len(table.places), len(Link)), bool)
    for pieces, start, end in words_in(encoding):
        word = stem(fold(said[start:end]))
        traits[pieces, Trait.CAPITALISED] = said[start].isupper()
        traits[pieces, Trait.IS_NOUN] = word in table.nouns
        for place in table.header_words.get(word, ()):
            links[pieces, place, Link.HEADER_WORD] = True

    name = table.schema.name_column.name
    for mention in mentions:
        pieces = pieces_between(encoding, mention.start, mention.end)
        traits[pieces, Trait.IN_NUMBER] = mention.is_number
        traits[pieces, Trait.IN_NAME] = name in mention.columns
        traits[pieces, Trait.IN_VALUE] = not mention.is_number and mention.columns != (name,)
        traits[pieces, Trait.MATCHES_EXACTLY] = plain(said[mention.start : mention.end]) == plain(
            mention.value
        )
        traits[pieces][:1, Trait.STARTS_MATCH] = True
        for rank, column in enumerate(column for column in mention.columns if column in table.places):
            links[pieces, table.places[column], Link.OTHER_VALUE if rank else Link.LIKELIEST_VALUE] = True

    turns = history[::-1][: config.turns]
    spoken = np.zeros((config.turns, len(table.places), 2), bool)
    replies = np.full(config.turns, -1, np.int8)
    for age, turn in enumerate(turns):
        replies[age] = config.reply_kinds.index(turn.reply.value)
        for use, columns in enumerate((turn.searched, turn.asked)):
            spoken[age, [table.places[column] for column in columns if column in table.places], use] = True
    return Inputs(np.array(encoding.ids, np.int32), traits, links, table.memory, replies, spoken)


def words_in(encoding: Encoding) -> list[Word]:
    """A punctuation mark is a word."""
    words: dict[int, Word] = {}
    for at, (word, (start, end)) in enumerate(zip(encoding.word_ids, encoding.offsets, strict=True)):
        if word is not None:
            pieces, start, _ = words.get(word, (slice(at, at), start, end))
            words[word] = slice(pieces.start, at + 1), start, end
    return list(words.values())


def pieces_between(encoding: Encoding, start: int, end: int) -> slice:
    inside = [at for at, (first, last) in enumerate(encoding.offsets) if first < end and last > start]
    return slice(inside[0], inside[-1] + 1) if inside else slice(0, 0)


def _plain_header(column: Column) -> str:
    """Where it is known what a column is for, the network is told that, and not "Variant Price" or "Now"."""
    own = " ".join(label_words(column.label or column.name))
    header = next(filter(None, map(PLAIN_HEADERS.get, (column.role, phrase_of(column).sense, own))), own)
    return (
        f"{header} rating" if phrase_of(column).sense is Sense.RATING and "rating" not in header else header
    )


def _stems(*labels: str) -> frozenset[str]:
    return frozenset(stem(word) for label in labels for word in label_words(label) if word not in STOP_WORDS)
