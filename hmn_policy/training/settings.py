"""Every setting of a run, and the presets that fill them in. docs/training.md is the reference."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, get_args, get_type_hints

import yaml

from hmn_policy.models.decoding.consensus import ConsensusConfig
from hmn_policy.models.decoding.search import SearchConfig
from hmn_policy.models.inputs.goals import ReplacementConfig
from hmn_policy.models.networks.default import MemoryConfig
from hmn_policy.models.networks.paper import PaperConfig
from hmn_policy.models.networks.pointer import PointerConfig

PRESETS = Path(__file__).with_name("presets")

_AT_LEAST_1 = "size code embedding layers ensemble epochs batch_size threads beam longest ngrams".split()
_SHARES = "dropout word_dropout value_dropout teacher_forcing warmup averaging recall train_share".split()


class SettingsError(ValueError):
    """A setting is unknown or has an unusable value. The message names the key."""


@dataclass(frozen=True)
class Settings(MemoryConfig, PaperConfig, PointerConfig, ReplacementConfig, SearchConfig, ConsensusConfig):
    network: Literal["default", "paper", "pointer"] = "default"
    ensemble: int = 1  # networks
    vectors: str = ""  # a file of word vectors, which stay frozen
    copies_words: bool = False  # any word of the dialogue can be copied, not only values and writable words
    grounded: bool = False  # values stay out of the vocabulary, so they can only be copied
    min_count: int = 1  # times that the replies must hold a word for it to be generated
    shortlist: int = 0  # rows that a turn sees, chosen by what was said; 0 for all
    train_share: float = 1.0  # of the training dialogues, drawn by the seed
    seed: int = 0
    threads: int = 1  # the layers are small, and threads that share a busy core mostly wait for each other
    epochs: int = 10
    batch_size: int = 16  # dialogues
    optimiser: Literal["adamw", "muon", "sgd"] = "adamw"
    learning_rate: float = 3e-3
    schedule: Literal["one-cycle", "halving", "steps"] = "one-cycle"
    warmup: float = 0.1  # share of a one-cycle run
    weight_decay: float = 0.01
    clip: float = 1.0  # of the gradient's norm
    averaging: float = 0.0  # decay of the moving average of the weights, which is what gets scored and saved
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    metric: Literal["loss", "accuracy", "bleu", "bleu+f1"] = "loss"  # on dev; picks the epoch to keep
    unscored_epochs: int = 0  # at the start, when scoring dev would be a waste
    patience: int = 0  # epochs without a new best before stopping; 0 never stops

    def __post_init__(self) -> None:
        for key, value in vars(self).items():
            if isinstance(value, int | float):
                low, high = int(key in _AT_LEAST_1), 1 if key in _SHARES else math.inf
                if not (low <= value <= high and math.isfinite(value)):
                    limits = f"at least {low}" if high == math.inf else f"between {low} and {high}"
                    raise SettingsError(f"Setting {key} must be {limits}, not {value}")
        if not self.temperature:
            raise SettingsError("Setting temperature must be above 0")
        if self.network == "paper" and not self.hops:
            raise SettingsError("Setting hops must be at least 1 for the paper's network")
        if self.size % 2:
            raise SettingsError(f"Setting size must be even, not {self.size}")

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Settings":
        """From typed values, or their text as typed on a command line."""
        kinds = get_type_hints(cls)
        for key in values.keys() - kinds.keys():
            close = get_close_matches(str(key), kinds, n=1)
            hint = f"Did you mean {close[0]}?" if close else f"The settings are {', '.join(sorted(kinds))}."
            raise SettingsError(f"Unknown setting {key}. {hint}")
        return cls(**{key: _typed(key, value, kinds[key]) for key, value in values.items()})

    @classmethod
    def preset(cls, name: str, corpus: str = "", overrides: Mapping[str, Any] | None = None) -> "Settings":
        """A preset's `settings`, then its entry under `corpora` if it has one, then the overrides."""
        files = {path.stem: path for path in sorted(PRESETS.glob("*.yml"))}
        if name not in files:
            raise SettingsError(f"Unknown preset {name}. The presets are {', '.join(files)}.")
        preset = yaml.safe_load(files[name].read_text(encoding="utf-8"))
        return cls.of(
            {**preset["settings"], **preset.get("corpora", {}).get(corpus, {}), **(overrides or {})}
        )


def _typed(key: str, value: Any, kind: Any) -> Any:
    if kind in (int, float, str):
        with suppress(ValueError):
            return kind(str(value))
        expected = "a whole number" if kind is int else "a number"
    else:
        choices = {str(choice).lower(): choice for choice in get_args(kind) or (True, False)}
        with suppress(KeyError):
            return choices[str(value).lower()]
        expected = f"one of {', '.join(choices)}"
    raise SettingsError(f"Setting {key} must be {expected}, not {value!r}")
