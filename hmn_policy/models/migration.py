"""Reads the earlier formats.

Format 1 had flat settings, other names for some layers, and no field for the kind of bot. In formats 1 and 2,
`samples` was for scoring only. Their bots go on drawing what they did: none, and `served_samples`.
"""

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
        "settings": msgspec.to_builtins(Settings.of({}, inherited={**old["settings"], "samples": 0})),
        "training": old["training"],
        "vocabulary": old["vocabulary"],
    }


def with_served_samples(old: Mapping[str, Any]) -> dict[str, Any]:
    """A model's document of format 2."""
    decoding = dict(old["settings"]["decoding"])
    decoding["samples"] = decoding.pop("served_samples", 0)
    return {**old, "settings": {**old["settings"], "decoding": decoding}}


def checkpoint_document(old: Mapping[str, Any]) -> dict[str, Any]:
    """Of any format. A setting that was added since has its default."""
    run = {key: value for key, value in old["run"].items() if key not in ("data", "served_samples")}
    run = {**Settings.of({}, inherited=run).flat(), "data": old["run"]["data"]}
    return {"run": run, "progress": old["standing" if old["format"] == 1 else "progress"]}


def renamed(tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """A model's weights, or a checkpoint's."""
    return {_OLD_LAYER.sub(lambda old: RENAMED_LAYERS[old[0]], name): own for name, own in tensors.items()}
