"""The clock of these talks is Saturday 1 March 2031, 09:00."""

from datetime import date, datetime, timedelta, timezone

import pytest

from hmn_policy.bots.table.commands import Act, Clause, Mark, Op, Unmet
from hmn_policy.bots.table.outcomes import Result
from tests.talk import named

FAIR = """
    Name,Theme,Date,Starts,Ends,Tickets left
    Yarn,craft,2031-02-28,10:00,11:00,5
    Dawn,song,2031-03-01,08:30,09:30,0
    Bread,food,2031-03-01,11:00,12:30,0
    Clay,craft,2031-03-01,12:00,12:45,3
    Fiddle,song,2031-03-01,19:00,21:00,9
    Eggs,food,2031-03-02,10:00,10:30,2
    Glass,craft,2031-03-02,14:00,15:00,4
    Sunday Roast,food,2031-03-04,18:00,20:00,8
    Harp,song,2031-03-09,19:30,21:00,1
"""
GYM = """
    Name,Days,Time,Length (min)
    Barre,"Mon, Wed",6:00 PM,45
    Core,Wed,7:00 AM,30
    Dance,Sat,8:00 AM,90
    Row,Sat,7:00 AM,30
"""


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("now", "Dawn"),
        ("tonight", "Fiddle"),
        ("this afternoon", "Clay"),
        ("tomorrow morning", "Eggs"),
        ("yesterday", "Yarn"),
        ("on Sunday", "Eggs Glass"),
        ("on Sundays", "Eggs Glass Harp"),
        ("on Tuesday or Sunday", "Eggs Glass Sunday"),
        ("this weekend before 11", "Eggs Dawn"),
        ("next week", "Sunday Harp"),
        ("on the 4th", "Sunday"),
        ("Sunday 9 March", "Harp"),
        ("between 2 March and 4 March", "Eggs Glass Sunday"),
        ("after 4 March", "Harp"),
        ("later today", "Bread Clay Fiddle"),
        ("in the next 2 hours", "Bread"),
        ("at 8pm", "Fiddle"),
        ("in 3 days", "Sunday"),
        ("today at 12:15", "Bread Clay"),
        ("today starting at 12", "Clay"),
        ("today after 6", "Fiddle"),
        ("tomorrow between 1 and 3", "Glass"),
        ("tomorrow finishing by 11am", "Eggs"),
        ("today, nothing before 12pm", "Clay Fiddle"),
        ("tomorrow but not in the morning", "Glass"),
        ("longer than 90 minutes", "Fiddle Sunday"),
    ],
)
def test_words_for_days_and_times_go_by_date_start_and_end_together(talk_about, words, names):
    talk = talk_about(FAIR)
    talk(Act.LIST, Unmet(words), said=f"what's on {words}")
    assert (talk.names, talk.reply.unmet) == (names.split(), ())


@pytest.mark.parametrize("part", [Unmet("tomorrow afternoon"), Clause("Ends", Op.IS, "tomorrow afternoon")])
def test_it_does_not_matter_which_column_the_parser_chose(talk_about, part):
    assert "Glass" in talk_about(FAIR)(Act.FIND, part)


@pytest.mark.parametrize("words", ["morning or evening", "not in the afternoon"])
def test_times_that_are_no_one_range_are_unmet(talk_about, words):
    talk = talk_about(FAIR)
    talk(Act.FIND, Unmet(words), said=words)
    assert (talk.names, talk.reply.unmet) == ([], (words,))


def test_what_else_was_said_beside_a_day_stays_unmet(talk_about):
    talk = talk_about(FAIR)
    talk(Act.FIND, Unmet("outdoors tomorrow"), said="anything outdoors tomorrow")
    assert (talk.names, talk.reply.unmet) == (["Eggs", "Glass"], ("outdoors",))
    talk(Act.TELL, Unmet("rain tomorrow", is_question=True), said="will it rain tomorrow")
    assert talk.result is Result.GAPS
    assert talk(Act.DECLINE, said="what's the weather tomorrow") is None


def test_a_day_in_a_name_is_no_day(talk_about):
    roast = Clause("Name", Op.IS, "Sunday Roast", "Sunday Roast")
    text = talk_about(FAIR)(Act.TELL, roast, said="when is Sunday Roast")
    assert text == "Sunday Roast is on Tuesday 4 March at 18:00."


def test_a_weekday_is_the_one_gone_by_once_the_table_has_ended(talk_about):
    talk = talk_about(FAIR)
    talk.now = datetime(2031, 3, 10, 9)
    talk(Act.FIND, said="what was on on Tuesday")
    assert talk.names == ["Sunday"]


def test_the_first_offer_is_the_soonest_with_places_and_next_is_the_soonest_of_all(talk_about):
    talk = talk_about(FAIR)
    talk(Act.FIND)
    assert talk.names == ["Clay"]
    assert "is fully booked" in talk(Act.MORE, said="what's next")
    assert talk.names == ["Bread"]


def test_a_new_day_keeps_the_time_but_not_now(talk_about):
    talk = talk_about(FAIR)
    for said, names in [
        ("what's on now", ["Dawn"]),
        ("and tomorrow?", ["Eggs", "Glass"]),
        ("after 1pm", ["Glass"]),
    ]:
        talk(Act.FIND, said=said)
        assert talk.names == names
    talk(Act.FIND, said="what about today")
    assert talk.names == ["Fiddle"]


