"""Variants, stock, prices, tags and ids."""

import pytest

from hmn_policy.bots.table.commands import Act, Clause, Mark, Op, Unmet
from hmn_policy.bots.table.outcomes import Result
from tests.inns import run
from tests.talk import CHEAPEST, PRICE, named

SHOP = """
    SKU,Name,Type,Tags,Size,Colour,Price,Was,Qty
    AN-1,Anorak,coat,"dry, light",S,red,£50,,0
    AN-2,Anorak,coat,"dry, light",M,red,£50,,0
    CA-1,Cape,coat,"dry, warm",S,red,£30,£40,2
    CA-2,Cape,coat,"dry, warm",M,red,£30,£40,0
    CA-3,Cape,coat,"dry, warm",S,blue,£30,£40,4
    CA-4,Cape,coat,"dry, warm",M,blue,£30,£40,7
    PA-1,Parka,coat,warm,S,blue,£80,,1
    PA-2,Parka,coat,warm,L,blue,£100,,1
    SO-1,Sock,hose,light,9,grey,£5,£5,9
"""
CLASSES = """
    Name,Date,Time,Capacity,Booked
    Clay,2031-02-20,10:00,8,1
    Clay,2031-03-02,10:00,8,8
    Clay,2031-03-08,14:00,8,5
    Wool,2031-03-02,18:00,6,0
    Wool,2031-03-09,18:00,6,6
"""
COAT, RED, BLUE = (
    Clause("Type", Op.IS, "coat"),
    Clause("Colour", Op.IS, "red"),
    Clause("Colour", Op.IS, "blue"),
)
MEDIUM, STOCK = Clause("Size", Op.IS, "M"), Clause("Qty", Op.ASK)


@pytest.fixture
def shop(talk_about):
    return talk_about(SHOP)


def test_counts_lists_rankings_and_averages_go_by_the_thing(shop):
    assert shop(Act.COUNT, COAT).startswith("There are 3 ")
    assert shop(Act.LIST).endswith(": Cape, Parka and Anorak (sold out).")
    assert shop(Act.TELL, Mark.SECOND, PRICE) == "Parka costs £80 (S) and £100 (L)."
    shop(Act.FIND, CHEAPEST, rank=2)
    assert shop.names == ["Anorak"]
    assert "is £56.67, across 3" in shop(Act.COUNT, Clause("Price", Op.AVERAGE))
    assert "is 15, across 3" in shop(Act.COUNT, Clause("Qty", Op.TOTAL))


def test_anything_else_reaches_each_thing_once_and_says_which_is_sold_out(shop):
    replies = [shop(Act.FIND, COAT), shop(Act.MORE), shop(Act.MORE), shop(Act.MORE)]
    assert ["Cape" in replies[0], "Parka" in replies[1], "Anorak" in replies[2]] == [True] * 3
    assert ["sold out" in reply for reply in replies] == [False, False, True, False]
    assert shop.result is Result.NO_MORE


def test_questions_about_variants_go_by_the_rows(shop):
    assert shop(Act.TELL, named("Cape"), STOCK) == "Cape has 13 in stock in all."
    assert shop(Act.TELL, STOCK, MEDIUM, said="how many in M?") == "Cape (M) has 7 in stock in all."
    assert shop(Act.FIND, RED, said="and in red?") == "Cape (M, red) has 0 in stock and is sold out."
    sizes = Clause("Size", Op.ASK, said="sizes")
    assert shop(Act.OPTIONS, sizes, said="what sizes are there") == "Cape comes in size S and M."


@pytest.mark.parametrize(
    ("said", "parts", "answer"),
    [
        ("does it come in blue", [BLUE], "Yes. Cape comes in blue."),
        ("does it come in grey", [Clause("Colour", Op.IS, "grey")], "No. Cape comes in red and blue."),
        ("does it come in red, M", [RED, MEDIUM], "Yes. Cape comes in red, comes in size M and is sold out."),
        ("have you got it in red, medium", [RED, Unmet("medium")], "No. Cape (M, red) is sold out."),
        ("is it in stock in red", [RED, STOCK], "Yes. Cape (red) is in stock."),
        ("is it sold out", [STOCK], "No. Cape is in stock."),
        (
            "which sizes are sold out",
            [Clause("Size", Op.ASK, said="sizes")],
            "Cape (M, red) comes in size M.",
        ),
        ("is it on sale", [Unmet("on sale", True)], "Yes. Cape is on sale at £30, down from £40."),
        ("what was it before", [], "Cape is on sale at £30, down from £40."),
    ],
)
def test_answers_about_a_product(shop, said, parts, answer):
    shop(Act.TELL, named("Cape"))
    assert shop(Act.TELL, *parts, said=said) == answer


