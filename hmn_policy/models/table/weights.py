"""The one file that holds all that we trained."""

from pathlib import Path

import msgspec
import safetensors
import safetensors.torch
from torch import nn

from hmn_policy.models.table.linker import Linker
from hmn_policy.models.table.network import NetworkConfig, TableNetwork

SHIPPED = Path(__file__).with_name("pretrained.safetensors")
FORMAT = "1"


def save(network: TableNetwork, linker: Linker, path: Path) -> None:
    state = nn.ModuleDict({"network": network, "linker": linker}).state_dict()
    halved = {name: (each.half() if each.is_floating_point() else each).cpu() for name, each in state.items()}
    metadata = {"format": FORMAT, "config": msgspec.json.encode(network.config).decode()}
    partial = path.with_suffix(".partial")
    safetensors.torch.save_file(halved, partial, metadata)
    partial.replace(path)


def load(path: Path = SHIPPED) -> tuple[TableNetwork, Linker]:
    with safetensors.safe_open(path, "pt") as file:
        metadata = file.metadata()
    if metadata["format"] != FORMAT:
        raise ValueError(f"{path} has format {metadata['format']}, and this release reads format {FORMAT}.")
    state = safetensors.torch.load_file(path)
    network = TableNetwork(msgspec.json.decode(metadata["config"], type=NetworkConfig))
    linker = Linker(len(state["linker.phrases"]), len(state["linker.meanings"]))
    nn.ModuleDict({"network": network, "linker": linker}).requires_grad_(False).eval().load_state_dict(state)
    return network, linker
