import json
import re

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn_policy.bots.corpus.tokens import detokenise
from hmn_policy.bots.table.commands import Act, Clause, Command, Op
from hmn_policy.bots.table.outcomes import is_from_user
from hmn_policy.bots.table.teaching.examples import ExampleError, read_examples
from hmn_policy.pretraining.simulator import Simulator
from tests.inns import inns, run

STORY = """\
stories:
- story: one
  steps:
  - user: {user}
  - bot: {bot}
"""
TAXI = STORY.format(user="who do I nag at Alder Rest?", bot="Nag them on 555 0101 \u2013 they're up late.")


@pytest.fixture
def learn(tmp_path):
    def learn(text, name="a.yml"):
        (tmp_path / name).write_text(text)
        return run(Simulator.create(inns(), examples=read_examples(tmp_path)))

    return learn


@pytest.mark.parametrize(
    ("user", "bot", "command"),
    [
        (
            "damage at Birch Yard?",
            "It is €90.",
            Command(Act.TELL, (Clause("Name", Op.IS, "Birch Yard"), Clause("Price", Op.ASK))),
        ),
        ("a bed on the heath", "Try Elder Gate.", Command(Act.FIND, (Clause("Area", Op.IS, "Heath"),))),
        ("tally the quay", "That makes 3.", Command(Act.COUNT, (Clause("Area", Op.IS, "Quay"),))),
        ("hello", "Ahoy, traveller!", Command(Act.GREET)),
        ("do you do gift cards?", "Ask at the desk.", Command(Act.TAUGHT)),
        (
            "south of 50\n    metadata: {query: {price: below}}",
            "Try Alder Rest.",
            Command(Act.FIND, (Clause("Price", Op.BELOW, "50"),)),
        ),
    ],
)
def test_an_example_is_linked_to_what_the_user_must_have_meant(learn, user, bot, command):
    [phrasing] = learn(STORY.format(user=user, bot=bot)).lessons.phrasings
    assert phrasing.command == command


def test_an_examples_wording_replaces_the_simulators_for_every_row(learn):
    turns = [turn for dialogue in run(learn(TAXI).dialogues(600)) for turn in dialogue.turns]
    phones = [
        t
        for t in turns
        if [token.text for token in t.user[3:]] == ["<@Phone>", "<ask>"] and "=told>" in t.user[0].text
    ]
    assert len({turn.rows[0].key for turn in phones}) > 1
    assert all(
        detokenise(t.reply) == f"Nag them on {t.rows[0].cells['Phone']} \u2013 they're up late."
        for t in phones
    )


def test_examples_can_be_used_alone(learn):
    turns = [
        turn for dialogue in run(learn(TAXI).dialogues(40, examples_only=True)) for turn in dialogue.turns
    ]
    assert {turn.reply[0].text for turn in turns if is_from_user(turn.user)} == {"<tell>", "<decline>"}


@pytest.mark.parametrize(
    ("user", "bot", "why"),
    [
        ("phone for Alder Rest?", "Alder Rest is €40, on 555 0999.", "'555'"),
        ("something on the quay", "Try Hazel Court.", "'Hazel'"),
        ("where is Alder Rest?", "Alder Rest is €40 and in Moor.", "'Moor'"),
        ("something on the quay", "Try Elder Gate.", "not Quay"),
        ("under 50", "Try Alder Rest.", "metadata"),
        ("anything?", '""', "empty"),
    ],
)
def test_an_example_that_the_table_contradicts_is_skipped_with_its_file_and_line(
    learn, caplog, user, bot, why
):
    assert not learn(STORY.format(user=user, bot=bot)).lessons.phrasings
    assert re.search(rf"a\.yml, line 5: skipped.*{why}", caplog.text)


def test_a_name_that_is_no_table_value_can_be_kept(learn):
    story = (
        STORY.format(user="who runs this?", bot="We are Inn Finders.") + "  metadata: {keep: [Inn Finders]}\n"
    )
    assert learn(story).lessons.phrasings


def test_an_exported_tracker_teaches_as_a_story_does(learn):
    events = [{"event": "user", "text": "damage at Birch Yard?"}, {"event": "bot", "text": "It is €90."}]
    [phrasing] = learn(json.dumps({"events": events}), "a.json").lessons.phrasings
    assert Clause("Price", Op.ASK) in phrasing.command.clauses


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "a.yml").write_bytes(TAXI.replace("\n", "\r\n").encode(encoding))
    [[step]] = read_examples(tmp_path)
    assert step.reply == "Nag them on 555 0101 \u2013 they're up late."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STORY.format(user="hi", bot="Note: hello"), "line 5: not valid YAML"),
        (STORY.format(user="hi", bot="{name}"), "line 5: expected text"),
        (STORY.format(user="hi\n    user: again", bot="x"), "line 5: `user` stands twice"),
        ("stories:\n- steps:\n  - intent: greet", "line 3: an example takes turns"),
        ("nlu: []", "line 1: `stories:` is missing"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(tmp_path, text, message):
    (tmp_path / "a.yml").write_text(text)
    with pytest.raises(ExampleError, match=message):
        read_examples(tmp_path)


TEXTS = st.one_of(
    st.sampled_from(["no", "007", "1e3", "null", "a: b", "#1"]),
    st.from_regex(r"[!-~]+( [!-~]+)*", fullmatch=True),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=3))
def test_any_text_comes_back_as_it_was_written(tmp_path_factory, pairs):
    path = tmp_path_factory.getbasetemp() / "any.yml"
    steps = [step for user, bot in pairs for step in ({"user": user}, {"bot": bot})]
    path.write_text(yaml.safe_dump({"stories": [{"steps": steps}]}))
    assert [(step.said, step.reply) for step in read_examples(path)[0]] == pairs
