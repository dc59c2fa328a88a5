"""Trains a bot from a table: simulate, mix in the examples, train, and calibrate the fallback."""

import asyncio
import hashlib
import math
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from rich.console import Console

from hmn_policy.bots.table.commands import Act, Clause, Command
from hmn_policy.bots.table.outcomes import is_from_user
from hmn_policy.bots.table.teaching.examples import ExampleError, example_files, read_examples
from hmn_policy.dialogue import Dialogue, Turn
from hmn_policy.models.decoding.search import Hypothesis, generate
from hmn_policy.models.inputs.batch import collate, similar_groups
from hmn_policy.models.model import Model
from hmn_policy.models.runtime.devices import choose_device
from hmn_policy.models.table.reader import Reader
from hmn_policy.pretraining.simulator import Simulator
from hmn_policy.pretraining.visits import guided_dialogues
from hmn_policy.training.learner import uses_bfloat16
from hmn_policy.training.loop import CHECKPOINT, train
from hmn_policy.training.settings import Settings, SettingsError
from kb.config import KBConfig
from kb.local import LocalKB
from kb.schema import Schema

GUIDED_DIALOGUES = 5000
HELD_OUT = 0.03  # as many again are simulated for calibration
WRONG_REPLY_COST = 1 / 3  # beside that of a needless fallback: a misread request still gets only true facts
WHAT_A_MODEL_DEPENDS_ON = ("teaching.py", "dialogue.py", "models", "simulation", "table", "text", "training")


@dataclass(frozen=True)
class Course:
    """The settings that a table bot has beside the trainer's."""

    dialogues: int = 15_000
    proactive: bool = False  # True: the bot leads from one row to another
    simulate: bool = True  # False: only the examples, about other rows too

    def __post_init__(self) -> None:
        if type(self.dialogues) is not int or self.dialogues < 1:
            raise SettingsError(f"Setting dialogues must be a whole number from 1 up, not {self.dialogues!r}")
        for key in ("proactive", "simulate"):
            if not isinstance(value := getattr(self, key), bool):
                raise SettingsError(f"Setting {key} must be true or false, not {value!r}")


def train_table_model(
    kb_yml: Path,
    examples: Path | None,
    out: Path,
    overrides: Mapping[str, Any] | None = None,
    device: str = "auto",
) -> None:
    """Writes a model folder that needs nothing else, not even the network, to be served."""
    rest = dict(overrides or {})
    if rest.get("proactive"):
        rest.setdefault("dialogues", GUIDED_DIALOGUES)
    course = Course(**{key: rest.pop(key) for key in vars(Course()) if key in rest})
    settings = Settings.preset("lead" if course.proactive else "table", overrides=rest)
    kb, stories = LocalKB.open(kb_yml), read_examples(examples)
    if course.proactive and (stories or not course.simulate):
        raise ExampleError(
            f"A proactive bot learns from simulated dialogues only, so it can't use {examples}."
        )
    schema = KBConfig.load(kb_yml).schema
    target = choose_device(device)
    torch.set_num_threads(settings.threads)
    reader = Reader.download(schema.name_column.name, target)
    if uses_bfloat16(settings, target):
        reader.bert.bfloat16()

    async def simulate() -> tuple[list[Dialogue], list[Dialogue], list[str]]:
        simulator = await Simulator.create(kb, settings.seed, stories, reader)
        if not course.simulate and not simulator.lessons.phrasings:
            raise ExampleError(
                f"With simulate: false the bot needs usable examples, and {examples} has none."
            )
        play = partial(simulator.dialogues, examples_only=not course.simulate)
        if course.proactive:
            play = partial(guided_dialogues, simulator)
        held_out = await play(math.ceil(HELD_OUT * course.dialogues), held_out=True)
        return await play(course.dialogues), held_out, simulator.lessons.columns

    console = Console(stderr=True, highlight=False, markup=False)
    console.print(f"Simulating {course.dialogues:,} dialogues about {schema.plural}")
    # Rasa trains inside an event loop of its own.
    with ThreadPoolExecutor(1) as thread:
        dialogues, held_out, taught_columns = thread.submit(asyncio.run, simulate()).result()
    model = train(dialogues, [], settings, out, device=device, word_encoder=reader)
    threshold, scores = calibrate(_written(model, reader, held_out), None if course.proactive else schema)
    console.print(
        "On held-out dialogues: " + ", ".join(f"{share:.1%} {name}" for name, share in scores.items())
    )
    reader.save(out)
    replace(
        model,
        extras={
            "schema": msgspec.to_builtins(schema),
            "proactive": course.proactive,
            "taught_columns": taught_columns,
            "threshold": threshold,
            "held_out": scores,
        },
    ).save(out)
    shutil.rmtree(out / CHECKPOINT)


def _written(
    model: Model, reader: Reader, dialogues: Sequence[Dialogue]
) -> Iterator[tuple[Turn, Hypothesis]]:
    encoded = model.encoder(reader).encode(dialogues)
    for group in similar_groups(encoded, 64):
        batch = collate([encoded[i] for i in group]).to(model.network.device)
        for i, replies in zip(group, generate(model.network, batch, model.settings, True), strict=True):
            yield from zip(dialogues[i].asked, (found[0] for found in replies), strict=True)


def calibrate(
    written: Iterable[tuple[Turn, Hypothesis]], schema: Schema | None
) -> tuple[float, dict[str, float]]:
    """The confidence below which falling back spares more wrong replies than it costs right ones.

    Without a schema the network writes plans, not commands. Any plan leads on, so none is declined.
    """
    attempts, verdicts = [], defaultdict(list)
    for turn, best in written:
        if not is_from_user(turn.user):
            verdicts["worded as taught"].append(best.tokens == turn.reply)
        elif schema is None:
            verdicts["understood"].append(best.tokens == turn.reply)
        else:
            command, gold = (Command.parse(tokens, schema) for tokens in (best.tokens, turn.reply))
            verdicts["understood"].append(is_right := _unordered(command) == _unordered(gold))
            if command.act is not Act.DECLINE:
                attempts.append((math.exp(best.log_probability), is_right))

    attempts.sort()
    gains = np.cumsum([0, *(-1 if is_right else WRONG_REPLY_COST for _, is_right in attempts)])
    declined = int(gains[: len(attempts) // 10 + 1].argmax())  # a poor network must still try
    scores = {name: float(np.mean(own)) for name, own in sorted(verdicts.items())}
    return attempts[declined][0] if declined else 0.0, scores


def _unordered(command: Command) -> tuple[Command, set[Clause]]:
    return replace(command, clauses=()), set(command.clauses)


def fingerprint(kb_yml: Path, examples: Path | None, overrides: Mapping[str, Any] | None = None) -> str:
    """Changes whenever training again would teach something else. Rows are no part of it."""
    digest = hashlib.sha256(repr((KBConfig.load(kb_yml).schema, sorted((overrides or {}).items()))).encode())
    parts = [Path(__file__).with_name(name) for name in WHAT_A_MODEL_DEPENDS_ON]
    code = sorted(
        file for part in parts for file in (part, *part.rglob("*")) if file.suffix in (".py", ".yml")
    )
    for file in (*code, *example_files(examples)):
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()
