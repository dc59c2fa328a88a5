import asyncio
import shutil
import sqlite3

import pytest

from hmn_policy.cli.project import init
from hmn_policy.project.changes import Change, ProjectError, apply
from kb.config import KBConfig
from kb.interface import TableError
from kb.local import LocalKB
from kb.query import Query


def test_init_prints_what_it_inferred_and_every_file_that_it_made(table, tmp_path, capsys):
    init(tmp_path / "mybot", [str(table)])

    printed = capsys.readouterr().out
    assert "one hotel" in printed
    assert "number, €" in printed
    assert all(f"created {path}" in printed for path in (tmp_path / "mybot").rglob("*") if path.is_file())


def test_a_project_carries_its_copy_of_the_table_when_it_moves(table, tmp_path):
    init(tmp_path / "mybot", [str(table)])
    moved = (tmp_path / "mybot").rename(tmp_path / "moved")

    source = KBConfig.load(moved / "bot/kb.yml").source.path
    assert source == moved / "bot/hotels.csv"
    assert source.read_bytes() == table.read_bytes()


def test_a_linked_table_is_used_where_it_is(table, tmp_path):
    init(tmp_path / "mybot", [str(table)], link=True)

    assert KBConfig.load(tmp_path / "mybot/bot/kb.yml").source.path == table
    assert not (tmp_path / "mybot/bot/hotels.csv").exists()


def test_a_table_that_is_in_the_bot_folder_already_is_not_a_clash(table, tmp_path):
    (tmp_path / "mybot/bot").mkdir(parents=True)
    inside = shutil.copy(table, tmp_path / "mybot/bot")

    init(tmp_path / "mybot", [inside])

    assert KBConfig.load(tmp_path / "mybot/bot/kb.yml").source.path.samefile(inside)


def test_a_named_encoding_is_kept_for_the_copy(tmp_path):
    (tmp_path / "inns.csv").write_text("Name,Town\nŽlutý Dům,Plzeň\nŠipka,Třebíč\n", encoding="windows-1250")

    init(tmp_path / "mybot", [str(tmp_path / "inns.csv")], encoding="windows-1250")

    page = asyncio.run(LocalKB.open(tmp_path / "mybot/bot/kb.yml").query(Query()))
    assert {row.cells["Town"] for row in page.rows} == {"Plzeň", "Třebíč"}


def test_a_database_table_is_read_in_place(tmp_path):
    with sqlite3.connect(tmp_path / "shop.db") as database:
        database.execute("CREATE TABLE teas AS SELECT 'Assam' AS name, 4 AS price UNION SELECT 'Sencha', 6")

    init(tmp_path / "mybot", [f"sqlite:///{tmp_path}/shop.db"], sheet=["teas"], noun="blend")

    config = KBConfig.load(tmp_path / "mybot/bot/kb.yml")
    assert (config.source.table, config.schema.noun) == ("teas", "blend")


@pytest.mark.parametrize("name", ["config.yml", "data/rules.yml", "bot/kb.yml", "bot/hotels.csv"])
def test_init_changes_nothing_rather_than_overwrite_a_file(name, table, tmp_path, contents):
    mine = tmp_path / "mybot" / name
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    before = contents(tmp_path)

    with pytest.raises(ProjectError, match=name):
        init(tmp_path / "mybot", [str(table)])
    assert contents(tmp_path) == before


def test_init_keeps_a_repositorys_own_gitignore(table, tmp_path):
    (tmp_path / ".gitignore").write_text("mine")

    init(tmp_path, [str(table)])

    assert (tmp_path / ".gitignore").read_text() == "mine"


def test_a_bad_table_leaves_no_folder_behind(table, tmp_path):
    table.write_text("")

    with pytest.raises(TableError, match=r"hotels\.csv"):
        init(tmp_path / "mybot", [str(table)])
    assert not (tmp_path / "mybot").exists()


def test_a_write_that_fails_undoes_the_earlier_ones(tmp_path, contents):
    (tmp_path / "old.yml").write_text("old")
    before = contents(tmp_path)
    changes = [
        Change(tmp_path / "deep/down/new.yml", b"new"),
        Change(tmp_path / "old.yml", b"edited", ("a line",)),
        Change(tmp_path / "vanished.yml", b"edited", ("a line",)),
    ]

    with pytest.raises(FileNotFoundError):
        apply(changes)
    assert contents(tmp_path) == before
