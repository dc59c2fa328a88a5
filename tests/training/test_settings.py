import re
from pathlib import Path

import pytest
import yaml

from hmn_policy.models.settings import NETWORKS, PaperConfig, Settings, SettingsError
from hmn_policy.research.corpora.catalog import PUBLIC
from hmn_policy.training.presets import PRESETS, preset_settings


def test_overrides_win_over_the_corpus_and_the_corpus_over_the_preset():
    overrides = {"size": "32", "learning_rate": "1e-2", "token_memory": "False"}
    settings = preset_settings("hmn-paper", "babi-4", overrides)
    network = settings.network
    assert (network.size, network.hops, network.dropout, network.token_memory) == (32, 3, 0.7, False)
    assert settings.training.learning_rate == 0.01


@pytest.mark.parametrize("preset", ["default", "hmn-paper"])
def test_every_public_corpus_has_settings_of_its_own(preset):
    assert len({preset_settings(preset, corpus) for corpus in ("", *PUBLIC)}) >= 5
    own = yaml.safe_load(PRESETS[preset].read_text())["corpora"]
    assert own.keys() >= PUBLIC.keys() - {"duconv", "variation", "camrest-raw"}


def test_a_presets_keys_for_its_own_network_do_not_bar_choosing_another():
    assert preset_settings("default", "camrest", {"network": "paper"}).network == PaperConfig(
        ensemble=3, dropout=0.2
    )


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"epoch": 3}, "Unknown setting epoch. Did you mean epochs?"),
        ({"alpha": 0}, "alpha does not apply to network default, only to paper."),
        ({"network": "pointer", "hops": 2}, "hops does not apply to network pointer, only to default and"),
        ({"network": "gpt"}, "network must be one of default, paper, pointer, not 'gpt'"),
        ({"network": "paper", "hops": 0}, "hops must be a whole number of at least 1"),
        ({"epochs": "many"}, "epochs must be a whole number"),
        ({"epochs": 1.5}, "epochs must be a whole number"),
        ({"epochs": True}, "epochs must be a whole number"),
        ({"dropout": 2}, "dropout must be a number between 0 and 1"),
        ({"learning_rate": "nan"}, "learning_rate must be a number of at least 0"),
        ({"learning_rate": "inf"}, "learning_rate must be a number of at least 0"),
        ({"temperature": 0}, "temperature must be a number above 0"),
        ({"row_order": "maybe"}, "row_order must be true or false"),
        ({"size": 33}, "size must be even"),
        ({"schedule": "cosine"}, "schedule must be one of halving, one-cycle, steps"),
    ],
)
def test_a_bad_setting_is_refused_by_name(given, message):
    with pytest.raises(SettingsError, match=re.escape(message)):
        Settings.of(given)


@pytest.mark.parametrize("network", NETWORKS)
def test_the_manual_lists_every_setting_with_its_default(network):
    manual = (Path(__file__).parents[2] / "docs" / "training.md").read_text().partition("\n## Settings")[2]
    listed = dict(re.findall(r"^\| `(\w+)` \| `?([^|`]+)`? \|", manual, re.MULTILINE))
    usual = Settings.of({"network": network})
    documented = {key: listed[key] for key in usual.flat()}
    assert Settings.of({**documented, "network": network, "vectors": ""}) == usual
