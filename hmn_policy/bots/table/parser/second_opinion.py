"""Asks the matcher which column a question is about, where the question names none.

On tables of a new kind, the network and the matcher are each wrong one time in ten, and seldom together.
Only the network can tell that no column serves a question, so the matcher never overrules that.
"""

from collections.abc import Sequence

import numpy as np

from hmn_policy.bots.table.parser.features import EncodedTable
from hmn_policy.lang.en.idioms import ASKS_WHAT
from hmn_policy.models.table.runner import Runner
from kb.english.headers import names_people
from kb.schema import Column, Kind

LEAST_LIKENESS = 0.42
LEAST_FOR_A_FLAG = 0.38
LEAD = 0.07  # over the network's columns, at which the matcher's is told as well


async def reconsidered(
    question: str, columns: Sequence[Column], table: EncodedTable, runner: Runner
) -> list[Column]:
    if "who" in question.lower() and any(names_people(column.name) for column in columns):
        return list(columns)
    likeness = await _likeness(question, table, runner)
    likeness[table.places[table.schema.name_column.name]] = 0  # every reply has the name
    own = max(likeness[table.places[column.name]] for column in columns)
    if likeness.max() < max(LEAST_LIKENESS, own + LEAD):
        return list(columns)
    return [columns[0], table.schema.columns[likeness.argmax()]]


async def is_far_fetched(said: str, column: Column, table: EncodedTable, runner: Runner) -> bool:
    """A yes or a no from the wrong column would pass for the answer, so both must agree on it."""
    if column.kind is not Kind.YES_NO or ASKS_WHAT.match(said.lower()):
        return False
    return bool((await _likeness(said, table, runner))[table.places[column.name]] < LEAST_FOR_A_FLAG)


async def _likeness(said: str, table: EncodedTable, runner: Runner) -> np.ndarray:
    vectors = await runner.match([said, *table.entries])
    likeness: np.ndarray = (vectors[1:] @ vectors[0]).reshape(2, -1).max(0)
    return likeness
