from random import Random

import pytest
from hypothesis import given, settings

from hmn_policy.bots.table.commands import Act, Command
from hmn_policy.bots.table.outcomes import Result, is_from_user
from hmn_policy.models.inputs.vocabulary import Vocabulary
from hmn_policy.pretraining.concepts import meanings
from hmn_policy.pretraining.grammar import WORDING, Grammar, parse, wording
from hmn_policy.pretraining.simulator import Simulator, sample_questions
from kb.query import Row
from kb.schema import Column, Kind, Schema
from tests.inns import SCHEMA, inns, run
from tests.random_tables import tables


def simulate(kb, count, seed=0):
    async def play():
        return await (await Simulator.create(kb, seed)).dialogues(count)

    return run(play())


def templates(node, key=""):
    if isinstance(node, str):
        yield from () if key in ("pattern", "cells") else node.splitlines()
    else:
        for name, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from templates(child, name)


@pytest.mark.parametrize("name", sorted(path.stem for path in WORDING.glob("*.yml")))
def test_every_template_has_balanced_brackets(name):
    assert all(parse(template) for template in templates(wording(name)))


def test_what_fills_a_slot_is_never_expanded():
    assert Grammar(Random(0), {"a": ["{x}"]}).say("a", {"x": "(b|{c})"}) == "(b|{c})"


def test_a_seed_repeats_its_dialogues():
    assert simulate(inns(), 20) == simulate(inns(), 20) != simulate(inns(), 20, seed=1)


def test_a_seven_row_table_gives_practice_in_every_act_and_result():
    turns = [turn for dialogue in simulate(inns(), 2500) for turn in dialogue.turns]
    acts = {Command.parse(turn.reply, SCHEMA).act for turn in turns if is_from_user(turn.user)}
    results = {turn.user[0].text[2:-1] for turn in turns if not is_from_user(turn.user)}
    assert set(Act) - acts == {Act.TAUGHT}
    assert {result.value for result in Result} - results == {"nothing", "taught", "decline"}


@settings(derandomize=True, max_examples=25, deadline=None)
@given(tables())
def test_on_any_table_each_value_in_a_reply_can_be_copied_and_none_can_be_written(table):
    dialogues = simulate(table.kb, 30)
    for turn in (turn for dialogue in dialogues for turn in dialogue.turns):
        cells = {(row.key, column, cell) for row in turn.rows for column, cell in row.cells.items()}
        for token in turn.reply:
            assert not token.columns or token in turn.user or (token.row, *token.columns, token.text) in cells
    vocabulary = Vocabulary.build(dialogues, grounded=True)
    assert table.values.isdisjoint(vocabulary.words[: vocabulary.writable])


@pytest.mark.parametrize(
    ("column", "cell", "concept"),
    [
        (Column("Nightly rate", Kind.NUMBER, "€"), "40", "price"),
        (Column("Length", Kind.NUMBER, "km"), "4", "distance"),
        (Column("Length", Kind.NUMBER, "min"), "40", "duration"),
        (Column("Area", Kind.NUMBER, "m²"), "40", "size"),
        (Column("Reception", Kind.TEXT), "01632 960135", "phone"),
    ],
)
def test_a_columns_meaning_follows_its_header_unit_and_cells(column, cell, concept):
    schema = Schema("inn", "inns", (Column("Name", Kind.NAME), column), ("Name",))
    meant = meanings(schema, [Row("a", {"Name": "a", column.name: cell})], None)
    assert meant[column.name].concept is wording("concepts")[concept]


def test_sample_questions_are_all_different():
    assert len(set(run(sample_questions(inns(), 50)))) == 50
