"""Makes a bot from a table. Nothing is trained: the examples are linked to the table, and that is stored."""

import hashlib
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hmn_policy.bots.stored import BotKind, StoredBot
from hmn_policy.bots.table.teaching import Lessons
from hmn_policy.bots.table.teaching.examples import example_files
from kb.config import KBConfig

logger = logging.getLogger(__name__)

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
) -> None:
    """Writes the bot's folder, and prints what the examples taught."""
    settings = {"proactive": proactive, "simulate": True, **(settings or {})}
    _check(settings)
    KBConfig.load(kb_yml)
    kind = BotKind.LEAD if settings["proactive"] else BotKind.TABLE
    StoredBot(kind, Lessons(is_exclusive=not settings["simulate"])).save(out)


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
    """Changes whenever building again would store something else."""
    digest = hashlib.sha256(repr((KBConfig.load(kb_yml).schema, sorted((settings or {}).items()))).encode())
    code = sorted(Path(__file__).parent.rglob("*.py"))
    for file in (*code, *example_files(examples)):
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()
