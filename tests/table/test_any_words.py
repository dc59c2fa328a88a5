"""Whatever set phrases and clauses come together, a reply cites real cells and keeps the search."""

import random

import pytest

from hmn_policy.bots.table.commands import WITH_VALUE, Act, Clause, Mark, Op
from hmn_policy.bots.table.outcomes import Result
from kb.query import Query
from tests.inns import run
from tests.table.test_calendar import FAIR, GYM
from tests.table.test_hours import LAYOUTS
from tests.table.test_shops import CLASSES, SHOP

PHRASES = """
    is it, what's on, when, how many, which, not, and, or, than, in stock, sold out, on sale, left, medium,
    ca-2, today, tonight, on friday, the 31st, 29 February, 31 December 9999 99:00, in 999 months, weekdays,
    now, next, first, last, at 25:61, at 3, between 1 and 2, until midnight, open, closed, finish, how long,
    clash, after it
""".split(",")


@pytest.mark.parametrize("lines", [FAIR, GYM, SHOP, CLASSES, LAYOUTS["seven columns"]], ids=range(5))
def test_any_mix_of_phrases_and_clauses_is_answered_from_cells(talk_about, lines):
    talk, chance = talk_about(lines), random.Random(1)
    columns, rows = run(talk.kb.schema()).columns, run(talk.kb.query(Query(limit=20))).rows
    cells = {(row.key, column, cell) for row in rows for column, cell in row.cells.items()}
    for _ in range(300):
        parts = chance.sample(list(Mark), chance.random() < 0.3)
        for column in chance.sample(columns, chance.randrange(3)):
            op = chance.choice([Op.IS, Op.ASK] * 6 + list(Op))
            value = chance.choice(rows).cells.get(column.name, "") if op in WITH_VALUE else ""
            parts.append(Clause(column.name, op, value, is_test=chance.random() < 0.2))
        said = " ".join(phrase.strip() for phrase in chance.sample(PHRASES, chance.randrange(4)))
        talk(chance.choice([Act.TELL, Act.FIND] * 6 + list(Act)), *parts, said=said)
        assert talk.result is not Result.SEARCH_LOST
        assert {(source.row, source.column, source.value) for source in talk.reply.sources} <= cells
