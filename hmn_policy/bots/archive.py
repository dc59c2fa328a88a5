"""Takes a bot out of an archive from `rasa train`, without Rasa."""

import json
import os
import tarfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from hmn_policy.bots.stored import EXAMPLES, StoredBotError
from hmn_policy.bots.table.rendering.wordings import check_wordings, default_wordings
from hmn_policy.dialogue import Wordings

_CONDITIONS = {"channel", "condition"}


@dataclass(frozen=True)
class Unpacked:
    folder: Path  # for `Engine.load`
    responses: Mapping[str, Any] = field(default_factory=dict)  # of the domain
    config: Mapping[str, Any] = field(default_factory=dict)  # the policy's entry in config.yml

    @property
    def wordings(self) -> Wordings:
        """The domain's overrides. Its apologies, and variations for a channel or a slot, need Rasa."""
        usable = {
            name: [{"text": each.get("text")} for each in variations if not each.keys() & _CONDITIONS]
            for name, variations in self.responses.items()
            if name in default_wordings()
        }
        return check_wordings({name: variations for name, variations in usable.items() if variations})

    def examples_beside(self, kb_yml: Path) -> Path:
        """Where the examples are now, if they lie to this kb.yml as they did when the bot was packed."""
        if not self.config:
            return kb_yml.with_name(EXAMPLES)
        packed_kb = Path(self.config.get("kb") or "bot/kb.yml")
        examples = Path(self.config.get("dialogues") or "bot/dialogues")
        if examples.is_absolute():
            return examples
        return kb_yml.absolute().parent / os.path.relpath(examples, packed_kb.parent)


def unpack(model: Path, scratch: Path) -> Unpacked:
    """`model` is an archive, a folder of them for the newest, or a bot's folder, which stays put."""
    model = max(model.glob("*.tar.gz"), key=lambda path: path.stat().st_mtime, default=model)
    if not model.is_file():
        return Unpacked(model)
    metadata = {}
    try:
        with tarfile.open(model) as tar:
            for member in tar:
                path = PurePosixPath(member.name)
                if path.match("components/*HMNPolicy*/model/*") and (file := tar.extractfile(member)):
                    (scratch / path.name).write_bytes(file.read())
                elif path == PurePosixPath("metadata.json") and (file := tar.extractfile(member)):
                    metadata = json.load(file)
    except (tarfile.TarError, EOFError, zlib.error, json.JSONDecodeError) as error:
        raise StoredBotError(f"{model} is not a whole archive from `rasa train`: {error}") from error
    if not any(scratch.iterdir()):
        raise StoredBotError(f"{model} was trained without hmn_policy.HMNPolicy.")
    nodes = metadata.get("predict_schema", {}).get("nodes", {})
    config: dict[str, Any] = next((node["config"] for name, node in nodes.items() if "HMNPolicy" in name), {})
    return Unpacked(scratch, metadata.get("domain", {}).get("responses", {}), config)
