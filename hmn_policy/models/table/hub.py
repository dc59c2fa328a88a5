"""The published sentence encoder: its files, its weights and tokenizer, and how it embeds a text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import safetensors.numpy
from tokenizers import Tokenizer

from hmn_policy.models.table.config import LAYERS, MOST_PIECES, SIZE
from hmn_policy.models.table.inputs import padded

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
FILES = ("tokenizer.json", "model.safetensors")
PIECES_PER_BATCH = 2048


@dataclass(frozen=True)
class Published:
    tokenizer: Tokenizer
    weights: dict[str, np.ndarray]  # by their names in `Encoder`

    @classmethod
    def load(cls, folder: str | Path | None = None) -> "Published":
        """From a folder with the published files, or else from the model hub."""
        tokenizer_file, weights_file = encoder_files(folder)
        try:
            tokenizer = Tokenizer.from_file(str(tokenizer_file))
            weights = _renamed(safetensors.numpy.load_file(weights_file))
        except Exception as error:  # tokenizers and safetensors raise nothing more exact
            raise ValueError(f"{weights_file.parent} does not hold {ENCODER}: {error}") from error
        tokenizer.no_padding()
        tokenizer.enable_truncation(MOST_PIECES)
        return cls(tokenizer, weights)


def embed(
    texts: Sequence[str], tokenizer: Tokenizer, pooled: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray:
    """[len(texts), SIZE] vectors. `pooled` gives those of a batch of pieces, which are of like length."""
    pieces = [np.array(tokenizer.encode(text).ids) for text in texts]
    vectors = np.empty((len(texts), SIZE), np.float32)
    waiting = sorted(range(len(texts)), key=lambda at: len(pieces[at]))
    while waiting:
        longest = len(pieces[waiting[-1]])
        alike = [at for at in waiting[-(PIECES_PER_BATCH // longest) :] if 2 * len(pieces[at]) > longest]
        del waiting[-len(alike) :]
        vectors[alike] = pooled(padded([pieces[at] for at in alike], np.int64))
    return vectors


def encoder_files(folder: str | Path | None = None) -> list[Path]:
    """The paths of FILES, in that folder or in the hub's cache, which downloads 90 MB the first time."""
    if folder is None:
        return _from_hub()
    if missing := [name for name in FILES if not Path(folder, name).is_file()]:
        raise ValueError(f"The `encoder` folder {folder} lacks {', '.join(missing)} of {ENCODER}.")
    return [Path(folder, name) for name in FILES]


def _from_hub() -> list[Path]:
    from huggingface_hub import constants, hf_hub_download

    constants.HF_HUB_DISABLE_TELEMETRY = True
    try:
        # With a commit as the revision, a cached file is returned without any request.
        return [Path(hf_hub_download(ENCODER, name, revision=REVISION)) for name in FILES]
    except Exception as error:  # the hub raises its own errors, its HTTP client's and the disk's
        raise ValueError(
            f"Can't download {ENCODER} from huggingface.co ({type(error).__name__}). Copy its "
            f"{', '.join(FILES)} to a folder, and name that in the `encoder` setting."
        ) from error


def _renamed(published: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """A transformers checkpoint's weights, by the names that they have here."""
    if f"encoder.layer.{LAYERS}.output.dense.weight" in published:
        raise ValueError(f"it has more than {LAYERS} layers")
    segment = published["embeddings.token_type_embeddings.weight"][0]
    weights = {
        "words": published["embeddings.word_embeddings.weight"],
        "positions": published["embeddings.position_embeddings.weight"] + segment,
    }
    parts = {
        "projections.out": "attention.output.dense",
        "attention_norm": "attention.output.LayerNorm",
        "projections.up": "intermediate.dense",
        "projections.down": "output.dense",
        "norm": "output.LayerNorm",
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = published[f"embeddings.LayerNorm.{kind}"]
        for n in range(LAYERS):
            ours, theirs = f"layers.{n}", f"encoder.layer.{n}"
            heads = [
                published[f"{theirs}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")
            ]
            weights[f"{ours}.projections.qkv.{kind}"] = np.concatenate(heads)
            weights |= {f"{ours}.{to}.{kind}": published[f"{theirs}.{of}.{kind}"] for to, of in parts.items()}
    return weights
