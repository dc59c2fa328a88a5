import json

import msgspec
import pytest

from hmn_policy.bots.table.commands import Act, Clause, Mark, Op, PastTurn, ReplyKind
from hmn_policy.bots.table.outcomes import Result
from kb.schema import Column, Kind
from tests.inns import ROWS, inns
from tests.talk import CHEAPEST, HEATH, PHONE, PRICE, QUAY, Talk, named, table

RATED = table(
    [Column("Rating", Kind.NUMBER)], ("Ash", "3.1"), ("Box", "4.8"), ("Elm", ""), ("Fir", "4.2"), ("Oak", "2")
)


@pytest.mark.parametrize(
    ("first", "then", "count"),
    [
        ([QUAY], [Clause("Parking", Op.YES)], 2),
        ([QUAY], [HEATH], 2),
        ([QUAY], [Clause("Area", Op.OR, "Heath")], 5),
        ([QUAY, HEATH], [Clause("Area", Op.NOT, "Quay")], 2),
        ([Clause("Area", Op.NOT, "Quay")], [Clause("Area", Op.NOT, "Heath")], 2),
        ([QUAY, Clause("Parking", Op.NO)], [Clause("Area", Op.ANY)], 3),
        ([Clause("Extras", Op.IS, "sauna")], [Clause("Extras", Op.AND, "garden")], 1),
        ([Clause("Price", Op.BELOW, "200")], [Clause("Price", Op.AT_LEAST, "€90")], 2),
        ([Clause("Price", Op.BELOW, "50")], [Clause("Price", Op.ABOVE, "100")], 2),
        ([Clause("Price", Op.BELOW, "50")], [Clause("Price", Op.AT_MOST, "80")], 4),
        ([QUAY], [Mark.FRESH], 7),
    ],
)
def test_conditions_are_added_changed_and_dropped(talk, first, then, count):
    talk(Act.FIND, *first)
    talk(Act.COUNT, *then)
    assert talk.outcome.count == count


def test_an_offer_gives_the_count_and_the_conditions_carried_over(talk):
    talk(Act.FIND, QUAY)
    assert talk(Act.FIND, Clause("Parking", Op.YES)) == (
        "There are 2 inns that are in Quay and have parking. I suggest Alder Rest."
        " It has sauna and garden, and costs €40."
    )


def test_the_best_rated_row_is_offered_first_and_an_unrated_one_last():
    talk = Talk(RATED)
    talk(Act.LIST)
    assert talk.names == ["Box", "Fir", "Ash", "Oak", "Elm"]


def test_anything_else_reaches_every_match_once_with_a_state_that_stops_growing():
    talk = Talk(table([Column("Rating", Kind.NUMBER)], *((f"T{n:03}", str(n % 7)) for n in range(270))))
    offered, sizes = [], []
    for act in (Act.FIND, *[Act.MORE] * 269):
        talk(act)
        offered += talk.names
        sizes.append(len(json.dumps(msgspec.to_builtins(talk.state))))
    assert len(set(offered)) == 270
    assert sizes[-1] < sizes[50] + 10
    talk(Act.MORE)
    assert talk.result is Result.NO_MORE


def test_anything_else_misses_no_row_when_an_offered_one_is_deleted(talk):
    talk(Act.FIND, QUAY)
    talk.kb = inns(ROWS[1:])
    talk(Act.MORE)
    assert talk.names == ["Birch"]


def test_anything_else_under_new_conditions_is_new_to_the_user(talk):
    talk(Act.FIND, QUAY)
    talk(Act.MORE, Clause("Parking", Op.YES))
    assert talk.names == ["Cedar"]


def test_a_ranking_skips_no_row_for_having_been_offered_before(talk):
    talk(Act.FIND, HEATH)
    assert "Alder Rest is the cheapest" in talk(Act.FIND, CHEAPEST, Mark.FRESH)
    talk(Act.MORE)
    assert talk.names == ["Damson"]


