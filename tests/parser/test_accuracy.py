"""Plays scripted chats through the whole bot, so that its accuracy can't fall unnoticed."""

import csv
import os
import runpy
from collections import Counter
from pathlib import Path

import pytest
import yaml

from hmn_policy import Assistant
from tests.stack import ROOT

PEOPLES_CHATS = Path(os.environ.get("HMN_CHATS", "nowhere"))


def is_right(step, reply, rows):
    """For a search by plain values or a question about cells. None for the other kinds of step."""
    named = {source.value for source in reply.sources} & rows.keys()
    wanted = step.get("offers", {})
    if wanted and all(isinstance(value, str) and value[0] not in "<>!" for value in wanted.values()):
        return bool(named) and all(wanted.items() <= rows[name].items() for name in named)
    if "tells" in step:
        return set(step["tells"]) <= {source.column for source in reply.sources}
    return None


def test_most_model_written_steps_are_right_in_domains_that_pretraining_left_out():
    verdicts = Counter()
    for name in ("classes", "dogs", "ferries", "laptops", "trails"):
        table = ROOT / f"benchmarks/chats/dev/{name}.csv"
        with table.open(encoding="utf-8") as file:
            rows = {next(iter(row.values())): row for row in csv.DictReader(file)}
        assistant = Assistant.from_table(table, device="cpu")
        for steps in yaml.safe_load(table.with_suffix(".yml").read_bytes())["chats"]:
            chat = assistant.chat()
            verdicts.update(is_right(step, chat.say(step["say"]), rows) for step in steps)
    assert verdicts[True] > 100
    assert verdicts[True] / (verdicts[True] + verdicts[False]) >= 0.88


@pytest.mark.skipif(not PEOPLES_CHATS.exists(), reason="HMN_CHATS names no folder of people's chats")
def test_peoples_lines_are_read_right_and_seldom_wrong_in_silence():
    score, verdicts = runpy.run_path(str(PEOPLES_CHATS / "score_chats.py"))["score"], Counter()
    for chats in sorted(PEOPLES_CHATS.glob("people/*.yml")):
        assistant = Assistant.from_table(chats.with_suffix(".csv"), device="cpu")
        score.__globals__["Assistant"] = lambda *_, ready=assistant: ready  # it needs no trained project
        for (_, verdict), count in score(chats, chats.parent).items():
            verdicts[verdict] += count
    assert verdicts["right"] >= 0.92 * verdicts.total()
    assert verdicts["wrong"] <= 0.03 * verdicts.total()
