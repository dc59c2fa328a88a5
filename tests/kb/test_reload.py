import asyncio
import gc
import threading
import time
import weakref

import pytest

from kb import local
from kb.config import KBConfig
from kb.interface import TableError
from kb.local import LocalKB
from kb.query import Query
from kb.store.loading import load_store

TWIN = "Marram House,Harbour,hostel,1,€20,small,no,,0113 496 0009,\n"


@pytest.fixture
def kb(kb_yml, monkeypatch, tmp_path_factory):
    monkeypatch.setattr(local, "SETTLE", 0.01)
    monkeypatch.setattr(local, "PATIENCE", 30)
    monkeypatch.chdir(kb_yml.parent)
    opened = LocalKB.open("kb.yml")
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    yield opened
    asyncio.run(opened.close())


def rows(kb, *keys):
    return asyncio.run(kb.query(Query(keys=keys or None, limit=500))).rows


def test_the_next_call_sees_an_edit_from_any_folder(kb, table, inns_text):
    table(inns_text.replace("€70", "€75").replace("Tidewrack Inn", "Samphire Inn"))
    assert rows(kb, "Marram House")[0].cells["Price per night"] == "€75"
    assert rows(kb, "Tidewrack Inn") == ()
    assert asyncio.run(kb.find(["samphire"]))[0][0].value == "Samphire Inn"


def test_sorting_the_file_changes_nothing(kb, table, inns_text):
    before = rows(kb)
    header, *lines = inns_text.splitlines(keepends=True)
    table(header + "".join(reversed(lines)))
    assert rows(kb) == before


def test_a_new_row_with_an_old_name_leaves_the_old_key_its_meaning(kb, table, inns_text):
    (original,) = rows(kb, "Marram House")
    table(inns_text.replace("\n", "\n" + TWIN, 1))
    assert rows(kb, "Marram House") == (original,)
    (twin,) = (row for row in rows(kb) if row.name == original.name and row != original)
    assert len({row.key for row in rows(kb)}) == 7

    table("".join(line for line in inns_text.splitlines(keepends=True) if "Marram" not in line) + TWIN)
    assert rows(kb, twin.key) == (twin,)
    table(inns_text)
    assert rows(kb, twin.key) == ()


def test_a_process_that_never_saw_the_old_table_offers_both_twins(kb_yml, table, inns_text):
    table(inns_text + TWIN)
    assert len(rows(LocalKB.open(kb_yml), "Marram House")) == 2


def test_identical_rows_are_all_kept(store):
    page = store("Name,Size\nOak,1\nOak,1\nOak,1\n").query(Query())
    assert page.count == len({row.key for row in page.rows}) == 3


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "has no rows"),
        (lambda text: text.splitlines()[0], "has no rows"),
        (lambda text: text[: text.index("hotel,4")], "middle of a row"),
        (lambda text: text.encode() + "Café Noir,Harbour\n".encode("cp1252"), "line 8: this is not utf-8"),
        (lambda text: text.replace("Stars", "Rating"), "no column 'Stars'. If the columns have changed"),
        (None, "no table file"),
    ],
)
def test_a_damaged_file_leaves_the_last_good_table_in_service(kb, table, inns_text, caplog, damage, cause):
    before = rows(kb)
    table(damage(inns_text)) if damage else table("").unlink()
    assert rows(kb) == before
    assert cause in caplog.text
    assert cause in kb.problem
    with pytest.raises(TableError):
        asyncio.run(kb.reload())

    table(inns_text + TWIN)
    assert (len(rows(kb)), kb.problem) == (7, None)


def test_a_column_taken_out_of_kb_yml_is_no_longer_told(kb, kb_yml, caplog):
    kb_yml.write_text(kb_yml.read_text().replace("  Phone:\n    kind: text\n    role: id\n", ""))
    assert "Phone" not in rows(kb)[0].cells
    assert "has changed" in caplog.text


def test_an_idle_table_follows_edits_until_it_is_dropped(kb_yml, table):
    others = set(threading.enumerate())
    kb = LocalKB.open(kb_yml)
    (watcher,) = set(threading.enumerate()) - others
    table("")
    for _ in range(200):
        if not kb.problem:
            time.sleep(0.05)
    assert "has no rows" in kb.problem
    del kb
    watcher.join(10)
    assert not watcher.is_alive()


def test_a_replaced_store_is_freed_at_once(kb_yml):
    config = KBConfig.load(kb_yml)
    gc.disable()
    try:
        store = load_store(config)
        store.find(["marram"])
        store.query(Query())
        old_rows = weakref.ref(store.rows)
        store = load_store(config, store)
        assert old_rows() is None
    finally:
        gc.enable()


def test_deleting_a_row_and_blanking_the_last_cell_goes_live_as_do_later_edits(kb, table, inns_text):
    edited = "".join(line for line in inns_text.splitlines(keepends=True) if "Tidewrack" not in line)
    table(edited.replace("0113 496 0006", ""))
    assert (len(rows(kb)), "Phone" in rows(kb, "Bed & Bike")[0].cells) == (5, False)
    table(edited.replace("0113 496 0006", "0113").replace("€70", "€75"))
    assert rows(kb, "Marram House")[0].cells["Price per night"] == "€75"
    assert (kb.problem, kb.warnings) == (None, ())


@pytest.mark.parametrize("left", [0, 2])
def test_a_sharp_drop_goes_live_and_is_flagged_until_the_rows_are_back(kb, table, inns_text, caplog, left):
    table("".join(inns_text.splitlines(keepends=True)[: left + 1]))
    assert len(rows(kb)) == left
    asyncio.run(kb.reload())
    assert f"dropped from 6 rows to {left}" in kb.warnings[0]
    assert kb.warnings[0] in caplog.text
    table(inns_text)
    assert (len(rows(kb)), kb.warnings) == (6, ())
