import asyncio
import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import pytest
import sqlalchemy

from kb.config import KBConfig
from kb.interface import TableError
from kb.local import LocalKB
from kb.parsing.notation import Notation
from kb.query import Query
from kb.schema import Column, Kind
from tests.servers import free_port, postgres_url  # noqa: F401


def execute(url, statement):
    with sqlalchemy.create_engine(url, poolclass=sqlalchemy.pool.NullPool).begin() as connection:
        connection.execute(sqlalchemy.text(statement))


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    is_file = request.param == "sqlite"
    url = f"sqlite:///{tmp_path}/my shop.db" if is_file else request.getfixturevalue("postgres_url")
    execute(url, 'CREATE TABLE "Tent list" (name text, price numeric, dry boolean, phone text, cost int)')
    execute(url, """INSERT INTO "Tent list" VALUES ('Bivvy', 49.5, true, '0113 496 0001', 9)""")
    execute(url, """INSERT INTO "Tent list" VALUES ('Yurt', 900, false, NULL, 300)""")
    execute(url, 'CREATE VIEW tents AS SELECT name, price FROM "Tent list"')
    yield url
    execute(url, "DROP VIEW tents")
    execute(url, 'DROP TABLE "Tent list"')


def numbers(kb):
    return {row.name: dict(row.numbers) for row in asyncio.run(kb.query(Query())).rows}


def test_a_table_or_a_view_is_read(url):
    assert numbers(LocalKB(KBConfig.infer(url, "Tent list")))["Yurt"] == {"price": 900, "dry": 0}
    assert numbers(LocalKB(KBConfig.infer(url, "tents"))) == {
        "Bivvy": {"price": 49.5},
        "Yurt": {"price": 900},
    }


def test_edits_show_on_reload_or_after_the_interval(url):
    config = KBConfig.infer(url, "tents")
    patient, eager = LocalKB(config), LocalKB(replace(config, source=replace(config.source, refresh=0.05)))
    execute(url, """DELETE FROM "Tent list" WHERE name = 'Yurt'""")
    for _ in range(200):
        time.sleep(0.05)
        if len(numbers(eager)) == 1:
            break
    asyncio.run(eager.close())
    assert (len(numbers(patient)), len(numbers(eager))) == (2, 1)
    asyncio.run(patient.reload())
    assert len(numbers(patient)) == 1


def test_a_missing_table_is_named_and_its_name_is_never_sql(url):
    with pytest.raises(TableError, match=r"It has: .*Tent list.*tents"):
        KBConfig.infer(url)
    with pytest.raises(TableError, match=r"no such table|does not exist"):
        KBConfig.infer(url, 'tents"; DELETE FROM "Tent list')
    assert len(numbers(LocalKB(KBConfig.infer(url, "tents")))) == 2


