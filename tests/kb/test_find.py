import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.interface import MAX_TEXT_LENGTH, TableError
from kb.query import Condition, Operator, Query
from kb.schema import Column, Kind, Schema
from kb.store.store import Store

BOOKS = [
    ("It", "Stephen King", "Horror", "A", "Light", "IN", "1986", "$9.50", "620 g", "09:00", "2024-03-05"),
    ("1984", "George Orwell", "Other", "A-", "Theme", "OR", "1949", "$7", "0.3 kg", "19:30", "2024-05-20"),
    ("Room", "Emma Donoghue", "Mystery", "B+", "Wheat", "ME", "2010", "$12", "410 g", "21:00", "2024-11-02"),
    ("Earthsea", "Ursula Le Guin", "Fantasy", "B", "Island", "IN", "1968", "$30", "1.2 kg", "10:15", ""),
    ("The English Patient", "Michael Ondaatje", "Fantasy", "B", "north", "OR", "1992", "$11", "", "", ""),
    ("Learn C++", "Jane Austen", "Mediterranean", "A", "centre", "ME", "2001", "$45", "", "", ""),
    ("Learn C#", "Jane Austen", "Mystery", "A", "moderate", "ME", "2005", "$45", "", "", ""),
    ('{Braces} [0] "Quoted"!', "Dan Brown", "Horror", "A", "Light", "ME", "2020", "$5", "", "", ""),
]
COLUMNS = (
    Column("Title", Kind.NAME),
    Column("Author", Kind.CATEGORY),
    Column("Genre", Kind.CATEGORY, value_words={"Mystery": ("whodunit",)}),
    Column("Grade", Kind.CATEGORY),
    Column("Shelf", Kind.CATEGORY),
    Column("State", Kind.CATEGORY),
    Column("Year", Kind.NUMBER),
    Column("Price", Kind.NUMBER, "$"),
    Column("Weight", Kind.NUMBER, "g"),
    Column("Reading", Kind.NUMBER, "time"),
    Column("Due", Kind.NUMBER, "date"),
)


@pytest.fixture(scope="module")
def books():
    records = [{column.name: cell for column, cell in zip(COLUMNS, row, strict=True)} for row in BOOKS]
    return Store(Schema("book", "books", COLUMNS, ("Title",)), records)


def values(store, text):
    return [mention.value for mention in store.find([text])[0]]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("a GUEST HOUSE in old-town", ["guesthouse", "Old Town"]),
        ("hostels by the harbor", ["hostel", "Harbour"]),
        ("chateau elise", ["Château Élise"]),
        ("bed and bike, or drovers rest?", ["Bed & Bike", "Drover's Rest"]),
        ("speckled egret", ["The Speckled Egret"]),
        ("Marram House\u2019s phone", ["Marram House"]),
        ("habrour, harbor, harrbour, hrbour", ["Harbour"] * 4),
        ("marram huose", ["Marram House"]),
        ("with a sauna and pools", ["sauna", "pool"]),
        ("is tidewrack near the Egret?", ["Tidewrack Inn", "The Speckled Egret"]),
        ("Tell me about Marram", ["Marram House"]),
        ("a big one", ["large"]),
    ],
)
def test_values_are_found_however_they_are_typed(inns, text, found):
    assert values(inns, text) == found


@pytest.mark.parametrize(
    "text",
    [
        "Seaview Inn",
        "is the seaview inn any good?",
        "what about Tidewrack Palace",
        "I need a rest and a bed in a house",
        "the staff were hostile",
        "yes, with parking",
        "quiet at night",
        "which one? the second one, or the 3rd one",
        "the cheapest one to book",
        "may I ask one more thing",
    ],
)
def test_ordinary_words_and_unknown_names_are_left_alone(inns, text):
    assert values(inns, text) == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("what is there for tonight, or at night?", []),
        ("It is a book in stock or any other for me", []),
        ("A good one. Is there room? This is land.", []),
        ("anything in English?", []),
        ("waht", []),
        ("who wrote It?", ["It"]),
        ("It", ["It"]),
        ("tell me about room", ["Room"]),
        ("grade A or grade A- or B+", ["A", "A-", "B+"]),
        ("Other books from IN", ["IN"]),
        ("the genre Other in OR", ["Other", "OR"]),
        ("anything by king, austen or Le Guin", ["Stephen King", "Jane Austen", "Ursula Le Guin"]),
        ("orwell's books", ["George Orwell"]),
        ("a brown cover fit for a king", []),
        ("by Emily Austen", []),
        ("mysteries or whodunits", ["Mystery", "Mystery"]),
        ("moderately northern, near the center", ["moderate", "north", "centre"]),
        ("mediteranian", ["Mediterranean"]),
        ("learn c# or learn c++", ["Learn C#", "Learn C++"]),
    ],
)
def test_everyday_words_are_values_only_when_meant_so(books, text, found):
    assert values(books, text) == found


