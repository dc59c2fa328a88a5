"""Gathers, for each column, all the ways in which users speak of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hmn_policy.bots.table.commands import is_ordered
from hmn_policy.bots.table.labels import label
from hmn_policy.pretraining.concepts import LEAST_CLOSENESS, Meaning, Thesaurus, kind_of, listed, quality
from hmn_policy.pretraining.grammar import Grammar, literal, rules_of, wording
from kb.english.words import STOP_WORDS, frequency, plural, singular, stem
from kb.parsing.cells import split_values
from kb.parsing.units import DATE, TIME
from kb.query import Row
from kb.schema import Column, Kind, Schema

NEIGHBOURS = 10
EVERYDAY = 1000  # as `frequency` counts; a rarer neighbour is a fragment or a surname
_NOT_RULES = ("names", "kinds", "measure", "says", "better", "low", "high", "unknown")


@dataclass(frozen=True)
class Voice:
    column: Column
    grammar: Grammar
    values: Sequence[str]  # of a name or a category
    unknown: Sequence[str]  # values that would suit it, and that the table may lack
    shares_values: bool  # with another column, so that a bare value doesn't say which is meant


def voices(
    schema: Schema,
    rows: Sequence[Row],
    meanings: Mapping[str, Meaning],
    base: Grammar,
    thesaurus: Thesaurus | None,
) -> list[Voice]:
    values = {column.name: _values(column, rows) for column in schema.columns}
    label_words = {stem(word) for column in schema.columns for word in label(column).lower().split()}
    claimed: set[str] = set()  # adjectives and other words that a column with a better claim has taken
    found = []
    for name, meaning in meanings.items():
        column = schema.column(name)
        own = _concept_rules(meaning)
        own["label"] = _labels(
            column,
            schema,
            _synonyms(column, own.get("label", []), schema, claimed),
            thesaurus,
            claimed | label_words,
        )
        own["labels"] = ["{label}", literal(plural(singular(label(column))))]
        if is_ordered(column):
            for rule, lines in _degree_rules(column, meaning.concept, claimed).items():
                own[rule] = [*own.get(rule, ()), *lines]
        others = {value for other, theirs in values.items() if other != name for value in theirs}
        shares_values = (
            2 * len(others.intersection(values[name])) > len(values[name]) and len(values[name]) > 1
        )
        unknown = listed(meaning.concept.get("unknown", "")) if meaning.is_first else []
        found.append(
            Voice(column, base.under(own, _kind_rules(column)), values[name], unknown, shares_values)
        )
    return found


def _values(column: Column, rows: Sequence[Row]) -> list[str]:
    if column.kind is not Kind.CATEGORY:
        return []
    cells = (row.cells[column.name] for row in rows if column.name in row.cells)
    return sorted({value for cell in cells for value in (split_values(cell) if column.several else [cell])})


def _kind_rules(column: Column) -> dict[str, list[str]]:
    kinds = wording("columns")
    texts = {**kinds["every"], **(kinds["ordered"] if is_ordered(column) else {})}
    if column.scale:
        texts |= {op: kinds["number"][op] for op in ("at_most", "at_least")}
    texts |= kinds.get(column.kind.value, {}) | (kinds["scale"] if column.scale else {})
    if column.unit in (TIME, DATE):
        texts |= kinds["time"]
    if column.kind is Kind.YES_NO:
        texts |= quality(column)
        texts["any"] += kinds["every"]["any"]
    if column.kind is Kind.NUMBER and (unit := column.unit) and kind_of(column) == "number":
        texts["with_unit"] = wording("units").get(unit.lower(), f"{{value}} {literal(unit)}")
    return rules_of(texts)


def _concept_rules(meaning: Meaning) -> dict[str, list[str]]:
    if not meaning.is_first:
        return {}
    return rules_of({rule: text for rule, text in meaning.concept.items() if rule not in _NOT_RULES})


def _synonyms(column: Column, choices: list[str], schema: Schema, claimed: set[str]) -> list[str]:
    """A concept's other words for the column, less those that another column has or has claimed."""
    headers = [f" {label(other).lower()} " for other in schema.columns if other is not column]
    words = [word for choice in choices for word in choice.strip("()").split("|")]
    free = [
        w for w in words if w not in claimed and not any(f" {w} " in h or f" {w}s " in h for h in headers)
    ]
    claimed.update(free)
    return [f"({'|'.join(free)})"] if free else []


