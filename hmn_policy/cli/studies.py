"""`hmn reproduce`."""

from pathlib import Path
from typing import Annotated

import typer

from hmn_policy.cli.corpus import DeviceOption

STUDIES = "main, variation, ablation, sketch, data-size, turns, alpha, proactive or proactive-ablation."


def reproduce(
    name: Annotated[str, typer.Argument(metavar="STUDY", help=STUDIES)],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Studies in one folder share their models.")],
    seeds: Annotated[int, typer.Option(min=1, help="How many times to train each model.")] = 1,
    quick: Annotated[bool, typer.Option("--quick", help="A tiny run that only shows that it works.")] = False,
    corpora: Annotated[
        list[str] | None, typer.Option("--corpus", help="Run only this corpus. Can be repeated.")
    ] = None,
    presets: Annotated[
        list[str] | None, typer.Option("--preset", help="Run only this preset. Can be repeated.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Models to train at once.")] = 1,
    device: DeviceOption = "auto",
) -> None:
    """Rerun one of the papers' tables or figures. Run it again to go on after an interruption."""
    from hmn_policy.research.studies.catalog import Study
    from hmn_policy.research.studies.report import Report
    from hmn_policy.research.studies.runs import carry_out, plan

    study = Study.named(name)
    tests = plan(study, seeds, quick, corpora or (), presets or ())
    for run in carry_out(tests, out, device, jobs):
        typer.echo(f"Finished {run.name}", err=True)
    page = Report(study, out, seeds, quick).write()
    typer.echo(page.read_text(encoding="utf-8"))
    typer.echo(f"Saved {page}, with its JSON and its plot.", err=True)