def test_a_mention_covers_the_values_own_punctuation(books):
    text = 'I like {Braces} [0] "Quoted"! a lot'
    (mention,) = books.find([text])[0]
    assert text[mention.start : mention.end] == mention.value == BOOKS[-1][0]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("under €50 or 60 euros", [("€50", "Price per night"), ("60 euros", "Price per night")]),
        ("1,100 or 2k", [("1,100", "Price per night"), ("2k", "Price per night")]),
        ("a 4-star for a hundred", [("4-star", "Stars"), ("a hundred", "Price per night")]),
        ("four or twenty-five", [("four", "Stars"), ("twenty-five", "Price per night")]),
        ("50-100", [("50", "Price per night"), ("100", "Price per night")]),
        ("€50-€100", [("€50", "Price per night"), ("€100", "Price per night")]),
        ("between one and 3", [("one", "Stars"), ("3", "Stars")]),
        ("one star", [("one star", "Stars")]),
        ("3 euros", [("3 euros", "Price per night")]),
        ("$50, 2 kg, 9am, 90000", [("$50", None), ("2 kg", None), ("9am", None), ("90000", None)]),
    ],
)
def test_numbers_come_with_the_columns_that_fit(inns, text, found):
    mentions = inns.find([text])[0]
    assert [(mention.value, next(iter(mention.columns), None)) for mention in mentions] == found
    assert all(mention.is_number for mention in mentions)


@pytest.mark.parametrize(
    ("text", "value", "column"),
    [
        ("who wrote 1984", "1984", "Title"),
        ("published after 1984", "1984", "Year"),
        ("under half a kilo", "half a kilo", "Weight"),
        ("under 2 pounds", "2 pounds", "Weight"),
        ("at half past nine", "half past nine", "Reading"),
        ("at 9:30", "9:30", "Reading"),
        ("after 7 p.m.", "7 p.m.", "Reading"),
        ("before March 10th", "March 10th", "Due"),
        ("due in May", "May", "Due"),
    ],
)
def test_units_times_and_dates_pick_their_column(books, text, value, column):
    assert [(mention.value, mention.columns[0]) for mention in books.find([text])[0]] == [(value, column)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("1 to 2 kg", ["1 kg", "2 kg"]),
        ("300-500 g", ["300", "500 g"]),
        ("500 to 2 kg", ["500", "2 kg"]),
        ("from 9-11pm", ["9pm", "11pm"]),
        ("from 10-2pm", ["10", "2pm"]),
    ],
)
def test_the_lower_end_of_a_range_gets_the_unit_where_it_matters(books, text, found):
    assert values(books, text) == found


def test_an_overlong_text_is_refused(inns):
    with pytest.raises(TableError, match="20,000 characters"):
        inns.find(["a" * (MAX_TEXT_LENGTH + 1)])


PIECES = (
    "It in one a an hour half hundred thousand and point may March 31 0 1984 2.5 1,200 9:30 1/2/03 pm k kg"
)
PIECES += " $ € - , . : ' İ ß ² ٣ king Le Guin room the C++ 2024-02-30 99999999999999999999 1e+99"


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.lists(st.sampled_from([*PIECES.split(), *" " * 40]) | st.text(max_size=2), max_size=20).map("".join)
)
def test_mentions_never_overlap_and_each_works_as_a_condition(books, text):
    end = 0
    for mention in books.find([text])[0]:
        assert end <= mention.start < mention.end <= len(text)
        end = mention.end
        for column in mention.columns:
            page = books.query(Query((Condition(column, Operator.IS, (mention.value,)),)))
            assert mention.is_number or page.count
