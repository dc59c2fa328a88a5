"""Makes a bot from a table. Nothing is trained: the examples are linked to the table, and that is stored."""

import asyncio
import hashlib
import logging
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from hmn_policy.bots.stored import BotKind, StoredBot
from hmn_policy.bots.table.parser import Parser
from hmn_policy.bots.table.teaching import Lessons
from hmn_policy.bots.table.teaching.examples import ExampleError, example_files, read_examples
from hmn_policy.bots.table.teaching.linker import Linker, Report
from kb.config import KBConfig
from kb.local import LocalKB
from kb.store.loading import load_store

logger = logging.getLogger(__name__)

WHAT_LESSONS_DEPEND_ON = ("bots", "lang", "models/table")
# What a table bot's own training took, when it had one.
RETIRED_SETTINGS = frozenset(
    """dialogues samples consensus ngrams recall beam shortest longest block_bigrams temperature spoken_dates
    replace_topics replace_entities size embedding layers dropout word_dropout tags self_attention
    selective_read hops teacher_forcing alpha utterance_memory token_memory code value_dropout row_order focus
    network ensemble vectors copies_words grounded min_count shortlist train_share seed threads epochs
    batch_size optimiser learning_rate schedule warmup weight_decay clip averaging precision metric
    unscored_epochs patience""".split()
)


def build_table_bot(
    kb_yml: Path,
    examples: Path | None,
    out: Path,
    *,
    proactive: bool = False,
    settings: Mapping[str, Any] | None = None,
    device: str = "auto",
    encoder: str | Path | None = None,
) -> list[str]:
    """Writes the bot's folder. Returns a line for each example that it skipped, for the caller to show."""
    settings = {"proactive": proactive, "simulate": True, **(settings or {})}
    _check(settings)
    is_exclusive = not settings["simulate"]
    if settings["proactive"] and (is_exclusive or any(read_examples(examples))):
        raise ExampleError(f"A bot that leads takes no example dialogues, so it can't use {examples}.")
    report = check_examples(kb_yml, examples, device=device, encoder=encoder)
    if is_exclusive and not report.learnt:
        problem = f"With simulate: false the bot needs usable examples, and {examples} has none."
        raise ExampleError("\n".join((problem, *report.skipped)))
    kind = BotKind.LEAD if settings["proactive"] else BotKind.TABLE
    StoredBot(kind, replace(report.lessons, is_exclusive=is_exclusive)).save(out)
    return list(report.skipped)


def check_examples(
    kb_yml: Path, examples: Path | None, *, device: str = "auto", encoder: str | Path | None = None
) -> Report:
    """What the examples teach, and which are skipped. The encoder is downloaded now, if it has to be."""
    config = KBConfig.load(kb_yml)
    with closing(Parser.load(device, encoder)) as parser:
        return learn_examples(examples, config, parser)


def learn_examples(examples: Path | None, config: KBConfig, parser: Parser) -> Report:
    """The table's rows are read only if there are examples."""
    if not any(stories := read_examples(examples)):
        return Report(Lessons())
    linker = Linker(LocalKB(load_store(config)), config.schema, parser)
    with ThreadPoolExecutor(1) as thread:  # Rasa trains and loads inside an event loop of its own
        return thread.submit(asyncio.run, linker.learn(stories)).result()


def _check(settings: Mapping[str, Any]) -> None:
    for key, value in settings.items():
        if key in RETIRED_SETTINGS:
            continue
        if key not in ("proactive", "simulate"):
            raise ValueError(f"A bot that is made from a table has no setting {key}. It takes only simulate.")
        if not isinstance(value, bool):
            raise ValueError(f"Setting {key} must be true or false, not {value!r}")
    if retired := sorted(RETIRED_SETTINGS & settings.keys()):
        logger.warning(
            "These settings no longer apply, since a table bot needs no training: %s. You can remove them.",
            ", ".join(retired),
        )


def fingerprint(kb_yml: Path, examples: Path | None, settings: Mapping[str, Any] | None = None) -> str:
    """Changes whenever building again could teach something else. Rows are no part of it."""
    digest = hashlib.sha256(repr((KBConfig.load(kb_yml).schema, sorted((settings or {}).items()))).encode())
    package = Path(__file__).parents[1]
    parts = (file for folder in WHAT_LESSONS_DEPEND_ON for file in (package / folder).rglob("*.*"))
    for file in (
        *sorted(file for file in parts if "__pycache__" not in file.parts),
        *example_files(examples),
    ):
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()
