"""Makes the Rasa project of `make camrest`: CamRest's table, and its dialogues as Rasa trackers.

python -m benchmarks.camrest_project DIR
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import yaml

from hmn_policy.research.corpora.catalog import Corpus
from hmn_policy.research.corpora.fetch import fetch
from hmn_policy.research.corpora.files import CorpusError

SPLITS = ("train", "dev", "test")
KB_SERVER = "http://127.0.0.1:5055"


def found_or_fetched(name: str) -> Corpus:
    try:
        return Corpus.find(name)
    except CorpusError:
        fetch(name)
        return Corpus.find(name)


def trackers(split: str) -> list[dict]:
    """The prepared corpus's dialogues of that split, in its order, as people typed them."""
    raw = json.loads(found_or_fetched("camrest-raw").splits["dialogues"].read_bytes())
    # The two copies are split differently, and have no id in common.
    by_text = {_letters(t["utterance"] for t in each["turns"][::2]): each for each in raw}
    prepared = found_or_fetched("camrest").read(split)
    twins = (by_text[_letters(word.text for turn in each.turns for word in turn.user)] for each in prepared)
    return [
        {
            "sender_id": twin["dialogue_id"],
            "events": [
                {"event": "user" if turn["speaker"] == "user" else "bot", "text": turn["utterance"].strip()}
                for turn in twin["turns"]
            ],
        }
        for twin in twins
    ]


def make_project(folder: Path) -> None:
    """Anything that has to be downloaded is, before the first file is written."""
    conversations = {split: trackers(split) for split in SPLITS}
    table = found_or_fetched("camrest-raw").splits["table"]
    hmn = Path(sys.executable).with_name("hmn")
    subprocess.run([hmn, "init", folder, "--table", table], check=True, stdout=subprocess.DEVNULL)
    for split, own in conversations.items():
        (folder / "bot" / "dialogues" / f"{split}.json").write_text(json.dumps(own, indent=1))
    endpoints, config = (
        yaml.safe_load((folder / name).read_text()) for name in ("endpoints.yml", "config.yml")
    )
    endpoints["nlg"]["url"] = KB_SERVER
    config["policies"][-1]["generate"] = True
    (folder / "endpoints.yml").write_text(yaml.safe_dump(endpoints, sort_keys=False))
    (folder / "config.yml").write_text(yaml.safe_dump(config, sort_keys=False))


def _letters(texts: Iterable[str]) -> str:
    return re.sub("[^a-z]", "", "".join(texts).lower())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    try:
        make_project(parser.parse_args().folder)
    except CorpusError as error:
        sys.exit(f"Error: {error}")
