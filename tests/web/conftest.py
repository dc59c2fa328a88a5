import csv
import html
from itertools import product

import pytest
import requests

from hmn_policy.project.changes import apply
from hmn_policy.project.new import plan_project
from kb.config import KBConfig
from tests.browser import MARKUP, browser, page  # noqa: F401
from tests.stack import BIN, Server

KB_YML = """\
version: 2
file: inns.csv
noun: inn
plural: inns
key: [Name]
columns:
  Name: {kind: name}
  Area: {kind: category}
  Price: {kind: number, unit: €}
  Phone: {kind: text}
  Opened: {kind: number, unit: date}
  Notes: {kind: text}
  Photo: {kind: text}
"""
NOTES = html.escape(html.escape(MARKUP))  # the KB drops tags, even escaped ones, and reads these as text
TREES = "Alder Birch Cedar Damson Elder Fennel Gorse Hazel Ivy Juniper Larch Maple".split()
HOUSES = "Rest Yard Loft Nook Gate Barn Court Lodge Hall Mill".split()


@pytest.fixture(scope="session")
def new_project(tmp_path_factory):
    """Makes a project of 120 inns, which get dearer down the table. kb.yml leaves out their door codes."""

    def new_project(proactive=False):
        folder = tmp_path_factory.mktemp("inns")
        (folder / "kb.yml").write_text(KB_YML, encoding="utf-8")
        with (folder / "inns.csv").open("w", encoding="utf-8", newline="") as file:
            table = csv.writer(file)
            table.writerow(["Name", "Area", "Price", "Phone", "Opened", "Notes", "Photo", "Door code"])
            for at, name in enumerate(map(" ".join, product(TREES, HOUSES))):
                area, photo = ("Quay", "Heath")[at % 2], f"https://pictures.invalid/{at}.jpg"
                table.writerow([name, area, 40 + at, f"555 0{at:03}", "2020-03-01", NOTES, photo, "secret"])
        apply(plan_project(folder / "project", KBConfig.load(folder / "kb.yml"), False, proactive))
        return folder / "project"

    return new_project


@pytest.fixture(scope="session")
def project(new_project):
    return new_project()


@pytest.fixture(scope="session")
def server(project):
    with Server([BIN / "hmn", "chat", "--web"], project) as server:
        server.wait()
        yield server


@pytest.fixture
def post(server):
    """As the page would, but for the headers that are given."""

    def post(name, body, **headers):
        return session.post(f"{server.url}/api/{name}", json=body, headers={"Origin": server.url, **headers})

    with requests.Session() as session:
        session.trust_env = False  # no proxy
        yield post
