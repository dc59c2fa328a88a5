"""`hmn init`, `hmn add`, `hmn record` and `hmn review`."""

import os
import shlex
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from hmn_policy.project.changes import Change
    from kb.config import KBConfig

TableOption = Annotated[
    list[str],
    typer.Option(metavar="FILE", help="A CSV, Excel, JSON or YAML file, or a database URL. Can be repeated."),
]
LinkOption = Annotated[
    bool, typer.Option("--link", help="Use the file where it is, instead of a copy in bot/.")
]
SheetOption = Annotated[
    list[str] | None,
    typer.Option(help="Which sheet of a workbook, table of a database, or JSON list. Can be repeated."),
]
AllSheetsOption = Annotated[
    bool, typer.Option("--all-sheets", help="Take every sheet, database table or JSON list.")
]
NounOption = Annotated[
    str | None, typer.Option(help="What one row is, such as hotel.", show_default="inferred")
]
EncodingOption = Annotated[
    str | None, typer.Option(help="A text file's encoding, such as windows-1250.", show_default="inferred")
]


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the project.")],
    table: TableOption,
    link: LinkOption = False,
    sheet: SheetOption = None,
    noun: NounOption = None,
    proactive: Annotated[
        bool, typer.Option("--proactive", help="Make a bot that leads from one row to another.")
    ] = False,
    encoding: EncodingOption = None,
    all_sheets: AllSheetsOption = False,
) -> None:
    """Write a Rasa project that answers questions about one table or several."""
    from hmn_policy.project.new import plan_project

    _write(
        lambda config: plan_project(folder, config, link, proactive), table, sheet, all_sheets, noun, encoding
    )
    typer.echo(f"\nNext: cd {shlex.quote(str(folder))} && rasa train && rasa shell -i 127.0.0.1")
    if proactive:
        typer.echo('Then name a row, or set a goal: /lead{"topic": "A", "target": "B"}')


def add(
    table: TableOption,
    link: LinkOption = False,
    sheet: SheetOption = None,
    noun: NounOption = None,
    encoding: EncodingOption = None,
    all_sheets: AllSheetsOption = False,
) -> None:
    """Add tables to the Rasa project in the current folder."""
    from hmn_policy.project.existing import language_warning, plan_addition

    if _write(lambda config: plan_addition(Path(), config, link), table, sheet, all_sheets, noun, encoding):
        typer.echo("\nNext: rasa train" + ("" if Path("domain.yml").exists() else " --domain domain"))
    else:
        typer.echo("Nothing to change: the project has this table already.")
    if warning := language_warning(Path()):
        typer.echo(warning, err=True)


def record(
    turns: Annotated[
        Path | None,
        typer.Argument(
            help="One message a line, an empty line between stories.", show_default="the keyboard"
        ),
    ] = None,
    out: Annotated[Path, typer.Option(help="The file to add the stories to.")] = Path(
        "tests/test_recorded.yml"
    ),
    model: Annotated[Path, typer.Option(help="A Rasa model, or a folder's newest.")] = Path("models"),
) -> None:
    """Chat with the trained bot, and save the chat as test stories that check its replies."""
    from hmn_policy.project.record import check_destination, record_stories
    from kb.text import read_text

    check_destination(out)
    if not (model.is_file() or any(model.glob("*.tar.gz"))):
        raise ValueError(f"There is no Rasa model at {model}. Run `rasa train` first.")
    lines = read_text(turns).splitlines() if turns else _typed_lines()

    os.environ["RASA_TELEMETRY_ENABLED"] = "false"
    # Left alone, Rasa's libraries print their start-up notes and deprecations among the replies.
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")
    warnings.showwarning = lambda *_: None  # some of them reset the filters
    sys.path.append(str(Path.cwd()))  # as `rasa` does, for a project's own components
    from hmn_policy.plugin.recorder import Recorder

    count = record_stories(Recorder(model), lines, out, typer.echo)
    typer.echo(f"Added {count} {'story' if count == 1 else 'stories'} to {out}.")


def review(
    trackers: Annotated[list[Path], typer.Argument(help="Trackers or logged events, as JSON.")],
) -> None:
    """List what real users wanted in vain, and print the turns that fell back as draft example dialogues."""
    from hmn_policy.project.review import draft_examples, shortfalls
    from hmn_policy.trackers import read_trackers

    sessions = [session for path in trackers for session in read_trackers(path)]
    if drafts := draft_examples(sessions):
        typer.echo(drafts, nl=False)
    else:
        typer.echo(f"No turn fell back. Conversations read: {len(sessions)}.", err=True)
    typer.echo(shortfalls(sessions), nl=False, err=True)


def _write(
    plan: "Callable[[KBConfig], list[Change]]",
    tables: list[str],
    sheets: list[str] | None,
    all_sheets: bool,
    noun: str | None,
    encoding: str | None,
) -> bool:
    """Makes and lists the changes that a table calls for. Returns whether there were any."""
    from hmn_policy.project.changes import apply
    from kb.config import describe
    from kb.config.several import infer_tables
    from kb.store.loading import load_store

    config = infer_tables(tables, sheets or (), noun, encoding, all_sheets=all_sheets)
    for table in config.tables:
        load_store(table)  # refuses now a table that training would refuse
    changes = plan(config)
    apply(changes)
    if changes:
        typer.echo(f"{describe(config)}\nIf any of that is wrong, correct it in bot/kb.yml.\n")
        typer.echo("\n".join(map(str, changes)))
    return bool(changes)


def _typed_lines() -> Iterator[str]:
    if sys.stdin.isatty():
        typer.echo("Type your messages. An empty line ends a story, and Ctrl-D ends the last one.")
    yield from sys.stdin
