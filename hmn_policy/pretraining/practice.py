"""The table that dialogues are simulated on."""

from random import Random

from hmn_policy.bots.table.outcomes import PAGE
from hmn_policy.pretraining.speaker import invented_word
from kb.interface import MAX_LIMIT, KnowledgeBase
from kb.local import LocalKB
from kb.query import Query
from kb.schema import Kind

FEWEST_ROWS, MOST_ROWS = 40, 200
TWINS = 0.06
BLANKS = 0.2  # of the cells of the rows that are added


async def practice_table(kb: KnowledgeBase, random: Random) -> LocalKB:
    """A sample of the real rows, with what edits may bring: new rows and values, twins and empty cells."""
    schema, rows = await kb.schema(), (await kb.query(Query(limit=MAX_LIMIT))).rows
    name = schema.name_column.name
    records = [dict(row.cells) for row in random.sample(rows, min(len(rows), MOST_ROWS))]
    cells = {column.name: [r[column.name] for r in records if column.name in r] for column in schema.columns}

    for column in schema.columns:
        if column.kind is Kind.CATEGORY and not column.scale and 1 < len(set(cells[column.name])) <= PAGE:
            cells[column.name] = cells[column.name] * 3 + [invented_word(random) for _ in range(PAGE)]

    def shuffled(new_name: str) -> dict[str, str]:
        filled = {
            column: random.choice(own) for column, own in cells.items() if own and random.random() > BLANKS
        }
        return {**filled, name: new_name}

    added = max(FEWEST_ROWS - len(records), len(records) // 3)
    records += [shuffled(f"{invented_word(random)} {invented_word(random)}".title()) for _ in range(added)]
    records += [shuffled(record[name]) for record in random.sample(records, round(TWINS * len(records)))]
    return LocalKB.from_records(schema, records)
