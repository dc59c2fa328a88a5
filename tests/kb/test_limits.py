"""Small files that would cost gigabytes or hours, read in a process whose memory and CPU time are capped."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

CAPPED = """
import json, resource, sys
import inflect, kb.sources.database, kb.sources.excel
from kb.config import KBConfig
from kb.interface import TableError
from kb.store.loading import load

used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 200_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for path in sys.argv[1:]:
    try:
        outcome = f"rows: {load(KBConfig.infer(path)).store.rows.size}"
    except TableError as error:
        outcome = str(error)
    print(json.dumps(outcome), flush=True)
"""
LONG = 100_000


def workbook(old, new):
    """A small workbook, with one change to its sheet's XML."""
    book, plain, changed = openpyxl.Workbook(), BytesIO(), BytesIO()
    for row in (["Name", "Area"], ["Oak", 111], ["Ash", 222]):
        book.active.append(row)
    book.save(plain)
    with ZipFile(plain) as source, ZipFile(changed, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(
                name, source.read(name).replace(old, new) if "sheet1" in name else source.read(name)
            )
    return changed.getvalue()


def many_copies():
    """One long cell, merged down over thousands of rows."""
    rows = "".join(f'<row r="{at}"><c r="A{at}"><v>{at}</v></c></row>' for at in range(5, 9000))
    long = f'<row r="4"><c r="B4" t="str"><v>{"a" * LONG}</v></c></row>'
    merge = '<mergeCells><mergeCell ref="B4:B9000"/></mergeCells>'
    return workbook(b"</sheetData>", f"{long}{rows}</sheetData>{merge}".encode())


def aliases(levels):
    lists = (f"l{at + 1}: &l{at + 1} [{', '.join([f'*l{at}'] * 9)}]\n" for at in range(levels))
    return f"l0: &l0 ha\n{''.join(lists)}rows: [{{name: Oak, about: *l{levels}}}]\n"


def with_cell(cell):
    return f"Name\tAbout\tPrice\nOak\t{cell}\t{cell}\nAsh\tshort\t5\n{cell}\tshort\t6\n"


RUNS = [" ", "1", "1 ", "1,", "a", "(", "<p>", "<p ", "[", "&a", "$", "one ", "a@", "A1", "a/", "-", "'"]
FILES = {
    "aliases.yml": (aliases(12), "aliases unpack to over the limit"),
    "deep.yml": ("[" * LONG, "nest"),
    "circular.yml": ("- &row {name: Oak, next: *row}", "not valid YAML"),
    "deep.json": ("[" * LONG, "nested too deeply"),
    "names.json": (json.dumps([{"n" * LONG: dict.fromkeys(range(9000), 1)}]), "over 500 characters"),
    "sparse.json": (json.dumps([{f"c{at}": 1} for at in range(9000)]), "the limit is 100"),
    "wide.csv": ("Name,Beds" + "," * LONG + "\n" + "Oak,1\n" * 5000, "rows: 5000"),
    "long.csv": (with_cell("a" * 2 * LONG), "over the limit of 131,072"),
    "quotes.csv": ("Name,Area\n" + 'a","b\n' * 20_000, "line"),
    "packed.xlsx": (workbook(b"111", b"1" * 30_000_000), "unpacks to over the limit"),
    "merged.xlsx": (
        workbook(b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="B2:CV1048576"/></mergeCells>'),
        "rows: 2",
    ),
    "copies.xlsx": (many_copies(), "more text than the limit"),
    "blanks.xlsx": (
        workbook(b"</sheetData>", b"<row>" + b"<c/>" * 700_000 + b"</row></sheetData>"),
        "more cells",
    ),
    "far.xlsx": (workbook(b'r="3"', b'r="1048576"'), "rows: 2"),
    **{f"run{at}.tsv": (with_cell(f"{run * (LONG // len(run))}x"), "rows: 3") for at, run in enumerate(RUNS)},
    "gap.tsv": (with_cell(f"a{' ' * LONG}b"), "rows: 3"),
    "endless.db": (b"", "more steps than the limit"),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for name, (content, _) in FILES.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with closing(sqlite3.connect(folder / "endless.db")) as database:
        endless = (
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) AS name FROM n"
        )
        database.execute(f"CREATE VIEW huts AS {endless}")
    paths = [folder / name for name in FILES]
    printed = subprocess.run([sys.executable, "-c", CAPPED, *paths], stdout=subprocess.PIPE, text=True).stdout
    return dict(zip(FILES, map(json.loads, printed.splitlines()), strict=False))


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("name", FILES)
def test_a_small_file_is_read_or_refused_within_the_caps(outcomes, name):
    assert FILES[name][1] in outcomes.get(name, "the process was stopped")
