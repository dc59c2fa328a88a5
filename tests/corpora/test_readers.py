import json
import os

import pytest

from hmn_policy.dialogue import Token
from hmn_policy.research.corpora.catalog import Corpus
from hmn_policy.research.corpora.files import CorpusError
from hmn_policy.research.corpora.kvret import read_kvret
from hmn_policy.research.corpora.lexicon import read_lexicon
from hmn_policy.research.corpora.numbered import read_numbered

needs_corpora = pytest.mark.skipif(not os.environ.get("HMN_CORPORA"), reason="HMN_CORPORA is not set")

SEARCHES = """\
1 thai food\tapi_call thai
2 lotus food thai
3 lotus rating 8
4 lotus phone 01223_111
5 siam food thai
6 <SILENCE>\ttry lotus
7 or greek\tapi_call greek
8 api_call no result
9 <SILENCE>\tthere is none
"""


def read(tmp_path, text, lexicon=None):
    path = tmp_path / "dialogues.txt"
    path.write_bytes(text.encode())
    return read_numbered(path, lexicon or {})


def test_a_fact_is_visible_only_from_where_it_stands(tmp_path):
    first, second, *_ = read(tmp_path, SEARCHES)[0].turns
    assert first.rows == ()
    assert first.user[0] == Token("thai")
    assert [row.name for row in second.rows] == ["lotus", "siam"]
    assert second.reply[1] == Token("lotus", ("name",))


def test_a_rating_is_a_number_and_a_phone_is_not(tmp_path):
    lotus = read(tmp_path, SEARCHES)[0].turns[1].rows[0]
    assert lotus.cells == {"name": "lotus", "food": "thai", "rating": "8", "phone": "01223_111"}
    assert lotus.numbers == {"rating": 8}


def test_an_empty_result_is_heard_and_leaves_only_the_named_rows(tmp_path):
    last = read(tmp_path, SEARCHES)[0].turns[-1]
    assert last.user[0].text == "<NO_RESULT>"
    assert [row.name for row in last.rows] == ["lotus"]


def test_the_entity_list_marks_values_that_no_row_holds(tmp_path):
    listed = tmp_path / "entities.json"
    listed.write_text(json.dumps({"food": ["Thai"], "poi": [{"poi": "Lotus Leaf", "type": "cafe"}]}))
    lexicon = read_lexicon(listed)
    assert lexicon == {"thai": ("food",), "lotus_leaf": ("name",), "cafe": ("type",)}
    first = read(tmp_path, SEARCHES, lexicon)[0].turns[0]
    assert (first.user[0], first.entities) == (Token("thai", ("food",)), {"thai"})


def test_events_that_share_a_name_are_separate_rows(tmp_path):
    facts = "0 dinner time 5pm\n0 dinner party mom\n0 dinner time 7pm\n"
    (dialogue,) = read(tmp_path, f"#schedule#\n{facts}1 when ?\tat 5pm\t['5pm']\n")
    first, second = dialogue.turns[0].rows
    assert (dialogue.domain, dialogue.turns[0].entities) == ("schedule", {"5pm"})
    assert (first.cells["party"], second.cells) == ("mom", {"name": "dinner", "time": "7pm"})
    assert first.key != second.key


def test_a_forecast_has_a_row_for_each_city_and_day(tmp_path):
    facts = "0 today monday\n0 oslo tuesday snow\n0 oslo tuesday low 20f\n0 oslo friday dry\n"
    tuesday, friday = read(tmp_path, f"{facts}1 hi\tho\t[]\n")[0].turns[0].rows
    assert list(tuesday.cells.values()) == ["oslo", "tuesday", "snow", "20f", "tomorrow"]
    assert list(friday.cells.values()) == ["oslo", "friday", "dry"]
    assert tuesday.numbers == {"low": 20}


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    clean = f"{SEARCHES}\n{SEARCHES}"
    assert read(tmp_path, "\ufeff" + clean.replace("\n", " \r\n") + "\r\n\r\n") == read(tmp_path, clean)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hello\tthere", "line number"),
        ("2 lotus thai", "expected a fact"),
        ("2 hi\tho\t['open", "gold entities"),
        ("2 hi\tho\t[]\textra", "gold entities"),
    ],
)
def test_a_malformed_line_is_reported_with_its_file_and_number(tmp_path, line, cause):
    with pytest.raises(CorpusError, match=rf"dialogues\.txt:2: .*{cause}"):
        read(tmp_path, f"1 hi\tho\n{line}\n")


def test_kvret_text_is_tokenised_with_whole_values(tmp_path):
    item = {"event": "Lab visit", "time": "3 pm", "room": "-"}
    said = [("driver", "When's my lab visit?"), ("assistant", "At 3 PM.")]
    entry = {
        "dialogue": [{"turn": speaker, "data": {"utterance": text}} for speaker, text in said],
        "scenario": {"kb": {"items": [item], "column_names": list(item)}, "task": {"intent": "schedule"}},
    }
    path = tmp_path / "kvret.json"
    path.write_text(json.dumps([entry]))
    (turn,) = read_kvret(path, {})[0].turns
    assert [token.text for token in turn.user] == ["when", "s", "my", "lab_visit", "?"]
    assert turn.reply == (Token("at"), Token("3pm", ("time",)))
    assert turn.rows[0].cells == {"name": "lab_visit", "time": "3pm"}

    path.write_text(json.dumps([entry, {"dialogue": []}]))
    with pytest.raises(CorpusError, match="dialogue 2 lacks 'scenario'"):
        read_kvret(path, {})


def test_a_single_file_gives_every_tenth_dialogue_to_dev(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("".join(f"1 user{number}\tok\n\n" for number in range(20)))
    corpus = Corpus.find(str(path))
    train, dev = ({each.turns[0].user for each in corpus.read(split)} for split in ("train", "dev"))
    assert (len(train), len(dev), len(train | dev)) == (18, 2, 20)


def test_a_missing_corpus_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.delenv("HMN_CORPORA", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(CorpusError, match="hmn data fetch smd"):
        Corpus.find("smd")


@needs_corpora
@pytest.mark.parametrize(
    ("name", "count"), [("babi-4", 1000), ("dstc2", 500), ("smd", 302), ("camrest", 135), ("multiwoz", 117)]
)
def test_public_dev_sets_have_their_published_size_and_named_rows(name, count):
    dialogues = Corpus.find(name).read("dev")
    assert len(dialogues) == count
    assert {next(iter(row.cells)) for each in dialogues for row in each.turns[-1].rows} == {"name"}


@needs_corpora
def test_both_forms_of_smd_give_the_same_forecasts():
    corpus = Corpus.find("smd")
    original = corpus.splits["dev"].with_name("kvret_dev_public.json")
    forecasts = [
        [
            {frozenset(row.cells.items()) for row in each.turns[0].rows}
            for each in split
            if each.domain == "weather"
        ]
        for split in (corpus.read("dev"), corpus.read(str(original)))
    ]
    assert forecasts[0] == forecasts[1] != []
