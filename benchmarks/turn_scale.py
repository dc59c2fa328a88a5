"""A whole turn in Python, by the size and number of the tables: `python -m benchmarks.turn_scale`."""

import csv
import statistics
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from benchmarks.kb_scale import SYLLABLES
from benchmarks.rest import CHAT_TURNS, restaurants, table_talk
from hmn_policy import Assistant
from kb.english.words import common_words
from tests.stack import ROOT

CHATS = 12
WARM_UP = 2  # chats
NEEDS = ("somewhere with a terrace", "a place with live music", "anything good for a birthday party?")
# Rows, whether they have descriptions, further columns, and further tables.
CASES = {
    "60 rows": (60, True, 0, 0),
    "100 columns": (60, True, 91, 0),
    "10 tables": (60, True, 0, 9),
    "100,000 rows": (100_000, True, 0, 0),
    "1,000,000 rows with no descriptions": (1_000_000, False, 0, 0),
}


def rows(size: int, is_described: bool, further: int) -> Iterator[dict[str, str]]:
    """The demo's, and then invented ones, each with a sentence of its own."""
    chance, known, words = Random(0), restaurants(), common_words()[500:]
    for at in range(size):
        row = dict(known[at]) if at < len(known) else {key: chance.choice(known)[key] for key in known[0]}
        if at >= len(known):
            row["name"] = "".join(chance.choices(SYLLABLES, k=6)).title()
            row["description"] += f" {' '.join(chance.choices(words, k=8)).capitalize()}."
        if not is_described:
            del row["description"]
        yield row | {words[column]: str(chance.randrange(2, 99)) for column in range(further)}


def measure(size: int, is_described: bool, further: int, tables: int) -> tuple[float, list[float]]:
    """The seconds until the first reply, and each later turn's milliseconds."""
    others = sorted((ROOT / "benchmarks" / "chats").glob("*/[!w]*.csv"))[:tables]
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "restaurants.csv")).open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, next(rows(1, is_described, further)))
            writer.writeheader()
            writer.writerows(rows(size, is_described, further))
        began = time.perf_counter()
        assistant = Assistant.from_table(path, *others, device="cpu")
        assistant.chat().say(NEEDS[0])
        first, times = time.perf_counter() - began, []
        for seed in range(CHATS):
            chat = assistant.chat()
            for text in (*islice(table_talk(Random(seed)), CHAT_TURNS - len(NEEDS)), *NEEDS):
                began = time.perf_counter()
                chat.say(text)
                times.append(1000 * (time.perf_counter() - began))
    return first, times[WARM_UP * CHAT_TURNS :]


if __name__ == "__main__":
    print("| Table | First reply | Turn, median | 95th percentile |\n| --- | --- | --- | --- |")
    for name, case in CASES.items():
        first, times = measure(*case)
        cuts = statistics.quantiles(times, n=20)
        print(f"| {name} | {first:.1f} s | {cuts[9]:.1f} ms | {cuts[18]:.1f} ms |", flush=True)
