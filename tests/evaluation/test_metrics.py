import os

import pytest

from hmn_policy.dialogue import Dialogue, Token, Turn
from hmn_policy.research.corpora.catalog import Corpus
from hmn_policy.research.evaluation.metrics import bleu, gold_words, score
from kb.query import Row


def turn(reply, *entities, rows=()):
    return Turn((), tuple(map(Token, reply.split())), rows, frozenset(entities))


def test_a_dialogue_is_right_only_if_every_reply_is():
    dialogues = [Dialogue((turn("a"), turn("b"), turn("c"))), Dialogue((turn("d"),))]
    scores = score(dialogues, [[["a"], ["x"], ["c"]], [["d"]]], set())
    assert (scores["response_accuracy"], scores["dialogue_accuracy"]) == (75, 50)
    assert "micro_f1" not in scores


def test_bleu_is_the_geometric_mean_of_precisions_times_the_brevity_penalty():
    precisions = 4 / 5 * 3 / 4 * 2 / 3 * 1 / 2
    expected = 100 * precisions**0.25 * 2.718281828 ** (1 - 6 / 5)
    assert bleu([["A", "b", "c_d", "e?", "f", "g"]], [["a", "b", "c_d", "e?", "x"]]) == pytest.approx(
        expected
    )


def test_bleu_is_not_smoothed():
    assert bleu([list("abcd")], [list("abcx")]) == 0


def test_entity_f1_follows_df_net_overall_and_by_domain():
    rows = (Row("k", {"name": "lotus"}),)
    dialogues = [
        Dialogue((turn("", "thai", "north", rows=rows), turn("bye")), "food"),
        Dialogue((turn("", "rain"),), "weather"),
    ]
    # One found, one missed, and two invented: a listed entity and a cell. The turn without gold is skipped.
    replies = [[["thai", "thai", "south", "lotus", "please"], ["south"]], [["rain"]]]
    scores = score(dialogues, replies, {"thai", "north", "south", "rain"})
    assert scores["micro_f1"] == pytest.approx(100 * 4 / 7)
    assert scores["macro_f1"] == pytest.approx(70)
    assert {name: each["micro_f1"] for name, each in scores["domains"].items()} == {
        "food": 40,
        "weather": 100,
    }


@pytest.mark.skipif(not os.environ.get("HMN_CORPORA"), reason="HMN_CORPORA is not set")
@pytest.mark.parametrize(
    ("name", "micro", "macro"), [("smd", 99.9, 100.0), ("camrest", 95.9, 94.6), ("multiwoz", 78.1, 78.4)]
)
def test_gold_replies_score_the_known_ceilings(name, micro, macro):
    corpus = Corpus.find(name)
    dialogues = corpus.read("test")
    scores = score(dialogues, [list(map(gold_words, each.turns)) for each in dialogues], corpus.lexicon)
    assert [round(scores[metric], 1) for metric in ("bleu", "micro_f1", "macro_f1")] == [100, micro, macro]


def test_split_f1_gives_credit_for_part_of_an_entity():
    dialogues = [Dialogue((turn("try pizza_hut", "pizza_hut"),))]
    scores = score(dialogues, [[["pizza_express", "north"]]], {"pizza_hut", "pizza_express", "north"})
    # "pizza" is found, "hut" is missed, and of the rest only "north" is an entity by itself.
    assert (scores["micro_f1"], scores["split_f1"]) == (0, 50)
