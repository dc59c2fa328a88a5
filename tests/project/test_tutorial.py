"""Runs the tutorial's own commands."""

import json
import os
import re
import subprocess

import pytest
import yaml

from tests.stack import BIN, ENVIRONMENT, ROOT, Server

TUTORIAL = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
MAKE_TABLE, INIT, TRAIN, TEST, SERVE, CALL = re.findall(r"```sh\n(.*?)```", TUTORIAL, re.S)
ON_PATH = {**ENVIRONMENT, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}


def run(commands, folder):
    result = subprocess.run(
        ["bash", "-ec", commands], cwd=folder, env=ON_PATH, capture_output=True, text=True, timeout=300
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


@pytest.fixture(scope="module")
def teabot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tutorial")
    run(MAKE_TABLE + INIT, folder)
    run(TRAIN, folder / "teabot")
    return folder / "teabot"


def test_init_prints_the_columns_as_the_tutorial_shows_them(tmp_path):
    [shown] = re.findall(r"```text\n(.*?)```", TUTORIAL, re.S)

    assert shown in run(MAKE_TABLE + INIT, tmp_path)


def test_the_routing_stories_and_a_recorded_one_pass_rasa_test(teabot):
    log = run(TEST, teabot)

    [story] = yaml.safe_load((teabot / "tests/test_recorded.yml").read_text(encoding="utf-8"))["stories"]
    assert [next(iter(step)) for step in story["steps"]] == ["user", "bot"] * 3
    assert log.startswith("\n".join(step["bot"] for step in story["steps"][1::2]))
    assert "Toasted Rice" in story["steps"][3]["bot"]
    assert "Japan" in story["steps"][5]["bot"]
    assert re.search(r"Correct:\s+3 / 3", log)


def test_the_rest_call_is_answered_by_the_network_and_logged_for_review(teabot):
    endpoints = teabot / "endpoints.yml"
    endpoints.write_text(re.sub(r"# (event_broker:|  type: file|  path:)", r"\1", endpoints.read_text()))
    program, *arguments = SERVE.split()

    with Server([BIN / program, *arguments], teabot) as server:  # adds a free port, which wins
        server.wait()
        call = CALL.replace("5005", str(server.port))
        reply, *_ = json.loads(run(call, teabot))
        run(call.replace("How much is Jade Needle?", "Who won the football last night?"), teabot)

    assert "£7.40" in reply["text"]
    [draft] = yaml.safe_load(run("hmn review events.jsonl 2>/dev/null", teabot))["stories"]
    said = [text for step in draft["steps"] for text in step.values()]
    assert said == ["How much is Jade Needle?", reply["text"], "Who won the football last night?", ""]
