import pytest

from hmn_policy.bots.table.commands import Act, Clause, Op
from kb.schema import Column, Kind
from tests.talk import Talk, named, table

NUMBER, CATEGORY, FLAG, TEXT = Kind.NUMBER, Kind.CATEGORY, Kind.YES_NO, Kind.TEXT


def told(*cells, noun="thing"):
    columns = [column for column, _ in cells]
    talk = Talk(table(columns, ("Ash", *(cell for _, cell in cells)), noun=noun))
    return talk(Act.TELL, named("Ash"), *(Clause(column.name, Op.ASK) for column in columns))


@pytest.mark.parametrize(
    ("column", "cell", "text"),
    [
        (Column("number_of_decks", NUMBER), "1", "Ash has 1 deck."),
        (Column("Tickets left", NUMBER), "0", "Ash has 0 tickets left."),
        (Column("Tickets held", NUMBER), "0", "Tickets held for Ash: 0."),
        (Column("Fee per term", NUMBER, "£"), "1200", "Ash costs £1,200 per term."),
        (Column("Year built", NUMBER), "1999", "Ash was built in 1999."),
        (Column("Date", NUMBER, "date"), "2031-03-04", "Ash is on Tuesday 4 March."),
        (Column("Released", NUMBER, "date"), "1998-11-02", "Ash was released on 2 November 1998."),
        (Column("End", NUMBER, "time"), "15:00", "Ash ends at 15:00."),
        (Column("Colours", CATEGORY, several=True), "Teal; Rust; Sand", "Ash comes in Teal, Rust and Sand."),
        (Column("Area", CATEGORY), "north", "Ash is in the north."),
        (Column("Hull type", CATEGORY), "clinker", "The hull type of Ash is clinker."),
        (Column("Pairs with", CATEGORY), "fish", "Ash pairs with fish."),
        (Column("on_site_laundry", FLAG), "True", "Yes. Ash has on site laundry."),
        (Column("Sauna", FLAG), "no", "No. Ash does not have a sauna."),
        (Column("Takes cards", FLAG), "no", "No. Ash does not take cards."),
        (Column("Gluten free", FLAG), "yes", "Yes. Ash is gluten free."),
        (Column("Byob", FLAG), "no", "No. Byob for Ash: no."),
        (
            Column("Address", TEXT),
            "Unit 4 by the old mill on Long Water Lane",
            "Ash is at Unit 4 by the old mill on Long Water Lane.",
        ),
        (Column("DropOffPoint", TEXT), "Pier 2", "Drop off point for Ash: Pier 2."),
        (Column("Book online", FLAG), "yes", "Yes. Book online for Ash: yes."),
        (Column("ram_gb", NUMBER, "gb"), "8", "Ash has 8 GB of RAM."),
        (Column("Maker", TEXT), "Birch Ltd.", "Ash is by Birch Ltd."),
        (Column("Draught", NUMBER, "m", phrase="draws {value} of water"), "2", "Ash draws 2 m of water."),
        (Column("K9", FLAG, phrase="fancies dogs"), "no", "No. Ash does not fancy dogs."),
    ],
)
def test_a_cell_is_stated_as_its_header_suggests_or_else_plainly(column, cell, text):
    assert told((column, cell)) == text


def test_facts_are_joined_in_one_sentence():
    cells = {"Bedrooms": "2", "number of baths": "1", "Rent": "1850"}
    text = told(*((Column(header, NUMBER), cell) for header, cell in cells.items()))
    assert text == "Ash has 2 bedrooms and 1 bath, and rents for 1,850."


def test_a_person_is_never_it():
    talk = Talk(
        table(
            [Column("City", CATEGORY), Column("Specialty", CATEGORY)],
            ("Dr Ash", "Ely", "knees"),
            noun="doctor",
        )
    )
    assert talk(Act.FIND).endswith("Dr Ash. They are in Ely. Their specialty is knees.")


@pytest.mark.parametrize(
    ("column", "cell", "op", "value", "words"),
    [
        (Column("Stars", NUMBER), "4", Op.AT_LEAST, "3 stars", "that have at least 3 stars"),
        (Column("Start", NUMBER, "time"), "10:00", Op.BELOW, "11am", "that start before 11am"),
        (
            Column("Date", NUMBER, "date"),
            "2031-03-04",
            Op.AT_MOST,
            "5 March",
            "that are on or before 5 March",
        ),
        (Column("Sauna", FLAG), "no", Op.NO, "", "that do not have a sauna"),
        (Column("Genre", CATEGORY), "Folk", Op.IS, "Folk", "whose genre is Folk"),
        (Column("Mileage", NUMBER), "900", Op.BELOW, "1000", "whose mileage is under 1000"),
        (Column("Tickets held", NUMBER), "3", Op.ABOVE, "2", "(tickets held: over 2)"),
    ],
)
def test_conditions_are_said_as_a_relative_clause(column, cell, op, value, words):
    talk = Talk(table([column], ("Ash", cell), ("Box", cell)))
    assert talk(Act.COUNT, Clause(column.name, op, value)).startswith(f"There are 2 things {words}. ")


def test_an_offer_gives_the_price_and_time_however_many_columns_come_first():
    columns = [Column(header, CATEGORY) for header in ("Genre", "Level", "Room", "Style")]
    columns += [Column("Fee", NUMBER, "£"), Column("Start", NUMBER, "time")]
    text = Talk(table(columns, ("Ash", "a", "b", "c", "d", "12", "18:30")))(Act.FIND)
    assert "costs £12 and starts at 18:30" in text
