"""Makes an untouched `hmn init` project for each file of scripted chats, trains it, and has it judged.

python -m benchmarks.table_bots CHECKER benchmarks/chats/held_out/*.yml

CHECKER is a program that takes a chats file and a port, plays the chats over REST, and ends with its score.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml

from tests.stack import BIN, ENVIRONMENT, RasaServer


def train(project: Path) -> str:
    started = time.perf_counter()
    with (project / "train.log").open("w") as log:
        process = subprocess.Popen(
            [BIN / "rasa", "train"], cwd=project, env=ENVIRONMENT, stdout=log, stderr=log
        )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit((project / "train.log").read_text())
    return f"{time.perf_counter() - started:.0f} s, {usage.ru_maxrss / 2**20:.1f} GB"


@contextmanager
def trained(chats: Path, *options: str) -> Iterator[tuple[Path, str]]:
    """A new project for the tables that a file of chats names, and its training's cost."""
    script = yaml.safe_load(chats.read_bytes())
    tables = [f"--table={chats.parent / name}" for name in script.get("tables") or [script["table"]]]
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder) / "bot"
        subprocess.run([BIN / "hmn", "init", project, *tables, *options], check=True, capture_output=True)
        yield project, train(project)


@contextmanager
def served(chats: Path, *options: str) -> Iterator[tuple[RasaServer, str]]:
    with trained(chats, *options) as (project, cost), RasaServer(project, "models") as bot:
        bot.wait()
        yield bot, cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checker", type=Path)
    parser.add_argument("chats", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true", help="print the failures; never for held-out chats")
    options = parser.parse_args()
    for chats in options.chats:
        with served(chats) as (bot, cost):
            command = [sys.executable, options.checker, chats, str(bot.port)]
            *failures, score = subprocess.run(command, stdout=subprocess.PIPE, text=True).stdout.splitlines()
        print(
            *failures * options.show, f"{chats.stem}: {score}; `rasa train` took {cost}", sep="\n", flush=True
        )


if __name__ == "__main__":
    main()
