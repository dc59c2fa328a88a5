"""A project with an invented table, and conversations about it in ordinary text."""

import json
import shutil
import subprocess
from random import Random

import pytest

from tests.stack import BIN

FOODS = ("thai", "greek", "cuban", "polish", "korean", "french")
NAMES = ("lotus leaf", "olive grove", "casa verde", "amber hall", "silver pear", "petit nid")
STREETS = ("Mill", "Quay", "Abbey", "Orchard", "Station", "Bridge")
ROWS = [
    {"Name": name, "Food": food, "Address": f"{11 + i} {street} Road Old Town", "Phone": f"01632 96000{i}"}
    for i, (name, food, street) in enumerate(zip(NAMES, FOODS, STREETS, strict=True))
]
KB_YML = """version: 2
file: rows.json
noun: restaurant
plural: restaurants
key: [Name]
columns:
  Name: {kind: name}
  Food: {kind: category}
  Address: {kind: text}
  Phone: {kind: text}
"""


def conversation(random):
    row = random.choice(ROWS)
    opening = " ".join(random.choices(["Hello,", "Hi,", "Well,", "Right,", "OK,", "So,"], k=2))
    food = row["Food"].title()
    details = [
        ("Where is it?", f"It is at {row['Address'].removesuffix(' Old Town').lower()}, in Lowbridge."),
        ("And the number?", f"You can ring {row['Phone'].replace(' ', '-')}."),
    ]
    first = (f"{opening} any {food} food?", f"I think {row['Name'].title()} has good {food} food.")
    return [first, *random.sample(details, random.randint(1, 2))]


def events_of(turns):
    return [
        {"event": speaker, "text": text}
        for turn in turns
        for speaker, text in zip(("user", "bot"), turn, strict=True)
    ]


@pytest.fixture(scope="session")
def conversations():
    random = Random(0)
    return list(dict.fromkeys(tuple(conversation(random)) for _ in range(160)))[:120]


@pytest.fixture(scope="session")
def original_project(tmp_path_factory, conversations):
    folder = tmp_path_factory.mktemp("conversations")
    (folder / "rows.json").write_text(json.dumps(ROWS))
    project = folder / "project"
    subprocess.run([BIN / "hmn", "init", project, "--table", folder / "rows.json"], check=True)
    (project / "bot/kb.yml").write_text(KB_YML)
    trackers = [{"events": events_of(turns)} for turns in conversations]
    (project / "bot/dialogues/trackers.json").write_text(json.dumps(trackers))
    return project


@pytest.fixture
def project(original_project, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(original_project, tmp_path / "project"))
    return tmp_path / "project"
