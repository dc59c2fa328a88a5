"""Two Rasa processes that share nothing but Redis and PostgreSQL."""

import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import redis
import sqlalchemy

from tests.servers import postgres_url, redis_port  # noqa: F401
from tests.stack import KBServer, RasaServer, copy_of_demo, write_endpoints


def move_table_to_database(project, url, rows):
    table = sqlalchemy.Table(
        "demo_restaurants",
        sqlalchemy.MetaData(),
        *(sqlalchemy.Column(name, sqlalchemy.Text) for name in rows[0]),
    )
    engine = sqlalchemy.create_engine(url)
    with engine.begin() as connection:
        table.create(connection)
        connection.execute(table.insert(), rows)
    engine.dispose()
    kb_yml = project / "bot" / "kb.yml"
    kb_yml.write_text(
        kb_yml.read_text().replace("file: restaurants.csv", f"url: {url}\n    table: {table.name}")
    )
    (project / "bot" / "restaurants.csv").unlink()


@pytest.fixture(scope="module")
def servers(postgres_url, redis_port, demo_archive, restaurants, tmp_path_factory):  # noqa: F811
    """As docs/deployment.md sets them up."""
    project = copy_of_demo(tmp_path_factory.mktemp("replicas"))
    move_table_to_database(project, postgres_url, list(restaurants.values()))
    database = sqlalchemy.engine.make_url(postgres_url)
    kb = KBServer(project, "--actions", "bot.actions")
    first, second = RasaServer(project, demo_archive), RasaServer(project, demo_archive)
    write_endpoints(
        project,
        kb,
        lock_store={"type": "hmn_policy.HMNLockStore", "url": "127.0.0.1", "port": redis_port},
        tracker_store={
            "type": "SQL",
            "dialect": "postgresql",
            "url": database.host,
            "port": database.port,
            "username": database.username,
            "db": database.database,
        },
    )
    with ExitStack() as running:
        for server in (kb, first, second):  # one by one: the first Rasa creates the events table
            running.enter_context(server).wait()
        yield kb, first, second


def test_every_simultaneous_turn_of_one_sender_is_stored(servers, restaurants, postgres_url):  # noqa: F811
    _, *replicas = servers
    addresses = {f"What's the address of {name}?": row["address"] for name, row in restaurants.items()}
    questions = list(addresses)[:30]

    with ThreadPoolExecutor(6) as clients:
        list(clients.map(lambda at: replicas[at % 2].say("bob", questions[at]), range(len(questions))))

    engine = sqlalchemy.create_engine(postgres_url, poolclass=sqlalchemy.pool.NullPool)
    stored = "SELECT data FROM events WHERE sender_id = 'bob' AND type_name IN ('user', 'bot') ORDER BY id"
    with engine.connect() as connection:
        texts = [json.loads(data)["text"] for data in connection.scalars(sqlalchemy.text(stored))]
    assert sorted(texts[::2]) == sorted(questions)
    assert all(addresses[asked] in told for asked, told in zip(texts[::2], texts[1::2], strict=True))


def test_a_conversation_alternates_between_replicas_and_outlives_one_killed_in_mid_turn(
    servers,
    redis_port,  # noqa: F811
):
    kb, first, second = servers
    assert "Bangkok Barge" in first.say("ann", "I'd like a cheap Thai restaurant in the east")
    assert "95 Station Approach" in second.say("ann", "What's the address?")
    assert "10 Foundry Lane" in first.say("ann", "What's the address of Agave Yard?")
    assert second.say("ann", "book it for two") == "At what time?"

    kb.process.send_signal(signal.SIGSTOP)  # so that the turn stays in flight
    with ThreadPoolExecutor(1) as client, redis.Redis("127.0.0.1", redis_port, db=1) as locks:
        lost = client.submit(second.say, "ann", "7pm")
        while not (locks.exists("hmn:lock:ann") or lost.done()):
            time.sleep(0.01)
        second.kill()
        milliseconds_to_wait = locks.pttl("hmn:lock:ann")
    kb.process.send_signal(signal.SIGCONT)

    assert lost.exception()
    assert 0 < milliseconds_to_wait <= 5000
    assert "two at Agave Yard, at 8pm" in first.say("ann", "8pm")
    assert "01632 960135" in first.say("ann", "What's the phone number?")
