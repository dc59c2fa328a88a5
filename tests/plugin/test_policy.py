"""The policy and the NLG under Rasa's own trainer and agent."""

import asyncio
import json
import shutil
import tarfile
import weakref
from datetime import datetime

import pytest
import yaml
from rasa.core.channels import CollectingOutputChannel, UserMessage
from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import FollowupAction, SlotSet
from rasa.shared.data import TrainingType
from rasa.shared.exceptions import InvalidConfigException
from rasa.utils.endpoints import EndpointConfig

from hmn_policy import Assistant, HMNGenerator, HMNPolicy
from hmn_policy.cli.project import init
from hmn_policy.plugin.conversation import messages_to_answer
from hmn_policy.plugin.recorder import Recorder
from hmn_policy.plugin.responder import Responder
from tests.agents import load, play, say, send, tracker_of, train
from tests.servers import free_port
from tests.stack import ROOT

DOMAIN = """
version: "3.1"
intents:
- hmn: {is_retrieval_intent: true}
- call
slots:
  hmn_name: {type: text, influence_conversation: true, mappings: [{type: custom}]}
  hmn_key: {type: text, influence_conversation: false, mappings: [{type: custom}]}
  hmn_row: {type: any, mappings: [{type: custom}]}
  hmn_row_phone: {type: text, influence_conversation: false, mappings: [{type: custom}]}
  hmn_table: {type: text, influence_conversation: false, mappings: [{type: custom}]}
  hmn_now: {type: any, mappings: [{type: custom}]}
responses:
  utter_hmn:
  - text: Placeholder.
    image: https://example.com/logo.png
    buttons: [{title: "Call {hmn_name}", payload: /call}]
  utter_hmn_offer_only:
  - text: "Unit 10[b]: {name}!"
  - {text: "Only in Slack: {name}", channel: slack}
  utter_default: [{text: "Pardon?"}]
  utter_calling: [{text: "Calling {hmn_name} on {hmn_row_phone}."}]
  utter_call_whom: [{text: "Call whom?"}]
"""
RULES = """
version: "3.1"
rules:
- rule: call the restaurant under discussion
  condition: [{slot_was_set: [hmn_name]}]
  steps: [{intent: call}, {action: utter_calling}]
- rule: nobody to call
  condition: [{slot_was_set: [{hmn_name: null}]}]
  steps: [{intent: call}, {action: utter_call_whom}]
"""
NLU = """
version: "3.1"
nlu:
- intent: call
  examples: |
    - ring up
"""
ASK_ADDRESS = "What's the address of Bangkok Barge?"
ADDRESS = "95 Station Approach"


def write_project(folder, **settings):
    (folder / "bot").mkdir(parents=True, exist_ok=True)
    for name in ("kb.yml", "restaurants.csv", "help.csv"):
        shutil.copy(ROOT / "bot" / name, folder / "bot")
    (folder / "bot" / "domain.yml").write_text(DOMAIN)
    (folder / "bot" / "nlu.yml").write_text(NLU)
    (folder / "bot" / "rules.yml").write_text(RULES)
    config = {
        "recipe": "default.v1",
        "language": "en",
        "assistant_id": "test",
        "importers": [{"name": "hmn_policy.HMNImporter"}],
        "pipeline": [{"name": "KeywordIntentClassifier"}],
        "policies": [{"name": "RulePolicy"}, {"name": "hmn_policy.HMNPolicy", **settings}],
    }
    (folder / "config.yml").write_text(yaml.safe_dump(config))
    return folder


