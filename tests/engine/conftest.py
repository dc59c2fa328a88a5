import csv
from dataclasses import replace

import pytest

from hmn_policy.bots.engine import Engine
from hmn_policy.dialogue import Message
from kb.config import KBConfig
from kb.local import LocalKB
from tests.inns import run
from tests.stack import ROOT


@pytest.fixture(scope="session")
def schema():
    """The demo's restaurants, as a bot's only table."""
    return replace(KBConfig.load(ROOT / "bot/kb.yml").schema, name="", tables=())


@pytest.fixture(scope="session")
def engine(demo_model):
    return Engine.load(demo_model)


@pytest.fixture
def records():
    with (ROOT / "bot/restaurants.csv").open(encoding="utf-8") as file:
        return {record["name"]: record for record in csv.DictReader(file)}


@pytest.fixture
def say(engine, schema, records):
    """Chats with the demo over `records` as they are at each turn."""

    def say(text):
        say.messages.append(Message("user", text))
        reply = run(engine.reply(say.messages, LocalKB.from_records(schema, records.values())))
        say.messages.append(Message("bot", reply.text or "Sorry.", reply.metadata))
        return reply

    say.messages = []
    return say
