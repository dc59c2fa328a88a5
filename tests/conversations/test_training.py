import json
from pathlib import Path

import pytest
import yaml
from rasa.shared.exceptions import InvalidConfigException

from hmn_policy.plugin.settings import PolicySettings
from tests import agents
from tests.conversations.conftest import ROWS
from tests.stack import KBServer

QUICK = {"size": 32, "ensemble": 1, "epochs": 8, "samples": 0, "dropout": 0, "precision": "float32"}


def test_hmn_train_reports_the_scores_that_hmn_eval_gives_on_the_held_out_tenth(hmn, project):
    options = [word for key, value in QUICK.items() for word in ("--set", f"{key}={value}")]
    report = hmn("train", "bot/dialogues", "--kb", "bot/kb.yml", "--out", "model", *options)
    scores = json.loads(
        hmn("eval", "model", "bot/dialogues", "--kb", "bot/kb.yml", "--split", "dev", "--json")
    )
    assert "Learnt from 108 conversations" in report
    assert f"On the 12 that were held out: BLEU {scores['bleu']:.1f}, entity F1 100.0." in report
    assert "nor a split of bot/dialogues" in hmn("eval", "model", "bot/dialogues", "--kb", "bot/kb.yml")


def test_rasa_train_makes_a_bot_that_writes_cased_text_about_a_row_that_is_new(project, capsys):
    config = yaml.safe_load(Path("config.yml").read_text())
    config["policies"][-1] |= {"generate": True, "settings": QUICK}
    Path("config.yml").write_text(yaml.safe_dump(config))
    archive = agents.train(project).model
    assert "that were held out" in capsys.readouterr().out

    new = {"Name": "Jade Boat", "Food": "thai", "Address": "7 Ferry Lane", "Phone": "01632 960099"}
    Path("bot/rows.json").write_text(json.dumps([new, *ROWS[1:]]))
    with KBServer(project) as kb:
        kb.wait()
        agent = agents.load(archive, url=kb.url)
        assert [
            agents.say(agent, text) for text in ("Hi, any thai food?", "Where is it?", "And the number?")
        ] == [
            ["I think Jade Boat has good Thai food."],
            ["It is at 7 Ferry Lane, in Lowbridge."],
            ["You can ring 01632 960099."],
        ]


def test_too_few_conversations_point_to_the_table_bot(hmn, project):
    path = Path("bot/dialogues/trackers.json")
    path.write_text(json.dumps(json.loads(path.read_text())[:30]))
    error = hmn("train", "bot/dialogues", "--kb", "bot/kb.yml")
    assert "has 30" in error
    assert "`hmn train bot/kb.yml --preset table`" in error


def test_the_wrong_table_or_folder_is_named(hmn, project):
    Path("bot/rows.json").write_text(json.dumps([dict.fromkeys(ROWS[0], "zzzz")]))
    assert "Is it the right table?" in hmn("train", "bot/dialogues", "--kb", "bot/kb.yml")
    assert "nowhere holds no conversations" in hmn("train", "nowhere", "--kb", "bot/kb.yml")
    assert "--kb" in hmn("train", "bot/dialogues/trackers.json")
    assert "--kb" in hmn("train", "bot/dialogues")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"proactive": True}, "not both"),
        ({"generate": "please"}, "true or false"),
        ({"project": "bot"}, "needs"),
    ],
)
def test_generate_refuses_what_does_not_go_with_it(project, config, message):
    with pytest.raises(InvalidConfigException, match=message):
        PolicySettings.parse({"generate": True, **config})
