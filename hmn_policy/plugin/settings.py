"""The policy's entry in config.yml."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rasa.shared.exceptions import InvalidConfigException

DEFAULTS: Mapping[str, Any] = {
    "project": ".",
    "kb": "bot/kb.yml",
    "dialogues": "bot/dialogues",
    "model": None,
    "encoder": None,
    "proactive": False,
    "generate": False,
    "device": "auto",
    "settings": {},
    "priority": 0,  # loses a tie with any of Rasa's policies
}


@dataclass(frozen=True)
class PolicySettings:
    project: Path
    kb: Path
    dialogues: Path | None
    model: Path | None
    encoder: Path | None
    generate: bool
    device: str
    overrides: Mapping[str, Any]

    @classmethod
    def parse(cls, config: Mapping[str, Any]) -> "PolicySettings":
        if unknown := sorted(config.keys() - DEFAULTS.keys()):
            raise InvalidConfigException(
                f"HMNPolicy has no setting {', '.join(unknown)}. It takes {', '.join(DEFAULTS)}."
            )
        config = {**DEFAULTS, **{key: value for key, value in config.items() if value is not None}}
        project = Path(config["project"]).absolute()
        for key in ("dialogues", "model", "encoder"):
            if config[key] != DEFAULTS[key] and not (project / config[key]).exists():
                raise InvalidConfigException(f"HMNPolicy's {key}: {project / config[key]} does not exist.")
        dialogues = project / config["dialogues"]
        if not isinstance(generate := config["generate"], bool):
            raise InvalidConfigException(f"HMNPolicy's generate must be true or false, not {generate!r}.")
        if generate and (other := next((key for key in ("model", "proactive") if config[key]), None)):
            raise InvalidConfigException(f"HMNPolicy takes generate or {other}, but not both.")
        if generate and not dialogues.exists():
            raise InvalidConfigException(f"HMNPolicy's generate needs conversations in {dialogues}.")
        return cls(
            project=project,
            kb=project / config["kb"],
            dialogues=dialogues if dialogues.exists() else None,
            model=config["model"] and project / config["model"],
            encoder=config["encoder"] and project / config["encoder"],
            generate=generate,
            device=config["device"],
            overrides={**({} if generate else {"proactive": config["proactive"]}), **config["settings"]},
        )


@contextmanager
def user_errors() -> Iterator[None]:
    """Has Rasa print bad input as one line. It buries other errors under a graph node's traceback."""
    try:
        yield
    except (ValueError, OSError) as error:
        raise InvalidConfigException(str(error)) from error
