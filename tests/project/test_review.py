import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn_policy.cli.project import review
from hmn_policy.project.review import draft_examples
from hmn_policy.trackers import TrackerError, messages_of, read_trackers


def exchange(said, reply, **ours):
    return [
        {"event": "user", "text": said},
        {"event": "bot", "text": reply, "metadata": {"hmn": ours} if ours else {}},
    ]


def declined(said):
    return exchange(said, "Sorry.", fallback=True)


OFFER = exchange("a café please", "Try Alder House.", subject=None)
EVENTS = OFFER + declined("where do I park?")
TRACKER = {"sender_id": "a", "events": EVENTS}


def steps_of(*sessions):
    return [story["steps"] for story in yaml.safe_load(draft_examples(sessions))["stories"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps(TRACKER, indent=2, ensure_ascii=False),
        json.dumps([TRACKER]),
        json.dumps(EVENTS),
        "\r\n".join(map(json.dumps, EVENTS)),
    ],
    ids=["tracker", "trackers", "events", "event-log"],
)
def test_every_form_of_export_gives_the_same_session(text, encoding, tmp_path):
    (tmp_path / "export.json").write_text(text, encoding=encoding)

    assert read_trackers(tmp_path / "export.json") == [EVENTS]


def test_a_log_is_split_by_sender_and_by_session(tmp_path):
    log = [
        ("a", "user", "1"),
        ("b", "user", "2"),
        ("a", "user", "3"),
        ("a", "restart", ""),
        ("a", "user", "4"),
    ]
    events = [{"sender_id": sender, "event": kind, "text": text} for sender, kind, text in log]
    (tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, events)))

    sessions = read_trackers(tmp_path / "log.jsonl")

    assert [[message.text for message in messages_of(events)] for events in sessions] == [
        ["1", "3"],
        ["4"],
        ["2"],
    ]


@pytest.mark.parametrize("line", ['{"event": ', '{"name": "Alder"}', '{"event": "user", "text": 5}', "7"])
def test_anything_else_is_refused_with_its_line(line, tmp_path):
    (tmp_path / "log.jsonl").write_text(f"{json.dumps(TRACKER)}\n\n{line}")

    with pytest.raises(TrackerError, match=r"log\.jsonl, line 3"):
        read_trackers(tmp_path / "log.jsonl")


def test_exchanges_that_were_rewound_or_hit_an_error_are_left_out():
    rewound = [*exchange("eh", "Pardon?"), {"event": "rewind"}]
    failed = exchange("phone?", "Try later.", fallback=True, error="failed")

    assert messages_of(OFFER + rewound + failed) == messages_of(OFFER)


def test_a_draft_has_the_networks_earlier_turns_and_an_empty_reply():
    by_rule = exchange("are you a bot?", "I am.")

    assert steps_of(by_rule + EVENTS) == [
        [{"user": "a café please"}, {"bot": "Try Alder House."}, {"user": "where do I park?"}, {"bot": ""}]
    ]


def test_a_repeated_message_is_drafted_once_and_first():
    drafts = steps_of(declined("rare"), OFFER + declined("Any wifi?"), declined("any  wifi?"))

    assert drafts == [[{"user": "any  wifi?"}, {"bot": ""}], [{"user": "rare"}, {"bot": ""}]]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.one_of(st.text(), st.sampled_from(["no", "12:30", "a: b", "- x", "#1", "1_000", "="])).filter(
        str.strip
    )
)
def test_whatever_a_user_typed_stays_text_in_the_draft(text):
    assert steps_of(declined(text))[0][0] == {"user": text}


def test_without_fallbacks_nothing_goes_to_standard_output(tmp_path, capsys):
    (tmp_path / "fine.json").write_text(json.dumps(OFFER))

    review([tmp_path / "fine.json"])

    assert capsys.readouterr() == ("", "No turn fell back. Conversations read: 1.\n")


def test_unmet_wishes_and_unsure_replies_are_counted_beside_a_valid_drafts_file(tmp_path, capsys):
    events = [
        *exchange("one with a sauna", "I can't check sauna.", unmet=["sauna"], confidence=0.99),
        *exchange(
            "parking? pool?", "I can't check those.", unmet=["Parking", "pool\x1b[2J"], confidence=0.99
        ),
        *exchange("free parking!", "I can't check parking.", unmet=["parking!"], confidence=0.99),
        *exchange("the snug one", "Try Alder House.", unmet=[], confidence=0.55),
        *exchange("sing", "Sorry.", fallback=True, confidence=0.3),
    ]
    (tmp_path / "log.json").write_text(json.dumps(events))

    review([tmp_path / "log.json"])

    drafts, report = capsys.readouterr()
    assert [story["steps"][-2] for story in yaml.safe_load(drafts)["stories"]] == [{"user": "sing"}]
    counts = [line.split(maxsplit=1) for line in report.splitlines() if line.startswith(" ")]
    assert counts == [["2", "'Parking'"], ["1", "'sauna'"], ["1", r"'pool\x1b[2J'"], ["1", "'the snug one'"]]
