import asyncio
from dataclasses import replace
from datetime import date

import pytest

from kb import local
from kb.config import KBConfig
from kb.local import LocalKB
from kb.parsing.notation import Notation
from kb.query import Query

PRICES = 'Name,Price\nDesk,"$1,300"\nRug,$60\n'


def day(*parts):
    return date(*parts).toordinal()


def test_init_writes_down_how_the_file_is_read(table, tmp_path):
    path = table("Name;Price;Due\nCafé;4,5;25/03/2024\n".encode("cp1252"))
    lines = KBConfig.infer(path).to_yaml(tmp_path).splitlines()
    assert {"encoding: windows-1252", "separator: ;", "decimal: comma", "dates: day-first"} <= set(lines)


@pytest.mark.parametrize(
    ("first", "added", "kept", "odd", "note"),
    [
        ('"$1,300"', '"$2,75"', 1300, 2.75, "'$2,75' in 'Value' goes against `decimal: point`"),
        ('"1.300,00"', "2.75", 1300, 2.75, "goes against `decimal: comma`"),
        ("25/03/2024", "12/31/2024", day(2024, 3, 25), day(2024, 12, 31), "goes against `dates: day-first`"),
        ("2024-03-25", "01/02/2024", day(2024, 3, 25), None, "goes against `dates: year-first`"),
        ("$5", "€5", 5, None, "can't be read as a number"),
        ("yes", "maybe", 1, None, "neither yes nor no"),
    ],
)
def test_an_odd_cell_is_reported_with_its_line(table, saved, first, added, kept, odd, note):
    config = KBConfig.infer(table(f"Name,Value\nOak,{first}\n"))
    table(f"Name,Value\nOak,{first}\n\nAsh,{added}\n")
    rows, notes = saved(config)
    assert (rows["Oak"].numbers["Value"], rows["Ash"].numbers.get("Value")) == (kept, odd)
    assert notes.startswith("Line 4: ")
    assert note in notes


def test_kb_yml_wins_however_many_cells_disagree(table, saved):
    config = KBConfig.infer(table('Name,Price,Due\nDesk,"$1,300",01/02/2024\nRug,$6,25/02/2024\n'))
    table('Name,Price,Due\nDesk,"$1,300",01/02/2024\nA,"$2,75",12/30/2024\nB,"$3,5",12/31/2024\n')
    assert saved(config)[0]["Desk"].numbers == {"Price": 1300, "Due": day(2024, 2, 1)}


def test_what_kb_yml_leaves_open_is_settled_by_the_first_load(table, monkeypatch):
    monkeypatch.setattr(local, "SETTLE", 0.01)
    table(PRICES)
    kb = LocalKB.open(table("version: 1\nfile: inns.csv\ncolumns: {Name: name, Price: number}", "kb.yml"))
    table(PRICES + 'A,"$2,75"\nB,"$3,5"\n')
    asyncio.run(kb.reload())
    assert asyncio.run(kb.query(Query(keys=("Desk",)))).rows[0].numbers == {"Price": 1300}
    assert "Line 4: '$2,75'" in kb.warnings[0]
    asyncio.run(kb.close())


def test_columns_can_differ_in_notation(check):
    rows, notes = check(
        "Name;From;To;Fee;Score\nOak;25/03/2024;03/25/2024;1.200,50;4.5\nAsh;01/02/2024;01/02/2024;1.300;3.125\n"
    )
    assert rows["Ash"].numbers == {
        "From": day(2024, 2, 1),
        "To": day(2024, 1, 2),
        "Fee": 1300,
        "Score": 3.125,
        "_date and time": day(2024, 2, 1),
    }
    assert not notes


@pytest.mark.parametrize(
    ("name", "content"),
    [("oils.json", '[{"Name": "Oak", "Price": 1.250}]'), ("oils.yml", "- {Name: Oak, Price: 1.250}")],
)
def test_a_typed_number_is_never_guessed_at(table, saved, name, content):
    config = KBConfig.infer(table(content, name))
    assert not config.notes
    for notation in (config.notation, Notation("comma")):
        assert saved(replace(config, notation=notation))[0]["Oak"].numbers == {"Price": 1.25}


def test_a_moment_moves_into_the_time_zone_of_kb_yml(table, saved):
    config = KBConfig.infer(table("Name,Starts\nOak,2024-06-01T23:30:00Z\n"))
    rows, _ = saved(replace(config, schema=replace(config.schema, timezone="Europe/Oslo")))
    assert rows["Oak"].cells["Starts"] == "2024-06-02 01:30"
