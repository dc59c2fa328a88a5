"""`make model`: rebuilds the pretrained network from a seed. Run it again to go on after an interruption."""

import logging
from pathlib import Path
from random import Random
from typing import Annotated

import torch
import typer

from hmn_policy.bots.table.parser.labels import LABELS
from hmn_policy.models.runtime.devices import choose_device
from hmn_policy.models.runtime.heap import Heap
from hmn_policy.models.table.encoder import Encoder
from hmn_policy.models.table.functions import Functions
from hmn_policy.models.table.hub import Published
from hmn_policy.models.table.network import TableNetwork
from hmn_policy.models.table.weights import SHIPPED
from hmn_policy.pretraining.dataset import Sources, make_examples
from hmn_policy.pretraining.linking import train_linker
from hmn_policy.pretraining.loop import Trainer
from hmn_policy.pretraining.matching import train_matcher
from hmn_policy.pretraining.public_data import CLINC, SGD, fetched
from hmn_policy.pretraining.sheets import clinc_sheets, written_sheets
from hmn_policy.pretraining.vectors import Vectors

HELD_OUT_SHARE = 1 / 8  # of a shard
CLINC_SHEETS = 60


def pretrain(
    work: Annotated[Path, typer.Option(help="For the public data and the checkpoint.")],
    out: Path = SHIPPED,
    seed: int = 0,
    shards: Annotated[int, typer.Option(min=1)] = 32,
    shard_size: Annotated[int, typer.Option(min=100, help="Messages between checkpoints.")] = 20_000,
    device: str = "auto",
    encoder: Annotated[Path | None, typer.Option(help="A folder to use in place of the model hub.")] = None,
) -> None:
    clinc = fetched(CLINC, work) / "data/data_full.json"
    sources = Sources.read(fetched(SGD, work), clinc)
    target, published = choose_device(device), Published.load(encoder)
    vectors = Vectors(Encoder(published.weights).to(target), published.tokenizer)

    Heap()
    torch.manual_seed(seed)
    trainer = Trainer(TableNetwork(LABELS).to(target), Encoder(published.weights).to(target))
    held_out = make_examples(sources, int(HELD_OUT_SHARE * shard_size), vectors, seed, held_out=True)
    checkpoint = work / f"checkpoint-{seed}-{shards}x{shard_size}.pt"
    trainer.train(
        lambda number: make_examples(sources, shard_size, vectors, seed * shards + number),
        shards,
        held_out,
        checkpoint,
    )
    linker, memory = train_linker(sources, vectors, seed, 2 * shard_size)
    sheets = [*written_sheets(), *clinc_sheets(clinc, CLINC_SHEETS, Random(seed))]
    matcher = train_matcher(sheets, Encoder(published.weights).to(target), published.tokenizer, seed)
    Functions(Encoder(published.weights), trainer.network.cpu(), linker, matcher).packed(memory).save(out)
    checkpoint.unlink()  # or a run after an edit to the data would train nothing
    print(f"Saved the weights to {out}")


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("hmn_policy").setLevel(logging.INFO)
    typer.run(pretrain)
