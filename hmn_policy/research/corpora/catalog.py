"""Finds a corpus by name or path, and reads its splits."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from hmn_policy.dialogue import Dialogue
from hmn_policy.research.corpora.duconv import read_duconv
from hmn_policy.research.corpora.files import NEEDS_KB, CorpusError, read_text
from hmn_policy.research.corpora.kvret import read_kvret
from hmn_policy.research.corpora.lexicon import Lexicon, read_lexicon
from hmn_policy.research.corpora.numbered import read_numbered

HELD_OUT_EVERY = 10  # a corpus without a dev file gives every tenth dialogue to dev


@dataclass(frozen=True)
class Layout:
    """The files of a public corpus."""

    folder: str
    splits: Mapping[str, str]
    entities: str = ""
    vague_column: str = ""  # whose listed entities are everyday words, and so are not marked as values


def _babi_splits(task: int, **more: str) -> dict[str, str]:
    endings = {"train": "trn", "dev": "dev", "test": "tst", **more}
    return {split: f"dialog-babi-task{task}{ending}.txt" for split, ending in endings.items()}


_PLAIN_SPLITS = {split: f"{split}.txt" for split in ("train", "dev", "test")}
PUBLIC = {
    **{
        f"babi-{task}": Layout(
            "babi", _babi_splits(task, **{"test-oov": "tst-OOV"}), "dialog-babi-kb-all.txt"
        )
        for task in range(1, 6)
    },
    "dstc2": Layout("dstc2", _babi_splits(6), "dialog-babi-task6-dstc2-kb.txt"),
    "smd": Layout("smd", _PLAIN_SPLITS, "kvret_entities.json"),
    "camrest": Layout("camrest", _PLAIN_SPLITS, "camrest676-entities.json"),
    "camrest-raw": Layout("camrest/raw", {"table": "CamRestDB.json", "dialogues": "dialogues.json"}),
    "multiwoz": Layout("multiwoz", _PLAIN_SPLITS, "global_entities.json", vague_column="choice"),
    "duconv": Layout("duconv", _PLAIN_SPLITS),
    "variation": Layout(
        "variation",
        {
            "babi-5": "dialog-babi-task5-full-dialogs-tst_updated.txt",
            "babi-5-oov": "dialog-babi-task5-full-dialogs-tst-OOV_updated.txt",
            "smd": "kvret_test_public_updated.json",
        },
    ),
}


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hmn-policy" / "corpora"


@dataclass(frozen=True)
class Corpus:
    name: str
    splits: Mapping[str, Path]
    entities: Path | None = None
    vague_column: str = ""
    limit: int | None = None  # dialogues taken from each file

    @classmethod
    def find(cls, name_or_path: str) -> "Corpus":
        """A public corpus by its name, a folder of split files, or one file of dialogues."""
        if name_or_path in PUBLIC:
            return cls._public(name_or_path)
        path = Path(name_or_path)
        if path.is_file():
            return cls(name_or_path, {"train": path})
        if not path.is_dir():
            raise CorpusError(f"{name_or_path} is neither a path nor one of {', '.join(PUBLIC)}")
        files = [file for file in sorted(path.iterdir()) if file.suffix in (".txt", ".json")]
        splits = {file.stem: file for file in files if file.stem in (*_PLAIN_SPLITS, "test-oov")}
        return cls(
            name_or_path, splits, next((file for file in files if file.stem.endswith("entities")), None)
        )

    @classmethod
    def _public(cls, name: str) -> "Corpus":
        layout = PUBLIC[name]
        roots = [Path(root) for root in (os.environ.get("HMN_CORPORA"), cache_folder()) if root]
        for folder in (root / layout.folder for root in roots):
            splits = {split: folder / file for split, file in layout.splits.items()}
            if any(path.exists() for path in splits.values()):
                return cls(
                    name, splits, folder / layout.entities if layout.entities else None, layout.vague_column
                )
        places = " or ".join(map(str, roots))
        raise CorpusError(f"{name} is not in {places}. Run `hmn data fetch {name}`, or set HMN_CORPORA.")

    @cached_property
    def lexicon(self) -> Lexicon:
        return read_lexicon(self.entities) if self.entities else {}

    def read(self, split: str) -> list[Dialogue]:
        """The dialogues of a named split, or of any file in a corpus format."""
        if split in ("train", "dev") and "train" in self.splits and "dev" not in self.splits:
            return self._held_out(split)
        if split == "test" and self.splits.get("train") == Path(self.name):
            return self._read_file(Path(self.name))  # a lone file is itself the thing to score
        path = self.splits.get(split, Path(split))
        if split not in self.splits and not path.is_file():
            known = ", ".join(self.splits) or f"none (expected train.txt, dev.txt or test.txt). {NEEDS_KB}"
            raise CorpusError(f"{split} is neither a file nor a split of {self.name}, which has {known}")
        return self._read_file(path)

    def _held_out(self, split: str) -> list[Dialogue]:
        dialogues = self._read_file(self.splits["train"])
        if len(dialogues) < 2:
            raise CorpusError(f"{self.splits['train']} needs at least two dialogues: one is held out as dev")
        held_out = split == "dev"
        return [each for index, each in enumerate(dialogues) if (index % HELD_OUT_EVERY == 1) == held_out]

    def _read_file(self, path: Path) -> list[Dialogue]:
        values = {word: columns for word, columns in self.lexicon.items() if columns != (self.vague_column,)}
        if path.suffix == ".json":
            dialogues = read_kvret(path, values)
        else:
            dialogues = (
                read_duconv(path) if read_text(path).lstrip()[:1] == "{" else read_numbered(path, values)
            )
        if not dialogues:
            raise CorpusError(f"{path} holds no dialogue with a turn")
        return dialogues[: self.limit]
