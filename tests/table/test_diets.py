"""The parser's likeliest misreadings of allergies and diets, and what is made of them."""

import pytest

from hmn_policy.bots.table.commands import Act, Clause, Op, Unmet
from tests.talk import named

MENU = """
    Name,Dietary,Allergens
    Brownie,"vegetarian, gluten free","milk, nuts"
    Crumble,vegetarian,"gluten, milk"
    Sorbet,"vegan, gluten free",sulphites
    Trifle,halal,"egg, gluten"
    Wafer,halal,
"""


@pytest.fixture
def menu(talk_about):
    return talk_about(MENU)


@pytest.mark.parametrize(
    ("said", "parsed", "names"),
    [
        ("my son has a nut allergy", Clause("Allergens", Op.IS, "nuts", "nut"), "Crumble Sorbet Trifle"),
        ("my son has a nut allergy", Unmet("nut allergy"), "Crumble Sorbet Trifle"),
        ("dairy free", Clause("Dietary", Op.UNLISTED, said="dairy free"), "Sorbet Trifle"),
        ("gluten free?", Clause("Dietary", Op.NOT, "gluten free", "gluten free"), "Brownie Sorbet"),
        ("with nuts", Clause("Allergens", Op.IS, "nuts", "nuts"), "Brownie"),
        ("vegetarian", Clause("Dietary", Op.IS, "vegetarian", "vegetarian"), "Brownie Crumble Sorbet"),
    ],
)
def test_what_is_avoided_is_never_searched_for_and_an_empty_cell_is_never_safe(menu, said, parsed, names):
    menu(Act.LIST, parsed, said=said)
    assert (menu.names, menu.reply.unmet) == (names.split(), ())


def test_an_allergen_that_the_table_never_lists_stays_unmet(menu):
    menu(Act.LIST, Unmet("kiwi allergy"), said="I have a kiwi allergy")
    assert (menu.names, menu.reply.unmet) == ([], ("kiwi allergy",))


def test_what_is_vegan_is_vegetarian(menu):
    test = Clause("Dietary", Op.IS, "vegetarian", "vegetarian", is_test=True)
    assert menu(Act.TELL, named("Sorbet"), test, said="is Sorbet vegetarian?").startswith("Yes.")


def test_one_diet_is_not_answered_from_the_column_of_another(talk_about):
    menu = talk_about("Dish,Veggie OK\nRisotto,Yes\nRagu,No\nOmelette,Yes", "dishes.csv")
    menu(Act.FIND, Clause("Veggie OK", Op.YES, said="vegan"), said="anything vegan?")
    assert (menu.reply.unmet, menu.names) == (("vegan",), [])
    menu(Act.FIND, Clause("Veggie OK", Op.YES, said="vegetarian"), said="anything vegetarian?")
    assert menu.outcome.count == 2
