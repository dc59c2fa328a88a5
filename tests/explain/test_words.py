from hmn_policy.bots.table.commands import Act, Clause, Command, Mark, Op, ReplyKind
from hmn_policy.explain import words
from hmn_policy.explain.lookup import lookup_of
from hmn_policy.explain.reading import MOST_WEIGHTS, Memory
from tests.inns import run
from tests.talk import CHEAPEST, HEATH, PHONE, QUAY, Talk, named


def test_every_member_of_the_command_language_has_words():
    tables = {Act: words.ACTS, Mark: words.MARKS, Op: words.OPS, ReplyKind: words.REPLIES}
    assert [member for kind, table in tables.items() for member in kind if member not in table] == []


def test_a_guess_shows_the_users_words_and_its_rival():
    guess = Clause("Area", Op.IS, "Quay", "by the {sea}", is_guess=True, rivals=(HEATH,))
    assert words.command_in_words(Command(Act.LIST, (guess,), (Mark.FRESH,), limit=3)) == (
        "List them: Area is Quay (for “by the {sea}”) or perhaps Area is Heath, "
        "forget the search so far, 3 of them"
    )


def test_a_lookup_has_the_whole_search_with_the_replys_row_first():
    talk = Talk()
    talk(Act.FIND, QUAY, Clause("Price", Op.BELOW, "100"), CHEAPEST)
    talk(Act.MORE)
    lookup = run(lookup_of(talk.reply, talk.kb))

    assert lookup.query == "Inns where Area is Quay and Price is below 100, lowest Price first"
    assert (lookup.count, [row.name for row in lookup.rows]) == (2, ["Birch Yard", "Alder Rest"])


def test_a_question_about_a_row_has_its_name_and_no_count():
    talk = Talk()
    talk(Act.TELL, named("Cedar Loft"), PHONE)
    lookup = run(lookup_of(talk.reply, talk.kb))

    assert (lookup.query, lookup.count) == ("Cedar Loft", None)
    assert [column for column in lookup.columns if lookup.has_copied(*lookup.rows, column)] == [
        "Name",
        "Phone",
    ]


def test_a_large_memory_keeps_its_largest_weights_in_order():
    memory = Memory.of([("first", 0.5), *[("slight", 0.001)] * 50, ("last", 0.4)])
    assert (memory.weights[0].label, memory.weights[-1].label) == ("first", "last")
    assert (len(memory.weights), memory.left_out) == (MOST_WEIGHTS, 52 - MOST_WEIGHTS)
