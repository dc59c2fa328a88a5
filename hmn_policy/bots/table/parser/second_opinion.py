"""Asks the matcher which column a question is about, where the question names none.

On tables of a new kind, the network and the matcher are each wrong one time in ten, and seldom together.
Only the network can tell that no column serves a question, so the matcher never overrules that.
"""

from collections.abc import Sequence

from hmn_policy.bots.table.parser.features import EncodedTable
from hmn_policy.models.table.runner import Runner
from kb.schema import Column

LEAST_LIKENESS = 0.42
LEAD = 0.07  # over the network's columns, at which the matcher's is told as well


async def reconsidered(
    question: str, columns: Sequence[Column], table: EncodedTable, runner: Runner
) -> list[Column]:
    vectors = await runner.match([question, *table.entries])
    likeness = (vectors[1:] @ vectors[0]).reshape(2, -1).max(0)
    own = max(likeness[table.places[column.name]] for column in columns)
    if likeness.max() < max(LEAST_LIKENESS, own + LEAD):
        return list(columns)
    return [columns[0], table.schema.columns[likeness.argmax()]]
