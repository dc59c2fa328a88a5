"""A frozen sentence encoder, which lets a bot understand wording that its simulator never wrote."""

import json
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import torch
from cachetools import LRUCache
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional as F

from hmn_policy.bots.table.commands import is_symbol
from hmn_policy.bots.table.outcomes import is_from_user
from hmn_policy.dialogue import Utterance
from hmn_policy.models import storage
from hmn_policy.models.networks.base import HIDDEN
from hmn_policy.models.runtime.devices import threads_to_share
from hmn_policy.models.table.bert import Bert, from_published

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
READER_FILE = "reader.json"
PIECES_PER_BATCH = 2048
MOST_PADDING = 8  # pieces
SENTENCES_REMEMBERED = 128
WORD_LAYERS = 3  # later layers blur each word into the sentence, and take twice as long
A_NAME = "X"  # stands for any row's name, whose own words would only mislead


class Reader:
    """The table preset's word encoder. It reads what users say, and nothing that the KB returns."""

    def __init__(
        self, description: Mapping[str, Any], weights: Mapping[str, Tensor], device: torch.device
    ) -> None:
        self._description = {key: description[key] for key in ("config", "tokenizer", "name_column")}
        self._tokenizer = Tokenizer.from_str(description["tokenizer"])
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(description["config"]["max_position_embeddings"])
        self.bert = Bert(description["config"], weights).to(device)
        self.size: int = description["config"]["hidden_size"]
        # A message is read again in the next turn, as context.
        self._recent: LRUCache[tuple[str, ...] | None, Tensor] = LRUCache(SENTENCES_REMEMBERED)

    @classmethod
    def download(cls, name_column: str, device: torch.device) -> "Reader":
        """From the model hub's cache, which fetches 90 MB the first time."""
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        def file(name: str) -> Path:
            cached = try_to_load_from_cache(PRETRAINED, name)
            return Path(cached if isinstance(cached, str) else hf_hub_download(PRETRAINED, name))

        config = json.loads(file("config.json").read_bytes())
        tokenizer = file("tokenizer.json").read_text(encoding="utf-8")
        weights = from_published(
            safetensors.torch.load_file(file("model.safetensors")), config["num_hidden_layers"]
        )
        return cls({"config": config, "tokenizer": tokenizer, "name_column": name_column}, weights, device)

    @classmethod
    def load(cls, folder: Path, device: torch.device) -> "Reader":
        reader = cls(*storage.read(folder / READER_FILE), device)
        if device.type == "cpu":
            reader.bert.export()
        return reader

    def save(self, folder: Path) -> None:
        """Only the layers that serving runs."""
        unused = tuple(f"layers.{n}." for n in range(WORD_LAYERS, len(self.bert.layers)))
        weights = {
            name: w.bfloat16() for name, w in self.bert.state_dict().items() if not name.startswith(unused)
        }
        config = {**self._description["config"], "num_hidden_layers": WORD_LAYERS}
        storage.write(folder / READER_FILE, {**self._description, "config": config}, weights)

    def knows(self, word: str) -> bool:
        return self._tokenizer.token_to_id(word) is not None

    def encode(self, utterances: Sequence[Utterance]) -> list[Tensor | None]:
        sentences = [self._sentence(said) if is_from_user(said) else None for said in utterances]
        vectors = {sentence: self._recent[sentence] for sentence in sentences if sentence in self._recent}
        if new := [sentence for sentence in dict.fromkeys(sentences) if sentence and sentence not in vectors]:
            vectors |= zip(new, self.read(new), strict=True)
            self._recent.update((sentence, vectors[sentence]) for sentence in new[-SENTENCES_REMEMBERED:])
        return [vectors[sentence] if sentence else None for sentence in sentences]

    def read(self, sentences: Sequence[Sequence[str]], depth: int | None = WORD_LAYERS) -> list[Tensor]:
        """Each word's vector: the mean of its pieces', or the sentence's own for an empty word."""
        encodings = self._tokenizer.encode_batch([list(words) for words in sentences], is_pretokenized=True)
        groups: list[list[int]] = []
        for i in sorted(range(len(encodings)), key=lambda i: -len(encodings[i])):
            longest = len(encodings[groups[-1][0]]) if groups else 0
            # One pass over the weights costs about as much as a short sentence, so a little padding pays.
            if (
                groups
                and longest * len(groups[-1]) < PIECES_PER_BATCH
                and longest - len(encodings[i]) <= MOST_PADDING
            ):
                groups[-1].append(i)
            else:
                groups.append([i])

        def read_group(group: list[int]) -> dict[int, Tensor]:
            for i in group:
                encodings[i].pad(len(encodings[group[0]]))
            pieces = torch.tensor([encodings[i].ids for i in group], device=self.bert.words.device)
            is_real = np.array([encodings[i].attention_mask for i in group], dtype=bool)
            padding = torch.from_numpy(~is_real).to(pieces.device) * HIDDEN
            states = self.bert(pieces, padding, depth).cpu()
            owners = np.array([encodings[i].word_ids for i in group], dtype=float)
            shares = owners[:, None] == np.arange(max(len(sentences[i]) for i in group))[:, None]
            shares |= ~shares.any(2, keepdims=True) & is_real[:, None]
            pooled = torch.from_numpy(shares / shares.sum(2, keepdims=True)).to(states.dtype) @ states
            return {i: own[: len(sentences[i])] for i, own in zip(group, pooled, strict=True)}

        with ThreadPoolExecutor(threads_to_share()) as pool:
            parts = (pool.map if len(sentences) > PIECES_PER_BATCH else map)(read_group, groups)
            vectors = {i: own for part in parts for i, own in part.items()}
        return [vectors[i] for i in range(len(sentences))]

    def closeness(self, phrases: Sequence[str], others: Sequence[str]) -> np.ndarray:
        """The cosine of each phrase with each of the others."""
        whole = [vectors[0] for vectors in self.read([("", phrase) for phrase in (*phrases, *others)], None)]
        units = F.normalize(torch.stack(whole).float())
        return (units[: len(phrases)] @ units[len(phrases) :].T).numpy()

    def neighbours(self, word: str, count: int) -> list[str]:
        """Words that the encoder takes to be nearly the same, if it knows this one."""
        if (piece := self._tokenizer.token_to_id(word)) is None:
            return []
        nearest = (self._unit_words @ self._unit_words[piece]).topk(count + 1).indices.tolist()
        return [near for near in map(self._tokenizer.id_to_token, nearest) if near != word and near.isalpha()]

    @cached_property
    def _unit_words(self) -> Tensor:
        return F.normalize(self.bert.words.float())

    def _sentence(self, said: Utterance) -> tuple[str, ...]:
        name = (self._description["name_column"],)
        return tuple("" if is_symbol(t) else A_NAME if t.columns == name else t.text for t in said)
