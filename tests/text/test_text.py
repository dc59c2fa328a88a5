import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn_policy.bots.corpus.tokens import detokenise, split, tokenise
from hmn_policy.bots.table.commands import is_symbol
from hmn_policy.dialogue import NUMBER, Token
from hmn_policy.models.table.reader import Reader
from tests.inns import inns, run


def test_case_accents_and_curly_quotes_make_no_difference():
    assert tokenise("WHAT\u2019S the Café?") == tokenise("what's the cafe?")


def test_a_value_is_one_token_in_the_tables_spelling():
    text = "is alder rest under 50 euros?"
    tokens = tokenise(text, run(inns().find([text]))[0])
    assert [t for t in tokens if t.columns] == [
        Token("Alder Rest", ("Name",)),
        Token("50 euros", (NUMBER, "Price")),
    ]


@settings(derandomize=True, deadline=None)
@given(st.text("<>@=:find \n"))
def test_nobody_can_type_a_symbol(text):
    assert not any(map(is_symbol, tokenise(text)))


@pytest.mark.parametrize("text", ["Sorry, I can't help. It's late (again)!", "I'm afraid that's all: bye?"])
def test_split_words_join_up_again(text):
    assert detokenise(split(text)) == text


def test_a_value_is_never_taken_for_punctuation():
    assert detokenise([Token("Try"), Token("?", ("Name",), "k"), Token(","), Token("ok")]) == "Try ?, ok"


@pytest.fixture(scope="module")
def reader():
    return Reader.download("Name", torch.device("cpu"))


def test_the_reader_gives_the_published_encoders_similarities(reader):
    # The figures in the Quickstart of sentence-transformers, for all-MiniLM-L6-v2.
    sentences = ["The weather is lovely today.", "It's so sunny outside!", "He drove to the stadium."]
    assert reader.closeness(sentences[:1], sentences[1:])[0] == pytest.approx([0.6660, 0.1046], abs=1e-3)


def test_a_sentence_reads_the_same_in_any_batch(reader):
    sentence = ("how", "much", "is", "it")
    together = reader.read([("a", "b"), sentence, ("where", "can", "i", "park")])[1]
    assert torch.allclose(reader.read([sentence])[0], together, atol=1e-5)


def test_a_saved_reader_reads_as_it_did_in_training(reader, tmp_path):
    sentences = [("how", "much", "is", "it"), ("where",)]
    reader.save(tmp_path)
    loaded = Reader.load(tmp_path, torch.device("cpu"))
    # The weights are stored in bfloat16.
    torch.testing.assert_close(loaded.read(sentences), reader.read(sentences), atol=0.1, rtol=0)
