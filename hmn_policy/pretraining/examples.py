"""Labelled messages about a table, as the network's inputs and targets. The real KB does the matching."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from hmn_policy.bots.table.parser.features import column_texts, encode_message, encode_table, pieces_between
from hmn_policy.bots.table.parser.labels import LABELS
from hmn_policy.models.table.inputs import Inputs
from hmn_policy.pretraining.markup import NAME, Draft, LabelledSpan, unmarked
from hmn_policy.pretraining.pointers import AmbiguousError, column_for
from hmn_policy.pretraining.tables import Table
from hmn_policy.pretraining.vectors import Vectors
from kb.local import LocalKB
from kb.query import Row
from kb.schema import Kind

LONGEST = 64  # pieces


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
            columns = [column_for(each, text, table, vectors) for each in spans]
        except AmbiguousError:
            continue
        targets = [
            Target(
                pieces_between(encoding, each.start, each.end),
                _roles(each),
                1 + encoded.places[column.name] if column else 0,
            )
            for each, column in zip(spans, columns, strict=True)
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