def test_top_three_and_second_best():
    talk, best = Talk(RATED), Clause("Rating", Op.HIGHEST)
    assert talk(Act.FIND, best, limit=3).startswith(
        "Of the 5 things, the 3 best rated are Box (rating: 4.8), Fir"
    )
    assert "Fir is the second best rated" in talk(Act.FIND, best, rank=2)
    assert "Ash is the third best rated" in talk(Act.TELL, best, Mark.THIRD)
    assert talk(Act.FIND, best, rank=6) == "Sorry, I have only 5 things."


def test_a_row_with_an_empty_cell_wins_no_ranking():
    assert "best" not in Talk(RATED)(Act.FIND, Clause("Rating", Op.HIGHEST), rank=5)


def test_a_tie_is_not_called_a_win():
    talk = Talk(table([Column("Price", Kind.NUMBER)], ("Ash", "3"), ("Box", "3"), ("Elm", "4")))
    assert "Ash ties for the cheapest" in talk(Act.FIND, CHEAPEST)


@pytest.mark.parametrize("reference", [(), (named("Damson Nook"),)])
def test_cheaper_compares_with_the_row_named_or_under_discussion(talk, reference):
    talk(Act.TELL, named("Elder Gate" if reference else "Damson Nook"))
    assert "1 inn that costs under €60" in talk(Act.COUNT, Clause("Price", Op.LOWER), *reference)


def test_a_list_has_five_rows_and_yes_gives_the_rest_told_apart(talk):
    assert talk(Act.LIST).startswith("I found 7 inns, starting with Alder Rest, ")
    assert talk(Act.AFFIRM) == "That leaves Fennel Barn (Moor) and Fennel Barn (Vale)."


def test_yes_lists_what_was_counted(talk):
    talk(Act.COUNT, HEATH)
    talk(Act.AFFIRM)
    assert talk.names == ["Damson", "Elder"]


@pytest.mark.parametrize(
    ("answer", "names"), [(Act.AFFIRM, ["Elder"]), (Act.ACCEPT, ["Elder"]), (Act.DENY, [])]
)
def test_no_match_proposes_to_drop_a_condition_that_is_in_the_way(talk, answer, names):
    text = talk(Act.FIND, Clause("Parking", Op.YES), HEATH, Clause("Price", Op.ABOVE, "500"))
    assert text.endswith("are in Heath and cost over €500. Shall I drop the condition on price?")
    talk(answer)
    assert talk.names == names


def test_a_proposal_lapses_after_one_turn_but_outlives_a_fallback(talk):
    talk(Act.COUNT, HEATH)
    assert talk(Act.DECLINE) is None
    assert "Damson" in talk(Act.AFFIRM)
    talk(Act.COUNT, QUAY)
    talk(Act.THANK)
    talk(Act.AFFIRM)
    assert talk.result is Result.OKAY


def test_no_to_an_offer_proposes_another(talk):
    talk(Act.FIND, QUAY)
    assert talk(Act.DENY) == "All right. Would you like another?"
    assert "Birch Yard" in talk(Act.AFFIRM)


@pytest.mark.parametrize("act", [Act.BROWSE, Act.TELL, Act.GREET, Act.THANK, Act.RESET, Act.DENY, Act.AFFIRM])
def test_a_condition_gets_an_offer_whatever_the_act(talk, act):
    talk(act, HEATH)
    assert (talk.result, talk.names) == (Result.OFFER, ["Damson"])


def test_recap_and_go_back(talk):
    talk(Act.FIND, QUAY)
    talk(Act.FIND, Clause("Parking", Op.YES), CHEAPEST)
    assert (
        talk(Act.RECAP)
        == "You are looking for inns that are in Quay and have parking, cheapest first. I have 2."
    )
    assert "3 inns that are in Quay." in talk(Act.UNDO)
    talk(Act.RESET)
    assert "open to all inns" in talk(Act.RECAP)
    assert "3 inns that are in Quay." in talk(Act.UNDO)


