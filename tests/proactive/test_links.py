"""What links two rows."""

import pytest

from hmn_policy.bots.lead.leads import Lead, nearest
from kb.query import Query
from tests.inns import SCHEMA, inns, run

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
