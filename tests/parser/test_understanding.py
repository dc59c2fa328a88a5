"""What the shipped weights make of messages."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn_policy.bots.table.commands import Act, Clause, Op, PastTurn, ReplyKind
from hmn_policy.bots.table.parser.polarity import with_polarity
from hmn_policy.bots.table.parser.second_opinion import reconsidered
from hmn_policy.models.table.runner import Runner
from kb.schema import Column, Kind
from tests.inns import run
from tests.talk import table


def readings(command):
    return {(clause.column, clause.op, clause.value) for clause in command.clauses}


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("I'm after sushi somewhere central", {("cuisine", Op.IS, "Japanese"), ("area", Op.IS, "centre")}),
        ("anything but Thai", {("cuisine", Op.NOT, "Thai")}),
        ("one that's rated 4.5 or better", {("rating", Op.AT_LEAST, "4.5")}),
        ("where are they, and how do I ring them?", {("address", Op.ASK, ""), ("phone", Op.ASK, "")}),
    ],
)
def test_wishes_and_questions_reach_their_columns(said, meant, parse):
    command = parse(said)
    assert (readings(command), command.unmet) == (meant, ())


@pytest.mark.parametrize(
    ("said", "meant", "unmet"),
    [
        ("a cheap place with outdoor seating", {("price", Op.IS, "cheap")}, "outdoor seating"),
        (
            "my wife is allergic to nuts, we want italian, is that ok?",
            {("cuisine", Op.IS, "Italian")},
            "nuts",
        ),
        ("how far is it from the station?", set(), "far"),
        ("is there a garage?", set(), "garage"),
    ],
)
def test_what_no_column_serves_is_unmet_in_the_users_words(said, meant, unmet, parse):
    command = parse(said)
    assert readings(command) == meant
    assert any(unmet in each.said for each in command.unmet)
    assert all(each.said in said for each in command.unmet)


def test_a_reason_is_not_a_wish(parse):
    command = parse("it's for my mum's birthday, so a French restaurant please")
    assert (readings(command), command.unmet) == ({("cuisine", Op.IS, "French")}, ())


@pytest.mark.parametrize(
    ("said", "act"),
    [
        ("That sounds good to me", Act.ACCEPT),
        ("I am searching for a dinner spot", Act.BROWSE),
        ("have you got any others?", Act.MORE),
        ("who won the cricket yesterday?", Act.DECLINE),
        ("  ", Act.DECLINE),
    ],
)
def test_talk_with_no_wish_in_it_is_an_act_alone(said, act, parse):
    command = parse(said)
    assert (command.act, command.clauses) == (act, ())


FLATS = table(
    [Column("City", Kind.CATEGORY), Column("Bedrooms", Kind.NUMBER), Column("Bathrooms", Kind.NUMBER)],
    ("Ash Court", "San Francisco", "1", "1"),
    ("Bay Lofts", "New York", "2", "2"),
    ("Cedar Row", "New Delhi", "3", "3"),
    noun="apartment",
)


@pytest.mark.parametrize(
    ("said", "city"), [("San Fran", "San Francisco"), ("NYC", "New York"), ("Delhi", "New Delhi")]
)
def test_a_value_is_found_by_nickname_or_by_part_and_marked_as_a_guess(said, city, parse):
    [clause] = parse(f"an apartment in {said}", kb=FLATS).clauses
    assert (clause.value, clause.said, clause.is_guess) == (city, said, True)


def test_another_city_is_not_taken_for_one_that_the_table_has(parse):
    [clause] = parse("an apartment in San Diego", kb=FLATS).clauses
    assert (clause.column, clause.op, clause.said) == ("City", Op.UNLISTED, "San Diego")


@pytest.mark.parametrize("column", ["Bedrooms", "Bathrooms"])
def test_the_turn_before_says_which_column_a_bare_number_is_for(column, parse):
    command = parse("make it 3", [PastTurn(ReplyKind.OFFER, searched=(column,))], FLATS)
    assert readings(command) == {(column, Op.IS, "3")}


def test_a_message_too_long_to_read_whole_is_declined_and_not_half_answered(parse):
    assert parse("a Thai place " + "z.q," * 300).act is Act.DECLINE


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(
        st.sampled_from(["Thai", "4.5", "İ", "no", "phone", "?", "😀", "<b>", "\n"]) | st.text(max_size=8)
    )
)
def test_any_text_is_parsed_and_only_its_own_words_are_quoted(parser, demo_kb, words):
    said = " ".join(words)
    command = run(parser.parse(said, [], demo_kb)).command
    assert all(part.said in said for part in (*command.clauses, *command.unmet))


@pytest.mark.parametrize(
    ("header", "before", "words", "heard", "meant"),
    [
        ("Good with", "must be ok with ", "cats", Op.NOT, Op.IS),
        ("Good with", "I can't stand ", "cats", Op.NOT, Op.NOT),
        ("Good with", "but not ", "cats", Op.IS, Op.NOT),
        ("Age", "the ", "oldest", Op.LOWEST, Op.HIGHEST),
        ("Year", "the ", "oldest", Op.HIGHEST, Op.LOWEST),
        ("Price", "something ", "cheaper", Op.HIGHER, Op.LOWER),
        ("Filmed", "what isnt being ", "filmed", Op.YES, Op.NO),
    ],
)
def test_a_clause_never_points_against_its_plain_words(header, before, words, heard, meant):
    column = Column(header, {"Good with": Kind.CATEGORY, "Filmed": Kind.YES_NO}.get(header, Kind.NUMBER))
    assert with_polarity(Clause(header, heard, said=words), column, before, before + words).op is meant


def test_a_place_and_its_country_name_no_row(parse):
    kb = table([Column("City", Kind.CATEGORY)], ("Hotel de France", "Leeds"), ("Ash Court", "Paris"))
    assert readings(parse("I need a room in Paris, France", kb=kb)) == {("City", Op.IS, "Paris")}


def test_a_question_that_names_no_column_also_gets_the_one_that_the_matcher_prefers(parser):
    columns = [Column("Breed", Kind.CATEGORY), Column("Personality", Kind.CATEGORY)]
    encoded = run(parser.encoded(table(columns, ("Rex", "Collie", "gentle"), ("Bo", "Pug", "playful"))))
    asked = reconsidered("what sort of character is it?", columns[:1], encoded, Runner("cpu", None))
    assert run(asked) == columns
