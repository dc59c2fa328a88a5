"""Reads the kinds of table in domains/, whose README.md gives the format."""

from collections.abc import Mapping
from configparser import ConfigParser, SectionProxy
from dataclasses import dataclass
from pathlib import Path

DOMAINS = Path(__file__).with_name("domains")
COMMON = "common"
_NOT_PHRASES = ("kind", "values", "range", "cell")


@dataclass(frozen=True, eq=False)
class ColumnSpec:
    key: str
    kind: str
    headers: tuple[str, ...]
    values: Mapping[str, tuple[str, ...]]  # each with the other words that people use for it
    phrases: Mapping[str, tuple[str, ...]]
    levels: tuple[float, ...] = ()  # a number's lowest, highest and step
    cell: str = "$"
    is_common: bool = False

    @property
    def is_opening_hours(self) -> bool:
        return self.is_common and self.key == "hours"


@dataclass(frozen=True, eq=False)
class Domain:
    key: str
    group: str  # such as "shop"
    nouns: tuple[str, ...]
    names: tuple[str, ...]
    opens: tuple[str, ...]
    asides: tuple[str, ...]
    columns: Mapping[str, ColumnSpec]  # its own, and the common ones that it may have


@dataclass(frozen=True)
class Catalogue:
    domains: Mapping[str, Domain]
    common: Mapping[str, ColumnSpec]

    @classmethod
    def read(cls, folder: Path = DOMAINS) -> "Catalogue":
        heads: dict[str, tuple[str, SectionProxy]] = {}
        columns: dict[str, dict[str, ColumnSpec]] = {}
        for file in sorted(folder.glob("*.ini")):
            for name, section in read_ini(file).items():
                domain, _, key = name.partition(".")
                if key:
                    columns.setdefault(domain, {})[key] = _column(key, section, domain == COMMON)
                else:
                    heads[name] = file.stem.partition("_")[0], section
        common = columns[COMMON]
        domains = {}
        for name, (group, head) in heads.items():
            nouns, names, opens, asides = (
                alternatives(head[key]) for key in ("nouns", "names", "opens", "asides")
            )
            shared = {key: common[key] for key in alternatives(head.get("common", ""))}
            domains[name] = Domain(name, group, nouns, names, opens, asides, shared | columns[name])
        return cls(domains, common)

    def column(self, section: str) -> ColumnSpec:
        domain, _, key = section.partition(".")
        return (self.common if domain == COMMON else self.domains[domain].columns)[key]


def read_ini(file: Path) -> dict[str, SectionProxy]:
    parser = ConfigParser(interpolation=None)
    parser.read_string(file.read_text(encoding="utf-8"), str(file))
    return {name: parser[name] for name in parser.sections()}


def alternatives(line: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, line.split(" | "))))


def values_in(line: str) -> dict[str, tuple[str, ...]]:
    entries = (entry.partition(": ") for entry in alternatives(line))
    return {value: tuple(filter(None, others.split(", "))) for value, _, others in entries}


def _column(key: str, section: SectionProxy, is_common: bool) -> ColumnSpec:
    kind, listed = section["kind"], section.get("values", "")
    values = dict.fromkeys(alternatives(listed), ()) if kind == "text" else values_in(listed)
    phrases = {name: alternatives(line) for name, line in section.items() if name not in _NOT_PHRASES}
    levels = tuple(map(float, section.get("range", "").split()))
    return ColumnSpec(
        key, kind, phrases.pop("headers"), values, phrases, levels, section.get("cell", "$"), is_common
    )
