import pytest

from kb.config import KBConfig
from kb.query import Query
from kb.store.loading import load, load_store

INNS = """\
Name,Area,Type,Stars,Price per night,Comfort,Parking,Amenities,Phone,Notes
Marram House,Old Town,guesthouse,3,€70,small,no,"sauna, garden",0113 496 0001,Quiet at night in the Harbour
The Speckled Egret,Old Town,hotel,5,"€1,200",large,yes,"pool, sauna, gym",0113 496 0002,
Château Élise,Harbour,hotel,4,€160,medium,no,pool,0113 496 0003,
Tidewrack Inn,Harbour,guesthouse,3,€90,,yes,garden,,
Drover's Rest,North Moor,hostel,1,€25,small,,,0113 496 0005,
Bed & Bike,North Moor,hostel,,on request,small,no,gym,0113 496 0006,
"""


@pytest.fixture
def table(tmp_path):
    """Writes a file and returns its path."""

    def write(content, name="inns.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def store(table):
    """Loads a table as `hmn init` would."""
    return lambda *file: load_store(KBConfig.infer(table(*file)))


@pytest.fixture
def saved(table, tmp_path):
    """Saves a config as kb.yml, and loads from that. Returns the rows by name, and the notes as text."""

    def reopen(config):
        loaded = load(KBConfig.load(table(config.to_yaml(tmp_path), "kb.yml")))
        rows = loaded.store.query(Query(limit=500)).rows
        return {row.name: row for row in rows}, "\n".join(loaded.notes)

    return reopen


@pytest.fixture
def check(table, saved):
    """Likewise for a file, by way of the kb.yml that `hmn init` would write."""
    return lambda *file: saved(KBConfig.infer(table(*file)))


@pytest.fixture(scope="session")
def inns_text():
    return INNS


@pytest.fixture
def inns(store):
    return store(INNS)


@pytest.fixture
def kb_yml(table):
    """A kb.yml beside inns.csv."""
    path = table(INNS)
    return table(KBConfig.infer(path).to_yaml(path.parent), "kb.yml")
