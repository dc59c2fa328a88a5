"""The generation that the Rasa component calls, on a GPU and on one CPU thread. Needs no Rasa.

python -m benchmarks.gpu models/smd smd
"""

import argparse
import statistics
import time
from dataclasses import replace
from pathlib import Path

import torch

from hmn_policy.bots.corpus.inference_queue import SMALLEST
from hmn_policy.dialogue import Dialogue
from hmn_policy.models.decoding.generator import Generator
from hmn_policy.models.model import Model
from hmn_policy.research.corpora.catalog import Corpus

TURNS = 512


def serve(model: Model, conversations: list[Dialogue], size: int) -> tuple[float, list[list[str]]]:
    """The median milliseconds for a batch, from Dialogues to tokens, and the replies."""
    encoder, config = model.encoder(), model.settings.changed(samples=0).decoding
    generator = Generator(
        model.network, config, grounded=True, export_for=encoder.encode(SMALLEST[model.kind])
    )
    seconds, replies = [], []
    for start in range(0, min(len(conversations), 64 * size), size):
        began = time.perf_counter()
        written = generator(encoder.encode(conversations[start : start + size], last_turn_only=True))
        seconds.append(time.perf_counter() - began)
        replies += [[token.text for token in reply.tokens] for [reply] in written]
    return 1000 * statistics.median(seconds), replies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("corpus")
    options = parser.parse_args()
    torch.set_num_threads(1)
    dialogues = Corpus.find(options.corpus).read("dev")
    so_far = [replace(d, turns=d.turns[: t + 1]) for d in dialogues for t in range(len(d.turns))][:TURNS]
    cpu, gpu = (Model.load(options.model, device) for device in ("cpu", "cuda"))
    serve(gpu, so_far[:8], 1)  # loads the kernels

    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}\n")
    print("| Conversations in a batch | CPU, ms | GPU, ms | Same replies |\n| --- | --- | --- | --- |")
    for size in (1, 8, 32):
        (slow, expected), (quick, replies) = serve(cpu, so_far, size), serve(gpu, so_far, size)
        same = sum(ours == theirs for ours, theirs in zip(replies, expected, strict=True))
        print(f"| {size} | {slow:.1f} | {quick:.1f} | {same} of {len(replies)} |")


if __name__ == "__main__":
    main()