def test_go_back_after_anything_else_returns_to_the_row_before(talk):
    talk(Act.FIND, QUAY)
    talk(Act.MORE)
    talk(Act.UNDO)
    assert talk.reply.subject.name == "Alder Rest"


@pytest.mark.parametrize(
    ("op", "text"),
    [
        (Op.AVERAGE, "The average price is €93.33, across 3 inns that are in Quay."),
        (Op.TOTAL, "The total price is €280, across 3 inns that are in Quay."),
        (Op.RANGE, "The price runs from €40 to €150, across 3 inns that are in Quay."),
    ],
)
@pytest.mark.parametrize("act", [Act.COUNT, Act.TELL, Act.FIND])
def test_figures_are_of_the_matches(talk, act, op, text):
    assert talk(act, QUAY, Clause("Price", op)) == text


def test_an_average_leaves_out_empty_cells_and_says_so():
    text = Talk(RATED)(Act.COUNT, Clause("Rating", Op.AVERAGE))
    assert text == "The average rating is 3.53, across the 4 of 5 things for which I have it."


def test_a_total_of_named_rows_or_of_the_top_few(talk):
    total = Clause("Price", Op.TOTAL)
    assert "is €130," in talk(Act.TELL, named("Alder Rest"), named("Birch Yard"), total)
    assert "is €100," in talk(Act.FIND, CHEAPEST, total, limit=2)


def test_several_requests_in_one_message_are_all_answered(talk):
    text = talk(Act.FIND, HEATH, Clause("Price", Op.AVERAGE), Clause("Price", Op.HIGHEST), PHONE)
    assert all(part in text for part in ("is €140,", "Elder Gate is the most expensive", "555 0105"))


def test_options_are_those_of_the_matches_and_a_range_for_a_number(talk):
    talk(Act.FIND, HEATH)
    text = talk(Act.OPTIONS, Clause("Extras", Op.ASK), PRICE)
    assert all(part in text for part in ("garden", "library", "from €60 to €220"))
    assert "sauna" not in text


def test_the_parser_is_told_what_each_turn_searched_and_asked(talk):
    talk(Act.FIND, QUAY, PHONE)
    talk(Act.DECLINE)
    assert talk.state.history == (PastTurn(ReplyKind.OFFER, ("Area",), ("Phone",)), PastTurn(ReplyKind.CHAT))


def test_a_carried_condition_that_the_table_has_lost_ends_the_search_aloud(talk):
    talk(Act.FIND, QUAY)
    talk.kb = RATED
    assert "can't run that search" in talk(Act.MORE)
    talk(Act.FIND)
    assert talk.names == ["Box"]


def test_when_nothing_is_cheaper_the_search_and_its_row_stay(talk):
    talk(Act.FIND, HEATH)
    text = talk(Act.FIND, Clause("Price", Op.LOWER))
    assert text == "Sorry, nothing that fits your search has a lower price than Damson Nook."
    assert "555 0104" in talk(Act.TELL, PHONE)
    assert "Elder Gate" in talk(Act.MORE)


def test_options_after_a_failed_search_are_those_of_the_whole_table(talk):
    talk(Act.FIND, Clause("Price", Op.BELOW, "5"))
    assert talk(Act.OPTIONS, Clause("Area", Op.ASK)).startswith("For inns, the area can be Quay, Heath, ")


def test_the_options_of_a_few_rows_are_not_passed_off_as_the_table_s(talk):
    talk(Act.LIST, CHEAPEST, limit=2)
    text = talk(Act.OPTIONS, Mark.EACH, Clause("Area", Op.ASK))
    assert text == "For those inns, the area can be Quay or Heath."


def test_anywhere_lifts_the_condition_on_the_place(talk):
    talk(Act.FIND, QUAY)
    talk(Act.FIND, CHEAPEST, said="the cheapest, anywhere")
    assert talk.reply.query.conditions == ()
