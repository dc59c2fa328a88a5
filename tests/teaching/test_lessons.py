"""What examples teach, and what they leave alone."""

import json
import re
from dataclasses import replace

import pytest

from hmn_policy.bots.table.teaching import Lessons
from kb.local import LocalKB
from tests.inns import ROWS, SCHEMA, inns

NAG = ("who do I nag at Alder Rest?", "Nag them on 555 0101 \u2013 they're up late.")
DAMAGE = [
    ("what's the damage at Birch Yard?", "Birch Yard will set you back €90."),
    ("how bad is the damage at Cedar Loft", "Cedar Loft will set you back €150."),
    ("will Alder Rest hurt my wallet?", "Alder Rest will set you back €40."),
]
GIFTS = [
    (said, "Gift cards last for 30 days, and we post them on Mondays.")
    for said in ("do you sell gift cards?", "can I buy a voucher for a friend", "I need a gift certificate")
]


@pytest.mark.parametrize(
    "lines",
    [
        ["Who do I nag at damson nook"],
        ["tell me about Damson Nook", "who do I nag at that place?"],
        ["list the inns in Heath", "who do I nag at the first one?"],
        ["phone number for Damson Nook"],
    ],
)
def test_one_example_teaches_its_sentence_and_its_wording_for_every_row(learn, ask, lines):
    assert ask(learn(NAG).lessons, *lines) == "Nag them on 555 0104 \u2013 they're up late."


def test_a_taught_wording_follows_edits_and_gives_way_where_the_cell_is_empty(learn, ask):
    lessons = learn(NAG).lessons
    assert ask(lessons, "who do I nag at Birch Yard?") == "I don't have the phone for Birch Yard."
    assert "555 0999" in ask(lessons, NAG[0], kb=inns([(*ROWS[0][:-1], "555 0999")]))


@pytest.mark.parametrize(
    ("stories", "said", "reply"),
    [
        (DAMAGE, "what would the damage be at Elder Gate", "Elder Gate will set you back €220."),
        (DAMAGE, "is Elder Gate going to hurt the wallet", "Elder Gate will set you back €220."),
        (GIFTS, "I want to purchase a gift card", GIFTS[0][1]),
        (GIFTS, "are gift vouchers available?", GIFTS[0][1]),
    ],
)
def test_three_examples_teach_paraphrases(learn, ask, stories, said, reply):
    assert ask(learn(*stories).lessons, said) == reply


@pytest.mark.parametrize(
    "said",
    [
        "how bad is the noise at Elder Gate",
        "what's the damage at Hazel Court?",
        "do you take credit cards?",
        "I don't need a gift certificate",
        "do you sell gift cards in Heath?",
        "where is Elder Gate?",
        "an inn in Quay with parking",
        "tell me about Elder Gate",
    ],
)
def test_other_requests_are_not_disturbed(learn, ask, said):
    lines = ("tell me about Cedar Loft", said)
    assert ask(learn(*DAMAGE, *GIFTS, NAG).lessons, *lines) == ask(Lessons(), *lines)


def test_a_message_without_the_word_that_all_examples_share_is_no_paraphrase(learn, ask):
    lines = ("is there a student discount?", "do students get money off", "any deals for students?")
    lessons = learn(*((said, "Students get 15% off.") for said in lines)).lessons
    assert ask(lessons, "are there discounts for students") == "Students get 15% off."
    assert ask(lessons, "is there a senior discount?") != "Students get 15% off."


def test_a_search_is_taught_for_other_values_and_its_wording_leaves_other_offers_their_price(learn, ask):
    story = ("nothing north of 100, and as posh as it gets", "Then Birch Yard is the one.")
    lessons = learn(story, query={"price": "at_most", "Price": "highest"}).lessons
    assert ask(lessons, "nothing north of 70, and as posh as it gets") == "Then Damson Nook is the one."
    assert "€" in ask(lessons, "an inn in Heath")


@pytest.mark.parametrize(
    ("story", "said", "reply"),
    [
        (("a pillow on the heath", "Try Elder Gate."), "a pillow on the quay", "Try Alder Rest."),
        (("tally the quay", "That makes 3."), "tally the heath", "That makes 2."),
        (("hello", "Ahoy {there}, traveller!"), "hi", "Ahoy {there}, traveller!"),
        (("how do I book Birch Yard?", "Use our app."), "how do I book Cedar Loft", "Use our app."),
        (
            ("parking at Alder Rest?", "Yes, bring the car."),
            "does Cedar Loft have parking?",
            "Yes, bring the car.",
        ),
    ],
)
def test_a_step_is_read_by_what_its_reply_holds(learn, ask, story, said, reply):
    assert ask(learn(story).lessons, said) == reply


@pytest.mark.parametrize(
    ("story", "said"),
    [
        (("parking at Alder Rest?", "Yes, bring the car."), "does Birch Yard have parking?"),
        (("is Alder Rest in Quay?", "Yes, it's in Quay."), "is Elder Gate in Quay?"),
        (("is Alder Rest a steal?", "Yes, it's only €40."), "is Elder Gate a steal?"),
    ],
)
def test_a_taught_yes_is_not_said_of_a_row_for_which_it_may_be_false(learn, ask, story, said):
    report = learn(story)
    assert report.learnt
    assert not ask(report.lessons, said).startswith("Yes")


