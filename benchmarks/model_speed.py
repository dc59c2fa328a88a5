"""Training and reply speed of the networks alone, on one thread: `python -m benchmarks.model_speed`.

Needs the public corpora. Training speed is that of a run's later epochs, as the trainer runs them.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from hmn_policy.bots.corpus.inference_queue import SMALLEST
from hmn_policy.dialogue import Dialogue
from hmn_policy.models.decoding.generator import Generator
from hmn_policy.models.model import Model
from hmn_policy.models.settings import Settings
from hmn_policy.research.corpora.catalog import Corpus
from hmn_policy.training.loop import train
from hmn_policy.training.presets import preset_settings

# Corpus, preset, changes to it, and how many dialogues make an epoch here.
CASES = {
    "babi": ("babi-5", "default", {"size": 128}, 1000),
    "babi-paper": ("babi-5", "hmn-paper", {}, 500),
    "smd": ("smd", "default", {}, 1000),
    "multiwoz": ("multiwoz", "default", {}, 500),
    "duconv": ("duconv", "default", {"beam": 6}, 500),
}
REPLIES = 1000


def training(dialogues: Sequence[Dialogue], settings: Settings) -> tuple[Model, float]:
    """A model, and the responses per CPU-second of its second and third epochs."""
    ends = []

    def note_time(*_: object) -> float:
        ends.append(time.process_time())
        return len(ends)

    with tempfile.TemporaryDirectory() as out:
        settings = settings.changed(epochs=3, unscored_epochs=0)
        model = train(dialogues, dialogues[:1], settings, Path(out), device="cpu", scorer=note_time)
    return model, 2 * sum(len(each.asked) for each in dialogues) / (ends[-1] - ends[0])


def replying(model: Model, conversations: Sequence[Dialogue]) -> tuple[list[float], list[float]]:
    """Milliseconds for each reply: from its encoded input, and with the encoding too."""
    encoder, config = model.encoder(), model.settings.changed(samples=0).decoding
    generator = Generator(model.network, config, export_for=encoder.encode(SMALLEST[model.kind]))
    alone, whole = [], []
    for conversation in conversations:
        began = time.perf_counter()
        encoded = encoder.encode([conversation], last_turn_only=True)
        ready = time.perf_counter()
        generator(encoded)
        alone.append(1000 * (time.perf_counter() - ready))
        whole.append(1000 * (time.perf_counter() - began))
    return alone, whole


def larger(conversation: Dialogue, history: int = 1, width: int = 1) -> Dialogue:
    """With that many times the turns, and the columns."""
    *earlier, last = conversation.turns
    rows = (
        replace(
            row, cells={column + " " * n: cell for n in range(width) for column, cell in row.cells.items()}
        )
        for row in last.rows
    )
    return replace(conversation, turns=(*earlier * history, replace(last, rows=tuple(rows))))


def measure(case: str) -> None:
    name, preset, changes, count = CASES[case]
    corpus = Corpus.find(name)
    model, speed = training(corpus.read("train")[:count], preset_settings(preset, name, changes))
    so_far = (replace(d, turns=d.turns[: t + 1]) for d in corpus.read("dev") for t in range(len(d.turns)))
    usual = list(islice(so_far, REPLIES))
    inputs = {name: usual}
    if case == "smd":
        inputs["smd, 10 times the history"] = [larger(each, history=10) for each in usual]
        inputs["smd, 10 times the columns"] = [larger(each, width=10) for each in usual]
    for label, conversations in inputs.items():
        percentiles = (statistics.quantiles(own, n=20) for own in replying(model, conversations))
        times = " | ".join(f"{own[9]:.1f} / {own[18]:.1f}" for own in percentiles)
        print(f"| {label} | `{preset}` | {f'{speed:,.0f}' * (label == name)} | {times} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("case", nargs="?", choices=CASES, help="all of them by default")
    if case := parser.parse_args().case:
        measure(case)
        return
    print("| Corpus | Preset | Responses trained per CPU-second | Reply, ms: median / 95% | With its input |")
    print("| --- | --- | --- | --- | --- |", flush=True)
    for case in CASES:  # each in a new process, or it would inherit the last one's fragmented heap
        subprocess.run([sys.executable, "-m", __spec__.name, case], check=True)


if __name__ == "__main__":
    main()
