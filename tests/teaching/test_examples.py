"""Reading files of examples."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn_policy.bots.table.teaching.examples import ExampleError, read_examples

STORY = """\
stories:
- story: one
  steps:
  - user: {user}
  - bot: {bot}
"""
TAXI = STORY.format(user="who do I nag at Alder Rest?", bot="Nag them on 555 0101 \u2013 they're up late.")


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
