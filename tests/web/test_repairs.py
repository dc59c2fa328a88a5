"""Corrections and stories, without the browser."""

from types import SimpleNamespace

import pytest
import yaml

from hmn_policy.bots.engine import Engine
from hmn_policy.bots.stored import BotKind, StoredBot
from hmn_policy.web.bot import Turn, Workbench
from hmn_policy.web.corrections import Correction, CorrectionError, save, try_out
from hmn_policy.web.project import Project
from hmn_policy.web.stories import StoryError, keep
from kb.local import LocalKB
from tests.inns import run


class Builder:
    def __init__(self, folder, parser):
        self.folder, self.project = folder, Project.of(folder / "bot/kb.yml")
        engine, kb = Engine.of(StoredBot(BotKind.TABLE), parser), LocalKB.open(folder / "bot/kb.yml")
        self.workbench = Workbench(SimpleNamespace(engine=engine, kb=kb, wordings={}), self.project, None)

    def chat(self, *lines):
        bot = run(self.workbench.bot())
        return [turn for turn, _ in run(bot.replay([Turn(line, "") for line in lines]))]

    def correct(self, *lines, **correction):
        correction = Correction(self.chat(*lines), len(lines) - 1, **correction)
        save(run(try_out(correction, self.workbench, self.project))[0], self.project)

    def keep(self, turns):
        file = run(keep(turns, run(self.workbench.bot()), self.project))
        return yaml.safe_load(file.read_text())["stories"][-1]["steps"]

    def edit(self, name, old, new):
        (self.folder / name).write_text((self.folder / name).read_text().replace(old, new))


@pytest.fixture
def builder(new_project, parser):
    return Builder(new_project(), parser)


def test_slang_for_a_search_is_taught_by_rewording_it(builder):
    builder.correct("one from the wibble pile", meant="the cheapest inn in Heath")
    assert "Alder Yard" in builder.chat("one from the wibble pile")[0].text


def test_a_written_reply_about_it_carries_over_to_other_rows(builder):
    builder.correct("tell me about Cedar Rest", "zorbly please", reply="Ring Cedar Rest on 555 0020.")
    assert (
        builder.chat("tell me about Damson Yard", "zorbly please")[1].text == "Ring Damson Yard on 555 0031."
    )


@pytest.mark.parametrize(
    ("said", "correction", "cause"),
    [
        ("zorbly for Cedar Rest", {"reply": "Ring Cedar Rest on 555 9999."}, "can't learn that, because"),
        ("phone of the wibble", {"meant": "what is the phone of Cedar Rest?"}, "can't learn that from"),
        ("zorbly", {"meant": "a " * 900}, "doesn't understand that either"),
        ("phone number of Cedar Rest?", {"meant": "what is the phone number of Cedar Rest?"}, "as it is"),
    ],
)
def test_a_correction_that_would_not_mend_the_reply_is_not_saved(builder, said, correction, cause):
    with pytest.raises(CorrectionError, match=cause):
        builder.correct(said, **correction)
    assert not (builder.folder / "bot/dialogues/corrections.yml").exists()


def test_the_domains_wordings_are_followed_and_a_chat_from_before_them_is_no_test(builder):
    before = builder.chat("hello")
    builder.edit("domain.yml", "responses:\n", "responses:\n  utter_hmn_greet:\n  - text: Ahoy!\n")

    assert builder.keep(builder.chat("hello"))[-1] == {"bot": "Ahoy!"}
    with pytest.raises(StoryError, match="has changed"):
        builder.keep(before)


@pytest.mark.parametrize("said", ["/restart", "an inn in [Quay](area)"])
def test_a_message_that_rasa_would_read_as_markup_is_no_test(builder, said):
    with pytest.raises(StoryError, match="intent or an entity"):
        builder.keep(builder.chat(said))


def test_a_project_with_a_classifier_is_sent_to_hmn_record(builder, parser):
    builder.edit("config.yml", "pipeline: []", "pipeline: [{name: DIETClassifier}]")
    with pytest.raises(StoryError, match="hmn record"):
        Builder(builder.folder, parser).keep(builder.chat("hello"))


def test_only_a_message_with_one_of_the_projects_keywords_is_sent_there(builder, parser):
    builder.edit("config.yml", "pipeline: []", "pipeline: [{name: KeywordIntentClassifier}]")
    (builder.folder / "data/nlu.yml").write_text("nlu:\n- intent: book\n  examples: |\n    - book\n")
    builder = Builder(builder.folder, parser)

    assert builder.keep(builder.chat("any bookshops?"))
    with pytest.raises(StoryError, match="hmn record"):
        builder.keep(builder.chat("Book it"))


def test_a_project_that_leads_is_followed_and_its_goal_gets_its_intent(new_project, parser):
    builder = Builder(new_project(proactive=True), parser)
    goal = '/lead{"topic": "Alder Rest", "target": "Cedar Rest"}'
    first, opening = builder.keep(builder.chat("hello", goal))
    assert first == {"user": goal, "intent": "lead"}
    assert "Alder Rest" in opening["bot"]


def test_a_kb_yml_that_no_policy_reads_is_in_no_project(builder):
    assert Project.of(builder.folder / "bot/other.yml") is None
