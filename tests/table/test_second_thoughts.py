"""Where the words of a message overrule what the network made of it."""

import pytest

from hmn_policy.bots.table.commands import Act, Clause, Mark, Op, Unmet
from hmn_policy.bots.table.outcomes import Result
from tests.inns import run

CHEESES = """
Cheese,Type,Country,Tags,Price,Member price,Stock,Grade
Aldwick,Hard,England,"raw, aged",£9,£8,4,A1
Brume,Soft,France,"raw, runny",£7,£6,12,B2
Cendre,Soft,France,aged,£14,£12,3,A1
Dorado,Hard,Spain,"smoked, aged",£11,£10,8,B2
Esker,Hard,England,smoked,£6,£5,2,A1
Fenna,Soft,Kenya,runny,£5,£4,9,B2
"""
WALKS = """
Walk,Date,Start,Places left,Price
Owls,2031-03-01,19:00,0,£8
Owls,2031-03-08,19:00,6,£8
Fungi,2031-03-01,10:00,3,£12
Fungi,2031-03-08,10:00,11,£12
Otters,2031-03-02,07:00,2,£15
"""
OILS = """
Oil,Volume,Price,Stock
Argan,50 ml,£9,4
Argan,100 ml,£16,3
Borage,50 ml,£6,5
Borage,100 ml,£11,1
"""
YARDS = """
Yard,Town,Opening hours
North Yard,Wick,Mon-Fri 7am-7pm; Sat 9am-1pm
South Yard,Wick,Mon-Fri 8am-7pm; Sat 10am-4pm
East Yard,Tain,Mon-Fri 9am-5pm
"""
CHANDLERY = """
Item,Path,Price
Alder,Wood > Oars,£9
Birch,Wood > Masts,£20
Cord,Rope > Lines,£4
Deal,Wood > Oars,£7
"""
LESSONS = """
Lesson,Day,Start,Teacher,Type,Price
Brass Band,Monday,17:00,Ines Roe,Wind,£9
Reed Choir,Monday,19:00,Tam Vey,Wind,£8
Fiddle Club,Tuesday,10:00,Ines Roe,Strings,£7
Harp Circle,Tuesday,18:00,Una Loy,Strings,£12
Cello Hour,Friday,18:00,Tam Vey,Strings,£11
"""
BRUME, ARGAN = Clause("Cheese", Op.IS, "Brume", "Brume"), Clause("Oil", Op.IS, "Argan", "Argan")
SOFT = Clause("Type", Op.IS, "Soft", "soft")


@pytest.fixture
def shop(talk_about):
    return talk_about(CHEESES, "cheeses.csv")


def test_a_shop_lists_a_few_matches_unless_one_is_asked_for(shop):
    shop(Act.FIND, SOFT, said="a soft one")
    assert shop.result is Result.OFFER
    shop(Act.FIND, SOFT, said="soft")
    assert sorted(shop.names) == ["Brume", "Cendre", "Fenna"]


def test_it_is_no_earlier_row_after_a_search_that_failed(shop):
    shop(Act.TELL, BRUME)
    shop(Act.FIND, Unmet("fondue"), said="something for fondue")
    shop(Act.TELL, Clause("Price", Op.ASK, said="how much"), said="how much is it?")
    assert shop.result is Result.NO_SUBJECT


@pytest.mark.parametrize(("word", "count"), [("french", 2), ("kenyan", 1)])
def test_a_nationality_finds_its_country(shop, word, count):
    shop(Act.FIND, Unmet(word), said=f"anything {word}?")
    assert (shop.outcome.count, shop.reply.unmet) == (count, ())


def test_a_question_with_the_word_of_a_header_gets_that_cell(shop):
    assert "B2" in shop(Act.TELL, BRUME, Unmet("grade", True), said="what grade is Brume?")
    assert shop.reply.unmet == ()


@pytest.mark.parametrize(
    ("said", "words", "price"),
    [("how much is Brume?", "how much", "£7"), ("member price of Brume", "price", "£6")],
)
def test_another_price_is_told_only_if_it_is_named(shop, said, words, price):
    assert price in shop(Act.TELL, BRUME, Clause("Member price", Op.ASK, said=words), said=said)