def test_a_product_is_sold_out_only_if_every_variant_that_fits_is(shop):
    shop(Act.LIST, Clause("Qty", Op.NO))
    assert shop.names == ["Anorak"]
    shop(Act.LIST, RED, MEDIUM)
    assert shop.names == ["Anorak", "Cape"]


@pytest.mark.parametrize(
    "lines",
    [
        "Name,Stock\nAsh,0\nBirch,12",
        "Name,In stock\nAsh,no\nBirch,yes",
        "Name,Sold out\nAsh,yes\nBirch,no",
        "Name,Availability\nAsh,Out of stock\nBirch,Low stock",
        "Name,Max places,Enrolled\nAsh,10,10\nBirch,10,4",
    ],
)
def test_stock_works_however_the_table_writes_it(talk_about, lines):
    talk = talk_about(lines)
    for words, name in [("", "Birch"), ("fully booked", "Ash"), ("not sold out", "Birch")]:
        talk(Act.FIND, Mark.FRESH, said=f"something {words}")
        assert talk.names == [name]
    assert talk(Act.TELL, named("Ash"), said="is Ash in stock") == "No. Ash is sold out."


@pytest.mark.parametrize(
    "lines",
    [
        "Name,Price,Compare at price\nAsh,£20,\nBirch,£15,£25\nCedar,£30,£30",
        "Name,Price,Sale price\nAsh,£20,\nBirch,£25,£15\nCedar,£30,£0",
        "Name,Regular price,Offer price\nAsh,£20,\nBirch,£25,£15\nCedar,£30,",
    ],
)
def test_the_price_is_what_the_customer_pays(talk_about, lines):
    talk, other = talk_about(lines), lines.partition("\n")[0].split(",")[2]
    assert talk(Act.FIND, Clause(other, Op.LOWEST)).endswith("Birch is the cheapest. It costs £15.")
    talk(Act.LIST, Mark.FRESH, Clause(other, Op.YES))
    assert (talk.names, talk.reply.text.endswith("on sale at £15, down from £25.")) == (["Birch"], True)


def test_the_cheapest_goes_by_the_cost_and_not_by_a_band(talk_about):
    talk = talk_about("Name,Average cost,Price level\nAsh,30,1\nBirch,10,1\nCedar,90,3")
    talk(Act.FIND, Clause("Price level", Op.LOWEST, said="cheapest"))
    assert talk.names == ["Birch"]


def test_a_role_can_be_corrected_in_kb_yml(talk_about):
    entry = "  Tally:\n    kind: number\n"
    talk = talk_about(
        "Name,Tally\nAsh,0\nBirch,3", edit=lambda text: text.replace(entry, f"{entry}    role: stock\n")
    )
    assert talk(Act.TELL, named("Ash"), said="is Ash sold out") == "Yes. Ash is sold out."


def test_is_one_cheaper_than_another_gets_a_yes_or_a_no(shop):
    cheaper = Clause("Price", Op.LOWER)
    assert shop(
        Act.TELL, named("Cape"), named("Parka"), cheaper, said="is Cape cheaper than Parka"
    ).startswith("Yes")
    assert shop(
        Act.TELL, named("Parka"), named("Cape"), cheaper, said="is Parka cheaper than Cape"
    ).startswith("No")


@pytest.mark.parametrize(("said", "count"), [("dry warm things", 1), ("dry or warm things", 3)])
def test_two_tags_mean_both(shop, said, count):
    shop(Act.COUNT, Clause("Tags", Op.IS, "dry"), Clause("Tags", Op.IS, "warm"), said=said)
    assert shop.outcome.count == count


def test_another_kind_of_product_starts_a_new_search_unless_the_message_leans_back(shop):
    hose = Clause("Type", Op.IS, "hose")
    shop(Act.FIND, COAT, RED)
    shop(Act.FIND, hose, said="got any hose")
    assert shop.names == ["Sock"]
    shop(Act.FIND, COAT, RED)
    shop(Act.FIND, hose, said="what about hose")
    assert shop.result is Result.NO_MATCH