@pytest.fixture
def pooled_url(postgres_url):  # noqa: F811
    """The same database behind PgBouncer, where all clients take turns on one session."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if program is None:
        pytest.skip("PgBouncer is not installed")
    port, behind = free_port(), sqlalchemy.engine.make_url(postgres_url).port
    with tempfile.TemporaryDirectory(prefix="hmn-pgbouncer-") as folder:
        Path(folder).chmod(0o755)
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={behind} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
        )
        user = "nobody" if os.geteuid() == 0 else None  # PgBouncer refuses to run as root
        with subprocess.Popen([program, "--quiet", settings], user=user) as pooler:
            try:
                for _ in range(200):
                    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                        break
                    time.sleep(0.05)
                yield f"postgresql://postgres@127.0.0.1:{port}/postgres"
            finally:
                pooler.kill()


@pytest.mark.parametrize("route", ["postgres_url", "pooled_url"])
def test_postgres_is_only_read_and_its_session_is_left_writable(request, route):
    url = request.getfixturevalue(route)
    execute(url, "CREATE SEQUENCE visits; CREATE VIEW counting AS SELECT nextval('visits') AS name")
    execute(url, "CREATE VIEW sheds AS SELECT 'Bothy' AS name")
    with pytest.raises(TableError, match="read-only"):
        KBConfig.infer(url, "counting")
    assert list(numbers(LocalKB(KBConfig.infer(url, "sheds")))) == ["Bothy"]
    execute(url, "DROP VIEW sheds; DROP SEQUENCE visits CASCADE")


def test_postgres_types_are_told_as_values(postgres_url, saved):  # noqa: F811
    execute(
        postgres_url,
        """CREATE TYPE perk AS ENUM ('sauna', 'hot tub');
        CREATE TABLE cabins (name text, has jsonb, perks perk[], fee numeric(12, 8), price numeric(8, 2),
            opens timestamptz, stay interval, floor float);
        INSERT INTO cabins VALUES ('Elk', '{"wifi": true, "pool": false, "door_code": 77}',
            '{sauna,"hot tub"}',
            0, 1.5, '2024-06-01 23:30+00', '3 days', 'NaN')""",
    )
    config = KBConfig.infer(postgres_url, "cabins")
    rows, _ = saved(replace(config, schema=replace(config.schema, timezone="Asia/Tokyo")))
    assert rows["Elk"].cells == {
        **{"name": "Elk", "has wifi": "yes", "has pool": "no", "perks": "sauna, hot tub", "fee": "0"},
        **{"price": "1.50", "opens": "2024-06-02 08:30", "stay": "3 days"},
    }
    whole = (config.schema.name_column, Column("has", Kind.TEXT))  # as version 1 listed a JSON column
    rows, _ = saved(replace(config, schema=replace(config.schema, columns=whole)))
    assert rows["Elk"].cells["has"] == "pool: no, wifi: yes"


def test_a_path_to_an_sqlite_file_is_enough_and_its_numbers_are_not_guessed_at(tmp_path, saved):
    with closing(sqlite3.connect(tmp_path / "pumps.db")) as database:
        database.executescript("CREATE TABLE oils (name, price); INSERT INTO oils VALUES ('Paraffin', 1.259)")
    config = KBConfig.infer(tmp_path / "pumps.db")
    assert saved(replace(config, notation=Notation("comma")))[0]["Paraffin"].numbers == {"price": 1.259}


def test_a_column_that_was_dropped_is_named(url):
    config = KBConfig.infer(url, "Tent list")
    execute(url, 'ALTER TABLE "Tent list" RENAME COLUMN phone TO tel')
    with pytest.raises(TableError, match="has no column 'phone'"):
        LocalKB(config)


def test_a_password_is_neither_saved_nor_shown(postgres_url, tmp_path, monkeypatch):  # noqa: F811
    execute(postgres_url, "CREATE TABLE huts (name text); INSERT INTO huts VALUES ('Bothy')")
    config = KBConfig.infer(postgres_url.replace("postgres@", "postgres:hunter2@"), "huts")
    (tmp_path / "kb.yml").write_text(config.to_yaml(tmp_path))
    assert "hunter2" not in config.to_yaml(tmp_path) + repr(config)
    with pytest.raises(TableError, match="HMN_DB_PASSWORD"):
        LocalKB.open(tmp_path / "kb.yml")
    monkeypatch.setenv("HMN_DB_PASSWORD", "p@ss/word")
    assert list(numbers(LocalKB.open(tmp_path / "kb.yml"))) == ["Bothy"]
    with pytest.raises(TableError, match="refused") as error:
        KBConfig.infer(f"postgresql://me:hunter2@127.0.0.1:{free_port()}/shop", "huts")
    assert "hunter2" not in str(error.value)


def test_a_mistyped_sqlite_path_is_an_error_and_creates_no_file(tmp_path):
    sqlite3.connect(tmp_path / "shop.db").close()
    with pytest.raises(TableError, match="no SQLite database"):
        KBConfig.infer(f"sqlite:///{tmp_path}/shpo.db", "tents")
    assert not (tmp_path / "shpo.db").exists()


def test_a_range_is_told_by_its_first_and_last_values(postgres_url):  # noqa: F811
    execute(
        postgres_url,
        "CREATE VIEW camps AS SELECT 'Oak' AS name, int4range(2, 6, '[]') AS ages,"
        " int4range(4, NULL) AS party, daterange('2024-06-01', '2024-06-05', '[]') AS season",
    )
    (row,) = asyncio.run(LocalKB(KBConfig.infer(postgres_url, "camps")).query(Query())).rows
    execute(postgres_url, "DROP VIEW camps")
    assert row.cells == {
        "name": "Oak",
        "ages": "2 to 6",
        "party": "from 4",
        "season": "2024-06-01 to 2024-06-05",
    }