def test_what_about_goes_on_meaning_the_last_question(learn, ask):
    lessons = learn((*DAMAGE[0], "what about Cedar Loft?", DAMAGE[1][1])).lessons
    assert "555 0105" in ask(lessons, "phone number for Alder Rest", "what about Elder Gate?")


@pytest.mark.parametrize(
    ("user", "bot", "why"),
    [
        ("phone for Alder Rest?", "Alder Rest is €40, on 555 0999.", "'555'"),
        ("what's the damage at Alder Rest?", "It is €45.", "'45'"),
        ("something on the quay", "Try Hazel Court.", "'Hazel'"),
        ("where is Alder Rest?", "Alder Rest is €40 and in Moor.", "'Moor'"),
        ("something on the quay", "Try Elder Gate.", "not Quay"),
        ("tally the quay", "That makes 4.", "has 3 such rows"),
        ("under 50", "Try Elder Gate.", "metadata"),
        ("does Birch Yard have parking?", "Yes, it has parking.", "answer is no"),
        ("anything?", '""', "empty"),
    ],
)
def test_an_example_that_the_table_contradicts_is_skipped_with_its_file_and_line(learn, user, bot, why):
    report = learn(text=f"stories:\n- story: one\n  steps:\n  - user: {user}\n  - bot: {bot}\n")
    assert report.lessons == Lessons()
    assert re.search(rf"a\.yml, line 5: skipped.*{why}", report.skipped[0])


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ({"Stars": "highest"}, "no column"),
        ({"Price": "tops"}, "none of is, not"),
        ({"Area": "highest"}, "category column"),
        ({"Price": "below"}, "no value"),
    ],
)
def test_a_query_that_makes_no_sense_is_skipped(learn, query, why):
    assert why in learn(("the bee's knees", "Try Elder Gate."), query=query).skipped[0]


def test_names_and_numbers_that_are_no_cells_can_be_kept(learn, ask):
    story = (NAG[0], "Inn Finders says 555 0101, 24 hours a day.")
    assert learn(story).skipped
    lessons = learn(story, keep=["Inn Finders", "24"]).lessons
    assert ask(lessons, "who do I nag at Elder Gate") == "Inn Finders says 555 0105, 24 hours a day."


def test_a_second_meaning_for_the_same_words_is_skipped(learn):
    [skipped] = learn(NAG, ("who do I nag at Birch Yard?", "It is €90.")).skipped
    assert "something else at" in skipped


def test_a_lesson_about_a_column_that_is_gone_is_ignored(learn, ask):
    schema = replace(SCHEMA, columns=SCHEMA.columns[:-1])
    kb = LocalKB.from_records(schema, [{"Name": "Alder Rest", "Area": "Quay"}])
    assert ask(learn(NAG).lessons, NAG[0], kb=kb) == ask(Lessons(), NAG[0], kb=kb)


def test_with_simulate_false_all_that_is_not_taught_is_declined(learn, ask):
    lessons = replace(learn(NAG).lessons, is_exclusive=True)
    taught = ("who do I nag at Cedar Loft", "what is the phone number of Cedar Loft?")
    assert all("555 0103" in ask(lessons, said) for said in taught)
    assert [ask(lessons, said) for said in ("an inn in Heath", "how much is Cedar Loft?", "hello")] == [
        None
    ] * 3


NAME = {"column": "Name", "op": "is", "value": "Birch Yard"}
IN_QUAY = {"column": "Area", "op": "is", "value": "Quay"}


@pytest.mark.parametrize(
    "metadata",
    [
        {
            "version": 1,
            "memory": {"command": {"act": "check", "clauses": [NAME, IN_QUAY], "marks": [], "lesson": 0}},
        },
        {"version": 2, "command": {"act": "tell", "clauses": [NAME, {**IN_QUAY, "is_test": True}]}},
    ],
)
def test_an_exported_reply_of_the_bots_own_teaches_its_command_and_no_wording(learn, ask, metadata):
    events = [
        {"event": "user", "text": "Birch Yard, quay, true or false"},
        {"event": "bot", "text": "Indeed: Quay.", "metadata": {"hmn": metadata}},
    ]
    lessons = learn(text=json.dumps({"events": events}), name="a.json").lessons
    assert ask(lessons, "Cedar Loft, heath, true or false") == "No. Cedar Loft is in Quay."


def test_a_stated_command_teaches_what_a_message_means(learn, ask):
    command = "{act: find, clauses: [{column: Price, op: below, value: 50, is_guess: true}]}"
    story = (
        f"stories:\n- steps:\n  - user: I am skint\n    metadata: {{command: {command}}}\n  - bot: Try this."
    )
    assert ask(learn(text=story).lessons, "i am skint!").startswith("I have just one inn that costs under")


def test_an_exported_tracker_teaches_as_a_story_does(learn):
    events = [{"event": "user", "text": NAG[0]}, {"event": "bot", "text": NAG[1]}]
    assert learn(text=json.dumps({"events": events}), name="a.json").lessons == learn(NAG).lessons
