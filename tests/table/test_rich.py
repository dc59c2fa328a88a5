from hmn_policy.bots.table.commands import Act, Clause, Op
from hmn_policy.dialogue import Button
from kb.schema import Column, Kind
from tests.talk import HEATH, Talk, named, table

SHOP = table(
    [Column("Price", Kind.NUMBER), Column("Image URL", Kind.TEXT), Column("Link", Kind.TEXT)],
    ("Ash", "4", "https://shop.example/ash.jpg", "https://shop.example/ash"),
    ("Box", "5", "javascript:alert(1)", "https://shop.example/box"),
)
ASH = {
    "row": "Ash",
    "title": "Ash",
    "image": "https://shop.example/ash.jpg",
    "link": "https://shop.example/ash",
}


def test_an_offer_carries_its_picture_and_link_beside_the_text():
    talk = Talk(SHOP)
    assert "http" not in talk(Act.FIND)
    assert (talk.reply.image, talk.reply.custom) == (ASH["image"], {"cards": [ASH]})
    talk(Act.TELL, Clause("Price", Op.ASK))
    assert (talk.reply.image, talk.reply.custom) == (None, None)


def test_a_list_has_a_card_and_a_button_for_each_row_and_only_web_addresses():
    talk = Talk(SHOP)
    talk(Act.LIST)
    assert talk.reply.custom == {
        "cards": [ASH, {"row": "Box", "title": "Box", "link": "https://shop.example/box"}]
    }
    assert talk.reply.buttons == (Button("Ash", "tell me about Ash"), Button("Box", "tell me about Box"))


def test_a_question_has_its_answers_as_buttons(talk):
    talk(Act.COUNT, HEATH)
    assert [button.payload for button in talk.reply.buttons] == ["yes", "no"]
    talk(Act.ACCEPT, named("Fennel Barn"))
    assert talk.reply.buttons[1] == Button("Fennel Barn (Vale)", "the second one")
