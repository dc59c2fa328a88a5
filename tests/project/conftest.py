import shutil
from importlib import metadata

import pytest

STOCK_PROJECT = metadata.distribution("rasa").locate_file("rasa/cli/initial_project")
TABLE = """\
Name,Area,Type,Price per night,Phone
Alder House,Harbour,guesthouse,€70,01632 960001
Birch Court,Old Town,hotel,€120,01632 960002
Cedar Bunks,Harbour,hostel,€25,01632 960003
Damson Lodge,Old Town,guesthouse,€85,01632 960004
Elm Towers,Harbour,hotel,€190,01632 960005
Fig Tree Beds,Old Town,hostel,€30,01632 960006
"""


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "hotels.csv"
    path.write_text(TABLE, encoding="utf-8")
    return path


@pytest.fixture
def stock_project(tmp_path, monkeypatch):
    """The files that `rasa init` copies, as the current folder."""
    project = shutil.copytree(STOCK_PROJECT, tmp_path / "stock", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.chdir(project)
    return project


@pytest.fixture
def contents():
    """Everything under a folder, to compare before and after."""
    return lambda folder: {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
