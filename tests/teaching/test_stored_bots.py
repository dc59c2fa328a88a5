"""Building a bot's folder, and opening folders and archives of this format and the one before."""

import json
import shutil
import tarfile
from datetime import datetime

import msgspec
import pytest

from hmn_policy import Assistant
from hmn_policy.bots.build import build_table_bot, fingerprint
from hmn_policy.bots.engine import Engine
from hmn_policy.bots.stored import StoredBotError
from hmn_policy.bots.table.teaching.examples import ExampleError
from hmn_policy.dialogue import Message
from kb.config import KBConfig
from tests.inns import run
from tests.stack import ROOT

WORD, RATED = "what's the word on Agave Yard?", "Diners rate Agave Yard 4.0."


@pytest.fixture
def kb_yml(tmp_path):
    """A copy of the demo's, with its table and examples."""
    return shutil.copytree(ROOT / "bot", tmp_path / "bot") / "kb.yml"


def format_1(kb_yml, proactive=False, words=("<tell>", "<unknown_name>")):
    """A folder as version 0.1 wrote it, but for the weights, which are not read."""
    schema = msgspec.to_builtins(KBConfig.load(kb_yml).schema)
    document = {
        "format": 1,
        "tensors": "model-0123456789abcdef.safetensors",
        "settings": {"network": "default", "epochs": 2},
        "feature_size": 384,
        "extras": {"schema": schema, "proactive": proactive, "taught_columns": [], "threshold": 0.4},
        "vocabulary": {"words": words},
    }
    (folder := kb_yml.parent.with_name("old")).mkdir()
    (folder / "model.json").write_text(json.dumps(document))
    return folder


def archive(folder, responses=None, **config):
    metadata = {
        "domain": {
            "responses": {
                "utter_hmn": [{"text": "Sorry."}],
                "utter_hmn_error": [{"text": "Oh."}],
                **(responses or {}),
            }
        },
        "predict_schema": {"nodes": {"run_hmn_policy.HMNPolicy1": {"config": config}}},
    }
    (folder / "metadata.json").write_text(json.dumps(metadata))
    with tarfile.open(path := folder / "bot.tar.gz", "w:gz") as tar:
        tar.add(folder / "metadata.json", "metadata.json")
        tar.add(folder / "model.json", "components/train_hmn_policy.HMNPolicy1/model/model.json")
    return path


def say(model, kb_yml, text):
    return Assistant(model, kb_yml).chat().say(text).text


def test_a_built_bot_is_one_small_file_that_needs_no_examples(hmn, kb_yml, tmp_path):
    hmn("train", kb_yml, "--preset", "table", "--out", tmp_path / "model")
    shutil.rmtree(kb_yml.with_name("dialogues"))
    [file] = (tmp_path / "model").iterdir()
    assert file.stat().st_size < 10_000
    assert say(file.parent, kb_yml, WORD) == RATED


def test_a_folder_of_format_1_learns_its_examples_again(kb_yml):
    assert say(format_1(kb_yml), kb_yml, WORD) == RATED


def test_an_archive_of_format_1_finds_its_examples_where_its_config_had_them(kb_yml):
    kb_yml.with_name("dialogues").rename(kb_yml.parent.with_name("lessons"))
    assert say(archive(format_1(kb_yml), kb="bot/kb.yml", dialogues="lessons"), kb_yml, WORD) == RATED


def test_a_bot_of_format_1_that_led_still_leads(kb_yml):
    assert say(format_1(kb_yml, proactive=True), kb_yml, '/lead{"topic": "Agave Yard"}').startswith("Let me")


def test_a_bot_of_format_1_that_knew_only_its_examples_still_declines_the_rest(kb_yml):
    chat = Assistant(format_1(kb_yml, words=["<tell>", "<decline>"]), kb_yml).chat()
    assert [chat.say(text).text for text in (WORD, "a Thai place")] == [RATED, None]


def test_a_bot_of_format_1_opens_without_its_project_and_says_so(kb_yml, tmp_path, caplog):
    Engine.load(format_1(kb_yml), kb_yml=tmp_path / "gone.yml").close()
    assert "goes without its examples" in caplog.text


