import json
import sqlite3
from contextlib import closing

import pytest
from openpyxl import Workbook

from kb.config import KBConfig, describe, is_config
from kb.config.several import infer_tables
from kb.interface import TableError
from kb.local import LocalKB
from kb.query import Query
from kb.schema import Role
from tests.inns import run

BOATS = [("Name", "Berths"), ("Wren", "2"), ("Skua", "6")]
PORTS = [("Name", "Coast"), ("Oban", "west"), ("Wick", "east")]


def roles(tmp_path, text):
    (path := tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
    schema = KBConfig.infer(path).schema
    return schema.name_column.name, {c.name: c.role for c in schema.having(Role.ANSWER, Role.DESCRIPTION)}


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("Q,A\nOpening times,9 to 5\nDogs,Welcome\n", "Q", "A"),
        (
            "Id,Section,They ask,We say\n1,Post,Is post free?,It is free on all orders.\n"
            "2,Post,Is it fast?,It takes two days or so.\n",
            "They ask",
            "We say",
        ),
        (
            "Details,Topic\nSend it back within a month.,Returns\nWe post to all of Europe.,Shipping\n",
            "Topic",
            "Details",
        ),
        (
            "Title,Response\nReturns,Send it back within a month.\nShipping,We post to Europe.\n",
            "Title",
            "Response",
        ),
    ],
)
def test_a_help_sheet_is_known_by_its_headers_or_its_cells(tmp_path, text, question, answer):
    assert roles(tmp_path, text) == (question, {answer: Role.ANSWER})


def test_talks_on_a_topic_are_no_help_sheet_and_only_their_prose_is_a_description(tmp_path):
    text = """Topic,Seats,Abstract,Address,Find us,Link
Bees,20,How a hive decides where to swarm.,The Old Mill on Long Lane,12 Long Lane in Upper Town,https://a.example/b
Moths,30,Why the moths come to a lamp.,The New Hall by West Gate,3 West Gate in Lower Town,https://a.example/m
"""
    assert roles(tmp_path, text) == ("Topic", {"Abstract": Role.DESCRIPTION})


def test_several_tables_come_back_from_kb_yml_as_they_were_inferred(files, kb_yml):
    inferred, loaded = infer_tables(files[::-1][:1] + files[:2]), KBConfig.load(kb_yml)

    assert is_config(kb_yml)
    assert loaded.schema.tables == ("classes", "teachers", "help")  # a help sheet is never the first
    assert [table.schema for table in loaded.tables] == [table.schema for table in inferred.tables]
    assert {c.name: c.refers_to for t in loaded.tables for c in t.schema.columns if c.refers_to} == {
        "Teacher": "teachers"
    }
    assert "refers to teachers" in describe(loaded) and "is a help sheet" in describe(loaded)


def test_one_table_keeps_the_plain_kb_yml(files, tmp_path):
    assert infer_tables(files[:1]).to_yaml(tmp_path) == KBConfig.infer(files[0]).to_yaml(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("refers_to: teachers", "refers_to: tutors", "'tutors', which is no other table"),
        ("tables:", "noun: class\ntables:", "`noun` belongs under a table's name"),
        ("file: help.csv", "fiel: help.csv", "table 'help'.*unknown field `fiel`"),
    ],
)
def test_a_mistake_in_kb_yml_is_named(kb_yml, old, new, cause):
    kb_yml.write_text(kb_yml.read_text().replace(old, new))
    with pytest.raises(TableError, match=cause):
        KBConfig.load(kb_yml)


def workbook(folder):
    book = Workbook()
    book.remove(book.active)
    for title, rows in {
        "Boats": BOATS,
        "Internal": BOATS,
        "Ports": PORTS,
        "Bids": PORTS,
        "Blank": [],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book["Bids"].sheet_state = "hidden"
    book.save(path := folder / "fleet.xlsx")
    return path


def database(folder):
    with closing(sqlite3.connect(path := folder / "fleet.db")) as connection, connection:
        for name, (header, *rows) in {"boats": BOATS, "ports": PORTS}.items():
            connection.execute(f"CREATE TABLE {name} ({', '.join(header)})")
            connection.executemany(f"INSERT INTO {name} VALUES (?, ?)", rows)
    return path


def lists(folder):
    tables = {"boats": BOATS, "ports": PORTS}
    document = {
        name: [dict(zip(rows[0], row, strict=True)) for row in rows[1:]] for name, rows in tables.items()
    }
    (path := folder / "fleet.json").write_text(json.dumps(document))
    return path


@pytest.mark.parametrize("write", [workbook, database, lists])
def test_all_the_tables_of_a_source_are_taken_but_not_the_hidden_or_internal(tmp_path, write):
    kb = LocalKB(infer_tables([write(tmp_path)], all_sheets=True))

    assert run(kb.schema()).tables == ("boats", "ports")
    assert [row.name for row in run(run(kb.table("ports")).query(Query())).rows] == ["Oban", "Wick"]


def test_each_table_follows_its_own_edits_and_one_can_be_added_while_serving(files, kb_yml, tmp_path):
    kb = LocalKB.open(kb_yml)
    files[1].write_text(files[1].read_text() + "Ines Roy,ines@studio.example,555 0114,Lyon\n")
    (ports := tmp_path / "ports.csv").write_text("\n".join(map(",".join, PORTS)))
    kb_yml.write_text(infer_tables([*files, ports]).to_yaml(tmp_path))

    assert run(run(kb.table("teachers")).query(Query())).count == 4
    assert run(run(kb.table("ports")).query(Query())).count == 2
    with pytest.raises(TableError, match=r"no table 'rooms'\. There are: classes, teachers, ports, help"):
        run(kb.table("rooms"))
