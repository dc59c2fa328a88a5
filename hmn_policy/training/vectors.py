"""Frozen word vectors, from a file in word2vec's text format."""

from pathlib import Path

import torch
from torch import nn

from hmn_policy.models.networks.base import Network
from hmn_policy.models.settings import SettingsError


def freeze_word_vectors(network: Network, path: Path) -> None:
    """Words that the file lacks keep their random vectors, as in the pointer paper's section 5.1."""
    tables = [
        m for name, m in network.named_modules() if name.endswith("words") and isinstance(m, nn.Embedding)
    ]
    size, ids = tables[0].embedding_dim, network.vocabulary.word_ids
    vectors = {}
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            word, *numbers = line.split() or [""]
            if word in ids and (number > 1 or len(numbers) > 1):  # the first line may hold two counts
                try:
                    vectors[ids[word]] = torch.tensor(list(map(float, numbers))).view(size)
                except (ValueError, RuntimeError) as error:
                    raise SettingsError(f"{path}:{number}: expected a word and {size} numbers") from error
    if not vectors:
        raise SettingsError(f"{path} has a vector for none of the corpus's words")
    found = torch.stack(list(vectors.values()))
    for table in tables:  # the paper's memory holds an embedding for each hop, side by side
        table.requires_grad_(False).weight[list(vectors)] = found.repeat(1, table.embedding_dim // size)
