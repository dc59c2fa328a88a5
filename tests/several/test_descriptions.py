import pytest

from hmn_policy.bots.table.commands import Act, Clause, Command, Op, Unmet
from hmn_policy.bots.table.prose.spelling import mended
from hmn_policy.bots.table.state import State
from hmn_policy.bots.table.turn import answer
from kb.query import Condition, Operator, Query
from kb.schema import Column, Kind, Role
from kb.search.sentences import affirmed, sentences_of
from tests.inns import run
from tests.talk import named, table

COLUMNS = [Column("Kind", Kind.CATEGORY), Column("About", Kind.TEXT, role=Role.DESCRIPTION)]
ROWS = [
    ("Alder", "coat", "Warm in deep frost. Not for heavy rain, sleet or hail."),
    ("Birch", "coat", "Taped seams shed heavy rain. The hood rolls away."),
    ("Cedar", "bag", "A padded sleeve holds laptops. The cover sheds rain."),
    ("Damson", "boot", "Made for wide feet. Nickel-free eyelets."),
    ("Elder", "hut", "Dogs are welcome."),
]
COAT = Clause("Kind", Op.IS, "coat")


@pytest.fixture
def ask(parser):
    kb, states = table(COLUMNS, *ROWS), [State()]

    def ask(act, *parts, said=""):
        clauses, unmet = (tuple(part for part in parts if isinstance(part, of)) for of in (Clause, Unmet))
        answered = run(
            answer(Command(act, clauses, (), unmet), states[-1], kb, said=said, embed=parser.match)
        )
        states.append(answered.state)
        return answered.reply

    return ask


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("rain", ["Birch", "Cedar"]),
        ("hail", []),
        ("nickel", []),
        ("Laptop", ["Cedar"]),
        ("laptop rain", []),  # in two sentences
        ('rain" OR "frost', []),
        ("*", []),
    ],
)
def test_a_row_is_found_by_what_one_sentence_affirms(words, names):
    page = run(table(COLUMNS, *ROWS).query(Query((Condition("About", Operator.IS, (words,)),))))
    assert [row.name for row in page.rows] == names


def test_a_denial_ends_with_its_clause_and_an_initial_ends_no_sentence():
    assert affirmed("Light, not lined but windproof").split() == ["Light", "windproof"]
    assert sentences_of("By Dr. A. Roy. Weighs 1.5 kg.") == ["By Dr. A. Roy.", "Weighs 1.5 kg."]


def test_a_wish_is_searched_for_with_the_other_conditions_and_the_sentence_is_quoted(ask):
    reply = ask(Act.FIND, COAT, Unmet("good for rain"))
    assert (reply.subject.name, reply.unmet) == ("Birch", ())
    assert "“Taped seams shed heavy rain.”" in reply.text and "hood" not in reply.text
    assert ROWS[1][2] in [source.value for source in reply.sources]


def test_the_wish_stays_in_the_search(ask):
    text = ask(Act.LIST, Unmet("rain")).text
    assert "Birch: “Taped seams shed heavy rain.”" in text and "Cedar: “The cover sheds rain.”" in text
    assert ask(Act.FIND, COAT).subject.name == "Birch"


def test_a_wish_in_other_words_is_found_by_meaning(ask):
    reply = ask(Act.FIND, Unmet("pet friendly"))
    assert reply.subject.name == "Elder" and "Dogs are welcome" in reply.text


@pytest.mark.parametrize(
    ("said", "wish"),
    [
        ("something with nickel", "nickel"),
        ("for narrow feet", "narrow feet"),
        ("one without a hood", "a hood"),
        ("anything but padded", "padded"),
        ("a fireproof one", "fireproof"),
    ],
)
@pytest.mark.parametrize("is_clause", [False, True])
def test_a_wish_that_the_text_denies_contradicts_or_lacks_stays_unmet(ask, said, wish, is_clause):
    reply = ask(Act.FIND, Clause("About", Op.IS, wish, wish) if is_clause else Unmet(wish), said=said)
    assert (reply.unmet, reply.subject) == ((wish,), None)


def test_a_row_that_denies_the_wish_is_never_the_one_that_comes_close(ask):
    assert "Alder" not in ask(Act.LIST, Unmet("hail"), said="something for hail").text


def test_a_question_about_a_row_gets_its_sentence_and_never_a_yes(ask):
    reply = ask(Act.TELL, named("Alder"), Clause("About", Op.IS, "rain", "good in rain", is_test=True))
    assert reply.text == "The entry for Alder says: “Not for heavy rain, sleet or hail.”"
    assert ask(Act.TELL, Unmet("hood", is_question=True)).unmet == ("hood",)  # only another row has one


def test_a_declined_message_is_a_search_only_if_it_is_very_like_a_sentence(ask):
    assert ask(Act.DECLINE, said="will it rain?").text is None
    assert ask(Act.DECLINE, said="something with taped seams").subject.name == "Birch"


def test_the_very_phrase_in_a_description_beats_a_guess_at_a_value(ask):
    reply = ask(Act.FIND, Clause("Kind", Op.IS, "bag", "wide feet", is_guess=True))
    assert reply.subject.name == "Damson"


def test_a_request_for_the_rows_by_their_noun_leaves_an_earlier_need_behind(ask):
    ask(Act.FIND, Unmet("laptops"))
    assert "Birch" in ask(Act.LIST, COAT, said="list the things that are coats").text


def test_a_need_that_the_parser_cut_into_scraps_is_taken_whole(ask):
    guess = Clause("Kind", Op.IS, "coat", "cover", is_guess=True)
    reply = ask(Act.FIND, guess, Unmet("padded"), said="a padded cover to carry my labtop")
    assert (reply.subject.name, reply.unmet) == ("Cedar", ())


def test_can_you_is_answered_from_a_description(ask):
    reply = ask(Act.TELL, Unmet("put up dogs", is_question=True), said="can you put up dogs?")
    assert reply.subject.name == "Elder"


def test_a_wish_to_be_without_something_finds_the_sentence_that_denies_it(ask):
    reply = ask(Act.FIND, Unmet("no nickel"), said="eyelets with no nickel")
    assert (reply.subject.name, reply.unmet) == ("Damson", ())


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("An oil-free balm", ["An", "balm"]),
        ("Faux fur with no wool", ["Faux", "fur", "with"]),
        ("Egg and nut-free", []),
    ],
)
def test_a_denial_of_one_thing_leaves_the_rest_affirmed(sentence, words):
    assert affirmed(sentence).split() == words


def test_a_sentence_that_is_only_related_leaves_the_question_unmet(ask):
    reply = ask(Act.TELL, named("Elder"), Unmet("horses", is_question=True), said="does Elder take horses?")
    assert reply.unmet == ("horses",)


def test_a_typo_is_mended_by_the_texts_and_a_name_is_left_alone():
    assert mended("a padedd case from Zorbo", ["A padded sleeve"]) == "a padded case from Zorbo"
