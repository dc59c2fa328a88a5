"""Opens a table bot of format 1, which was a network trained for its own table. Its weights are not read."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hmn_policy.bots.stored import BotKind, StoredBot
from hmn_policy.bots.table.teaching import Lessons
from kb.config import KBConfig

if TYPE_CHECKING:
    from hmn_policy.bots.table.parser import Parser

logger = logging.getLogger(__name__)

# Format 1 does not record `simulate: false`, but only the simulator taught this word of its vocabulary.
SIMULATED_WORD = "<unknown_name>"


def is_trained_table_bot(document: dict[str, Any]) -> bool:
    extras = document.get("extras")
    return document.get("format") == 1 and isinstance(extras, dict) and "schema" in extras


def migrated(
    document: dict[str, Any], kb_yml: Path | None, examples: Path | None, parser: "Parser"
) -> StoredBot:
    """What building the bot today would store. Its examples were not packed, so they are linked anew."""
    from hmn_policy.bots.build import learn_examples

    if document["extras"].get("proactive"):
        return StoredBot(BotKind.LEAD)
    is_exclusive = SIMULATED_WORD not in document.get("vocabulary", {}).get("words", [SIMULATED_WORD])
    lessons = Lessons()
    try:
        if kb_yml is None:
            raise ValueError("it was loaded without its project")
        report = learn_examples(examples, KBConfig.load(kb_yml), parser)
    except (ValueError, OSError) as error:  # the table may be one that only the action server can reach
        logger.warning("This bot is of an earlier format, and goes without its examples: %s", error)
    else:
        lessons = report.lessons
        for skipped in report.skipped:
            logger.warning("%s", skipped)
    return StoredBot(BotKind.TABLE, replace(lessons, is_exclusive=is_exclusive))