def needs_training(project):
    return train(project, dry_run=True).code != 0


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """No test runs in its project's folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """With the table read in process."""
    return write_project(tmp_path_factory.mktemp("project"))


@pytest.fixture(scope="module")
def archive(project):
    return train(project).model


@pytest.fixture(scope="module")
def loaded(archive, project):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project)
        return load(archive)


@pytest.fixture
def agent(loaded):
    say(loaded, "/restart")
    return loaded


def test_a_bot_that_is_started_from_another_folder_has_read_its_table_before_the_first_message(
    archive, project
):
    agent, table = load(archive), project / "bot" / "restaurants.csv"
    hidden = table.rename(project / "hidden.csv")
    try:
        assert ADDRESS in say(agent, ASK_ADDRESS)[0]
    finally:
        hidden.rename(table)


def test_a_rule_gets_the_row_that_its_message_names_and_none_if_it_names_two(agent):
    say(agent, ASK_ADDRESS)
    assert say(agent, "ring up agave yard") == ["Calling Agave Yard on 01632 960135."]
    assert say(agent, "ring up again") == ["Calling Agave Yard on 01632 960135."]
    assert say(agent, "ring up Lucky Carp or Jade Heron") == ["Call whom?"]


def test_a_rule_never_gets_the_earlier_row_when_the_table_cannot_be_asked(archive):
    agent = load(archive, url=f"http://127.0.0.1:{free_port()}")
    say(agent, "/call")
    tracker = tracker_of(agent)
    tracker.update(SlotSet("hmn_name", "Bangkok Barge"))
    asyncio.run(agent.tracker_store.save(tracker))
    assert say(agent, "ring up agave yard") == ["Call whom?"]


def test_the_domains_wording_for_the_channel_is_filled_from_cells_and_not_as_a_slot_template(agent):
    assert say(agent, "I'd like a cheap Thai restaurant in the east") == ["Unit 10[b]: Bangkok Barge!"]


def test_a_wording_in_the_file_beside_kb_yml_is_used_too(tmp_path):
    (write_project(tmp_path) / "bot" / "responses.yml").write_text(
        "responses: {utter_hmn_no_subject: [text: 'Whose?']}"
    )
    assert say(load(train(tmp_path).model), "What's the phone number?") == ["Whose?"]


def test_the_image_and_buttons_of_utter_hmn_go_out_with_the_slots_of_this_reply(agent):
    told, *others = send(agent, ASK_ADDRESS)
    assert told["buttons"][-1] == {"title": "Call Bangkok Barge", "payload": "/call"}
    assert others[-1]["image"] == "https://example.com/logo.png"


def test_what_the_table_lacks_is_in_the_metadata(agent):
    say(agent, "I'd like a cheap restaurant with outdoor seating")
    [unmet] = tracker_of(agent).latest_bot_utterance.metadata["hmn"]["unmet"]
    assert "seating" in unmet


def test_the_clock_is_the_messages_timestamp(agent):
    say(agent, ASK_ADDRESS)
    tracker = tracker_of(agent)
    sent = messages_to_answer(tracker)[-1].time
    assert sent.timestamp() == pytest.approx(tracker.latest_message.timestamp, abs=0.001)


def test_a_help_sheets_answer_leaves_the_slots_on_the_row_and_its_table(agent):
    async def slots():
        for text in (ASK_ADDRESS, "How much should I tip?"):
            answer, *_ = await agent.handle_text(text, sender_id="tipper")
        tracker = await agent.processor.get_tracker("tipper")
        return answer["text"][:12], tracker.get_slot("hmn_name"), tracker.get_slot("hmn_table")

    assert asyncio.run(slots()) == ("Ten per cent", "Bangkok Barge", "restaurants")


def test_a_story_can_fix_the_clock(tmp_path):
    (tmp_path / "gigs.csv").write_text("Gig,Date\nBrass Night,2031-03-02\nFolk Supper,2031-03-09\n")
    init(tmp_path, [str(tmp_path / "gigs.csv")])
    archive, question = train(tmp_path).model, "When is Brass Night?"
    assistant = Assistant(archive, tmp_path / "bot" / "kb.yml")
    times = ("2031-01-05T18:30", "2035-01-05T18:30")  # a date's year is said only in another year
    told = {now: assistant.chat(now=datetime.fromisoformat(now)).say(question).text for now in times}
    assert ["2031" in text for text in told.values()] == [False, True]

    stories = [
        [{"slot_was_set": [{"hmn_now": now}]}, {"user": question}, {"bot": told[now]}] for now in times
    ]
    play(load(archive), stories, tmp_path)


def test_a_recorded_story_passes_where_a_rule_depends_on_the_row_that_its_message_names(
    agent, archive, project, tmp_path, monkeypatch
):
    monkeypatch.chdir(project)
    recorder = Recorder(archive)
    assert recorder.say("ring up agave yard") == ["Calling Agave Yard on 01632 960135."]
    assert ADDRESS in recorder.say(ASK_ADDRESS)[0]
    play(agent, [recorder.end_story()], tmp_path)


def test_rules_see_the_row_under_discussion_until_there_is_none(agent, restaurants):
    assert say(agent, "/call") == ["Call whom?"]
    say(agent, ASK_ADDRESS)
    assert say(agent, "Who won the football last night?") == ["Pardon?"]
    assert say(agent, "/call") == ["Calling Bangkok Barge on 01632 960600."]
    tracker = tracker_of(agent)
    assert tracker.get_slot("hmn_key") == "Bangkok Barge"
    assert tracker.get_slot("hmn_row") == restaurants["Bangkok Barge"]
    say(agent, "List all the Italian restaurants")
    assert say(agent, "/call") == ["Call whom?"]


def test_a_moved_project_reads_its_own_table_and_sends_a_cell_verbatim_in_one_message(archive, tmp_path):
    table = write_project(tmp_path) / "bot" / "restaurants.csv"
    table.write_text(table.read_text().replace(ADDRESS, '"Unit 10[b] {hmn_name} ""Quay""\n\nHarbour"'))
    [reply] = say(load(archive), ASK_ADDRESS)
    assert 'Unit 10[b] {hmn_name} "Quay"' in reply
    assert "Harbour" in reply


def test_a_mistyped_table_path_is_an_error_in_the_log_and_mending_it_needs_no_restart(
    archive, tmp_path, caplog
):
    table = write_project(tmp_path) / "bot" / "restaurants.csv"
    misplaced = table.rename(tmp_path / "bot" / "restaurant.csv")
    agent = load(archive)
    assert say(agent, ASK_ADDRESS) == ["Pardon?"]
    assert str(table) in caplog.text
    misplaced.rename(table)
    assert ADDRESS in say(agent, ASK_ADDRESS)[0]


def test_a_column_that_is_added_after_training_is_told(archive, tmp_path):
    bot = write_project(tmp_path) / "bot"
    header, *rows = (bot / "restaurants.csv").read_text().splitlines()
    (bot / "restaurants.csv").write_text("\n".join([f"{header},chef", *(f"{row},Ada Quill" for row in rows)]))
    kb_yml = bot / "kb.yml"
    kb_yml.write_text(kb_yml.read_text().replace("      phone:", "      chef: text\n      phone:"))
    assert "Ada Quill" in say(load(archive), "Who is the chef at Bangkok Barge?")[0]


def test_a_followup_action_can_hand_a_turn_to_the_network(agent):
    async def hand_over(agent):
        tracker = await agent.log_message(UserMessage(ASK_ADDRESS))
        tracker.update(FollowupAction("utter_hmn"))
        channel = CollectingOutputChannel()
        await agent.processor._run_prediction_loop(channel, tracker)
        return channel.messages, tracker.get_slot("hmn_name")

    [reply, *_], name = asyncio.run(hand_over(agent))
    assert ADDRESS in reply["text"]
    assert name == "Bangkok Barge"


def test_a_conversation_goes_on_after_a_thousand_turns(agent):
    """Its past is two real turns, repeated. benchmarks/rest_soak.py plays a whole one."""
    say(agent, "Where is Agave Yard?")
    start = len(tracker_of(agent).events)
    say(agent, "List all the Italian restaurants")
    say(agent, ASK_ADDRESS)
    tracker = tracker_of(agent)
    tracker.update_with_events(list(tracker.events)[start:] * 500, agent.domain)
    asyncio.run(agent.tracker_store.save(tracker))
    assert "01632 960600" in say(agent, "And its phone number?")[0]
    assert say(agent, "/call") == ["Calling Bangkok Barge on 01632 960600."]


def test_without_the_nlg_entry_the_log_says_what_is_missing(archive, caplog):
    assert say(load(archive, nlg="response"), ASK_ADDRESS) == ["Placeholder."]
    assert "endpoints.yml lacks" in caplog.text


def cut_short(model):
    document = model / "model.json"
    document.write_bytes(document.read_bytes()[:10])
    return document.name


def repacked(archive, edit, folder):
    """The archive, after an edit to the policy's folder in it."""
    with tarfile.open(archive) as whole:
        whole.extractall(folder / "unpacked")
    edit(next(folder.glob("unpacked/components/*HMNPolicy*")))
    with tarfile.open(folder / "edited.tar.gz", "w:gz", compresslevel=0) as edited:
        edited.add(folder / "unpacked", arcname="")
    return folder / "edited.tar.gz"


