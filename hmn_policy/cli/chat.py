"""`hmn chat` and `hmn check`: try a bot, and its examples, without Rasa."""

import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from hmn_policy.cli.corpus import DeviceOption
from hmn_policy.cli.project import AllSheetsOption
from hmn_policy.lang.en.apologies import FALLBACK, TOO_LONG

EncoderOption = Annotated[
    Path | None, typer.Option(help="A folder with the sentence encoder, in place of the model hub.")
]

STOP = "/stop"


def chat(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TABLE...", help="Table files and database URLs, or a kb.yml.", show_default="bot/kb.yml"
        ),
    ] = None,
    table: Annotated[
        list[str] | None,
        typer.Option("--table", "--sheet", help="A database table, sheet or JSON list to read."),
    ] = None,
    all_sheets: AllSheetsOption = False,
    noun: Annotated[str | None, typer.Option(help="What one row is, such as hotel.")] = None,
    encoding: Annotated[
        str | None, typer.Option(help="A text file's encoding, such as windows-1250.")
    ] = None,
    proactive: Annotated[bool, typer.Option("--proactive", help="Lead from one row to another.")] = False,
    now: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d", "%Y-%m-%dT%H:%M"], metavar="DATE[THH:MM]", help="Fix the clock."),
    ] = None,
    web: Annotated[bool, typer.Option("--web", help="Chat in a local page, beside the table.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="For --web.", show_default="any free one")] = 0,
    device: DeviceOption = "auto",
    encoder: EncoderOption = None,
) -> None:
    """Chat with tables at once, with no project and no training."""
    from hmn_policy.assistant import Assistant
    from hmn_policy.bots.engine import MessageTooLongError

    files = files or ["bot/kb.yml"]
    assistant = Assistant.from_table(
        *files,
        table=table or (),
        all_sheets=all_sheets,
        noun=noun,
        encoding=encoding,
        proactive=proactive,
        device=device,
        encoder=encoder,
    )
    with closing(assistant):
        if web:
            from hmn_policy.web.server import serve

            serve(assistant, Path(files[0]), port=port, now=now)
            return
        conversation = assistant.chat(now)
        for text in _typed() if sys.stdin.isatty() else map(str.strip, sys.stdin):
            if text == STOP:
                break
            if text:
                try:
                    print(conversation.say(text).text or FALLBACK, flush=True)
                except MessageTooLongError:
                    print(TOO_LONG, flush=True)


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives `input` its history and editing keys; Windows has none)
    print(f'Ask about the table, or say "help". {STOP} ends the chat.')
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("> ").strip()
    print()


def check(
    kb_yml: Annotated[Path, typer.Argument(metavar="KB.YML", help="The bot's kb.yml.")] = Path("bot/kb.yml"),
    dialogues: Annotated[
        Path | None,
        typer.Option(
            exists=True, help="The examples' file or folder.", show_default="dialogues beside KB.YML"
        ),
    ] = None,
    device: DeviceOption = "auto",
    encoder: EncoderOption = None,
) -> None:
    """Show what the examples teach, and check responses.yml. Fails if an example is skipped."""
    from hmn_policy.bots.build import check_examples
    from hmn_policy.bots.stored import EXAMPLES, RESPONSES
    from hmn_policy.bots.table.rendering.wordings import read_wordings
    from kb.config import KBConfig

    responses = kb_yml.with_name(RESPONSES)
    if wordings := read_wordings(responses, KBConfig.load(kb_yml).schema):
        print(f"{responses}: rewords {', '.join(wordings)}.")
    report = check_examples(kb_yml, dialogues or kb_yml.with_name(EXAMPLES), device=device, encoder=encoder)
    print(*report.learnt, *report.skipped, report.summary, sep="\n")
    if report.skipped:
        raise typer.Exit(1)
