from dataclasses import replace

import pytest

from hmn_policy.bots.table.commands import Act, Clause, Mark, Op, Unmet
from hmn_policy.bots.table.outcomes import Result
from kb.schema import Column, Kind
from tests.inns import ROWS, inns
from tests.talk import CHEAPEST, HEATH, PHONE, PRICE, QUAY, Talk, named, table

FENNEL, VALE = named("Fennel Barn"), Clause("Area", Op.IS, "Vale")


def asking(clause):
    return replace(clause, is_test=True)


def test_places_in_a_list_hold_while_its_rows_are_discussed(talk):
    talk(Act.LIST, QUAY)
    assert talk(Act.TELL, Mark.THIRD, PRICE) == "Cedar Loft costs €150."
    assert talk(Act.TELL, Mark.SAME, Mark.FIRST) == "Alder Rest costs €40."


def test_the_third_of_two_is_no_row(talk):
    talk(Act.LIST, HEATH)
    assert talk(Act.TELL, Mark.THIRD, PHONE) == "Sorry, I have only mentioned 2. Which do you mean?"
    assert "555 0105" in talk(Act.TELL, Mark.SECOND)


@pytest.mark.parametrize("reference", [Mark.FIRST, QUAY])
def test_a_row_from_several_searches_back_can_be_asked_about(talk, reference):
    for area in (QUAY, HEATH, VALE):
        talk(Act.FIND, area)
    assert "555 0101" in talk(Act.TELL, reference, PHONE)


def test_the_other_one_is_the_row_before(talk):
    talk(Act.FIND, QUAY)
    talk(Act.FIND, HEATH)
    assert "Alder Rest" in talk(Act.TELL, Mark.OTHER, PHONE)
    assert "Damson Nook" in talk(Act.TELL, Mark.OTHER, PHONE)


@pytest.mark.parametrize(
    "reply", [(Act.TELL, named("Elder Gate")), (Act.FIND, HEATH, Clause("Parking", Op.YES))]
)
def test_a_detail_asked_first_waits_for_its_row(talk, reply):
    assert "Which inn" in talk(Act.TELL, PHONE)
    assert "555 0105" in talk(*reply)


def test_a_question_about_a_list_is_answered_for_each(talk):
    talk(Act.LIST, QUAY)
    assert talk(Act.TELL, PHONE) == (
        "Alder Rest can be reached on 555 0101. I don't have the phone for Birch Yard."
        " Cedar Loft can be reached on 555 0103."
    )


@pytest.mark.parametrize(
    ("clauses", "text"),
    [
        ([asking(QUAY)], "Yes. Birch Yard is in Quay."),
        ([asking(Clause("Price", Op.BELOW, "90"))], "No. Birch Yard costs €90."),
        ([Clause("Parking", Op.ASK)], "No. Birch Yard does not have parking."),
        ([Clause("Parking", Op.YES)], "No. Birch Yard does not have parking."),
        ([asking(Clause("Parking", Op.NO))], "Birch Yard does not have parking."),
        ([asking(QUAY), PRICE], "Yes. Birch Yard is in Quay and costs €90."),
        (
            [asking(QUAY), asking(Clause("Parking", Op.YES))],
            "Birch Yard is in Quay, but does not have parking.",
        ),
        ([asking(CHEAPEST)], "No. Birch Yard costs €90."),
        ([HEATH], "That's not quite what I have. Birch Yard is in Quay."),
    ],
)
def test_yes_or_no_is_said_only_where_it_answers_every_question(talk, clauses, text):
    assert talk(Act.TELL, named("Birch Yard"), *clauses) == text


def test_an_empty_cell_is_neither_yes_nor_no():
    talk = Talk(table([Column("Dogs allowed", Kind.YES_NO)], ("Ash", ""), ("Box", "yes")))
    question = asking(Clause("Dogs allowed", Op.YES))
    assert talk(Act.TELL, named("Ash"), question) == "I don't know whether Ash allows dogs."


def test_a_question_under_find_is_about_the_row_at_hand(talk):
    talk(Act.FIND, HEATH)
    assert talk(Act.FIND, asking(Clause("Parking", Op.YES))) == "No. Damson Nook does not have parking."


@pytest.mark.parametrize("choice", [(Act.ACCEPT,), (Act.AFFIRM,), (Act.ACCEPT, QUAY), (Act.ACCEPT, CHEAPEST)])
def test_a_choice_is_never_another_row(talk, choice):
    talk(Act.FIND, QUAY, Clause("Price", Op.ABOVE, "50"))
    talk(*choice)
    assert talk.names == ["Birch"]
    assert talk.reply.subject.name == "Birch Yard"


def test_a_choice_among_a_list_needs_a_row(talk):
    talk(Act.LIST, HEATH)
    assert talk(Act.ACCEPT) == "Which do you mean: Damson Nook or Elder Gate?"
    talk(Act.TELL, Mark.SECOND)
    assert (talk.result, talk.reply.subject.name) == (Result.ACCEPT, "Elder Gate")


def test_named_rows_are_compared_and_the_winner_becomes_it(talk):
    text = talk(Act.TELL, named("Cedar Loft"), named("Birch Yard"), Clause("Price", Op.LOWER))
    assert text == "Birch Yard is the cheapest: Birch Yard (€90) and Cedar Loft (€150)."
    assert talk.reply.subject.name == "Birch Yard"


def test_which_of_those_means_the_rows_offered_but_all_the_matches_of_a_list(talk):
    dearest = Clause("Price", Op.HIGHEST)
    talk(Act.FIND, QUAY)
    talk(Act.MORE)
    assert talk(Act.TELL, Mark.EACH, dearest).startswith("Birch Yard is the most expensive")
    talk(Act.LIST, Mark.FRESH, CHEAPEST)
    assert "Elder Gate is the most expensive" in talk(Act.TELL, Mark.EACH, dearest)


