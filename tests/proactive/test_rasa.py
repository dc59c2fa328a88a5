"""An `hmn init --proactive` project through REST, `rasa shell` and `rasa test`."""

import json
import subprocess

import pexpect
import pytest
import yaml

from tests.servers import free_port
from tests.stack import BIN, ENVIRONMENT, ROOT, KBServer, RasaServer, rasa

TOPIC, TARGET = "The Glass Orchard", "Midnight Ferry"
LEAD = "/lead" + json.dumps({"topic": TOPIC, "target": TARGET})
ACTIONS = f"""
from rasa_sdk import Action
from rasa_sdk.events import FollowupAction, SlotSet

class Promote(Action):
    def name(self):
        return "action_promote"

    def run(self, dispatcher, tracker, domain):
        return [SlotSet("hmn_goal", {LEAD.removeprefix("/lead")}), FollowupAction("utter_hmn")]
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("films")
    subprocess.run(
        [BIN / "hmn", "init", folder, "--table", ROOT / "examples/films.csv", "--proactive"], check=True
    )
    for name, more in {
        # As a project of an earlier version may have.
        "config.yml": "  settings: {dialogues: 1200, batch_size: 24}\n",
        "domain.yml": "actions: [action_promote]\n",
        "data/rules.yml": "- {rule: promote, steps: [{intent: promote}, {action: action_promote}]}\n",
    }.items():
        text = (folder / name).read_text() + more
        (folder / name).write_text(text.replace("intents:\n", "intents:\n- promote\n"))
    (folder / "promotion.py").write_text(ACTIONS)
    rasa("train", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def bot(project):
    with KBServer(project, "--actions", "promotion") as kb:
        endpoints = yaml.safe_load((project / "endpoints.yml").read_text())
        endpoints["nlg"]["url"] = kb.url
        endpoints["action_endpoint"] = {"url": f"{kb.url}/webhook"}
        (project / "served.yml").write_text(yaml.safe_dump(endpoints))
        with RasaServer(project, "models", "--enable-api", "--endpoints", "served.yml") as server:
            kb.wait()
            server.wait()
            yield server


def slots(bot, sender):
    return bot.call("GET", f"/conversations/{sender}/tracker")["slots"]


def test_over_rest_it_speaks_first_answers_on_the_way_and_sets_a_slot_on_arriving(bot):
    opening = bot.say("rest", LEAD)
    assert (TOPIC in opening, TARGET in opening) == (True, False)
    assert "Norway" in bot.say("rest", "what country is it from?")
    assert slots(bot, "rest")["hmn_arrived"] is False
    bridge = bot.say("rest", "sounds good")
    assert (TARGET in bridge, "Ilse Marrow" in bridge) == (True, True)
    assert (slots(bot, "rest")["hmn_arrived"], slots(bot, "rest")["hmn_name"]) == (True, TARGET)


def test_a_custom_action_sets_the_goal(bot):
    assert TOPIC in bot.say("action", "/promote")
    assert TARGET in bot.say("action", "not for me") + bot.say("action", "ok")


def test_an_unknown_topic_gets_a_clear_reply_and_the_goal_before_it_stands(bot):
    bot.say("unknown", LEAD)
    refusal = bot.say("unknown", '/lead{"topic": "{hmn_name} 0[", "target": "Winter Bees"}')
    assert refusal == 'Sorry, I don\'t know any film called "{hmn_name} 0[".'
    assert TARGET in bot.say("unknown", "ok") + bot.say("unknown", "ok")


def test_rasa_test_expects_the_replies_of_rest(bot, project):
    steps = [
        step for text in (LEAD, "ok", "ok") for step in ({"user": text}, {"bot": bot.say("story", text)})
    ]
    steps[0]["intent"] = "lead"
    stories = {"version": "3.1", "stories": [{"story": "as over REST", "steps": steps}]}
    (project / "tests/test_lead.yml").write_text(yaml.safe_dump(stories))
    rasa("test", "--fail-on-prediction-errors", "--no-plot", cwd=project)
    report = json.loads((project / "results/story_report.json").read_text())["conversation_accuracy"]
    assert (report["correct"], report["total"]) == (3, 3)


def test_rasa_shell_leads(project):
    arguments = ["shell", "-i", "127.0.0.1", "-p", str(free_port())]
    shell = pexpect.spawn(
        str(BIN / "rasa"), arguments, cwd=project, env=ENVIRONMENT, encoding="utf-8", timeout=120
    )
    try:
        for text, answer in [(LEAD, "Let me tell you about"), ("I don't like that", TARGET)]:
            shell.expect_exact("Your input ->")
            shell.sendline(text)
            shell.expect_exact(answer)
    finally:
        shell.close(force=True)
