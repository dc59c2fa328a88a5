"""Works out what each column means, from its header, its unit and the look of its cells."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol

import numpy as np

from hmn_policy.bots.table.labels import label
from hmn_policy.pretraining.grammar import wording
from kb.english.words import STOP_WORDS, label_words, stem
from kb.parsing.units import DATE, TIME, UNITS, is_currency
from kb.query import Row
from kb.schema import Column, Kind, Schema

# How well a concept fits a column. Below these, the encoder's cosine stands in.
EXACT, BY_CELLS, HEAD, PART, BY_UNIT = 6, 5, 4, 3, 2
LEAST_CLOSENESS = 0.65


class Thesaurus(Protocol):
    def closeness(self, phrases: Sequence[str], others: Sequence[str]) -> np.ndarray: ...

    def neighbours(self, word: str, count: int) -> list[str]: ...


@dataclass(frozen=True)
class Meaning:
    concept: Mapping[str, Any]  # an entry of concepts.yml, or nothing
    is_exact: bool = False  # the header is one of the concept's names
    is_first: bool = False  # no other column has a better claim to the concept's wording


def meanings(schema: Schema, rows: Sequence[Row], thesaurus: Thesaurus | None) -> dict[str, Meaning]:
    """Best fits first."""
    concepts = wording("concepts")
    columns = [column for column in schema.columns if column.kind is not Kind.NAME]
    closeness = concept_closeness([label(column) for column in columns], thesaurus)
    best = {}
    for column, close in zip(columns, closeness, strict=True):
        fits = {name: _fit(column, name, near) for name, near in zip(concepts, close, strict=True)}
        cells = [row.cells[column.name] for row in rows if column.name in row.cells]
        for name, concept in concepts.items() if column.kind is Kind.TEXT else ():
            alike = (
                sum(bool(re.fullmatch(concept["cells"], cell)) for cell in cells) if "cells" in concept else 0
            )
            if alike > 0.8 * len(cells) and max(fits.values()) < EXACT:
                fits[name] = BY_CELLS
        if kind_of(column) == "category" and {"to", "destination"} & {label(other) for other in columns}:
            fits["source"] += 0.5 * bool(fits["source"])  # "origin" is no country beside a destination
        best[column.name] = max(fits.items(), key=lambda fit: fit[1])

    found: dict[str, Meaning] = {}
    taken = set()
    for name, (concept, fit) in sorted(best.items(), key=lambda item: -item[1][1]):
        found[name] = Meaning(concepts[concept], fit >= EXACT, concept not in taken) if fit else Meaning({})
        taken.add(concept)
    return found


def quality(column: Column) -> dict[str, str]:
    """The templates of qualities.yml that fit a yes/no column."""
    for entry in wording("qualities"):
        if match := re.fullmatch(entry["pattern"], label(column), re.IGNORECASE):
            rest = "".join(match.groups(""))
            if not re.search(r"[\d{}()\[\]|]", rest):
                return {key: text.replace("{rest}", rest) for key, text in entry.items() if key != "pattern"}
    raise AssertionError("the last pattern fits every label")


def kind_of(column: Column) -> str:
    return column.unit if column.unit in (TIME, DATE) else column.kind.value


def listed(text: str) -> list[str]:
    return [item for item in text.split(", ") if item]


def _fit(column: Column, name: str, closeness: float) -> float:
    concept = wording("concepts")[name]
    kind = kind_of(column)
    if kind not in listed(concept.get("kinds", "number, category, text")):
        return 0
    measure = (
        "money"
        if is_currency(column.unit)
        else next((u.measure for u in UNITS.get(column.unit.lower(), ())), "")
    )
    agrees = bool(measure) and measure == concept.get("measure")
    if measure and not agrees and concept.get("measure"):
        return 0  # a "length" in km is no duration

    words = _stems(label(column))
    head = words[: words.index("per")] if "per" in words else words
    fit: float = BY_UNIT if agrees or name == kind else closeness * (closeness >= LEAST_CLOSENESS)
    for known in map(_stems, listed(concept["names"])):
        if known == words or known in map(_stems, column.words):
            fit = max(fit, EXACT)
        elif not STOP_WORDS.issuperset(known) and f" {' '.join(known)} " in f" {' '.join(head)} ":
            fit = max(fit, (HEAD if head[-len(known) :] == known else PART) + len(known) / 10)
    # Of two concepts that share a name, the one whose unit agrees wins, and then the one that leads with it.
    leads = _stems(listed(concept["names"])[0]) == words
    return fit and fit + agrees / 4 + leads / 8


@cache
def _stems(text: str) -> list[str]:
    return [stem(word) for word in label_words(text)]


def concept_closeness(labels: Sequence[str], thesaurus: Thesaurus | None) -> np.ndarray:
    """[labels, concepts]: the cosine with the nearest of each concept's names."""
    names = [listed(concept["names"]) for concept in wording("concepts").values()]
    if thesaurus is None or not labels:
        return np.zeros((len(labels), len(names)))
    cosines = thesaurus.closeness(labels, [name for own in names for name in own])
    return np.maximum.reduceat(cosines, np.cumsum([0, *map(len, names[:-1])]), axis=1)
