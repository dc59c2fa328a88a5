"""A JSON document and its tensors, replaced together or not at all.

The tensors' file is named after its checksum, and the document names that file. So renaming the
document into place is the one step that switches from the old pair to the new.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import safetensors.torch
from torch import Tensor

FORMAT = 3  # migration.py has what differs in the earlier ones


class ModelFileError(ValueError):
    """A saved model or checkpoint is missing, damaged or of another version."""


def write(path: Path, document: Mapping[str, Any], tensors: Mapping[str, Tensor]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    content = safetensors.torch.save({name: tensor.to("cpu", copy=True) for name, tensor in tensors.items()})
    weights = path.with_name(_weights_name(path, content))
    replace_file(weights, content)
    replace_file(path, json.dumps({"format": FORMAT, "tensors": weights.name, **document}, indent=1).encode())
    for stale in set(path.parent.glob(f"{path.stem}-{'[0-9a-f]' * 16}.safetensors")) - {weights}:
        stale.unlink()


def read(path: Path) -> tuple[dict[str, Any], dict[str, Tensor]]:
    try:
        document = json.loads(path.read_bytes())
        if (version := document["format"]) not in range(1, FORMAT + 1):
            raise ValueError(f"it has format {version}, and this hmn-policy reads formats up to {FORMAT}")
        if "tensors" not in document:  # as in a table bot's folder
            return document, {}
        weights = path.with_name(document["tensors"])
        content = weights.read_bytes()
        if weights.name != _weights_name(path, content):
            raise ValueError(f"{weights.name} is damaged, since it does not match its checksum")
        return document, safetensors.torch.load(content)
    except FileNotFoundError as error:
        raise ModelFileError(f"{path.parent} holds no {path.stem}: {error.filename} is missing") from error
    except KeyError as error:
        raise ModelFileError(f"Cannot load {path}: it lacks {error}") from error
    except (TypeError, ValueError) as error:
        raise ModelFileError(f"Cannot load {path}: {error}") from error


def _weights_name(path: Path, content: bytes) -> str:
    return f"{path.stem}-{hashlib.sha256(content).hexdigest()[:16]}.safetensors"


def replace_file(path: Path, content: bytes) -> None:
    """All at once or not at all."""
    # Weights get a new name at every save, so theirs is left out, or killed saves would pile up.
    partial = path.with_name(f"{'weights' if path.suffix == '.safetensors' else path.name}.partial")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
