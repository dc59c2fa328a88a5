"""DuConv's reader, replacement and metrics, and a model of that kind in a real conversation."""

import json
import os

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn_policy import Assistant
from hmn_policy.bots.corpus.segments import join, segment
from hmn_policy.dialogue import Dialogue, Goal
from hmn_policy.models.inputs.goals import with_goal_spelt_out
from hmn_policy.models.settings import InputConfig, SettingsError
from hmn_policy.research.corpora.catalog import Corpus
from hmn_policy.research.corpora.duconv import read_duconv
from hmn_policy.research.corpora.files import CorpusError
from hmn_policy.research.evaluation.goals import goal_completion
from hmn_policy.research.evaluation.metrics import duconv_scores
from hmn_policy.training.loop import train
from hmn_policy.training.presets import preset_settings
from kb.config import KBConfig
from tests.dialogues import duconv_lines, read_sessions

SAMPLE = {
    "goal": [["START", "绿 岛", "林 某"], ["绿 岛", "导演", "林 某"]],
    "knowledge": [
        ["绿 岛", "领域", "电影"],
        ["绿 岛", "主演", "安 · 某"],
        ["林 某", "出生 日期", "1970 - 3 - 8"],
    ],
    "history": ["看过 绿 岛 吗", "没有"],
    "response": "安 · 某 演 的",
}
SMALL = ["--set", "size=48", "--set", "embedding=32", "--set", "min_count=1", "--set", "shortest=0"]


def read(tmp_path, *entries):
    (tmp_path / "test.txt").write_text("\n".join(map(json.dumps, entries)))
    return read_duconv(tmp_path / "test.txt")


def shown(utterance):
    return " ".join(f"[{token.columns[0]}]" if token.columns else token.text for token in utterance)


def test_only_a_samples_own_response_is_asked_for_and_every_bot_turn_of_a_session(tmp_path):
    sample, session = read(tmp_path, SAMPLE, {**SAMPLE, "conversation": ["一", "二", "三", "四"]})
    assert [(shown(turn.user), shown(turn.reply)) for turn in sample.asked] == [("没有", "安 · 某 演 的")]
    assert [(shown(turn.user), shown(turn.reply)) for turn in session.asked] == [("", "一"), ("二", "三")]


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3), lambda inner: st.lists(inner, max_size=4)
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(key=st.sampled_from([*SAMPLE, "conversation"]), value=JSON)
def test_any_line_is_read_or_refused_with_its_number(tmp_path_factory, key, value):
    try:
        assert read(tmp_path_factory.getbasetemp(), SAMPLE, {**SAMPLE, key: value})[1].asked
    except CorpusError as error:
        assert "test.txt:2: " in str(error)


def test_topics_and_entities_are_replaced_and_keep_their_text_for_restoring(tmp_path):
    [sample] = read(tmp_path, SAMPLE)
    first, second = with_goal_spelt_out(sample, InputConfig()).turns
    assert shown(first.user).endswith("[video_topic_a] 主演 [主演_a] [person_topic_b] 出生日期 1970年3月8日")
    assert (shown(first.reply), shown(second.reply)) == ("看过 [video_topic_a] 吗", "[主演_a] 演 的")
    assert second.reply[0].text == "安 · 某"
    plain, _ = with_goal_spelt_out(
        sample, InputConfig(spoken_dates=False, replace_topics=False, replace_entities=False)
    ).turns
    assert shown(plain.user).endswith("绿 岛 主演 安 · 某 林 某 出生日期 1970 - 3 - 8")


def test_the_metrics_of_a_case_worked_out_on_paper():
    scores = duconv_scores([["ab", "c", "d"], ["e"]], [["ab", "c", "c"], ["ab"]])
    # Three characters are shared, of six written and five wanted. Two of four words, one of two bigrams.
    assert scores == pytest.approx(
        {"char_f1": 600 / 11, "bleu_1": 0.5, "bleu_2": 0.5, "distinct_1": 0.5, "distinct_2": 1}
    )


def test_a_goal_is_complete_if_the_target_is_named_after_the_topic():
    replies = [[["绿", "岛"], ["北风"]], [["北风"], ["绿", "岛"]], [["绿", "岛"]], [["北风"]]]
    assert goal_completion([Dialogue((), goal=Goal("绿 岛", "北风"))] * 4, replies) == 25


@pytest.mark.skipif(not os.environ.get("HMN_CORPORA"), reason="HMN_CORPORA is not set")
def test_the_public_test_set_has_5000_replies():
    assert sum(len(sample.asked) for sample in Corpus.find("duconv").read("test")) == 5000


@settings(derandomize=True, deadline=None)
@given(st.text("你好看过绿岛吗？7.a ", max_size=30))
def test_segmenting_loses_no_letter_and_never_cuts_a_name(text):
    words = segment(text, {"你好", "好看", "看过", "吗"}, ["绿岛"])
    assert join(words).replace(" ", "") == text.replace(" ", "")
    assert words.count("绿岛") == text.count("绿岛")


def test_segmenting_finds_whole_words_dates_and_wide_punctuation():
    words = {"剧情", "剧情类", "类型", "的"}
    assert segment("剧情类型的,2016年5月3日", words) == ["剧情", "类型", "的", "，", "2016年5月3日"]


def test_word_vectors_from_a_file_stay_as_they_are(tmp_path):
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("2 2\n电影 0.5 -1\n不在 1 1\n", encoding="utf-8")
    own = preset_settings(
        "pointer-paper", overrides={"embedding": 2, "size": 8, "epochs": 1, "vectors": vectors}
    )
    sessions = read_sessions(tmp_path, 10)
    network = train(sessions, [], own, tmp_path / "model", device="cpu").network
    assert torch.equal(network.words.weight[network.vocabulary.word_ids["电影"]], torch.tensor([0.5, -1]))
    with pytest.raises(SettingsError, match=r"vectors\.txt:2: expected a word and 3 numbers"):
        train(sessions, [], own.changed(embedding=3), tmp_path / "model")


def test_a_model_leads_in_unspaced_chinese_about_films_that_it_never_saw(hmn, tmp_path):
    corpus, model = tmp_path / "mine.txt", tmp_path / "model"
    corpus.write_text(duconv_lines(200), encoding="utf-8")
    quick = [
        "--set",
        "optimiser=muon",
        "--set",
        "learning_rate=0.01",
        "--set",
        "epochs=6",
        "--set",
        "batch_size=8",
    ]
    hmn("train", corpus, "--preset", "pointer-paper", "--out", model, *SMALL, *quick, "--set", "layers=1")
    scores = json.loads(hmn("eval", model, corpus, "--split", "dev", "--json"))
    assert scores["char_f1"] > 95
    assert scores["goal_completion"] > 40  # a third of the sessions end before the target

    (tmp_path / "films.csv").write_text(
        "片名,导演,类型\n白塔,周某某,悬疑\n南渡,周某某,喜剧\n", encoding="utf-8"
    )
    (tmp_path / "kb.yml").write_text(
        KBConfig.infer(tmp_path / "films.csv").to_yaml(tmp_path), encoding="utf-8"
    )
    chat = Assistant(model, tmp_path / "kb.yml").chat()
    replies = [
        chat.say(text) for text in ('/lead{"topic": "白塔", "target": "南渡"}', "是什么类型", "还有别的吗")
    ]
    assert [reply.text.rstrip("\uff1f。") for reply in replies] == [
        "你看过白塔吗",
        "是悬疑电影",
        "周某某还导演了南渡",
    ]
    assert [reply.has_arrived for reply in replies] == [False, False, True]