def test_the_policys_first_stored_format_still_keeps_its_rules_intents(archive, project, tmp_path):
    state = json.dumps({"version": 1, "project": str(project), "taken_intents": ["call"]})
    agent = load(repacked(archive, lambda policy: (policy / "policy.json").write_text(state), tmp_path))
    assert say(agent, "ring up agave yard") == ["Calling Agave Yard on 01632 960135."]


def test_a_broken_model_never_replaces_a_working_one(agent, archive, tmp_path, caplog):
    broken = repacked(archive, lambda policy: cut_short(policy / "model"), tmp_path)

    assert not load(broken).is_ready()  # which `PUT /model` answers with 400
    assert "model.json" in caplog.text
    assert ADDRESS in say(agent, ASK_ADDRESS)[0]


def test_a_server_that_starts_with_a_broken_model_apologises_and_logs_why(
    archive, tmp_path, caplog, monkeypatch
):
    monkeypatch.setattr(Responder, "_alive", weakref.WeakSet())  # as in a new process
    broken = repacked(archive, lambda policy: cut_short(policy / "model"), tmp_path)

    assert say(load(broken), ASK_ADDRESS) == ["Pardon?"]
    assert "No reply: The HMN model can't be loaded" in caplog.text


def test_a_changed_model_folder_is_not_taken_from_the_cache_and_is_refused_if_broken(demo_model, tmp_path):
    project = write_project(tmp_path / "project", model="trained")
    shutil.copytree(demo_model, project / "trained")
    packed = HMNPolicy.fingerprint_addon({"project": project, "model": "trained"})
    name = cut_short(project / "trained")
    assert HMNPolicy.fingerprint_addon({"project": project, "model": "trained"}) != packed
    with pytest.raises(InvalidConfigException, match=name):
        train(project)


