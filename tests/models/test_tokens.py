import pytest

from hmn_policy.bots.corpus.tokens import detokenise, split, tokenise
from hmn_policy.dialogue import NUMBER, Token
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


@pytest.mark.parametrize("text", ["Sorry, I can't help. It's late (again)!", "I'm afraid that's all: bye?"])
def test_split_words_join_up_again(text):
    assert detokenise(split(text)) == text


def test_a_value_is_never_taken_for_punctuation():
    assert detokenise([Token("Try"), Token("?", ("Name",), "k"), Token(","), Token("ok")]) == "Try ?, ok"
