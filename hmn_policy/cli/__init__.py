"""The `hmn` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import atexit
import gc
import sys
from io import TextIOWrapper

import typer

from hmn_policy.cli import chat, corpus, explain, kb, project, studies

app = typer.Typer(
    help="Chatbots that answer from a table, for Rasa.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    chat.chat,
    project.init,
    project.add,
    chat.check,
    project.record,
    project.review,
    corpus.train,
):
    app.command()(command)
app.command("eval")(corpus.evaluate)
app.command()(explain.explain)
app.command()(studies.reproduce)
app.add_typer(corpus.data, name="data")
app.add_typer(kb.app, name="kb")


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a table's text may not fit the terminal's encoding
    atexit.register(gc.freeze)  # or Python spends a second at exit on collecting PyTorch
    try:
        app()
    except (ValueError, OSError) as error:
        sys.exit(f"Error: {error}")
