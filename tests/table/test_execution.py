import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn_policy.bots.table.commands import Act, Clause, Command, Mark, Op, column_symbol, symbol
from hmn_policy.bots.table.execution import execute
from hmn_policy.bots.table.outcomes import Result, State
from hmn_policy.dialogue import NUMBER, Token
from hmn_policy.models.inputs.vocabulary import RESERVED
from tests.inns import ROWS, SCHEMA, inns, run

QUAY, HEATH = Clause("Area", Op.IS, "Quay"), Clause("Area", Op.IS, "Heath")
PHONE, PRICE = Clause("Phone", Op.ASK), Clause("Price", Op.ASK)
CHEAPEST = Clause("Price", Op.LOWEST)


class Talk:
    def __init__(self):
        self.kb, self.state = inns(), State()

    def __call__(self, act, *parts):
        clauses = tuple(part for part in parts if isinstance(part, Clause))
        marks = tuple(part for part in parts if isinstance(part, Mark))
        outcome = run(execute(Command(act, clauses, marks), self.state, self.kb, SCHEMA))
        self.state = outcome.state
        return outcome


@pytest.fixture
def talk():
    return Talk()


def names(outcome):
    return [row.name.split()[0] for row in outcome.rows]


def named(name):
    return Clause("Name", Op.IS, name)


@pytest.mark.parametrize(
    ("first", "then", "count"),
    [
        ([QUAY], [Clause("Parking", Op.YES)], 2),
        ([QUAY], [HEATH], 2),
        ([QUAY], [Clause("Area", Op.OR, "Heath")], 5),
        ([QUAY, HEATH], [Clause("Area", Op.NOT, "Quay")], 2),
        ([Clause("Area", Op.NOT, "Quay")], [Clause("Area", Op.NOT, "Heath")], 2),
        ([QUAY, Clause("Parking", Op.NO)], [Clause("Area", Op.ANY)], 3),
        ([Clause("Extras", Op.IS, "sauna")], [Clause("Extras", Op.AND, "garden")], 1),
        ([Clause("Price", Op.BELOW, "200")], [Clause("Price", Op.AT_LEAST, "€90")], 2),
        ([Clause("Price", Op.BELOW, "50")], [Clause("Price", Op.ABOVE, "100")], 2),
        ([Clause("Price", Op.BELOW, "50")], [Clause("Price", Op.AT_MOST, "80")], 4),
        ([QUAY], [Mark.FRESH], 7),
    ],
)
def test_conditions_are_added_changed_and_dropped(talk, first, then, count):
    talk(Act.FIND, *first)
    assert talk(Act.COUNT, *then).count == count


def test_anything_else_goes_on_until_none_is_left(talk):
    offers = [talk(Act.FIND, QUAY), talk(Act.MORE), talk(Act.MORE)]
    assert [names(offer) for offer in offers] == [["Alder"], ["Birch"], ["Cedar"]]
    assert talk(Act.MORE).result is Result.EXHAUSTED


def test_a_ranking_skips_no_row_for_having_been_offered_before(talk):
    talk(Act.FIND, HEATH)
    assert names(talk(Act.FIND, CHEAPEST, Mark.FRESH)) == ["Alder"]
    assert names(talk(Act.MORE)) == ["Damson"]


def test_cheaper_compares_with_the_row_under_discussion(talk):
    talk(Act.TELL, named("Damson Nook"))
    assert talk(Act.COUNT, Clause("Price", Op.LOWER)).count == 1


def test_a_list_has_five_rows_and_then_the_rest(talk):
    first, second = talk(Act.LIST), talk(Act.MORE)
    assert (first.result, first.count, len(first.rows)) == (Result.LISTED_SOME, 7, 5)
    assert (second.result, names(second)) == (Result.LISTED_REST, ["Fennel", "Fennel"])


def test_places_in_a_list_hold_while_its_rows_are_discussed(talk):
    talk(Act.LIST, QUAY)
    assert names(talk(Act.TELL, Mark.THIRD, PRICE)) == ["Cedar"]
    again = talk(Act.TELL, Mark.SAME, Mark.FIRST)
    assert (names(again), again.columns) == (["Alder"], ("Price",))