@pytest.mark.parametrize(
    ("said", "clause"),
    [
        ("do you do yak?", Clause("Type", Op.ASK, said="yak")),
        ("is it kosher?", Clause("Tags", Op.ASK, said="kosher")),
        ("how do I get it aged?", Clause("Tags", Op.IS, "aged", "aged", is_test=True)),
    ],
)
def test_a_cell_that_is_only_related_leaves_the_question_unmet(shop, said, clause):
    shop(Act.TELL, BRUME)
    shop(Act.TELL, clause, said=said)
    assert (shop.reply.unmet, shop.outcome.verdict) == ((clause.said,), None)


def test_a_count_of_rows_is_no_answer_to_a_count_of_something_else(shop):
    shop(Act.TELL, BRUME)
    shop(Act.COUNT, said="how many portions is that?")
    assert shop.reply.unmet == ("how many portions",)


@pytest.mark.parametrize(
    ("said", "parts", "unmet"),
    [
        ("soft, for my 7 year old", (), "7 year old"),
        ("soft, for a party of 14", (Clause("Price", Op.IS, "14", "of 14"),), "party of 14"),
    ],
)
def test_a_child_or_a_party_is_named_as_unmet(shop, said, parts, unmet):
    shop(Act.FIND, SOFT, *parts, said=said)
    assert (shop.reply.unmet, shop.outcome.count) == ((unmet,), 3)


def test_a_complaint_is_no_thanks(shop):
    assert shop(Act.THANK, said="your driver dented my gate") is None
    assert shop(Act.THANK, said="cheers, my guests loved the platter")


def test_a_bare_value_asks_the_last_question_again(shop):
    shop(Act.TELL, BRUME, Clause("Tags", Op.IS, "raw", is_test=True))
    assert shop(Act.FIND, Clause("Tags", Op.IS, "smoked", "smoked"), said="smoked?").startswith("No. Brume")


@pytest.mark.parametrize(("said", "name"), [("your cheapest cheese?", "Fenna"), ("your cheapest?", "Brume")])
def test_your_cheapest_is_of_the_whole_table_if_it_says_so(shop, said, name):
    shop(Act.FIND, Clause("Country", Op.IS, "France"))
    shop(Act.FIND, Clause("Price", Op.LOWEST, said="cheapest"), said=said)
    assert shop.names == [name]


def test_how_many_after_an_offer_still_counts_the_matches(shop):
    shop(Act.FIND, SOFT, said="a soft one")
    assert "3 cheeses" in shop(Act.COUNT, said="how many do you have?")


def test_an_order_does_not_outlive_a_request_that_is_whole(shop):
    shop(Act.FIND, Clause("Price", Op.HIGHEST))
    shop(Act.FIND, SOFT, said="soft cheeses")
    assert shop.state.search.order is None


def test_a_new_request_is_no_answer_to_which_reading(shop):
    shop(Act.FIND, Clause("Price", Op.LOWEST, said="least", rivals=(Clause("Stock", Op.LOWEST),)))
    shop(Act.FIND, Clause("Price", Op.HIGHEST))
    assert shop.names == ["Cendre"]


def test_less_than_another_row_is_of_the_price(shop):
    dorado = Clause("Cheese", Op.IS, "Dorado", "Dorado")
    assert shop(Act.TELL, BRUME, dorado, said="is Brume less than Dorado?").startswith("Yes.")


def test_the_first_after_a_count_lists_the_matches(shop):
    shop(Act.COUNT, SOFT)
    shop(Act.TELL, Mark.FIRST)
    assert shop.result is Result.LIST


def test_how_many_of_a_product_is_its_stock(talk_about):
    talk = talk_about(OILS, "oils.csv")
    talk(Act.FIND, Clause("Price", Op.HIGHEST))
    assert "7 in stock" in talk(Act.COUNT, Unmet("both sizes"), said="how many have you got, both sizes?")
    assert talk.reply.unmet == ()


