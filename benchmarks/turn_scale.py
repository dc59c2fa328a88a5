"""A whole turn of the demo, in Python, by the size of its table: `python -m benchmarks.turn_scale`."""

import csv
import shutil
import statistics
import tempfile
import time
from itertools import islice
from pathlib import Path
from random import Random

from benchmarks.kb_scale import SYLLABLES
from benchmarks.rest import CHAT_TURNS, restaurants, table_talk
from hmn_policy import Assistant
from tests.stack import DEMO_ARCHIVE, ROOT

CHATS = 15


def turn_milliseconds(size: int) -> list[float]:
    chance, known = Random(0), restaurants()[:20]
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "restaurants.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, known[0])
            writer.writeheader()
            writer.writerows(known)
            for _ in range(size - len(known)):
                row = {column: chance.choice(known)[column] for column in known[0]}
                writer.writerow({**row, "name": "".join(chance.choices(SYLLABLES, k=6)).title()})
        shutil.copy(ROOT / "bot" / "help.csv", folder)
        assistant = Assistant(DEMO_ARCHIVE, shutil.copy(ROOT / "bot" / "kb.yml", folder), "cpu")
        times = []
        for seed in range(CHATS):
            chat = assistant.chat()
            for text in islice(table_talk(Random(seed), known), CHAT_TURNS):
                began = time.perf_counter()
                chat.say(text)
                times.append(1000 * (time.perf_counter() - began))
    return times[5 * CHAT_TURNS :]  # the first chats warm up


if __name__ == "__main__":
    print("| Rows | Turn, median | 95th percentile |\n| --- | --- | --- |")
    for size in (20, 1_000_000):
        cuts = statistics.quantiles(turn_milliseconds(size), n=20)
        print(f"| {size:,} | {cuts[9]:.1f} ms | {cuts[18]:.1f} ms |")
