"""A study's results as JSON, as Markdown tables beside the published figures, and as a plot."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from pathlib import Path
from statistics import fmean, stdev

from matplotlib.figure import Figure

from hmn_policy.research.evaluation.metrics import HEADINGS, shown
from hmn_policy.research.studies.catalog import ResultColumn, ResultTable, Study
from hmn_policy.research.studies.runs import FORMAT, recorded

QUICK_WARNING = "Quick run: tiny networks on a few dialogues. These figures mean nothing."
PANELS_PER_ROW = 4

Cell = Mapping[str, Sequence[float]] | None  # each metric over the seeds; None where nothing was run


@dataclass(frozen=True)
class Report:
    study: Study
    folder: Path
    seeds: int
    quick: bool = False

    def write(self) -> Path:
        """Writes all three files, and returns the Markdown one."""
        stem = self.folder / (self.study.name + "-quick" * self.quick)
        tables = [
            {
                "caption": table.caption,
                "rows": [
                    {"preset": preset, "variant": variant, "cells": cells}
                    for (preset, variant), cells in self.rows(table).items()
                ],
                "published": table.published,
            }
            for table in self.study.tables
        ]
        document = {"format": FORMAT, "study": self.study.name, "quick": self.quick, "tables": tables}
        stem.with_suffix(".json").write_text(json.dumps(document, indent=1) + "\n", encoding="utf-8")
        heading = f"# {self.study.title}\n\n" + f"**{QUICK_WARNING}**\n\n" * self.quick
        stem.with_suffix(".md").write_text(heading + self.markdown(), encoding="utf-8")
        self.plot().savefig(stem.with_suffix(".png"), dpi=90)
        return stem.with_suffix(".md")

    def cell(self, preset: str, variant: str, column: ResultColumn) -> Cell:
        runs = self.study.runs(column.corpus, preset, variant, self.seeds, self.quick)
        results = filter(None, (recorded(run, self.folder) for run in runs))
        tested = [result["scores"][column.test] for result in results if column.test in result["scores"]]
        found = [reduce(lambda x, key: x.get(key.format(variant), {}), column.path, own) for own in tested]
        return {m: [own[m] for own in found] for m in column.metrics if m in found[0]} if found else None

    def rows(self, table: ResultTable) -> dict[tuple[str, str], dict[str, Cell]]:
        return {
            key: {column.heading: self.cell(*key, column) for column in table.columns}
            for key in product(self.study.presets, self.study.variants)
        }

    def label(self, preset: str, variant: str) -> str:
        if variant and len(self.study.presets) == 1:
            return variant
        return ", ".join(filter(None, (f"`{preset}`", variant)))

    def markdown(self) -> str:
        """Means, with the standard deviation where there are several seeds."""
        parts = []
        for table in self.study.tables:
            rows = self.rows(table)
            was_run = {
                preset for (preset, _), cells in rows.items() if any(c is not None for c in cells.values())
            }
            ours = [
                [self.label(*key), *map(_text, cells.values())]
                for key, cells in rows.items()
                if key[0] in was_run
            ]
            ours += [
                [f"`{preset}`", *["not run"] * len(table.columns)]
                for preset in self.study.presets
                if preset not in was_run
            ]
            theirs = [[name, *figures] for name, figures in table.published.items()]
            header = [self.study.axis, *(column.heading for column in table.columns)]
            parts.append(f"{table.caption}.\n\n{markdown_table(header, ours + theirs)}")
        return "\n".join(parts)

    def plot(self) -> Figure:
        """A panel for each measured column and metric of the first table: curves over the axis, or bars."""
        table = self.study.tables[0]
        rows = self.rows(table)
        panels = {
            f"{column.heading}: {HEADINGS[metric]}": means
            for column in table.columns
            for metric in column.metrics
            if (
                means := {
                    key: fmean(cell[metric])
                    for key, cells in rows.items()
                    if (cell := cells[column.heading]) and metric in cell
                }
            )
        }
        across, down = max(min(len(panels), PANELS_PER_ROW), 1), max(-(-len(panels) // PANELS_PER_ROW), 1)
        figure = Figure(figsize=(3.6 * across + 1, 2.8 * down + 0.4), layout="constrained")
        figure.suptitle(QUICK_WARNING if self.quick else self.study.title)
        for number, (title, means) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(down, across, number, title=title, xlabel=self.study.axis)
            if not self.study.axis:
                axes.barh([self.label(*key).replace("`", "") for key in means], list(means.values()))
                axes.invert_yaxis()
                continue
            for preset in dict.fromkeys(preset for preset, _ in means):
                points = [(float(variant), mean) for (own, variant), mean in means.items() if own == preset]
                axes.plot(*zip(*points, strict=True), marker="o", label=preset)
            axes.legend()
        return figure


def markdown_table(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (header, ["---"] * len(header), *rows))


def _text(cell: Cell) -> str:
    if cell is None:
        return "not run"
    return " / ".join(
        shown(metric, fmean(values)) + (f" ± {shown(metric, stdev(values))}" if values[1:] else "")
        for metric, values in cell.items()
    )
