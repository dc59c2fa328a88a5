"""Every kind of network, untrained, with dialogues that suit it."""

import pytest
import torch

from hmn_policy.models.model import Model
from hmn_policy.models.settings import Settings
from tests.dialogues import read_dialogues, read_sessions

LEADING = {"network": "pointer", "grounded": True, "copies_words": True}
NETWORKS = {
    "default": {},
    "focused": {"focus": 1, "shortlist": 2, "hops": 2},
    "grounded": {"grounded": True, "value_dropout": 1},
    "paper": {"network": "paper", "hops": 3},
    "pointer": {**LEADING, "layers": 2},
    "ensemble": {**LEADING, "ensemble": 2, "tags": "all", "selective_read": True},
    "sketch": {
        "network": "paper",
        "sketch": True,
        "gate": "normalised",
        "token_context": True,
        "prefers_history": True,
        "global_pointer": True,
    },
    "pointer over rows": {"network": "pointer", "grounded": True, "tags": "all"},
    "attended state": {**LEADING, "layers": 2, "attended_state": True},
}


@pytest.fixture(scope="module", params=NETWORKS)
def settings(request):
    return Settings.of(
        NETWORKS[request.param], inherited={"size": 16, "embedding": 12, "code": 8, "longest": 6}
    )


@pytest.fixture(scope="module")
def dialogues(settings, tmp_path_factory):
    return (read_sessions if settings.inputs.copies_words else read_dialogues)(
        tmp_path_factory.mktemp("corpus"), 8
    )


@pytest.fixture(scope="module")
def model(settings, dialogues):
    torch.manual_seed(0)
    model = Model.untrained(dialogues, settings)
    model.network.eval()
    return model
