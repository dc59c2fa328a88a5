import pytest


@pytest.fixture
def say(chat_with, files):
    return chat_with(files[2])


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("Where can I park my car?", "There are 12 spaces behind the studio."),
        ("I lost my locker key", "A new one costs £5."),
    ],
)
def test_a_sure_answer_is_given_as_it_stands(say, said, answer):
    reply = say(said)
    assert reply.text == answer
    assert [source.value for source in reply.sources] == [answer]


def test_a_yes_to_another_question_says_which_question_that_was(say):
    assert (
        say("can I move my booking?").text
        == "On “Can I cancel a booking?”: Yes, up to 48 hours before it starts."
    )


@pytest.mark.parametrize("said", ["who won the world cup?", "do you sell coffee?", "list the cheapest ones"])
def test_a_question_that_the_sheet_does_not_cover_is_declined(say, said):
    assert say(said).text is None


def test_two_questions_that_are_as_likely_are_both_answered(chat_with, tmp_path):
    (path := tmp_path / "faq.csv").write_text(
        "Question,Answer\nHow do I renew a permit?,Use form R.\nHow do I replace a permit?,Use form P.\n"
    )
    text = chat_with(path)("renew or replace my permit").text
    assert "renew a permit?”: Use form R." in text and "replace a permit?”: Use form P." in text


def test_small_talk_speaks_of_the_sheet_and_not_of_a_search(say):
    assert "You can ask me things like “Can I cancel a booking?”" in say("hello").text
    assert say("thanks").metadata["response"] == "utter_hmn_thank"


def test_a_rare_word_finds_the_one_answer_that_has_it(chat_with, files, tmp_path):
    (path := tmp_path / "faq.csv").write_text(files[2].read_text().replace("and cash", "and Zelpay"))
    assert "Zelpay" in chat_with(files[0], path)("is there a zelpay option?").text
