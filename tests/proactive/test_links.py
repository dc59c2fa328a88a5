"""What links two rows, and what the simulated guide teaches."""

import pytest
from hmn_policy.pretraining.visits import guided_dialogues
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn_policy.bots.lead.leads import Lead, nearest
from hmn_policy.pretraining.simulator import Simulator
from kb.query import Query
from tests.inns import SCHEMA, inns, run
from tests.random_tables import tables

ROWS = {row.name: row for row in run(inns().query(Query(limit=9))).rows}


@pytest.mark.parametrize(
    ("topic", "target", "link"),
    [
        ("Damson Nook", "Elder Gate", ("Area", "Heath")),
        ("Alder Rest", "Elder Gate", ("Extras", "garden")),  # one value of a cell that holds several
        ("Cedar Loft", "Elder Gate", ("Parking", "yes")),
        ("Birch Yard", "Damson Nook", None),  # that neither has parking is nothing to point out
    ],
)
def test_two_rows_are_linked_by_a_value_that_they_share(topic, target, link):
    assert run(Lead.between(ROWS[topic], ROWS[target], inns(), SCHEMA)).link == link


def test_a_goal_without_a_target_gets_a_row_that_shares_the_rarest_value():
    assert run(nearest(ROWS["Elder Gate"], inns(), SCHEMA)).name == "Damson Nook"


@settings(derandomize=True, max_examples=8, deadline=None)
@given(tables(), st.integers(0, 999))
def test_on_any_table_each_value_taught_is_a_cell_of_the_row_last_named(table, seed):
    for dialogue in run(guided_dialogues(run(Simulator.create(table.kb, seed)), 10)):
        [turn] = dialogue.asked
        subject = turn.rows[0].key if len(turn.rows) == 1 else None
        rows = {row.key: row for row in turn.rows}
        assert turn.reply
        for token in filter(lambda token: token.columns, turn.reply):
            subject = token.row if token.columns == ("Name",) else subject
            assert (token.row, token.text) == (subject, rows[token.row].cells[token.columns[0]])