def test_twins_become_the_subject_and_no_answer_is_one_branch_s_alone(talk):
    assert talk(Act.TELL, FENNEL) == "I have 2 inns called Fennel Barn: Moor and Vale."
    assert talk.reply.subject.name == "Fennel Barn"
    assert talk(Act.TELL, PRICE) == "Fennel Barn (Moor) costs €75. Fennel Barn (Vale) costs €80."
    assert talk(Act.TELL, Clause("Area", Op.ASK)) == "Fennel Barn is in Moor and Vale."


@pytest.mark.parametrize("pick", [(Act.FIND, VALE), (Act.TELL, Mark.SECOND), (Act.FIND, FENNEL, VALE)])
def test_a_twin_is_picked_by_value_or_place(talk, pick):
    talk(Act.TELL, FENNEL)
    talk(*pick)
    assert talk(Act.TELL, PHONE) == "Fennel Barn (Vale) can be reached on 555 0107."


def test_a_test_of_twins_passes_if_one_of_them_does(talk):
    assert talk(Act.TELL, FENNEL, asking(VALE)) == "Yes. Fennel Barn is in Vale."
    assert talk(Act.TELL, FENNEL, asking(QUAY)) == "No. Fennel Barn is in Moor and Vale."


def test_choosing_twins_asks_which(talk):
    assert talk(Act.ACCEPT, FENNEL) == "Which do you mean: Fennel Barn (Moor) or Fennel Barn (Vale)?"


def test_rows_alike_in_every_cell_are_one():
    talk = Talk(inns([ROWS[0], ROWS[0]]))
    assert talk(Act.TELL, named("Alder Rest")).startswith("Alder Rest is in Quay")
    assert talk(Act.TELL, PRICE) == "Alder Rest costs €40."


def test_a_twin_beyond_those_remembered_can_still_be_picked():
    columns = [Column("Town", Kind.CATEGORY), Column("Phone", Kind.TEXT)]
    talk = Talk(table(columns, *(("Chain", f"T{n:02}", f"555 {n}") for n in range(60))))
    assert "60 things called Chain" in talk(Act.TELL, named("Chain"))
    assert talk(Act.TELL, PHONE).endswith("or 55 more?")
    assert "555 59" in talk(Act.FIND, Clause("Town", Op.IS, "T59"))


def test_it_survives_sorting_and_inserting_but_not_deleting(talk):
    talk(Act.FIND, HEATH)
    talk.kb = inns([("Aspen Fold", "Heath", "garden", "10", "no", "555 0100"), *reversed(ROWS)])
    assert "Damson" in talk(Act.TELL, PHONE)
    talk.kb = inns([row for row in ROWS if row[0] != "Damson Nook"])
    assert talk(Act.TELL, PHONE) == "Sorry, that inn is no longer listed."


def test_after_an_unknown_name_it_is_not_the_row_before(talk):
    talk(Act.FIND, QUAY)
    assert (
        talk(Act.TELL, Clause("Name", Op.UNLISTED, said="Yew Hall"))
        == "I can't find “Yew Hall” among my inns."
    )
    assert "Which inn" in talk(Act.TELL, PHONE)


def test_a_question_that_no_column_answers_still_makes_its_row_the_subject(talk):
    assert talk(Act.TELL, named("Elder Gate"), Unmet("a pool", True)) == "I have no information on “a pool”."
    assert talk(Act.TELL, PRICE) == "Elder Gate costs €220."


def test_how_many_with_only_a_question_is_about_the_row_at_hand(talk):
    talk(Act.FIND, HEATH)
    assert talk(Act.COUNT, PRICE) == "Damson Nook costs €60."


def test_what_about_another_row_asks_what_was_last_ranked(talk):
    talk(Act.FIND, CHEAPEST)
    assert talk(Act.TELL, Mark.SAME, named("Elder Gate")) == "Elder Gate costs €220."


def test_branches_are_told_apart_by_where_they_are():
    columns = [Column("Badge", Kind.CATEGORY), Column("Address", Kind.TEXT)]
    talk = Talk(table(columns, ("Chain", "red", "1 Ash St"), ("Chain", "blue", "2 Box St")))
    assert all(entry in talk(Act.LIST) for entry in ("Chain (1 Ash St)", "Chain (2 Box St)"))


def test_a_place_counts_among_the_rows_that_fit_where_it_must(talk):
    talk(Act.LIST)
    assert talk(Act.TELL, Mark.SECOND, HEATH, PRICE) == "Elder Gate costs €220."


def test_the_lowest_of_a_column_of_minimums_is_the_row_s_own_cell():
    talk = Talk(table([Column("Min depth", Kind.NUMBER, "m")], ("Ash", "1"), ("Box", "4")))
    talk(Act.TELL, named("Box"))
    assert talk(Act.TELL, Clause("Min depth", Op.LOWEST)) == "The min depth of Box is 4 m."


def test_the_options_of_twins_are_their_own():
    variants = [("Cap", size, colour) for size in "SML" for colour in ("red", "tan")]
    talk = Talk(
        table(
            [Column("Size", Kind.CATEGORY), Column("Colour", Kind.CATEGORY)], *variants, ("Hat", "XL", "blue")
        )
    )
    assert talk(Act.TELL, named("Cap")) == "I have 6 things called Cap: size L, M and S; colour red and tan."
    assert talk(Act.OPTIONS, Clause("Colour", Op.ASK)) == "Cap comes in red and tan."