def test_the_training_cache_follows_examples_and_schema_but_not_rows(tmp_path):
    project = write_project(tmp_path / "project")
    examples = shutil.copytree(ROOT / "bot" / "dialogues", project / "bot" / "dialogues")
    assert train(project).code == 0

    def needs_training_after(path, old, new):
        original = path.read_text()
        assert old in original
        path.write_text(original.replace(old, new))
        try:
            return needs_training(project)
        finally:
            path.write_text(original)

    assert not needs_training_after(project / "bot" / "restaurants.csv", ADDRESS, "1 New Street")
    assert needs_training_after(project / "bot" / "kb.yml", "[food]", "[food, cooking]")
    assert needs_training_after(next(examples.glob("*.yml")), "Diners rate", "Guests rate")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"epochs": 3}, "no setting epochs"),
        ({"dialogues": "bot/dialogs"}, "dialogs does not exist"),
        ({"model": "nowhere"}, "nowhere does not exist"),
        ({"encoder": "no-encoder"}, "no-encoder does not exist"),
        ({"kb": "bot/bk.yml"}, "bk.yml"),
    ],
)
def test_a_mistake_in_config_yml_is_named(settings, cause, tmp_path):
    with pytest.raises(InvalidConfigException, match=cause):
        train(write_project(tmp_path / "project", **settings))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("{name}!", "{nmae}!", "nmae"), ("hmn_offer", "hmn_ofer", "ofer"), ("{name}!", "{row.fone}!", "fone")],
)
def test_a_bad_wording_fails_the_training_and_is_named(old, new, cause, tmp_path):
    project = write_project(tmp_path / "project")
    (project / "bot" / "domain.yml").write_text(DOMAIN.replace(old, new))
    with pytest.raises(InvalidConfigException, match=cause):
        train(project)


def test_a_domain_without_the_retrieval_intent_is_refused(tmp_path):
    project = write_project(tmp_path / "project")
    (project / "bot" / "domain.yml").write_text(DOMAIN.replace(": {is_retrieval_intent: true}", ""))
    with pytest.raises(InvalidConfigException, match="is_retrieval_intent"):
        train(project)


def test_an_unknown_nlg_setting_is_named():
    with pytest.raises(InvalidConfigException, match="timeuot"):
        HMNGenerator(EndpointConfig(timeuot=3), Domain.empty())


@pytest.mark.parametrize("training_type", [TrainingType.BOTH, TrainingType.END_TO_END])
def test_end_to_end_ted_is_warned_about(training_type, caplog):
    config = {"pipeline": [{"name": "WhitespaceTokenizer"}], "policies": [{"name": "TEDPolicy"}]}
    graph = DefaultV1Recipe().graph_config_for_recipe(config, {}, training_type).train_schema
    HMNPolicy.create(HMNPolicy.get_default_config(), None, None, ExecutionContext(graph))
    assert ("end-to-end stories" in caplog.text) == (training_type is TrainingType.END_TO_END)