def test_a_whole_request_is_answered_though_earlier_conditions_stand_in_its_way(shop):
    shop(Act.FIND, Clause("Price", Op.BELOW, "10"))
    text = shop(Act.FIND, RED, Clause("Tags", Op.IS, "warm"), said="something warm in red")
    assert text.startswith("I have no things that cost under £10")
    assert shop.names == ["Cape"]


def test_an_id_finds_its_variant_whatever_the_search_was(shop):
    shop(Act.FIND, BLUE)
    assert shop(Act.TELL, Unmet("ca-2"), STOCK, said="is ca-2 in stock") == "No. Cape (M, red) is sold out."
    shop(Act.FIND, Unmet("CA-27"), said="CA-27")
    assert shop.reply.unmet == ("CA-27",)


@pytest.mark.parametrize("number", ["01632 960015", "+44 1632 960 015", "(01632) 960-015"])
def test_a_phone_number_finds_its_row(talk_about, number):
    talk = talk_about("Name,Phone\nAsh,01632 960014\nElm,01632 960015")
    talk(Act.FIND, Unmet(number), said=f"who has {number}?")
    assert (talk.names, talk.reply.unmet) == (["Elm"], ())


def test_a_short_number_is_an_id_only_after_a_word_that_says_so(talk_about):
    talk = talk_about("Name,Ref,Price\nAsh,120,90\nElm,130,150")
    talk(Act.FIND, Clause("Price", Op.ABOVE, "120"), said="over 120")
    assert talk.names == ["Elm"]
    talk(Act.FIND, said="ref 120")
    assert talk.names == ["Ash"]


def test_a_class_is_one_thing_with_the_dates_still_to_come(talk_about):
    talk = talk_about(CLASSES)
    assert talk(Act.COUNT).startswith("There are 2 ")
    dates = "Clay is on Sunday 2 March at 10:00 (fully booked) and Saturday 8 March at 14:00."
    assert talk(Act.TELL, named("Clay"), said="when is Clay") == dates
    assert talk(Act.TELL, said="is it full tomorrow").startswith("Yes.")
    assert "has 3 places left" in talk(Act.TELL, said="how many places left on the 8th")
    assert talk(Act.MORE, said="any other dates?") == dates
    assert talk(Act.TELL, said="is it full on Monday").startswith("That's not quite what I have.")


def test_an_everyday_word_stands_for_a_name_where_one_is_called_for(talk_about):
    talk = talk_about("Name,Price\nSpin Express,5\nPower Hour,7")
    text = talk(Act.TELL, Clause("Name", Op.UNLISTED, said="spin"), PRICE, said="how much is spin")
    assert text == "Taking “spin” as Spin Express: Spin Express costs 5."


def test_a_bound_below_every_price_matches_nothing(shop):
    assert shop(Act.FIND, Clause("Price", Op.BELOW, "£2")).startswith(
        "Sorry, I have no things that cost under £2."
    )


def test_options_follow_a_live_edit(talk_about, tmp_path):
    talk = talk_about("Name,Type\nAsh,tent\nElm,stove")
    (tmp_path / "things.csv").write_text("Name,Type\nAsh,tent\nElm,stove\nFir,lamp\n")
    run(talk.kb.reload())
    assert "lamp" in talk(Act.OPTIONS, Clause("Type", Op.ASK))


def test_a_sum_needs_a_word_for_it(shop):
    how_much = Clause("Price", Op.TOTAL, said="how much")
    pair = named("Cape"), named("Sock")
    assert (
        shop(Act.COUNT, *pair, how_much, said="how much are Cape and Sock?")
        == "Cape costs £30. Sock costs £5."
    )
    assert "total price is £35" in shop(Act.TELL, *pair, PRICE, said="price of Cape and Sock together?")


def test_a_comparison_that_was_read_as_a_question_is_still_decided(shop):
    assert shop(Act.TELL, named("Cape"), named("Sock"), PRICE, said="is Cape dearer than Sock?").startswith(
        "Yes."
    )


def test_a_plural_wants_all_of_a_few_matches(shop):
    shop(Act.FIND, Clause("Type", Op.IS, "coat", "coats"), said="coats please")
    assert shop.names == ["Cape", "Parka", "Anorak"]
    shop(Act.FIND, Clause("Type", Op.IS, "coat", "coat"), said="a coat please")
    assert shop.names == ["Cape"]


