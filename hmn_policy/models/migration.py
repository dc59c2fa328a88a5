"""Reads format 1, which had flat settings, other names for some layers, and no field for the kind of bot."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from torch import Tensor

from hmn_policy.models.settings import Settings

RENAMED_LAYERS = {
    "layers": "members",
    "forward_reader": "forward_rnn",
    "forward_readers": "forward_rnns",
    "backward_reader": "backward_rnn",
    "backward_readers": "backward_rnns",
    "utterance_reader": "utterance_rnn",
    "mix.0": "up",
    "mix.3": "down",
    "feed": "selective_read",
    "match": "query",
    "combine": "out",
}
_OLD_LAYER = re.compile(rf"\b({'|'.join(map(re.escape, RENAMED_LAYERS))})(?=\.)")


def is_table_bot(document: Mapping[str, Any]) -> bool:
    """Format 1 also held networks that were trained for one table."""
    return "schema" in document.get("extras", ())


def model_document(old: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "kind": "corpus_lead" if "<goal>" in old["vocabulary"]["words"] else "corpus",
        "settings": msgspec.to_builtins(Settings.of({}, inherited=old["settings"])),
        "training": old["training"],
        "vocabulary": old["vocabulary"],
    }


def checkpoint_document(old: Mapping[str, Any]) -> dict[str, Any]:
    run = dict(old["run"])
    data = run.pop("data")
    return {"run": {**Settings.of({}, inherited=run).flat(), "data": data}, "progress": old["standing"]}


def renamed(tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """A model's weights, or a checkpoint's."""
    return {_OLD_LAYER.sub(lambda old: RENAMED_LAYERS[old[0]], name): own for name, own in tensors.items()}