def test_a_conversation_with_metadata_of_version_1_goes_on(kb_yml):
    assistant = Assistant(format_1(kb_yml), kb_yml)
    metadata = {
        "version": 1,
        "schema": "0badf00d",
        "memory": {"turns": 1, "state": {"subject": "Siam Firefly"}},
    }
    messages = [Message("user", "a Thai place"), Message("bot", "How about Siam Firefly?", metadata)]
    reply = run(assistant.engine.reply([*messages, Message("user", "what's the word on it?")], assistant.kb))
    assert reply.text == "Diners rate Siam Firefly 4.5."


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "holds no model"),
        ("{", "Cannot load"),
        ('{"format": 3, "kind": "table"}', "has format 3"),
        ('{"format": 2, "kind": "table", "lessons": 7}', "damaged"),
    ],
)
def test_a_folder_that_cannot_be_read_is_refused_with_the_cause(tmp_path, content, message):
    if content:
        (tmp_path / "model.json").write_text(content)
    with pytest.raises(StoredBotError, match=message):
        Engine.load(tmp_path)


def test_settings_of_the_old_training_are_passed_over_aloud(kb_yml, tmp_path, caplog):
    build_table_bot(kb_yml, None, tmp_path / "model", settings={"dialogues": 500, "epochs": 4})
    assert "no longer apply" in caplog.text
    assert "dialogues, epochs" in caplog.text
    assert say(tmp_path / "model", kb_yml, "a Thai place")


def test_simulate_false_is_stored(kb_yml, tmp_path):
    build_table_bot(kb_yml, kb_yml.with_name("dialogues"), tmp_path / "model", settings={"simulate": False})
    assert say(tmp_path / "model", kb_yml, "a Thai place") is None


@pytest.mark.parametrize(
    ("examples", "options", "error", "message"),
    [
        (None, {"settings": {"epocs": 4}}, ValueError, "no setting epocs"),
        (None, {"settings": {"simulate": "no"}}, ValueError, "true or false"),
        (None, {"settings": {"simulate": False}}, ExampleError, "needs usable examples"),
        (ROOT / "bot/dialogues", {"proactive": True}, ExampleError, "takes no example dialogues"),
    ],
)
def test_what_cannot_be_built_is_refused(kb_yml, tmp_path, examples, options, error, message):
    with pytest.raises(error, match=message):
        build_table_bot(kb_yml, examples, tmp_path / "model", **options)


def test_the_fingerprint_follows_examples_and_columns_but_not_rows(kb_yml):
    examples = kb_yml.with_name("dialogues")
    edits = [
        (kb_yml.with_name("restaurants.csv"), "Agave Yard", "Agave Court"),
        (examples / "house_style.yml", "Diners", "Guests"),
        (kb_yml, "words: [food]", "words: [grub]"),
    ]
    prints = [fingerprint(kb_yml, examples)]
    for file, old, new in edits:
        file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        prints.append(fingerprint(kb_yml, examples))
    assert prints[0] == prints[1] != prints[2] != prints[3]


def test_wordings_come_from_the_archives_domain_and_then_from_responses_yml(kb_yml, demo_model, tmp_path):
    responses = {
        "utter_hmn_greet": [{"text": "Yo!", "channel": "slack"}, {"text": "Ahoy!"}],
        "utter_hmn_bye": [{"text": "Fair winds!"}],
    }
    packed = archive(shutil.copytree(demo_model, tmp_path / "model"), responses)
    kb_yml.with_name("responses.yml").write_text("responses: {utter_hmn_bye: [{text: So long!}]}")
    chat = Assistant(packed, kb_yml).chat()
    assert [chat.say(text).text for text in ("hello", "goodbye")] == ["Ahoy!", "So long!"]


def test_a_chat_has_the_clock_that_it_is_given(tmp_path):
    (table := tmp_path / "fairs.csv").write_text("Name,Date\nApple Fair,2031-10-04\nBee Fair,2031-06-07\n")
    assistant = Assistant.from_table(table)
    then, long_before = (
        assistant.chat(datetime(year, 9, 1)).say("when is Apple Fair?") for year in (2031, 2020)
    )
    assert then.text == "Apple Fair is on Saturday 4 October."
    assert long_before.text == "Apple Fair is on 4 October 2031."