def test_the_third_of_two_is_no_row(talk):
    talk(Act.LIST, HEATH)
    outcome = talk(Act.TELL, Mark.THIRD, PHONE)
    assert (outcome.result, outcome.count, outcome.rows) == (Result.OUT_OF_RANGE, 2, ())


def test_a_detail_asked_first_waits_for_its_row(talk):
    assert talk(Act.TELL, PHONE).result is Result.NO_SUBJECT
    assert talk(Act.TELL, Mark.SAME, named("Elder Gate")).columns == ("Phone",)


def test_twins_are_told_apart_by_asking(talk):
    which = talk(Act.TELL, named("Fennel Barn"), PHONE)
    assert (which.result, which.columns) == (Result.WHICH_TWIN, ("Area",))
    told = talk(Act.TELL, Mark.SAME, Clause("Area", Op.IS, "Vale"))
    assert (told.rows[0].cells["Phone"], told.columns) == ("555 0107", ("Phone",))


def test_no_match_names_a_condition_whose_dropping_helps(talk):
    outcome = talk(Act.FIND, Clause("Parking", Op.YES), HEATH, Clause("Price", Op.ABOVE, "500"))
    assert (outcome.result, outcome.columns) == (Result.NO_MATCH, ("Price",))
    assert names(talk(Act.FIND, Mark.RELAX)) == ["Elder"]


@pytest.mark.parametrize(
    ("act", "clause", "verdict"),
    [
        (Act.CHECK, QUAY, True),
        (Act.CHECK, Clause("Price", Op.BELOW, "90"), False),
        (Act.TELL, Clause("Parking", Op.ASK), False),
        (Act.TELL, PHONE, None),
    ],
)
def test_yes_no_questions_are_answered_from_the_row(talk, act, clause, verdict):
    assert talk(act, named("Birch Yard"), clause).verdict is verdict


def test_it_survives_sorting_and_inserting_but_not_deleting(talk):
    talk(Act.FIND, HEATH)
    talk.kb = inns([("Aspen Fold", "Heath", "garden", "10", "no", "555 0100"), *reversed(ROWS)])
    assert names(talk(Act.TELL, PHONE)) == ["Damson"]
    talk.kb = inns([row for row in ROWS if row[0] != "Damson Nook"])
    assert talk(Act.TELL, PHONE).result is Result.GONE


def test_after_an_unknown_name_it_is_not_the_row_before(talk):
    talk(Act.FIND, QUAY)
    talk(Act.UNKNOWN_NAME)
    assert talk(Act.TELL, PHONE).result is Result.NO_SUBJECT


def test_no_symbol_has_a_name_that_the_vocabulary_reserves():
    assert {token.text for token in SYMBOLS}.isdisjoint(RESERVED)


VALUES = [Token("Quay", ("Area",)), Token("80", (NUMBER, "Price")), Token("Fennel Barn", ("Name",))]
SYMBOLS = [symbol(part.value) for kind in (Act, Mark, Op) for part in kind]
COLUMNS = [column_symbol(column.name) for column in SCHEMA.columns]
CLAUSES = st.tuples(
    st.sampled_from([None, *VALUES]),
    st.sampled_from(COLUMNS),
    st.sampled_from([symbol(op.value) for op in Op]),
).map(lambda parts: [part for part in parts if part])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(SYMBOLS[: len(Act)]), CLAUSES, st.lists(st.sampled_from(SYMBOLS), max_size=1)
        )
    )
)
def test_any_tokens_give_a_command_that_runs_and_reads_back(commands):
    kb, state = inns(), State()
    for act, clause, stray in commands:
        command = Command.parse((act, *stray, *clause), SCHEMA)
        assert Command.parse(command.tokens(tuple(VALUES)), SCHEMA) == command
        state = run(execute(command, state, kb, SCHEMA)).state
