"""Labelled messages about a table, as the network's inputs and targets. The real KB does the matching."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer

from hmn_policy.bots.table.commands import Op
from hmn_policy.bots.table.parser.features import column_texts, encode_message, encode_table, pieces_between
from hmn_policy.bots.table.parser.labels import LABELS, TEST, column_kind, suits
from hmn_policy.models.table.encoder import Encoder
from hmn_policy.models.table.hub import embed
from hmn_policy.models.table.inputs import Inputs
from hmn_policy.pretraining.markup import NAME, NO_COLUMN, Draft, LabelledSpan, unmarked
from hmn_policy.pretraining.tables import Table
from kb.english.words import STOP_WORDS, label_words
from kb.local import LocalKB
from kb.query import Row
from kb.schema import Kind

LONGEST = 64  # pieces
# Columns that are so alike that, when one is missing, a question about it is for another.
_ALIKE = (
    {"price", "price_band", "sale_price", "band", "rent"},
    {"rating", "stars", "reviews"},
    {"stock", "in_stock"},
    {"date", "weekday"},
)
_AMOUNTS = {"in_stock": ("stock",), "on_sale": ("sale_price", "was_price")}  # that stand in for a flag
_PLACES = ("address", "area", "city", "region", "country")


class Target(NamedTuple):
    """One span's."""

    pieces: slice
    roles: list[int]
    column: int  # 0 is the sentinel


class Example(NamedTuple):
    inputs: Inputs
    acts: list[int]
    marks: list[int]
    spans: list[Target]


class AmbiguousError(Exception):
    """With these columns, the message's label would be a matter of opinion."""


class Vectors:
    """The frozen encoder's, each computed once."""

    def __init__(self, encoder: Encoder, tokenizer: Tokenizer) -> None:
        self._encoder, self.tokenizer = encoder, tokenizer
        self._known: dict[str, np.ndarray] = {}

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        lower = [text.lower() for text in texts]  # the encoder ignores case
        if new := [text for text in dict.fromkeys(lower) if text not in self._known]:
            self._known.update(zip(new, embed(new, self.tokenizer, self._pooled), strict=True))
        return np.stack([self._known[text] for text in lower])

    def _pooled(self, pieces: np.ndarray) -> np.ndarray:
        return self._encoder.pooled(torch.from_numpy(pieces).to(self._encoder.words.device)).cpu().numpy()


def texts_of(table: Table) -> list[list[str]]:
    return column_texts(table.schema, [Row("", record) for record in table.records])


async def examples_of(
    table: Table, drafts: Sequence[Draft], vectors: Vectors, random: Random
) -> list[Example]:
    groups = texts_of(table)
    encoded = encode_table(
        table.schema, groups, vectors([text for texts in groups for text in texts]), LABELS
    )
    messages = [unmarked(draft.text) for draft in drafts]
    kb = LocalKB.from_records(table.schema, [*table.records, *_decoys(table, messages, random)])
    found = await kb.find([text for text, _ in messages])

    examples = []
    for draft, (text, spans), mentions in zip(drafts, messages, found, strict=True):
        encoding = vectors.tokenizer.encode(text)
        try:
            columns = [_column_for(each, text, table) for each in spans]
        except AmbiguousError:
            continue
        targets = [
            Target(
                pieces_between(encoding, each.start, each.end),
                _roles(each),
                0 if key is None else 1 + encoded.places[key],
            )
            for each, key in zip(spans, columns, strict=True)
        ]
        if len(encoding) <= LONGEST and all(target.pieces.stop for target in targets):
            inputs = encode_message(text, encoding, mentions, draft.history, encoded, LABELS)
            acts = [LABELS.acts.index(act.value) for act in draft.acts]
            examples.append(
                Example(inputs, acts, [LABELS.marks.index(mark.value) for mark in draft.marks], targets)
            )
    return examples


def _roles(span: LabelledSpan) -> list[int]:
    return [LABELS.roles.index(role) for role in span.roles]


def _column_for(span: LabelledSpan, text: str, table: Table) -> str | None:
    """The header that the span points at, or None for the sentinel."""
    if column := table.columns.get(span.column):
        return column.name
    if span.column == NO_COLUMN:
        return None
    if amounts := [key for key in _AMOUNTS.get(span.column, ()) if key in table.columns]:
        return table.columns[amounts[0]].name
    words = text[span.start : span.end].lower()
    is_question = span.roles[0] == Op.ASK.value
    alike = [key for keys in _ALIKE if span.column in keys for key in sorted(keys)]
    if span.column in _PLACES and (not is_question or re.search("where|locat", words)):
        alike = list(_PLACES[span.column != "address" or not is_question :])
    for other in (table.columns[key] for key in alike if key in table.columns):
        is_degree = (
            not span.roles[0]
            .removeprefix(TEST)
            .startswith(("is", "not", "or", "yes", "no", "at_", "below", "above"))
        )
        if is_degree and suits(span.roles[0], column_kind(other)):
            return other.name
        raise AmbiguousError
    own = {word for header in table.specs[span.column].headers for word in label_words(header)} - STOP_WORDS
    if any(
        own & set(label_words(other.name)) & set(label_words(words)) for other in table.schema.columns[1:]
    ):
        raise AmbiguousError
    return None


def _decoys(
    table: Table, messages: Sequence[tuple[str, list[LabelledSpan]]], random: Random
) -> Iterator[dict[str, str]]:
    """Rows whose names and values are ordinary words of the messages, as "The Spot" is in "a dinner spot"."""
    columns = [
        column.name for column in table.schema.columns if column.kind is Kind.CATEGORY and not column.scale
    ]
    wishes = [
        text[each.start : each.end] for text, spans in messages for each in spans if each.column != NAME
    ]
    for words in random.sample(wishes, min(len(wishes), 3)):  # "Campbell House" is not the town of Campbell
        name = f"{words.title()} {random.choice(table.names).split()[-1]}"
        yield {**table.records[0], table.columns[NAME].name: name}
    for text, spans in random.sample(messages, min(len(messages), 3)):
        for each in spans:
            text = text[: each.start] + "," * (each.end - each.start) + text[each.end :]
        if phrases := re.findall(
            r"[A-Za-z]{4,}(?: [A-Za-z]+)?" if random.random() < 0.5 else "[A-Za-z]{4,}", text
        ):
            column = random.choice(columns) if columns and random.random() < 0.3 else table.columns[NAME].name
            yield {**table.records[0], column: random.choice(phrases).title()}
