"""What each placeholder stands for, in the reply to one outcome."""

from collections.abc import Sequence
from datetime import date

from hmn_policy.bots.table.commands import Clause, Op
from hmn_policy.bots.table.outcomes import CHOICES, COMPARISONS, FIGURES, LISTS, OFFERS, Outcome, Result
from hmn_policy.bots.table.rendering.cells import folded
from hmn_policy.bots.table.rendering.composer import Composer, Slots
from hmn_policy.bots.table.rendering.selection import (
    FACTS_IN_AN_OFFER,
    described_columns,
    offered_columns,
    telling_columns,
)
from hmn_policy.bots.table.rows import is_sold_out
from hmn_policy.bots.table.state import PAGE
from hmn_policy.lang.en import statements
from hmn_policy.lang.en.grammar import either, joined, shortened
from hmn_policy.lang.en.labels import label, with_unit
from hmn_policy.lang.en.phrases import Sense, phrase_of
from kb.english.calendar import DAYS
from kb.parsing.slots import is_timetable
from kb.query import Query, Row
from kb.schema import TIMED, Column, Derived, Schema


def slots_of(outcome: Outcome, composer: Composer) -> Slots:
    slots = {**_of_search(outcome, composer.schema, composer.today), **_of_readings(outcome, composer.schema)}
    if outcome.columns:
        slots |= _of_column(outcome, composer.schema.column(outcome.columns[0]), composer)
    if outcome.rows:
        slots |= _of_rows(outcome, composer)
    return slots


def meaning(clause: Clause, schema: Schema, names_column: bool = False) -> str:
    """How a clause reads to a user: its value, or else its column."""
    words = label(schema.column(clause.column))
    if not clause.value or clause.op is Op.UNLISTED:
        return words
    return f"{clause.value} ({words})" if names_column else clause.value


def meanings(outcome: Outcome, schema: Schema) -> list[str]:
    """Of the readings that the reply asks about."""
    clauses = [reading.clause for reading in outcome.state.prompt.readings]
    names_column = len({clause.column for clause in clauses}) > 1
    return [meaning(clause, schema, names_column) for clause in clauses]


def _of_search(outcome: Outcome, schema: Schema, today: date) -> Slots:
    conditions = outcome.query.conditions if outcome.query else outcome.state.search.conditions

    def kind(is_plural: bool) -> str:
        words = statements.described(schema, conditions, is_plural, today)
        if outcome.result in CHOICES and outcome.query and outcome.query.keys:
            return statements.those(words)
        if outcome.result is Result.RECAP and outcome.order:
            return statements.in_order(words, schema.column(outcome.order.column), outcome.order.descending)
        return words

    slots = {"kind": lambda: kind(False), "kinds": lambda: kind(True)}
    if (count := outcome.count) is not None:
        slots |= {"count": lambda: f"{count:,}", "matches": lambda: f"{count:,} {kind(count != 1)}"}
        slots["counted"] = lambda: statements.counted(slots["matches"](), outcome.having, count)
    return slots


def _of_readings(outcome: Outcome, schema: Schema) -> Slots:
    if not (readings := outcome.state.prompt.readings):
        return {}
    return {
        "words": lambda: readings[0].clause.said or meaning(readings[0].clause, schema),
        "choices": lambda: either(meanings(outcome, schema)),
    }


def _of_column(outcome: Outcome, column: Column, composer: Composer) -> Slots:
    slots = {"label": lambda: statements.measure(column) if outcome.result in FIGURES else label(column)}
    if outcome.result in CHOICES:
        slots["values"] = lambda: either(outcome.values)
    if (figure := outcome.figure) is not None:
        slots["figure"] = lambda: with_unit(_figure(figure, column), column)
    if outcome.result is Result.RANGE:
        slots["lowest"] = lambda: composer.cells.text(outcome.rows[0], column.name)
        slots["highest"] = lambda: composer.cells.text(outcome.rows[-1], column.name)
    return slots


