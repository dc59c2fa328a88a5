"""The `rasa init` bot after `hmn add`, with a smaller DIET and TED and a rule that reserves a row."""

import asyncio
import shutil

import pytest
import yaml

from hmn_policy.cli.project import add
from tests.agents import load, play, say, train
from tests.project.conftest import STOCK_PROJECT, TABLE
from tests.servers import free_port

SMALL = {"epochs": 60, "learning_rate": 0.01, "entity_recognition": False, "random_seed": 1}
CONFIG = {
    "recipe": "default.v1",
    "language": "en",
    "assistant_id": "joined",
    "pipeline": [
        {"name": "WhitespaceTokenizer"},
        {"name": "CountVectorsFeaturizer"},
        {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "min_ngram": 1, "max_ngram": 4},
        {"name": "DIETClassifier", "number_of_transformer_layers": 0, **SMALL},
    ],
    "policies": [
        {"name": "MemoizationPolicy"},
        {"name": "RulePolicy"},
        {"name": "TEDPolicy", "number_of_transformer_layers": {"dialogue": 0}, **SMALL},
    ],
}
RESERVING = """
version: "3.1"
nlu:
- intent: reserve
  examples: |
    - reserve it
    - reserve Alder House
    - I want to reserve Elm Towers
    - please reserve that one
rules:
- rule: reserve
  steps: [{intent: reserve}, {action: utter_reserved}]
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = shutil.copytree(STOCK_PROJECT, tmp_path_factory.mktemp("joined") / "bot")
    domain = yaml.safe_load((project / "domain.yml").read_text())
    domain["intents"].append("reserve")
    domain["responses"]["utter_reserved"] = [{"text": "Reserved {hmn_name}."}]
    for name, text in [
        ("config.yml", yaml.safe_dump(CONFIG)),
        ("domain.yml", yaml.safe_dump(domain)),
        ("data/reserving.yml", RESERVING),
        ("hotels.csv", TABLE),
    ]:
        (project / name).write_text(text, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project)
        add(["hotels.csv"])
        train(project)
        yield project


@pytest.fixture(scope="module")
def agent(project):
    return load(project / "models")


def test_the_bots_own_examples_never_go_to_the_table(agent, project):
    intents = yaml.safe_load((project / "data/nlu.yml").read_text())["nlu"]
    own = {variations[0]["text"] for name, variations in agent.domain.responses.items() if "hmn" not in name}
    for text in (line[2:] for intent in intents for line in intent["examples"].splitlines()):
        assert set(say(agent, text, sender=text)) <= own, text


def test_the_bots_own_test_stories_pass_and_so_does_one_with_a_table_question(agent, project, tmp_path):
    stories = yaml.safe_load((project / "tests/test_stories.yml").read_text())
    question = "What's the phone number of Birch Court?"
    guess = asyncio.run(agent.parse_message(question))["intent"]["name"]
    [reply] = say(agent, question, "story")
    ours = [{"user": question, "intent": guess}, {"bot": reply}]

    assert "01632 960002" in reply
    play(agent, [*(story["steps"] for story in stories["stories"]), ours], tmp_path)


def test_table_questions_and_their_follow_ups_go_to_the_table_and_the_rest_stays(agent):
    for text, expected in [
        ("hello", "How are you?"),
        ("I need a hostel near the harbour", "Cedar Bunks"),
        ("how much is it", "€25"),
        ("I am very sad", "cheer you up"),  # the story goes on as though nothing had come between
        ("yes", "carry on"),
        ("how much is Elm Towers", "€190"),  # names the row that an example of `reserve` names
        ("are you a bot?", "powered by Rasa"),
        ("reserve Damson Lodge", "Reserved Damson Lodge."),
        ("bye", "Bye"),
    ]:
        assert expected in say(agent, text, "mixed")[0], text


def test_a_yes_straight_after_an_offer_answers_the_table_and_a_rule_can_still_take_the_row(agent):
    say(agent, "I need a hostel near the harbour", "offered")
    assert "carry on" not in say(agent, "that sounds good", "offered")[0]
    assert say(agent, "reserve it", "offered") == ["Reserved Cedar Bunks."]


def test_without_its_table_the_bot_keeps_its_own_skills_and_apologises_for_the_rest(project):
    agent = load(project / "models", url=f"http://127.0.0.1:{free_port()}")
    assert say(agent, "hello") == ["Hey! How are you?"]
    assert "can't look that up" in say(agent, "which guesthouses are in the old town?")[0]
