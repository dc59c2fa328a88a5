"""The one file that holds all that we trained."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
import safetensors.numpy

from hmn_policy.models.table.clues import PhraseMemory
from hmn_policy.models.table.config import NetworkConfig

SHIPPED = Path(__file__).with_name("pretrained.safetensors")
FORMAT = "1"


@dataclass(frozen=True)
class Pretrained:
    config: NetworkConfig
    weights: dict[str, np.ndarray]  # by their names in `Functions`
    memory: PhraseMemory
    graphs: dict[str, bytes]  # each of the `Functions`, traced for ONNX Runtime and holding no weights

    def save(self, path: Path) -> None:
        graphs = {name: np.frombuffer(graph, np.uint8) for name, graph in self.graphs.items()}
        sections = {"weights": self.weights, "memory": vars(self.memory), "graphs": graphs}
        arrays = {
            f"{section}/{name}": _with_floats(array, np.float16)
            for section, own in sections.items()
            for name, array in own.items()
        }
        metadata = {"format": FORMAT, "config": msgspec.json.encode(self.config).decode()}
        partial = path.with_suffix(".partial")
        partial.write_bytes(safetensors.numpy.save(arrays, metadata))
        partial.replace(path)

    @classmethod
    def load(cls, path: Path = SHIPPED) -> "Pretrained":
        sections: dict[str, dict[str, np.ndarray]] = {"weights": {}, "memory": {}, "graphs": {}}
        with safetensors.safe_open(path, "numpy") as file:  # type: ignore[attr-defined]
            metadata = file.metadata()
            if metadata["format"] != FORMAT:
                raise ValueError(f"{path} has format {metadata['format']}, and this release reads {FORMAT}.")
            for key in file.keys():  # noqa: SIM118 - the file is no mapping
                section, _, name = key.partition("/")
                sections[section][name] = _with_floats(file.get_tensor(key), np.float32)
        config = msgspec.json.decode(metadata["config"], type=NetworkConfig)
        graphs = {name: graph.tobytes() for name, graph in sections["graphs"].items()}
        return cls(config, sections["weights"], PhraseMemory(**sections["memory"]), graphs)


def _with_floats(array: np.ndarray, dtype: type) -> np.ndarray:
    return array.astype(dtype) if array.dtype.kind == "f" else array
