import json
from pathlib import Path

import pytest
import yaml

from hmn_policy.bots.corpus.spelling import learn_spellings, spelt
from hmn_policy.bots.corpus.tokens import detokenise
from hmn_policy.conversations.corpus import Conversations
from hmn_policy.dialogue import COUNT, Token
from kb.query import Mention
from tests.conversations.conftest import events_of

KB_YML = Path("bot/kb.yml")


def read(turns, split):
    Path("one.json").write_text(json.dumps([{"events": events_of(turns)}]))
    [dialogue] = Conversations(Path("one.json"), KB_YML).read(split)
    return dialogue.turns


def test_trackers_a_brokers_log_and_stories_give_the_same_dialogues(project, conversations):
    logged = [
        (number, {**event, "sender_id": str(sender)})
        for sender, turns in enumerate(conversations)
        for number, event in enumerate(events_of(turns))
    ]
    interleaved = sorted(logged, key=lambda pair: pair[0])
    Path("events.jsonl").write_text("\n".join(json.dumps(event) for _, event in interleaved))
    stories = [{"steps": [{e["event"]: e["text"]} for e in events_of(turns)]} for turns in conversations]
    Path("stories.yml").write_text(yaml.safe_dump({"stories": stories}))
    trackers, log, stories = (
        Conversations(Path(name), KB_YML).read("dev")
        for name in ("bot/dialogues", "events.jsonl", "stories.yml")
    )
    assert len(trackers) == 12
    assert trackers == log == stories


@pytest.mark.parametrize(
    ("reply", "values"),
    [
        ("Ring 01632960000.", {"01632_960000"}),
        ("It's at 11 mill road!", {"11_mill_road_old_town"}),
        ("It's at 111 Mill Road, on 01632 9600009.", set()),
        ("It's at 12 Quay Road.", set()),  # that of a row that is not in sight
        ("Olive Grove is at 12 Quay Road.", {"olive_grove", "12_quay_road_old_town"}),
    ],
)
def test_a_cell_is_linked_however_it_is_written(project, reply, values):
    [turn] = read([("Any Thai food?", reply)], "test")
    assert turn.entities == values


def test_the_number_of_rows_found_follows_the_message_and_a_reply_can_copy_it(project):
    rows = json.loads(Path("bot/rows.json").read_text())
    Path("bot/rows.json").write_text(json.dumps([*rows, {**rows[0], "Name": "siam"}]))
    first, second = read([("Thai food?", "There are two, not three."), ("Thai?", "Yes")], "test")
    count = Token("2", (COUNT,))
    assert first.user[-1] == first.reply[2] == count
    assert count not in (*first.reply[3:], *second.user)


def test_only_training_sees_a_row_because_the_reply_names_it(project):
    turns = [("Any Thai food?", "Lotus Leaf, or else Casa Verde."), ("Thanks", "Bye")]
    learnt, scored = ([[row.name for row in t.rows] for t in read(turns, s)] for s in ("train", "test"))
    assert learnt == [["lotus_leaf", "casa_verde"]] * 2
    assert scored == [["lotus_leaf"], ["lotus_leaf", "casa_verde"]]


def test_a_repeated_conversation_counts_once_and_files_named_dev_and_test_are_not_learnt(
    project, conversations
):
    folder = Path("bot/dialogues")
    (folder / "copy.json").write_bytes((folder / "trackers.json").read_bytes())

    def sizes():
        return [len(Conversations(folder, KB_YML).unlinked(split)) for split in ("train", "dev", "test")]

    assert sizes() == [108, 12, 0]
    for name in ("dev", "test"):
        (folder / f"{name}.json").write_text(json.dumps({"events": events_of([("Hi", name)])}))
    assert sizes() == [120, 1, 1]


def test_words_and_values_are_written_as_people_wrote_them():
    text = "So Oak is moderately priced, in Bath. Ask me"
    mentions = [Mention(3, 6, "oak", ("name",)), Mention(10, 20, "moderate", ("price",))]
    spellings = learn_spellings([(text, mentions)] * 3)
    values = {"oak", "moderate", "elm", "a@b.org"}
    written = "elm is moderate priced . a@b.org ! in bath i ask oak , which is moderate"
    words = tuple(Token(word, ("column",) * (word in values)) for word in written.split())
    assert (
        detokenise(spelt(words, spellings))
        == "Elm is moderately priced. a@b.org! In Bath I ask Oak, which is moderate"
    )