def _of_rows(outcome: Outcome, composer: Composer) -> Slots:
    rows, order, cells, schema = outcome.rows, outcome.order, composer.cells, composer.schema
    beside = (*([order.column] if order else ()), *outcome.columns)
    slots = {
        "rows": lambda: joined(
            [cells.entry(row, (*beside, *_caveats(row, outcome, composer))) for row in rows]
        ),
        "choices": lambda: shortened([cells.entry(row) for row in rows[:PAGE]], outcome.count or 0, "or"),
        "variants": lambda: _variants(rows, outcome.count or 0, composer),
        "answer": lambda: _answer(outcome, composer),
    }
    if outcome.result in OFFERS:
        columns = offered_columns(
            cells.variants(rows[0]), outcome.query or Query(), outcome.columns, bool(order), schema
        )
        marks = cells.marks(rows[0])
        told = folded((*marks, *columns, *_caveats(rows[0], outcome, composer)), schema)
        unsaid = [column for column in told if column not in marks or column in outcome.columns]
        slots["facts"] = lambda: composer.facts(rows, unsaid, names_row=False)
    elif len(rows) > 1 and outcome.result not in COMPARISONS:
        slots["name"] = lambda: cells.name(rows[0])
        slots["facts"] = lambda: (
            composer.facts(rows, shared) if (shared := _described(outcome, schema)) else ""
        )
    if order:
        column = schema.column(order.column)
        slots["ranking"] = lambda: statements.ranking(column, order.descending, outcome.rank, outcome.is_tied)
        slots["comparative"] = lambda: statements.comparative(column, order.descending)
        slots["leaders"] = lambda: statements.leaders(column, order.descending, len(rows))
    return slots


def _caveats(row: Row, outcome: Outcome, composer: Composer) -> list[str]:
    """What a row that was found is never given without, such as when it is on, or that it is sold out."""
    if outcome.result not in (*OFFERS, *LISTS) or not outcome.query:
        return []
    searched = {condition.column for condition in outcome.query.conditions}
    starts = [each.numbers.get(Derived.MOMENT, 0) for each in composer.cells.variants(row)]
    is_over = len(DAYS) < max(starts) < composer.today.toordinal()  # what is on weekly counts from Monday
    is_by_date = composer.schema.repeats_in_time and Derived.IN_STOCK in searched
    wanted = {
        Derived.MOMENT: is_over
        or is_by_date
        or not searched.isdisjoint(TIMED)
        or (is_timetable(composer.schema) and outcome.result in OFFERS),
        Derived.ON_SALE: Derived.ON_SALE in searched and row.numbers.get(Derived.ON_SALE),
        Derived.LENGTH: Derived.LENGTH in searched,
        Derived.IN_STOCK: is_sold_out(composer.cells.variants(row)),
    }
    return [column for column, is_wanted in wanted.items() if is_wanted and composer.cells.has(row, column)]


def _answer(outcome: Outcome, composer: Composer) -> str:
    rows, schema = outcome.rows, composer.schema
    if outcome.result is Result.EACH:
        usual = telling_columns(rows[0], schema)[: FACTS_IN_AN_OFFER + 1]
        return " ".join(composer.facts([row], outcome.columns or usual) for row in rows)
    return composer.facts(rows, outcome.columns or _described(outcome, schema))


def _described(outcome: Outcome, schema: Schema) -> list[str]:
    """Of twins, only what they all have in common, and so nothing unless all are at hand."""
    rows = outcome.variants.get(outcome.rows[0].name, outcome.rows)
    return [] if (outcome.count or 0) > len(rows) else described_columns(rows, schema)


def _variants(twins: Sequence[Row], count: int, composer: Composer) -> str:
    """Each row by its marks or, where there are many, the values that each mark takes."""
    cells = composer.cells
    if count > PAGE and len(marks := cells.marks(twins[0])) > 1:
        return "; ".join(_values_taken(twins, column, composer) for column in marks)
    details = [cells.details(row, cells.marks(row)) or cells.name(row) for row in twins[:PAGE]]
    return shortened([f"({words})" if ", " in words else words for words in details], count)


def _values_taken(twins: Sequence[Row], column: str, composer: Composer) -> str:
    rows = list({row.cells[column]: row for row in twins if column in row.cells}.values())
    values = shortened([composer.cells.text(row, column) for row in rows[:PAGE]], len(rows))
    return f"{label(composer.schema.column(column))} {values}"


def _figure(number: float, column: Column) -> str:
    if abs(number) < 1:
        return f"{number:.3g}"
    sense = phrase_of(column).sense
    text = f"{number:.2f}" if sense is Sense.YEAR else f"{number:,.2f}"
    return text.removesuffix(".00") if sense in (Sense.PRICE, Sense.PAY) else text.rstrip("0").rstrip(".")
