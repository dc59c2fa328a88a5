"""Scores a network that learnt from CamRest's trackers against the prepared corpus's replies and labels.

make camrest
python -m benchmarks.camrest_trackers MODEL KB_YML

MODEL is the project's `models` folder, or a folder from `hmn train --kb`. Each reply is the bot's own text,
after the recorded history, with the rows that its own query finds.
"""

import argparse
import asyncio
import re
import tempfile
from pathlib import Path

from benchmarks.camrest_project import trackers
from hmn_policy.bots.archive import unpack
from hmn_policy.bots.corpus.corpus_form import as_word
from hmn_policy.bots.corpus.tokens import split
from hmn_policy.bots.engine import Engine
from hmn_policy.research.corpora.catalog import Corpus
from hmn_policy.research.evaluation.metrics import score
from hmn_policy.trackers import messages_of
from kb.config import KBConfig
from kb.local import LocalKB
from kb.store.loading import load_store

POSTCODE = re.compile(r"c\.b \d+, \d \w\.\w")


def as_prepared(text: str, values: re.Pattern[str]) -> list[str]:
    """In lower case, with each value as one word."""
    text = POSTCODE.sub(lambda code: re.sub(r"\W", "", code[0]), text.lower())
    parts = values.split(text)
    return [
        word
        for i, part in enumerate(parts)
        for word in ([as_word(part)] if i % 2 else [token.text for token in split(part)])
    ]


async def replies_to(events: list[dict], engine: Engine, kb: LocalKB) -> list[str]:
    messages = messages_of(events)
    return [(await engine.reply(messages[: t + 1], kb)).text or "" for t in range(0, len(messages), 2)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("kb_yml", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--show", action="store_true", help="print the replies")
    options = parser.parse_args()
    corpus, kb = Corpus.find("camrest"), LocalKB(load_store(KBConfig.load(options.kb_yml)))
    with tempfile.TemporaryDirectory() as scratch:
        engine = Engine.load(unpack(options.model, Path(scratch)).folder)
    texts = [asyncio.run(replies_to(each["events"], engine, kb)) for each in trackers(options.split)]
    engine.close()
    if options.show:
        print(*("\n".join(own) for own in texts), sep="\n\n")

    longest_first = sorted((value.replace("_", " ") for value in corpus.lexicon), key=len, reverse=True)
    values = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")
    replies = [[as_prepared(text, values) for text in own] for own in texts]
    scores = score(corpus.read(options.split), replies, corpus.lexicon)
    print(f"BLEU {scores['bleu']:.1f}, micro entity F1 {scores['micro_f1']:.1f}")


if __name__ == "__main__":
    main()
