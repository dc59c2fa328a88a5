"""The demo against the `rasa init` bot, over REST: `python -m benchmarks.rest`. Needs Linux."""

import argparse
import csv
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count, islice
from pathlib import Path

import yaml

from tests.stack import DEMO_ARCHIVE, ROOT, KBServer, RasaServer, Server, copy_of_demo, rasa, write_endpoints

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
def stock_bot() -> Iterator[list[Server]]:
    with RasaServer(STOCK_BOT, "models") as server:
        yield [server]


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
    began = time.perf_counter()
    with start() as servers:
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
            "Turn 50 / turn 1": fiftieth / first,
            "Start to first reply, s": first_reply,
            "Rasa at the first reply, MB": memory / 1024,
            "All servers at the end, MB": sum(server.status("VmRSS") for server in servers) / 1024,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="more give steadier figures")
    rounds = parser.parse_args().rounds
    if not any(STOCK_BOT.glob("models/*.tar.gz")):
        STOCK_BOT.mkdir(parents=True, exist_ok=True)
        rasa("init", "--no-prompt", cwd=STOCK_BOT)

    stock, ours = measure(stock_bot, mood_talk, rounds), measure(demo, table_talk, rounds)
    print("| | `rasa init` bot | Demo | Ratio |\n| --- | --- | --- | --- |")
    for name in ours:
        print(f"| {name} | {stock[name]:.1f} | {ours[name]:.1f} | {ours[name] / stock[name]:.2f} |")


if __name__ == "__main__":
    main()
