"""`hmn kb`: look at a table, and serve it."""

import logging
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from kb.config import KBConfig

app = typer.Typer(help="Check and serve a table.", no_args_is_help=True)


@app.command()
def check(
    file: Annotated[str, typer.Argument(help="A table file, a database URL or a kb.yml.")],
    table: Annotated[
        str | None, typer.Option("--table", "--sheet", help="The database table, sheet or JSON list to read.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="A text file's encoding, such as windows-1250.")
    ] = None,
    rows: Annotated[int, typer.Option(min=0, max=500, help="How many rows to show.")] = 3,
) -> None:
    """Show how a table is read."""
    from kb.config import KBConfig, is_config

    config = KBConfig.load(file) if is_config(Path(file)) else KBConfig.infer(file, table, encoding=encoding)
    for place, each in enumerate([config.table(table)] if table and config.others else config.tables):
        if place:
            print()
        _show(each, rows)


def _show(config: "KBConfig", rows: int) -> None:
    from kb.config import describe
    from kb.parsing.cells import spell
    from kb.query import Query
    from kb.schema import Kind
    from kb.store.loading import load

    loaded = load(config)
    page = loaded.store.query(Query(limit=rows))
    print(
        describe(
            replace(
                config, source=loaded.config.source, notes=tuple(dict.fromkeys(config.notes + loaded.notes))
            )
        )
    )
    print(f"Rows: {page.count:,}")
    units = {column.name: column.unit for column in config.schema.columns if column.kind is Kind.NUMBER}
    for row in page.rows:
        print(f"\n{row.key}")
        for column, cell in row.cells.items():
            reading = spell(row.numbers.get(column), units[column]) if column in units else cell
            print(f"  {column}: {cell}" + ("" if reading == cell else f"  ({reading})"))


@app.command()
def serve(
    config: Annotated[Path, typer.Option(help="The table's kb.yml.")] = Path("bot/kb.yml"),
    host: Annotated[str, typer.Option(help="Beyond loopback, HMN_KB_TOKEN must be set.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 5055,
    actions: Annotated[str | None, typer.Option(help="A module of your own actions to serve too.")] = None,
) -> None:
    """Run the knowledge base's action server."""
    from kb import server
    from kb.http.wire import TOKEN_VARIABLE

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    sys.path.append(str(Path.cwd()))  # where `rasa run actions` looks for the module too
    server.serve(config, host, port, actions, os.environ.get(TOKEN_VARIABLE))
