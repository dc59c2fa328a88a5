"""Rewrites the tables and the plot of docs/results.md from the runs/ that `hmn reproduce` wrote here."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from itertools import compress
from pathlib import Path

from hmn_policy.research.studies.catalog import ResultTable, Study
from hmn_policy.research.studies.report import Report, markdown_table

HERE = Path(__file__).parent
DOCS = HERE.parents[1] / "docs"
SEEDS = 3  # at most


def highest(runs: list[dict], key: str) -> str:
    """A resumed run has recorded only its last stretch's time."""
    known = [run[key] for run in runs if not (run["resumed"] and key == "cpu_seconds")]
    return f"{max(known):,.0f}" if known else "resumed"


def costs() -> str:
    """The highest over the seeds, of runs with a preset's own settings."""
    runs = defaultdict(list)
    for path in sorted(HERE.glob("runs/*.json")):
        if "=" not in path.name:
            run = json.loads(path.read_bytes())
            runs[(*path.name.split(".")[:2], run["device"])].append(run)
    rows = [
        [
            corpus,
            f"`{preset}`",
            device,
            len(own),
            f"{own[0]['parameters'] / 1e6:.1f}M",
            *(highest(own, key) for key in ("epochs", "cpu_seconds", "peak_megabytes")),
        ]
        for (corpus, preset, device), own in runs.items()
    ]
    return markdown_table(
        ["Corpus", "Preset", "Trained on", "Seeds", "Weights", "Epochs", "CPU s", "Peak MB"], rows
    )


def measured(name: str, *parts: str) -> Report:
    """Of any presets and corpora among `parts`, without the columns and tables in which nothing was run."""
    study = Study.named(name)
    presets, corpora = [own for own in study.presets if own in parts], set(parts) - set(study.presets)
    report, tables = Report(replace(study, presets=presets or study.presets), HERE, SEEDS), []
    for table in study.tables:
        rows = report.rows(table).values()
        was_run = [
            (not corpora or column.corpus in corpora) and any(cells[column.heading] for cells in rows)
            for column in table.columns
        ]
        if any(was_run):
            published = {source: list(compress(own, was_run)) for source, own in table.published.items()}
            tables.append(ResultTable(table.caption, list(compress(table.columns, was_run)), published))
    return replace(report, study=replace(report.study, tables=tables))


def section(match: re.Match[str]) -> str:
    text = costs() if match[1] == "costs" else measured(*match[1].split()).markdown()
    return f"<!-- {match[1]} -->\n{text}<!-- end -->"


if __name__ == "__main__":
    page = DOCS / "results.md"
    text = re.sub(r"<!-- ([\w -]+) -->\n.*?<!-- end -->", section, page.read_text("utf-8"), flags=re.DOTALL)
    page.write_text(text, encoding="utf-8")
    measured("turns", "default").plot().savefig(DOCS / "images" / "turns.png", dpi=80)
