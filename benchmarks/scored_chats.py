"""Sorts the replies of untouched `hmn init` projects into right, declined, and wrong without saying so.

python -m benchmarks.scored_chats SCORER CHATS... [--ablate]

SCORER is a Python file whose `score(chats, project, show)` plays the chats through `Assistant`, and counts
the replies by their kind of step and their verdict.
"""

import argparse
import runpy
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

from benchmarks.table_bots import trained
from hmn_policy.models.table.inputs import Inputs
from hmn_policy.models.table.runner import Runner

VERDICTS = ("right", "declined", "wrong")
ABLATIONS: dict[str, Callable[[Inputs], Inputs]] = {
    "whole": lambda inputs: inputs,
    "no earlier turns": lambda inputs: inputs._replace(
        replies=inputs.replies * 0 - 1, spoken=inputs.spoken * 0
    ),
    # The KB's matches in the message stay, so this takes away only what headers and values mean.
    "no column vectors": lambda inputs: inputs._replace(
        columns=inputs.columns._replace(vectors=inputs.columns.vectors * 0)
    ),
}


def shares(counts: Counter[str]) -> str:
    total = sum(counts[verdict] for verdict in VERDICTS)
    return ", ".join(f"{counts[each]} {each} ({counts[each] / total:.1%})" for each in VERDICTS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("chats", type=Path, nargs="+")
    parser.add_argument("--ablate", action="store_true", help="also score with each memory taken away")
    parser.add_argument("--show", action="store_true", help="print the failures; never for held-out chats")
    options = parser.parse_args()
    score, predict = runpy.run_path(str(options.scorer))["score"], Runner.predict
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for chats in options.chats:
        with trained(chats) as (project, cost):
            for name, change in [*ABLATIONS.items()][: None if options.ablate else 1]:
                counts: Counter[str] = Counter()
                with patch.object(Runner, "predict", lambda self, inputs, f=change: predict(self, f(inputs))):
                    for (_, verdict), count in score(chats, project, options.show).items():
                        counts[verdict] += count
                totals[name] += counts
                print(f"{chats.stem}, {name}: {shares(counts)}; `rasa train` took {cost}", flush=True)
    for name, counts in totals.items():
        print(f"All, {name}: {shares(counts)}")


if __name__ == "__main__":
    main()
