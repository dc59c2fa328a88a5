"""The studies of studies.yml, as typed values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from hmn_policy.models.settings import Settings
from hmn_policy.training.presets import preset_settings

QUICK = {
    "size": 8,
    "embedding": 8,
    "code": 4,
    "epochs": 1,
    "passes": 1,
    "min_count": 1,
    "shortest": 0,
    "longest": 4,
}


@dataclass(frozen=True)
class Run:
    """One model to train. Studies that need the same one share it."""

    corpus: str
    preset: str
    changes: tuple[tuple[str, Any], ...]  # only those that differ from the preset
    seed: int
    quick: bool

    @property
    def name(self) -> str:
        changes = (f"{key}={value}".lower() for key, value in self.changes)
        return ".".join((self.corpus, self.preset, *changes, str(self.seed), *["quick"] * self.quick))

    @property
    def is_masked(self) -> bool:
        """`default` is scored as it is served, and a paper's network as its paper scored it."""
        return self.preset == "default"

    @property
    def settings(self) -> Settings:
        settings = preset_settings(self.preset, self.corpus, {**dict(self.changes), "seed": self.seed})
        return Settings.of({}, inherited={**settings.flat(), **QUICK}) if self.quick else settings


class ResultColumn(NamedTuple):
    heading: str
    corpus: str
    test: str  # a split, or one of the others that `runs._scores` knows
    path: Sequence[str]  # into that test's scores; "{}" stands for the variant's name
    metrics: Sequence[str]


class ResultTable(NamedTuple):
    caption: str
    columns: Sequence[ResultColumn]
    published: Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Study:
    name: str
    title: str
    presets: Sequence[str]
    tables: Sequence[ResultTable]
    axis: str = ""  # what the variants' names measure, if they are numbers to draw a curve over
    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=lambda: {"": {}})

    @classmethod
    def named(cls, name: str) -> "Study":
        studies = yaml.safe_load(Path(__file__).with_name("studies.yml").read_bytes())
        if name not in studies:
            raise ValueError(f"There is no study {name}. Choose from {', '.join(studies)}.")
        entry = studies[name]
        if "variants" in entry:
            entry["variants"] = {str(label): changes or {} for label, changes in entry["variants"].items()}
        return cls(name, **{**entry, "tables": [_table(**table) for table in entry["tables"]]})

    @property
    def columns(self) -> list[ResultColumn]:
        return [column for table in self.tables for column in table.columns]

    def runs(self, corpus: str, preset: str, variant: str, seeds: int, quick: bool) -> Iterator[Run]:
        usual = preset_settings(preset, corpus).flat()
        changes = tuple(sorted(item for item in self.variants[variant].items() if usual[item[0]] != item[1]))
        return (Run(corpus, preset, changes, seed, quick) for seed in range(seeds))


def _table(caption: str, columns: Mapping[str, str], published: Any = None) -> ResultTable:
    def column(heading: str, where: str, metrics: str) -> ResultColumn:
        corpus, test, *path = where.split()
        return ResultColumn(heading, corpus, test, path, metrics.split())

    return ResultTable(
        caption, [column(name, *text.split(",")) for name, text in columns.items()], published or {}
    )
