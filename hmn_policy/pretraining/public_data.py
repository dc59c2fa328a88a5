"""Gets the public data that pretraining reads, each at a pinned commit."""

import subprocess
from pathlib import Path
from typing import NamedTuple


class Repository(NamedTuple):
    url: str
    commit: str
    paths: tuple[str, ...]  # all that is checked out, so that no dev or test dialogue can be read


SGD = Repository(
    "https://github.com/google-research-datasets/dstc8-schema-guided-dialogue",
    "e852981ae34990f4358979625854259302feaa78",
    ("train", *(f"sgd_x/data/v{number}/train" for number in range(1, 6))),
)
CLINC = Repository(
    "https://github.com/clinc/oos-eval", "828f8093932c8fe6ca7936c3d2e52903b1c523de", ("data/data_full.json",)
)


def fetched(repository: Repository, work: Path) -> Path:
    """Its folder under `work`. A copy that is there already is used as it is."""
    folder = work / repository.url.rpartition("/")[2]
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        partial.mkdir(parents=True, exist_ok=True)
        for arguments in (
            ["init", "--quiet"],
            ["fetch", "--depth=1", repository.url, repository.commit],
            ["checkout", "--quiet", repository.commit, "--", *repository.paths],
        ):
            subprocess.run(["git", "-C", partial, *arguments], check=True)
        partial.rename(folder)
    return folder
