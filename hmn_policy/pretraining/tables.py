"""Invents a table of some kind, with some of the columns that it could have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from random import Random

from hmn_policy.pretraining.domains import Catalogue, ColumnSpec, Domain
from hmn_policy.pretraining.markup import NAME
from kb.english.scales import everyday_words, scale_of
from kb.english.words import plain
from kb.parsing.units import DATE, TIME, header_unit
from kb.schema import Column, Kind, Schema

ROWS = 14
MOST_VALUES = 24
TYPE = "row_type"  # a column whose values are the nouns that users call rows by
MONEY = ("price", "sale_price")
VAGUE_NOUNS = ("option", "option", "item", "product", "place", "entry", "listing")
QUALIFIERS = ("main", "current", "standard", "typical", "listed", "usual")
_KINDS = {"category": Kind.CATEGORY, "tags": Kind.CATEGORY, "flag": Kind.YES_NO, "text": Kind.TEXT}


@dataclass(frozen=True)
class Table:
    domain: Domain
    schema: Schema
    columns: Mapping[str, Column]  # by key, the name's first
    specs: Mapping[str, ColumnSpec]  # of all that users may speak of, whether or not the table has them
    records: Sequence[Mapping[str, str]]

    @property
    def names(self) -> list[str]:
        return [record[self.columns[NAME].name] for record in self.records]


def invent_table(domain: Domain, catalogue: Catalogue, names: Sequence[str], random: Random) -> Table:
    """`names` are those of any rows at all, since a table's own can be anything."""
    specs = {key: _rescaled(spec, random) for key, spec in {**catalogue.common, **domain.columns}.items()}
    share = random.uniform(0.5, 0.95)
    keys = [key for key in domain.columns if random.random() < share] or [*domain.columns][-1:]
    noun = random.choice([domain.nouns[0]] * 5 + [*domain.nouns[:2], random.choice(VAGUE_NOUNS)])
    if random.random() < 0.15:
        specs[TYPE] = _type_column(domain, catalogue, random)
        keys.append(TYPE)
        noun = random.choice([noun, "product", "item"])
    own_names = [*domain.names, *random.sample(names, random.choice([0, 0, 3, 8]))]
    return build_table(domain, noun, own_names, specs, keys, random)


def build_table(
    domain: Domain,
    noun: str,
    names: Sequence[str],
    specs: Mapping[str, ColumnSpec],
    keys: Sequence[str],
    random: Random,
) -> Table:
    name = Column(random.choice(["name", "Name", "Title", f"{noun}_name", noun.title()]), Kind.NAME)
    columns, cells = {NAME: name}, {name.name: list(names)}
    for key in random.sample(keys, len(keys)):
        header = _as_headed(random.choice(specs[key].headers), noun, random)
        if plain(header) not in map(plain, cells):
            columns[key], cells[header] = _filled(specs[key], header, random)
    count = max(map(len, cells.values()))
    records = [{header: own[at % len(own)] for header, own in cells.items()} for at in range(count)]
    schema = Schema(noun, pluralised(noun), tuple(columns.values()), (name.name,))
    return Table(domain, schema, columns, specs, records)


def pluralised(noun: str) -> str:
    """Roughly, as users do it."""
    if " to " in noun or " of " in noun:
        return noun.replace(" ", "s ", 1)
    if noun.endswith("y") and noun[-2] not in "aeiou":
        return noun[:-1] + "ies"
    return noun if noun.endswith("s") else noun + "es" if noun.endswith(("ch", "sh", "x")) else noun + "s"


def a_number(spec: ColumnSpec, random: Random) -> str:
    low, high, step = spec.levels
    return f"{round(low + step * random.randint(0, round((high - low) / step)), 3):.10g}"


def _as_headed(header: str, noun: str, random: Random) -> str:
    """Owners often qualify a plain word: "Tent weight", "Typical price"."""
    if not header.isalpha() or random.random() > 0.2:
        return header
    return f"{random.choice([noun, noun, noun, *QUALIFIERS])} {header.lower()}"


def _filled(spec: ColumnSpec, header: str, random: Random) -> tuple[Column, list[str]]:
    column = Column(
        header, _KINDS.get(spec.kind, Kind.NUMBER), several=spec.kind == "tags" and random.random() < 0.6
    )
    if spec.kind == "flag":
        return column, ["yes", "no"]
    if spec.kind == "date":
        first = date(2024, 1, 1) + timedelta(random.randrange(1000))
        return replace(column, unit=DATE), [
            str(first + timedelta(random.randrange(200))) for _ in range(ROWS)
        ]
    if spec.kind == "time":
        return replace(column, unit=TIME), [
            f"{random.randint(7, 21):02}:{random.choice(['00', '30'])}" for _ in range(ROWS)
        ]
    if spec.kind == "number":
        unit = spec.cell.replace("$", "", 1).strip() or header_unit(header)
        return replace(column, unit=unit), [a_number(spec, random) for _ in range(ROWS)]
    values = [value for value in spec.values if random.random() < 0.88] or [*spec.values]
    values = random.sample(values, min(len(values), MOST_VALUES))
    if spec.kind != "category":
        return column, values
    scale = scale_of(values)
    return replace(column, scale=scale, value_words=everyday_words(header, values, scale)), values


def _rescaled(spec: ColumnSpec, random: Random) -> ColumnSpec:
    if spec.key not in MONEY or spec.kind != "number":
        return spec
    factor = random.choice([0.1, 1, 1, 1, 10, 40])
    levels = tuple(level * factor for level in spec.levels)
    return replace(spec, levels=levels, cell=random.choice(["$", "$", "$$", "€$", "£$"]))


def _type_column(domain: Domain, catalogue: Catalogue, random: Random) -> ColumnSpec:
    """As in a shop's one table of everything that it sells."""
    siblings = [other for other in catalogue.domains.values() if other.group == domain.group]
    values = {each.nouns[0]: each.nouns[1:] for each in (domain, *random.sample(siblings, 5))}
    asks = ("what [kind of thing] is @", "what [type] is @", "which [category] does @ come under")
    return ColumnSpec(TYPE, "category", ("Type", "Category", "product_type", "Kind"), values, {"ask": asks})