def test_a_bare_size_repeats_the_question_and_sizes_are_volumes(talk_about):
    talk = talk_about(OILS, "oils.csv")
    talk(Act.TELL, ARGAN, Clause("Volume", Op.IS, "50 ml"), Clause("Price", Op.ASK))
    assert "£16" in talk(Act.FIND, Clause("Volume", Op.IS, "100 ml", "100 ml"), said="100 ml?")
    text = talk(Act.TELL, ARGAN, Unmet("sizes", True), said="what sizes is Argan in?")
    assert "50 ml" in text and "100 ml" in text


def test_another_day_repeats_the_question_about_places(talk_about):
    talk = talk_about(WALKS, "walks.csv")
    owls = Clause("Walk", Op.IS, "Owls", "Owls")
    assert talk(Act.TELL, owls, said="can I still get on Owls today?").startswith("No.")
    assert "places left" in talk(Act.FIND, said="what about 8 March?")
    assert "6" in talk(Act.COUNT, said="how many places then?")


def test_places_can_be_ranked(talk_about):
    talk = talk_about(WALKS, "walks.csv")
    talk(Act.FIND, Unmet("most places"), said="which has the most places?")
    assert (talk.names, talk.reply.unmet) == (["Fungi"], ())


def test_places_can_be_added_up(talk_about):
    talk = talk_about(WALKS, "walks.csv")
    assert "17" in talk(Act.COUNT, said="total places left on 8 March")


def test_is_it_on_with_no_row_at_hand_asks_which(talk_about):
    talk = talk_about(WALKS, "walks.csv")
    talk(Act.TELL, said="is it on tomorrow?")
    assert talk.result is Result.NO_SUBJECT


@pytest.mark.parametrize("said", ["till when?", "closing time today"])
def test_a_bare_question_of_time_is_about_the_branch_at_hand(talk_about, said):
    talk = talk_about(YARDS, "yards.csv")
    talk(Act.TELL, Clause("Yard", Op.IS, "North Yard"))
    text = talk(Act.FIND, Unmet(said.strip("?")), said=said)
    assert "North Yard" in text and "1pm" in text and not talk.reply.unmet


def test_an_opening_by_seven_is_in_the_morning(talk_about):
    talk = talk_about(YARDS, "yards.csv")
    talk(Act.LIST, said="which opens by 7 on Monday?")
    assert talk.names == ["North"]


def test_mens_is_men(talk_about):
    talk = talk_about("Cap,For\nAsh,Men\nBox,Women\nElm,Men\nFir,Women", "caps.csv")
    assert [mention.value for mention in run(talk.kb.find(["any mens caps?"]))[0]] == ["Men"]


@pytest.mark.parametrize(
    ("said", "count"),
    [
        ("i want something in stock", 3),
        ("different walks in stock", 3),
        ("what isnt in stock", 1),
        ("what isn't in stock", 1),
    ],
)
def test_only_a_contraction_denies_and_not_any_word_that_ends_like_one(talk_about, said, count):
    walks = talk_about("Walk,Price,Stock\nOwls,£8,0\nFungi,£12,3\nOtters,£15,2\nBats,£9,1", "walks.csv")
    walks(Act.FIND, Unmet("in stock"), said=said)
    assert walks.outcome.count == count


def test_that_day_is_the_day_of_the_search(talk_about):
    yards = talk_about(YARDS, "yards.csv")
    yards(Act.FIND, Clause("Town", Op.IS, "Tain", "Tain"), said="one in Tain that is open on Monday")
    assert yards(
        Act.TELL, Unmet("open at 4pm that day", True), said="is it open at 4pm that day?"
    ).startswith("Yes")


def test_that_day_is_unmet_where_no_day_has_come_up(talk_about):
    walks = talk_about(WALKS, "walks.csv")
    walks(Act.FIND, Unmet("that day"), said="what is on that day?")
    assert walks.reply.unmet == ("on that day",)


def test_a_bare_open_asks_about_the_row_at_hand(talk_about):
    yards = talk_about(YARDS, "yards.csv")
    yards(Act.TELL, Clause("Yard", Op.IS, "East Yard", "East Yard"), Clause("Town", Op.ASK))
    assert yards(Act.FIND, Unmet("open on saturday"), said="open on saturday?").startswith("No")


