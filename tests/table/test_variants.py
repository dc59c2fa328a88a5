"""Exports whose rows are variants, and the short ways in which people pick one."""

import pytest

from hmn_policy.bots.table.commands import Act, Clause, Mark, Op, Unmet
from tests.talk import PRICE, named

FEED = """
    Name,For,Attribute: Size,Price,Stock
    Flake Food,Fish,100 ml,£4,10
    Flake Food,Fish,250 ml,£8,0
    River Gravel,Fish,2 kg,£6,9
    River Gravel,Fish,10 kg,£21,2
    Cage Heater,Birds,50 W,£15,4
    Cage Heater,Birds,100 W,£18,4
"""
FLAKES = named("Flake Food")


@pytest.fixture
def shop(talk_about):
    return talk_about(FEED)


def test_an_export_with_handles_keeps_its_untitled_variants_and_lends_them_no_figure(talk_about):
    talk = talk_about("""
        Handle,Title,Vendor,Size,Price,Was,Stock,Image Src
        cap,Cap,Elby,S,£25,£30,5,
        cap,,,L,£27,,2,
        cap,,,,,,,https://example.com/cap.png
        beret,Beret,Wick,S,£19,,4,
    """)
    cap = Clause("Title", Op.IS, "Cap")
    assert talk(Act.TELL, cap, Clause("Size", Op.ASK)) == "Cap comes in size S and L."
    text = talk(Act.TELL, cap, Clause("Size", Op.IS, "L"), Clause("Vendor", Op.ASK), PRICE)
    assert text == "Cap (L) is by Elby and costs £27."


def test_sizes_in_several_units_are_variants_and_a_bare_number_picks_one(shop):
    assert shop(Act.TELL, FLAKES, PRICE) == "Flake Food costs £4 (100 ml) and £8 (250 ml)."
    assert shop(Act.TELL, Mark.SAME, Unmet("100"), said="and the 100?") == "Flake Food (100 ml) costs £4."


def test_a_value_that_the_thing_has_anyway_starts_no_search(shop):
    shop(Act.TELL, FLAKES, PRICE)
    size, fish = Clause("Attribute: Size", Op.IS, "100 ml", "100 ml"), Clause("For", Op.IS, "Fish", "fish")
    assert shop(Act.FIND, size, fish, said="100 ml for fish?") == "Flake Food (100 ml) costs £4."


def test_the_size_that_is_out_is_told_as_sold_out(shop):
    shop(Act.TELL, FLAKES)
    text = shop(Act.TELL, Clause("Attribute: Size", Op.ASK, said="size"), said="which size is out?")
    assert "250 ml" in text and "sold out" in text and "100 ml" not in text


@pytest.mark.parametrize(
    ("said", "answer"),
    [("is the heater cheaper than River Gravel", "No."), ("is River Gravel cheaper than the heater", "Yes.")],
)
def test_a_comparison_keeps_the_order_of_a_name_that_the_network_passed_over(shop, said, answer):
    gravel, cheaper = Clause("Name", Op.IS, "River Gravel", "River Gravel"), Clause("Price", Op.LOWEST)
    assert f"as Cage Heater: {answer}" in shop(Act.TELL, cheaper, gravel, said=said)


def test_a_letter_size_can_be_ruled_out(talk_about):
    talk = talk_about("Name,Size,Stock\nCape,S,1\nCape,M,2\nBoot,9,1\nBoot,10,4")
    assert "size S" in talk(Act.TELL, named("Cape"), Unmet("medium"), said="the Cape, but not medium")


def test_a_colour_is_of_the_option_in_which_the_product_has_it(talk_about):
    talk = talk_about("""
        Title,Option1 Value,Option2 Value,Variant Inventory Qty
        Glove,S,Red,1
        Glove,S,Black,0
        Glove,M,Red,1
        Bell,Red,,3
        Bell,Black,,4
    """)
    second = Clause("Option2 Value", Op.IS, "Black", "black")
    talk(Act.TELL, Clause("Title", Op.IS, "Glove"))
    black = Clause("Option1 Value", Op.IS, "Black", "black", rivals=(second,))
    assert talk(Act.FIND, black, said="is it in stock in black?").startswith("No. Glove (S, Black)")
