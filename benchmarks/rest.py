"""Our bots against the `rasa init` bot, over REST: `python -m benchmarks.rest`. Needs Linux."""

import argparse
import csv
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count, islice
from pathlib import Path

import yaml

from tests.servers import postgres
from tests.stack import (
    BIN,
    DEMO_ARCHIVE,
    ROOT,
    KBServer,
    RasaServer,
    Server,
    copy_of_demo,
    rasa,
    write_endpoints,
)

CLIENTS = 8
CHAT_TURNS = 20
STOCK_BOT = Path.home() / ".cache" / "hmn-policy" / "stock-bot"  # trained once; `rasa test` must not find it

SEARCHES = (
    "I'm after a {price} {cuisine} restaurant",
    "any {cuisine} places in the {area}?",
    "somewhere {price} in the {area}",
    "how many {cuisine} restaurants are there?",
    "the best rated {cuisine} place",
    "tell me about {name}",
)
FOLLOW_UPS = (
    "what's the phone number?",
    "where is it?",
    "anything else?",
    "make that {cuisine} instead",
    "what about the {area}?",
    "is {name} {price}?",
    "what's the address of {name}?",
)
OPENINGS = ("", "", "ok, ", "hmm, ", "right, ", "so ", "well, ", "and ", "sorry, ", "one more thing, ")
ENDINGS = ("", "", " please", " thanks", " if you can", " then")

Script = Callable[[random.Random], Iterator[str]]


def vary(text: str, chance: random.Random) -> str:
    """So that a cache of encoded messages gets no more hits than it would from people."""
    return chance.choice(OPENINGS) + text + chance.choice(ENDINGS)


def restaurants() -> list[dict[str, str]]:
    with (ROOT / "bot" / "restaurants.csv").open(encoding="utf-8") as table:
        return list(csv.DictReader(table))


def table_talk(chance: random.Random, rows: list[dict[str, str]] | None = None) -> Iterator[str]:
    rows = rows or restaurants()
    for turn in count():
        wordings = FOLLOW_UPS if turn % 7 % 4 else SEARCHES  # turns 1 and 50 are both searches
        yield vary(chance.choice(wordings).format(**chance.choice(rows)), chance)


def mood_talk(chance: random.Random) -> Iterator[str]:
    intents = yaml.safe_load((STOCK_BOT / "data" / "nlu.yml").read_text())["nlu"]
    examples = [line.removeprefix("- ") for intent in intents for line in intent["examples"].splitlines()]
    while True:
        yield vary(chance.choice(examples), chance)


@contextmanager
def demo(**endpoints: object) -> Iterator[list[Server]]:
    """Rasa and its KB action server, started together."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        project = copy_of_demo(Path(folder))
        kb = running.enter_context(KBServer(project, "--actions", "bot.actions"))
        write_endpoints(project, kb, **endpoints)
        yield [running.enter_context(RasaServer(project, DEMO_ARCHIVE)), kb]


@contextmanager
def new_project(**endpoints: object) -> Iterator[list[Server]]:
    """What `hmn init` makes of the demo's restaurants, which it reads in Rasa's own process."""
    with tempfile.TemporaryDirectory() as folder:
        project, began = Path(folder, "bot"), time.perf_counter()
        command = [BIN / "hmn", "init", project, "--table", ROOT / "bot" / "restaurants.csv"]
        subprocess.run(command, check=True, capture_output=True)
        rasa("train", cwd=project)
        print(f"`hmn init` and `rasa train` took {time.perf_counter() - began:.1f} s", file=sys.stderr)
        own = yaml.safe_load((project / "endpoints.yml").read_text())
        (project / "endpoints.yml").write_text(yaml.safe_dump(own | endpoints))
        with RasaServer(project, "models") as server:
            yield [server]


@contextmanager
def stock_bot(**endpoints: object) -> Iterator[list[Server]]:
    (STOCK_BOT / "endpoints.yml").write_text(yaml.safe_dump(endpoints))
    with RasaServer(STOCK_BOT, "models") as server:
        yield [server]


@contextmanager
def tracker_store(is_sql: bool) -> Iterator[dict[str, object]]:
    """A setting for endpoints.yml: none, or Rasa's SQL store on an empty PostgreSQL."""
    if not is_sql:
        yield {}
        return
    with postgres() as url:
        yield {"tracker_store": {"type": "SQL", "url": url}}


def chat(bot: RasaServer, script: Script, seed: int, turns: int) -> list[float]:
    """The seconds that each turn took."""
    seconds = []
    for text in islice(script(random.Random(seed)), turns):
        began = time.perf_counter()
        bot.say(f"user {seed}", text)
        seconds.append(time.perf_counter() - began)
    if "No reply" in bot.log:
        raise RuntimeError(f"Apologies don't count as turns:\n{bot.log}")
    return seconds


def chat_together(bot: RasaServer, script: Script, seeds: range) -> float:
    """Turns per second."""
    began = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(lambda seed: chat(bot, script, seed, CHAT_TURNS), seeds))
    return len(seeds) * CHAT_TURNS / (time.perf_counter() - began)


def measure(start: Callable, script: Script, rounds: int) -> dict[str, float]:
    with start() as servers:
        began = time.perf_counter()
        for server in servers:
            server.wait()
        bot = servers[0]
        chat(bot, script, -1, 1)
        first_reply = time.perf_counter() - began
        memory = bot.status("VmRSS")
        chat_together(bot, script, range(2 * CLIENTS))  # warms up
        throughput = chat_together(bot, script, range(100, 100 + CLIENTS * rounds))
        long_chats = [chat(bot, script, seed, 50) for seed in range(200, 200 + 5 * rounds)]
        first, fiftieth = (1000 * statistics.median(turns[at] for turns in long_chats) for at in (0, 49))
        return {
            f"Turns per second, {CLIENTS} clients": throughput,
            "Turn 1, ms": first,
            "Turn 50, ms": fiftieth,
            "Start to first reply, s": first_reply,
            "Rasa at the first reply, MB": memory / 1024,
            "All servers at the end, MB": sum(server.status("VmRSS") for server in servers) / 1024,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="more give steadier figures")
    parser.add_argument("--sql", action="store_true", help="keep the conversations in PostgreSQL")
    options = parser.parse_args()
    if not any(STOCK_BOT.glob("models/*.tar.gz")):
        STOCK_BOT.mkdir(parents=True, exist_ok=True)
        rasa("init", "--no-prompt", cwd=STOCK_BOT)

    bots = {
        "`rasa init` bot": (stock_bot, mood_talk),
        "New project": (new_project, table_talk),
        "Demo": (demo, table_talk),
    }
    figures = []
    for start, script in bots.values():
        with tracker_store(options.sql) as endpoints:
            figures.append(measure(partial(start, **endpoints), script, options.rounds))
    stock, *ours = figures
    print(f"| | {' | '.join(bots)} |\n| --- | --- | --- | --- |")
    for name, base in stock.items():
        cells = (f"{own[name]:.1f} ({own[name] / base:.2f} times)" for own in ours)
        print(f"| {name} | {base:.1f} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
