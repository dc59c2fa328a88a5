"""The clock of these talks is Saturday 1 March 2031, 09:00."""

import pytest

from hmn_policy.bots.table.commands import Act, Clause, Op, Unmet
from hmn_policy.bots.table.outcomes import Result
from tests.talk import named

# The same two shops: Ash opens at 10 and not on Sundays, and Birch is open from 8 to 22 every day.
LAYOUTS = {
    "one column": 'Name,Hours\nAsh,"Mon-Sat 10am-5pm, closed Sun"\nBirch,Daily 08:00-22:00',
    "times first": "Name,Opening times\nAsh,10-5 Monday to Saturday\nBirch,8am to 10pm every day",
    "an exception": "Name,Open\nAsh,Daily 10:00-17:00 except Sundays\nBirch,Weekdays 8-22; weekends 8-22",
    "seven columns": f"Name,Mon,Tue,Wed,Thu,Fri,Sat,Sun\nAsh,{'10-5,' * 6}Closed\nBirch{',8:00-22:00' * 7}",
    "opens and closes": "Name,Opens,Closes,Days open\nAsh,10:00,17:00,Mon-Sat\nBirch,08:00,22:00,Mon-Sun",
}


@pytest.fixture(params=LAYOUTS.values(), ids=LAYOUTS)
def shops(talk_about, request):
    return talk_about(request.param)


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("open now", "Birch"),
        ("open on Sunday", "Birch"),
        ("closed tomorrow", "Ash"),
        ("open on Monday at 4", "Ash Birch"),
        ("open after 6pm", "Birch"),
        ("open on Friday evening", "Birch"),
    ],
)
def test_a_search_by_opening_hours(shops, words, names):
    shops(Act.LIST, Unmet(words), said=f"which are {words}")
    assert (shops.names, shops.reply.unmet) == (names.split(), ())


def test_questions_about_one_row_go_on_from_each_other(shops):
    assert shops(Act.TELL, named("Ash"), said="is Ash open on Sunday at 11") == "No. Ash is closed on Sunday."
    assert shops(Act.FIND, said="and Monday?").startswith("Yes. Ash is open 10")
    assert shops(Act.TELL, said="is it open").startswith("No. Ash is open 10")
    assert shops(Act.TELL, said="when does it shut today").endswith("on Saturday.")
    assert shops.reply.sources[1].column != "Name"


def test_a_row_can_be_meant_by_where_it_is(talk_about):
    talk = talk_about("Name,Town,Hours\nAsh,Elby,Mon-Fri 9-5\nBirch,Wick,Daily 9-5")
    assert talk(Act.TELL, Clause("Town", Op.IS, "Elby"), said="is the Elby shop open now").startswith(
        "No. Ash"
    )


def test_hours_run_past_midnight_and_break_for_the_afternoon(talk_about):
    talk = talk_about('Name,Hours\nAsh,"Fri 12:00-14:00, 18:00-02:00"\nBirch,24/7')
    for words, verdict in [("Saturday at 1am", True), ("Friday at 1am", False), ("Friday at 3pm", False)]:
        talk(Act.TELL, named("Ash"), said=f"is Ash open on {words}")
        assert talk.outcome.verdict is verdict


@pytest.mark.parametrize("cell", ["By appointment", "Daily 9-5 in summer", "9-5"])
def test_hours_that_do_not_say_get_no_yes_or_no(talk_about, cell):
    talk = talk_about(f"Name,Hours\nAsh,{cell}\nBirch,Daily 9-5\nCedar,Sat 9-1\nDeal,Sun 9-1")
    assert cell in talk(Act.TELL, named("Ash"), said="is Ash open on Sunday")
    assert talk.result is Result.FACTS


def test_with_no_row_at_hand_all_are_meant_and_another_town_is_asked_the_same(talk_about):
    talk = talk_about("Name,Town,Hours\nAsh,Elby,Mon-Fri 9-5\nBirch,Wick,Daily 9-5")
    talk(Act.TELL, said="are you open today")
    assert talk.names == ["Birch"]
    talk(Act.TELL, named("Birch"), said="is Birch open tomorrow")
    assert (
        talk(Act.FIND, Clause("Town", Op.IS, "Elby"), said="what about Elby")
        == "No. Ash is closed on Sunday."
    )
