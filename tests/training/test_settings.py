import re
from dataclasses import fields
from pathlib import Path

import pytest

from hmn_policy.research.corpora.catalog import PUBLIC
from hmn_policy.training.settings import PRESETS, Settings, SettingsError


def test_overrides_win_over_the_corpus_and_the_corpus_over_the_preset():
    settings = Settings.preset(
        "hmn-paper", "babi-4", {"size": "32", "learning_rate": "1e-2", "row_order": "False"}
    )
    assert (settings.network, settings.dropout) == ("paper", 0.7)
    assert (settings.size, settings.learning_rate, settings.row_order) == (32, 0.01, False)


@pytest.mark.parametrize("preset", ["default", "hmn-paper"])
def test_every_public_corpus_has_settings_of_its_own(preset):
    assert len({Settings.preset(preset, corpus) for corpus in ("", *PUBLIC)}) >= 5
    assert all(
        f"  {corpus}:" in (PRESETS / f"{preset}.yml").read_text()
        for corpus in PUBLIC.keys() - {"duconv", "variation"}
    )


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("epoch", 3, "Unknown setting epoch. Did you mean epochs?"),
        ("epochs", "many", "epochs must be a whole number"),
        ("epochs", 1.5, "epochs must be a whole number"),
        ("epochs", True, "epochs must be a whole number"),
        ("epochs", 0, "epochs must be at least 1"),
        ("dropout", 2, "dropout must be between 0 and 1"),
        ("learning_rate", "nan", "learning_rate must be at least 0"),
        ("size", 33, "size must be even"),
        ("schedule", "cosine", "schedule must be one of one-cycle, halving"),
    ],
)
def test_a_bad_setting_is_refused_by_name(key, value, message):
    with pytest.raises(SettingsError, match=re.escape(message)):
        Settings.of({key: value})


def test_the_manual_lists_every_setting():
    manual = (Path(__file__).parents[2] / "docs" / "training.md").read_text()
    assert [field.name for field in fields(Settings) if f"| `{field.name}` |" not in manual] == []
