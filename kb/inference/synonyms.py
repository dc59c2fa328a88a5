"""Adds the words that people ask by, where a table lacks them: "size" for a volume, "French" for France."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from kb.english.headers import PEOPLE
from kb.english.roles import SIZES, UNNAMED_OPTIONS
from kb.english.values import COUNTRIES, SORTS
from kb.english.words import label_words, words_of
from kb.inference.kinds import share
from kb.inference.profile import Profile
from kb.parsing.cells import quantity, split_values
from kb.schema import Column, Kind

_SOME = 0.25  # of the values, since shops make up most of their colours' names
_SAMPLE = 200  # different cells


def with_synonyms(
    columns: Mapping[str, Column], profiles: Sequence[Profile], variants: Sequence[str]
) -> dict[str, Column]:
    """No two columns answer to one word."""
    taken = {word for profile in profiles for word in (*profile.header.words, *profile.column.words)}
    taken |= {"colour"} if "color" in taken else set()
    found = dict(columns)
    for profile in profiles:
        column = columns[profile.name]
        is_option = profile.name in variants or not profile.header.rest(UNNAMED_OPTIONS)
        if is_option and column.kind in (Kind.CATEGORY, Kind.NUMBER) and not column.role and not column.words:
            words = tuple(word for word in dict.fromkeys(_sorts(profile)) if word not in taken)
            found[column.name] = replace(column, words=words)
            taken.update(words)
    return found | _with_adjectives(found, profiles)


def _with_adjectives(columns: Mapping[str, Column], profiles: Sequence[Profile]) -> dict[str, Column]:
    """Not where "French" is a value already, or may be a language that someone speaks."""
    categories = [profile for profile in profiles if columns[profile.name].kind is Kind.CATEGORY]
    said = {word for profile in categories for cell in profile.different[:_SAMPLE] for word in words_of(cell)}
    adjectives = {country: tuple(words) for country, *words in map(str.split, COUNTRIES.split(","))}
    is_taken = any(word.lower() in said for words in adjectives.values() for word in words)
    if is_taken or any(p.header.has(PEOPLE) for p in profiles if p.kind is Kind.NAME):
        return {}
    found = {}
    for profile in categories:
        column = columns[profile.name]
        words = {cell: adjectives[cell] for cell in profile.different if cell in adjectives}
        found[column.name] = replace(column, value_words={**words, **column.value_words})
    return found


def _sorts(profile: Profile) -> list[str]:
    values = [value for cell in profile.different[:_SAMPLE] for value in split_values(cell)] or [""]
    words = [set(label_words(value)) for value in values]
    sorts = [names for names, known in SORTS.items() if share(known & its for its in words) >= _SOME]
    units = ((found := quantity(value)) and found.unit for value in values)
    is_size = profile.unit or share(units) >= _SOME or profile.header.has(SIZES)
    return [*chain.from_iterable(sorts), *(["size"] if is_size else [])]