def test_first_and_last_of_a_day(talk_about):
    talk = talk_about(FAIR)
    talk(Act.TELL, Mark.FIRST, said="what's first tomorrow")
    assert talk.names == ["Eggs"]
    talk(Act.TELL, Mark.LAST, said="and the last one?")
    assert talk.names == ["Glass"]
    assert "21:00" in talk(Act.FIND, Clause("Ends", Op.ASK), said="when does the fair end today")
    assert talk.names == ["Fiddle"]


@pytest.mark.parametrize(
    ("said", "parts", "answer"),
    [
        ("is it today", (), "Yes. Clay is on Saturday 1 March at 12:00."),
        ("is it on in the evening", (), "No. Clay is on Saturday 1 March at 12:00."),
        ("how long is it", (), "Clay lasts 45 minutes."),
        ("does it clash with Bread", (named("Bread"),), "Yes."),
        ("does it clash with Fiddle", (named("Fiddle"),), "No."),
        ("does Eggs start before Bread", (named("Eggs"), named("Bread")), "No. Bread is the earliest"),
        ("what's on after it", (), "Fiddle"),
    ],
)
def test_questions_about_an_event(talk_about, said, parts, answer):
    talk = talk_about(FAIR)
    talk(Act.TELL, named("Clay"))
    assert answer in talk(Act.TELL, *parts, said=said)


def test_a_weekly_timetable_comes_round_again(talk_about):
    talk = talk_about(GYM)
    talk(Act.FIND, said="what's on now")
    assert talk.names == ["Dance"]
    talk(Act.FIND, said="what's next")
    assert talk.names == ["Barre"]
    talk(Act.FIND, said="what's on on 5 March")
    assert talk.names == ["Core", "Barre"]
    assert talk(Act.TELL, named("Barre"), said="when does Barre finish") == "Barre ends at 18:45."


@pytest.mark.parametrize(
    "lines",
    [
        "Name,starts_at,ends_at\nLate,2031-03-01T23:00,2031-03-02T02:00\nNoon,2031-03-02T12:00,2031-03-02T13:00",
        "Name,When,Minutes\nLate,Sat 1 March 2031 11pm,180\nNoon,Sun 2 March 2031 12pm,60",
        "Name,Gig date,Curtain up,Length\nLate,2031-03-01,23:00,3:00\nNoon,2031-03-02,12:00,1:00",
        "Name,Date,From,To\nLate,2031-03-01,23.00,2.00\nNoon,2031-03-02,12.00,13.00",
        "Name,Date,Time\nLate,01/03/2031,23:00-02:00\nA,01/03/2031,9:00\nB,02/03/2031,9:00\nC,02/03/2031,10:00",
        "Name,Day,Time\nLate,Saturday,11pm-2am\nNoon,Sunday,12-1pm",
        "Name,Schedule\nLate,Sat 23:00-02:00\nNoon,Sun 12:00-13:00",
    ],
)
def test_what_began_last_night_is_still_on_however_the_table_writes_it(talk_about, lines):
    talk = talk_about(lines)
    talk.now = datetime(2031, 3, 2, 1)
    talk(Act.FIND, said="what's on now")
    assert talk.names == ["Late"]


def test_something_that_lasts_for_days_is_on_each_but_starts_on_one(talk_about):
    talk = talk_about("Name,Start date,End date\nLong,2031-02-20,2031-03-10\nShort,2031-03-02,2031-03-03")
    talk(Act.FIND, said="what's on tomorrow")
    assert sorted(talk.names) == ["Long", "Short"]
    talk(Act.FIND, said="what starts tomorrow")
    assert talk.names == ["Short"]


def test_a_day_is_unmet_where_the_table_has_only_times(talk_about):
    talk = talk_about("Name,Departs\nEarly,07:00\nLate,21:00")
    talk(Act.FIND, said="a ferry tomorrow evening")
    assert (talk.names, talk.reply.unmet) == (["Late"], ("tomorrow",))


def test_the_clock_is_read_in_the_time_zone_of_kb_yml(talk_about):
    talk = talk_about(FAIR, edit=lambda text: text + "timezone: Pacific/Auckland\n")
    talk.now = datetime(2031, 3, 1, 21, 10, tzinfo=timezone.utc)
    talk(Act.FIND, said="what's on now")
    assert talk.names == ["Eggs"]


def test_a_date_with_no_role_understands_the_calendar_too(talk_about):
    talk = talk_about("Name,Published\nOld,2030-05-01\nNew,2031-01-15")
    talk(Act.LIST, Clause("Published", Op.IS, "last year"))
    assert talk.names == ["Old"]


def test_a_date_with_no_year_is_a_coming_one(talk_about):
    soon, later = (date.today() + timedelta(days) for days in (1, 40))
    talk = talk_about(f"Name,Date\nSoon,{soon:%d %b}\nLater,{later:%a %d %b}")
    talk.now = datetime.now()
    talk(Act.LIST, said="what's on tomorrow or in 40 days")
    assert talk.names == ["Soon", "Later"]