def test_a_word_for_any_row_is_no_value_that_the_table_lacks(shop):
    shop(Act.FIND, CHEAPEST, Clause("Type", Op.UNLISTED, said="stuff"), said="cheapest stuff")
    assert (shop.names, shop.reply.unmet) == (["Sock"], ())


def test_how_many_of_a_product_are_there_is_its_stock(shop):
    shop(Act.TELL, named("Cape"))
    assert "13" in shop(Act.COUNT, said="how many of those have you got?")


def test_the_next_one_with_places_is_of_the_class_under_discussion(talk_about):
    talk = talk_about(CLASSES)
    talk(Act.TELL, named("Clay"))
    text = talk(Act.FIND, Unmet("next one with places"), said="when's the next one with places?")
    assert talk.names == ["Clay"] and "8 March" in text and "2 March" not in text


def test_a_date_with_a_slash_is_the_sooner_of_its_readings(talk_about):
    talk = talk_about(CLASSES)
    for said in ("what about 9/3", "what about 03/09"):
        talk(Act.FIND, Unmet(said[11:]), said=said)
        assert talk.names == ["Wool"]


def test_a_shopify_export_is_one_product_for_each_title(talk_about):
    talk = talk_about("""
        Handle,Title,Vendor,Option1 Name,Option1 Value,Variant Price,Variant Inventory Qty
        big-jug,Jug,Elby,Size,S,4,1
        big-jug,,,,L,6,0
        mug,Mug,Wick,Size,S,3,2
    """)
    assert [c.name for c in run(talk.kb.schema()).columns][:3] == ["Title", "Vendor", "Option1 Value"]
    large, jug = Clause("Option1 Value", Op.IS, "L"), Clause("Title", Op.IS, "Jug")
    text = talk(Act.TELL, jug, large, Clause("Vendor", Op.ASK), Clause("Variant Price", Op.ASK))
    assert text.startswith("Jug (L) is by Elby, costs 6 and is sold out")


def test_a_branch_is_found_by_its_street(talk_about):
    talk = talk_about("Name,Address\nElby,4 Mill Lane\nWick,9 Quay Street", "branches.csv")
    assert (
        talk(Act.TELL, Unmet("mill lane"), said="which branch is on mill lane?") == "Elby is at 4 Mill Lane."
    )


def test_a_measure_picks_a_variant_though_it_was_read_as_a_price(talk_about):
    talk = talk_about("Name,Pack,Price,Qty\nAssam,100 g,£3,1\nAssam,250 g,£7,1\nCeylon,100 g,£4,1")
    talk(Act.TELL, named("Assam"))
    misread = Clause("Price", Op.IS, "250 g", "price of 250 g")
    assert talk(Act.FIND, misread, said="price of 250 g") == "Assam (250 g) costs £7."


def test_the_time_of_something_else_is_not_that_of_the_class_at_hand(talk_about):
    talk = talk_about(CLASSES)
    talk(Act.TELL, named("Clay"))
    assert (
        talk(Act.TELL, Clause("Time", Op.ASK, said="when"), said="when is lunch?")
        == "I have no information on “lunch”."
    )


WORKWEAR = """
Item,Size,Colour,Stock
Boot,8,Tan,6
Boot,9,Tan,2
Boot,10,Tan,1
Boot,9,Black,7
Boot,11,Black,4
Coat,M,Tan,3
Coat,XL,Tan,5
"""


def test_letter_sizes_beside_shoe_sizes_can_be_asked_for(talk_about):
    store = talk_about(WORKWEAR, "workwear.csv")
    store(Act.TELL, Clause("Item", Op.IS, "Coat"))
    text = store(Act.TELL, Clause("Size", Op.IS, "XL", "XL", is_test=True), said="does it come in XL?")
    assert text.startswith("Yes")


def test_a_bare_how_many_is_the_stock_of_the_product_at_hand(talk_about):
    store = talk_about(WORKWEAR, "workwear.csv")
    store(Act.TELL, Clause("Item", Op.IS, "Boot"))
    assert "11" in store(Act.COUNT, Clause("Colour", Op.IS, "Black", "black"), said="how many in black")


def test_spaces_are_those_left_and_not_those_booked(talk_about):
    gym = talk_about("Class,Max,Booked\nSpin,18,4\nYoga,12,9\nStep,20,20\nCore,15,1", "classes.csv")
    gym(Act.TELL, Clause("Class", Op.IS, "Spin"))
    assert "14" in gym(Act.TELL, Clause("Booked", Op.ASK, said="spaces"), said="spaces?")