def test_each_step_of_a_category_path_is_a_value(talk_about):
    store = talk_about(CHANDLERY, "chandlery.csv")
    store(Act.FIND, Clause("Path", Op.IS, "Wood", "wood"), said="wood")
    assert store.outcome.count == 3
    store(
        Act.FIND,
        Clause("Path", Op.IS, "Masts", "masts"),
        Clause("Path", Op.AND, "Lines", "lines"),
        said="masts and lines",
    )
    assert store.outcome.count == 2


def test_a_guess_at_the_kind_does_not_say_that_a_row_has_something(shop):
    shop(Act.TELL, BRUME)
    guess = Clause("Type", Op.IS, "Soft", "a rind", is_test=True, is_guess=True)
    assert not shop(Act.TELL, guess, said="does it have a rind?").startswith("Yes")
    assert shop.reply.unmet == ("a rind",)


@pytest.fixture
def lessons(talk_about):
    return talk_about(LESSONS, "lessons.csv")


@pytest.mark.parametrize("busy", ["i work til 6", "i finish work at half 5", "got the kids until 6pm"])
def test_after_that_is_after_the_time_until_which_the_user_is_busy(lessons, busy):
    lessons(Act.BROWSE, said=f"{busy} on monday, whats on after that")
    assert (lessons.names, lessons.reply.unmet) == (["Reed"], ())


def test_a_part_of_the_day_is_no_farewell_and_any_time_lifts_it(lessons):
    lessons(Act.FIND, Unmet("tuesday"), said="what is on on tuesday")
    lessons(Act.BYE, said="evening only")
    assert lessons.names == ["Harp"]
    lessons(Act.FIND, said="any time on tuesday")
    assert lessons.outcome.count == 2
    lessons(Act.BYE, said="have a good evening")
    assert lessons.result is Result.BYE


def test_who_does_it_is_answered_with_the_people(lessons):
    text = lessons(Act.LIST, Clause("Type", Op.IS, "Wind", "wind"), said="who teaches wind?")
    assert "Ines Roe" in text
    assert "Tam Vey" in text


def test_any_among_those_narrows_them(lessons):
    lessons(Act.FIND, Unmet("evening"), said="what is on in the evening")
    lessons(
        Act.TELL, Mark.EACH, Clause("Type", Op.IS, "Strings", "strings", True), said="any strings among those"
    )
    assert sorted(lessons.names) == ["Cello", "Harp"]


def test_a_price_is_of_the_one_row_that_has_the_word_in_its_name(lessons):
    assert "£7" in lessons(Act.TELL, Clause("Price", Op.ASK, said="how much"), said="how much is fiddle")


def test_free_of_something_finds_the_value_none(talk_about):
    teas = talk_about("Tea,Caffeine\nAssam,High\nMint,None\nSencha,Low\nCeylon,High", "teas.csv")
    teas(Act.FIND, Unmet("caffeine free"), said="anything caffeine free?")
    assert teas.names == ["Mint"]


def test_a_time_is_asked_of_the_date_under_discussion(talk_about):
    walks = talk_about(WALKS.replace("2031-03-08,19:00", "2031-03-08,15:00"), "walks.csv")
    walks(Act.FIND, Unmet("tonight"), said="what is on tonight")
    assert walks(Act.TELL, Unmet("before 5pm", True), said="does it start before 5pm").startswith("No")


def test_is_there_one_on_another_day_is_about_the_same_thing(talk_about):
    walks = talk_about(WALKS, "walks.csv")
    walks(Act.TELL, Clause("Walk", Op.IS, "Owls", "Owls"))
    assert walks(Act.FIND, Unmet("tomorrow"), said="is there one tomorrow").startswith("No")


def test_till_when_is_about_the_day_that_was_asked_about(talk_about):
    yards = talk_about(YARDS, "yards.csv")
    yards(Act.TELL, Clause("Yard", Op.IS, "North Yard", "North Yard"), said="are you open at North Yard now")
    text = yards(Act.TELL, Unmet("til when", True), said="til when")
    assert "1pm" in text
    assert "7pm" not in text
