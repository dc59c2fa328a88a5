"""What the bot can't use, what it guessed, and what it has to ask about."""

import pytest

from hmn_policy.bots.table.commands import Act, Clause, Mark, Op, Unmet
from hmn_policy.bots.table.outcomes import Result
from kb.schema import Column, Kind
from tests.talk import CHEAPEST, HEATH, PHONE, QUAY, Talk, named, table

VIEW = Unmet("sea view")
WATERSIDE = Clause("Area", Op.IS, "Quay", said="waterside", is_guess=True)
GREEN = Clause("Area", Op.IS, "Heath", said="green", rivals=(Clause("Extras", Op.IS, "garden"),))


def test_an_unmet_wish_comes_before_the_offer_that_leaves_it_out(talk):
    assert talk(Act.FIND, QUAY, VIEW).startswith("I can't check “sea view”. I found 3 inns that are in Quay.")
    assert talk.reply.unmet == ("sea view",)
    assert talk.reply.metadata["unmet"] == ["sea view"]


@pytest.mark.parametrize("act", [Act.FIND, Act.LIST, Act.COUNT, Act.MORE, Act.BROWSE])
def test_nothing_but_unmet_words_gets_no_row_and_no_count(talk, act):
    assert talk(act, VIEW) == "I can't check “sea view”. I can search by area, extras, price or parking."


def test_the_search_so_far_goes_on_only_if_the_user_agrees(talk):
    talk(Act.FIND, QUAY)
    assert talk(Act.MORE, VIEW) == "I can't check “sea view”. Shall I go on with inns that are in Quay?"
    assert "Birch Yard" in talk(Act.AFFIRM)


def test_yes_is_not_said_beside_a_question_that_was_not_checked(talk):
    text = talk(Act.TELL, named("Alder Rest"), Clause("Parking", Op.YES, is_test=True), Unmet("a pool", True))
    assert text == "Alder Rest has parking. I have no information on “a pool”."


@pytest.mark.parametrize(
    "clause",
    [
        Clause("Price", Op.BELOW, "teatime", said="odd"),
        Clause("Price", Op.BELOW, said="odd"),
        Clause("Area", Op.ABOVE, "Heath", said="odd"),
        Clause("Area", Op.NOT, "Uptown", said="odd"),
        Clause("Area", Op.HIGHEST, said="odd"),
        Clause("Area", Op.YES, said="odd"),
        Clause("Price", Op.UNLISTED, said="odd"),
        Clause("Vanished", Op.IS, "x", said="odd"),
    ],
)
def test_a_clause_that_its_column_cannot_serve_is_unmet(talk, clause):
    assert talk(Act.FIND, Clause("Parking", Op.YES), clause).startswith("I can't check “odd”. I found 4 inns")


def test_a_second_order_is_unmet(talk):
    talk(Act.FIND, CHEAPEST, Clause("Price", Op.HIGHEST, said="grandest"))
    assert (talk.names, talk.reply.unmet) == (["Alder"], ("grandest",))


@pytest.mark.parametrize("op", [Op.UNLISTED, Op.IS])
def test_an_unlisted_value_gets_the_real_ones_and_keeps_the_other_conditions(talk, op):
    text = talk(Act.FIND, HEATH, Clause("Extras", op, "gym", said="gym"))
    assert text.startswith(
        "I don't have “gym” as a choice of extras. For inns that are in Heath, you could try"
    )
    assert (set(talk.outcome.values), talk.reply.sources, talk.reply.unmet) == (
        {"garden", "library"},
        (),
        ("gym",),
    )
    talk(Act.FIND, Clause("Extras", Op.IS, "garden"))
    assert talk.names == ["Elder"]


def test_a_test_against_an_unlisted_value_gets_the_cell_and_no_verdict(talk):
    text = talk(Act.TELL, named("Alder Rest"), Clause("Area", Op.UNLISTED, said="downtown", is_test=True))
    assert text == "Alder Rest is in Quay. I don't have “downtown” as a choice of area."


def test_a_guess_is_shown_and_a_no_match_stays_in_the_first_sentence(talk):
    assert talk(Act.FIND, WATERSIDE).startswith("Taking “waterside” as Quay: I found 3 inns")
    text = talk(Act.FIND, WATERSIDE, Clause("Extras", Op.IS, "library"))
    assert text.startswith("Taking “waterside” as Quay: I found no inns that are in Quay and have library. ")


@pytest.mark.parametrize(
    ("answers", "name"),
    [
        ([(Act.AFFIRM,)], "Elder"),
        ([(Act.TELL, Mark.SECOND)], "Alder"),
        ([(Act.ACCEPT, Mark.LAST)], "Alder"),
        ([(Act.FIND, Clause("Extras", Op.IS, "garden"))], "Alder"),
        ([(Act.TELL, Clause("Area", Op.ASK))], "Elder"),
        ([(Act.FIND, Clause("Area", Op.NOT, "Heath"))], "Alder"),
        ([(Act.DENY,), (Act.AFFIRM,)], "Alder"),
    ],
)
def test_the_bot_asks_between_rivals_and_then_answers_the_whole_message(talk, answers, name):
    text = talk(Act.FIND, GREEN, Clause("Parking", Op.YES), PHONE)
    assert text == "By “green”, do you mean Heath (area) or garden (extras)?"
    for answer in answers:
        text = talk(*answer)
    assert talk.names == [name]
    assert talk.outcome.rows[0].cells["Phone"] in text


def test_refusing_every_reading_or_asking_something_else_ends_the_question(talk):
    talk(Act.FIND, GREEN)
    talk(Act.DENY)
    talk(Act.DENY)
    assert talk.result is Result.NO_READING
    talk(Act.FIND, GREEN)
    talk(Act.FIND, QUAY)
    assert [condition.values for condition in talk.reply.query.conditions] == [("Quay",)]


def test_a_question_with_rival_columns_gets_both_cells(talk):
    where = Clause("Area", Op.ASK, said="reach", rivals=(PHONE,))
    assert (
        talk(Act.TELL, named("Alder Rest"), where) == "Alder Rest is in Quay and can be reached on 555 0101."
    )


@pytest.mark.parametrize(("act", "result"), [(Act.TELL, Result.FACTS), (Act.FIND, Result.WHICH_READING)])
def test_telling_of_words_that_are_a_name_and_a_value_means_the_row(act, result):
    talk = Talk(table([Column("Album", Kind.CATEGORY)], ("Ash", "Box"), ("Box", "Box")))
    talk(act, Clause("Album", Op.IS, "Box", said="Box", rivals=(named("Box"),)))
    assert (talk.result, talk.state.subject) == (result, "Box" if act is Act.TELL else None)
