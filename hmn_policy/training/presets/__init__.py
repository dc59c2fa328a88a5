"""Named settings: each file here has general ones, and those for each public corpus."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from hmn_policy.models.settings import Settings, SettingsError

PRESETS = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.yml"))}


def preset_settings(name: str, corpus: str = "", overrides: Mapping[str, Any] | None = None) -> Settings:
    """A preset's `settings`, then its entry under `corpora` if it has one, then the overrides."""
    if name not in PRESETS:
        raise SettingsError(f"Unknown preset {name}. The presets are {', '.join(PRESETS)}.")
    preset = msgspec.yaml.decode(PRESETS[name].read_bytes())
    return Settings.of(overrides or {}, {**preset["settings"], **preset.get("corpora", {}).get(corpus, {})})