def _labels(
    column: Column, schema: Schema, synonyms: list[str], thesaurus: Thesaurus | None, taken: set[str]
) -> list[str]:
    """The header, the parts of it that no other header has, and other words for it."""
    header = literal(label(column).lower())
    words = header.split()
    elsewhere = {
        stem(word) for other in schema.columns if other is not column for word in label(other).lower().split()
    }
    telling = [
        word
        for word in words
        if word not in STOP_WORDS | {"per", "max", "min"} and stem(word) not in elsewhere
    ]
    if "per" in words:
        telling = [word for word in telling if words.index(word) < words.index("per")]

    own = [header, header, *(literal(word) for word in column.words), *synonyms, *synonyms]
    if telling and len(words) > 1:
        own.append(f"({'|'.join(telling)})")
    if thesaurus and not synonyms:
        near = [header.replace(word, other) for word in telling for other in alike(word, thesaurus, taken)]
        own += [f"({'|'.join(near)})"] if near else []
    return own


def alike(word: str, thesaurus: Thesaurus, taken: set[str]) -> list[str]:
    near = [
        other
        for other in thesaurus.neighbours(word, NEIGHBOURS)
        if frequency(other) > EVERYDAY and other not in STOP_WORDS and stem(other) not in taken
    ]
    cosines = thesaurus.closeness([word], near)[0]
    return [other for other, cosine in zip(near, cosines, strict=True) if cosine > LEAST_CLOSENESS]


def _degree_rules(column: Column, concept: Mapping[str, Any], claimed: set[str]) -> dict[str, list[str]]:
    """What a concept's adjectives add: "cheapest", "cheaper than 50", "too expensive", "how cheap"."""
    rules: dict[str, list[str]] = defaultdict(list)
    ends = {
        "high": ("highest", "higher", "most", "more", "above", "at_most"),
        "low": ("lowest", "lower", "least", "less", "below", "at_least"),
    }
    better = concept.get("better", "high")
    rules[ends[better][2]] += ["best", *wording("columns")["ordered"][ends[better][2]].splitlines()]
    rules[ends[better][3]] += ["better", *wording("columns")["ordered"][ends[better][3]].splitlines()]
    for end, opposite in (("high", "low"), ("low", "high")):
        top, up, most, more, past, not_past = ends[end]
        bottom, down = ends[opposite][:2]
        for forms in listed(concept.get(end, "")):
            plain, comparative, superlative = (
                forms.split("/") if "/" in forms else (forms, f"more {forms}", f"most {forms}")
            )
            if " " not in superlative:
                rules[most].append(superlative)
                rules[more].append(comparative)
            if superlative in claimed:
                continue
            claimed.add(superlative)
            rules[f"{top}_before"] += [superlative] * 3
            rules[f"{top}_after"].append(f"(that's the {superlative}|as {plain} as possible)")
            rules[f"{up}_before"].append(f"[slightly|much] {comparative}")
            rules[f"{up}_after"].append(f"[a bit|a little|even|that's] {comparative} [than that]")
            rules[f"{down}_alone"].append(
                f"[that's|it's|hmm,|that is] [a bit|way|still] too {plain} [for me]"
            )
            rules[f"{up}_alone"].append(f"[that's|it's] not {plain} enough")
            rules[f"{past}_whole"].append(f"[that's] {comparative} than {{value}}")
            rules[f"{not_past}_whole"].append(f"(no|not|nothing) {comparative} than {{value}}")
            rules["how"].append(f"how {plain} (is|are) {{it}}")
            if "/" not in forms and end == "high":
                rules[f"{bottom}_before"].append(f"least {plain}")
                rules[f"{down}_before"].append(f"less {plain}")
                rules[f"{down}_after"].append(f"[a bit] less {plain}")
            if column.kind is Kind.NUMBER:  # on a scale, the plain adjective is one of the values
                rules[f"{top}_before"].append(f"[really|very|fairly|nice and] {plain}")
                rules[f"{bottom}_after"].append(f"(not too|that isn't too|that's not very) {plain}")
                rules["how"].append(f"is {{it}} {plain}")
    return rules
