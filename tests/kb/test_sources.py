import csv
import io
import json

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from kb.config import KBConfig
from kb.interface import TableError
from kb.query import Query
from kb.sources import Reading, Source, read_records

CLEAN = "Name,Price,Phone\nCafé Été,€4.50,0113 496 0001\nOak & Ash,€12.00,0113 496 0002\n"
RECORDS = list(csv.DictReader(io.StringIO(CLEAN)))
seeded = settings(
    derandomize=True,
    max_examples=100,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def read(path, table=None):
    return list(read_records(Reading(Source(path, table=table))))


SAVED = {
    "semicolons.csv": CLEAN.replace(",", ";"),
    "tabs.tsv": CLEAN.replace(",", "\t"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "windows.csv": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "unicode.txt": CLEAN.replace(",", "\t").encode("utf-16"),
    "hint.csv": "sep=;\n" + CLEAN.replace(",", ";"),
    "title.csv": "Our cafés,,\nUpdated,May,\n\n" + CLEAN,
    "gaps.csv": CLEAN.replace("\n", "\n,,\n\n"),
    "padded.csv": CLEAN.replace(",", " , "),
    "totals.csv": CLEAN + "Total,€16.50,\n",
    "joined.csv": CLEAN + CLEAN.splitlines()[0],
    "fenced.csv": f"```csv\n{CLEAN}```",
    "footnote.csv": CLEAN + "\n* Prices include tax,,\nSource: the till\n",
    "sections.csv": CLEAN.replace("Café", "IN TOWN,,\nCafé").replace("Oak", "\nFurther out:,,\nOak"),
    "logins below.csv": CLEAN + "\nTill logins\nUser,Password\nmaria,hunter2\n\ntom,letmein\n",
    "wider below.csv": CLEAN + ",,\nName,Role,Days,Pay\nMaria,Cook,Mon,14\n",
    "table between.csv": CLEAN.replace("Oak", "\nName,Town\nAnn,Ely\n\nName,Price,Phone\nOak"),
    "list.json": json.dumps(RECORDS),
    "rasa.json": json.dumps({"cafe": RECORDS}),
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "list.yml": "".join(
        f"- Name: {r['Name']}\n  Price: {r['Price']}\n  Phone: {r['Phone']}\n" for r in RECORDS
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(table, name):
    assert read(table(SAVED[name], name)) == RECORDS


def test_nulls_falses_and_missing_fields_are_not_confused(store):
    rows = [
        {"name": "Oak", "stars": 4, "phone": None, "wifi": False},
        {"name": "Ash", "phone": "01", "wifi": True},
    ]
    ash, oak = store(json.dumps(rows), "inns.json").query(Query()).rows
    assert (oak.cells, oak.numbers) == ({"name": "Oak", "stars": "4", "wifi": "no"}, {"stars": 4, "wifi": 0})
    assert ash.cells == {"name": "Ash", "phone": "01", "wifi": "yes"}


def test_nested_values_become_cells_and_yaml_keeps_its_spelling(table):
    path = table("Oak:\n  country: NO\n  code: 0123\n  tags: [a, b]\n  place: {city: Oslo}\n", "inns.yml")
    assert read(path) == [
        {"name": "Oak", "country": "NO", "code": "0123", "tags": "a, b", "place city": "Oslo"}
    ]


def test_one_of_rasas_object_types_is_picked_by_name(table):
    path = table(json.dumps({"cafe": RECORDS, "hotel": [{"name": "Oak"}]}), "kb.json")
    assert KBConfig.infer(path, "hotel").schema.noun == "hotel"
    with pytest.raises(TableError, match="holds cafe, hotel"):
        read(path)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", CLEAN + "Elm,€1,200,0113\n", "line 4: 4 cells under 3 headers"),
        ("a.csv", CLEAN + '"Elm,€1\nFir,€2,01\n', "line 4: a quote is never closed"),
        ("a.csv", CLEAN + "Elm,€1", "line 4: the file stops in the middle of a row"),
        ("a.csv", "Name,Price,Price\nOak,1,2\n", "2 columns are headed 'Price'"),
        ("a.csv", "Name,Price\n", "has no rows"),
        ("a.csv", (",".join(f"c{at}" for at in range(101)) + "\n" + "x," * 100 + "x\n"), "the limit is 100"),
        ("a.json", '[\n{"name": "Oak"},', "line 2: not valid JSON"),
        ("a.json", '["Oak"]', "row 1: a row must be an object"),
        ("a.jsonl", '{"name": "Oak"}\n{"na', "line 2: not valid JSON"),
        ("a.yml", "- name: Oak\n\tprice: 1", "line 2: not valid YAML"),
        ("a.xlsx", "PK", "not a whole Excel workbook"),
        ("a.pdf", "", "can't read .pdf files"),
    ],
    ids=range(12),
)
def test_a_broken_file_is_refused_with_its_cause(store, name, content, cause):
    with pytest.raises(TableError, match=cause):
        store(content, name)


def test_a_mistyped_path_is_an_error(tmp_path):
    with pytest.raises(TableError, match="There is no table file at"):
        KBConfig.infer(tmp_path / "inss.csv")


cell = st.text("ab é,;|\t\"'\n{}%", min_size=1, max_size=6).map(lambda text: f"<{text}>")


@seeded
@given(st.lists(st.tuples(cell, cell, cell), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_any_cells_come_back_as_they_were_written(table, rows, separator):
    assume(separator != "\t" or not any("\t" in cell and "\n" in cell for row in rows for cell in row))
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("Name", "Area", "Note"), *rows])
    assert [tuple(record.values()) for record in read(table(text.getvalue()))] == rows


PIECES = ["Name", "a", "1", "2.5", "1/2/03", "€", "yes", "-", " ", ": ", "\x00", *',,,;\n\n\n"[]{}']


@seeded
@given(
    st.binary(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.sampled_from(["a.csv", "a.csv", "a.json", "a.jsonl", "a.yml"]),
)
def test_any_file_either_loads_or_gets_an_error_that_names_it(store, content, name):
    try:
        assert store(content, name).query(Query()).count > 0
    except TableError as error:
        assert name in str(error)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("windows-1250", "Győr"),
        ("windows-1250", "Gęś"),
        ("cp850", "Köln"),
        ("cp1250", "Białystok"),
        ("cp1250", "Příbor"),
        ("cp1250", "Toruń"),
        ("gbk", "绿茶"),
        ("cp1251", "Чайная"),
        ("shift_jis", "緑茶"),
    ],
)
def test_another_encoding_is_refused_with_its_line_until_it_is_named(table, saved, encoding, name):
    path = table(f"Name,Price\nOak,1\n{name},2\n".encode(encoding))
    with pytest.raises(TableError, match=r"line 3: .*`--encoding`"):
        KBConfig.infer(path)
    assert name in saved(KBConfig.infer(path, encoding=encoding))[0]


def test_a_file_in_two_encodings_is_refused_whichever_came_first(table, saved):
    with pytest.raises(TableError, match="line 3: this is not utf-8"):
        KBConfig.infer(table("Name\nCafé\n".encode() + "Été\n".encode("cp1252")))
    config = KBConfig.infer(table("Name\nCafé\n".encode("cp1252")))
    table("Name\nCafé\n".encode("cp1252") + "Été\n".encode())
    with pytest.raises(TableError, match="line 3: this is UTF-8, not windows-1252"):
        saved(config)


@pytest.mark.parametrize("separator", "\t,")
def test_a_stray_quote_swallows_no_row(table, separator):
    rows = [
        ["Name", "Size", "Price"],
        ['"Hi" Hat', '14"', "9"],
        ['"Odd', "3", "8"],
        ["Tom", '12"', "7"],
        ["Elm", "1", "6"],
    ]
    path = table("".join(separator.join(row) + "\n" for row in rows))
    assert [list(record.values()) for record in read(path)] == rows[1:]


@pytest.mark.parametrize(
    ("last", "is_kept"),
    [
        ("Total,Leeds,6", True),
        ("Total,Leeds,12", True),
        ("Total,,6", True),
        ("Total,,12", False),
        ("TOTAL,,15", False),
        ("Grand total:,,12", False),
    ],
)
def test_a_row_named_total_is_skipped_only_if_it_adds_up_and_never_silently(check, last, is_kept):
    rows, notes = check(f"Name,Town,Pumps\nShell,Ely,5\nGulf,Rye,7\n{last}\n")
    assert (len(rows), notes) == ((3, "") if is_kept else (2, "Line 4: skipped, as a row of totals."))


def test_every_skipped_line_is_reported(check):
    _, notes = check(
        "Our inns,,\nName,Area,Price\nOak,Quay,1\nName,Area,Price\n,Moor,2\nAsh,Quay,3\nElm,Moor,4\n"
    )
    assert notes.splitlines() == [
        "Line 1: skipped, as a title above the header.",
        "Line 4: skipped, as a repeat of the header.",
        "Line 5: left out, with no 'Name'.",
    ]


@pytest.mark.parametrize("second", ["", "Fare"])
def test_a_header_of_two_rows_is_joined_in_a_csv_too(table, second):
    path = table(f"Name,Fare,{second},Area\n,Single,Return,\nOak,1,2,Quay\n")
    assert read(path) == [{"Name": "Oak", "Fare Single": "1", "Fare Return": "2", "Area": "Quay"}]


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("['oak' 'elm']", "oak, elm"),
        ("['oak', nan, None]", "oak"),
        ("{'oak', 'elm'}", "oak, elm"),
        ('{"red oak",elm}', "red oak, elm"),
        ('[{"key": "_cost", "value": 3}, {"key": "wood", "value": "oak"}]', "oak"),
        ("&lt;p&gt;Oak &amp;amp; elm&lt;/p&gt;", "Oak & elm"),
        ("<!-- ask Ann -->Oak", "Oak"),
        ('<div style="display: none">ask Ann</div>Oak', "Oak"),
        ("<![CDATA[Oak]]>", "Oak"),
        ('="007"', "007"),
        ("Oak_x000D_\nElm", "Oak\nElm"),
        ("['oak', \"elm's\"]", "oak, elm's"),
        ('["oak", null, "a, b"]', "oak; a, b"),
        ("[{'id': 1, 'name': 'Oak'}, {'id': 2, 'name': 'Elm'}]", "Oak, Elm"),
        ('{"wifi": true, "pool": false}', "wifi: yes, pool: no"),
        ("[]", None),
        ('{oak,"red elm"}', "oak, red elm"),
        ("[oak, elm]", "oak, elm"),
        ("('oak', 'elm')", "oak, elm"),
        ("Fish &amp; Chips&#33;", "Fish & Chips!"),
        ("<p>One <b>bold</b> word.</p><p>Two</p><script>x()</script>", "One bold word.\nTwo"),
        ("a<br>b", "a\nb"),
        *[(text, text) for text in ("[2024] Report", "<5 or >9", "R&D", "x.example/?a=1&copy=2", "<name>")],
    ],
)
def test_exported_lists_and_html_are_told_as_plain_text(check, written, told):
    text = io.StringIO()
    csv.writer(text).writerows([("Name", "About"), ("Oak", written), ("Ash", "plain")])
    assert check(text.getvalue())[0]["Oak"].cells.get("About") == told


def test_a_list_is_searched_by_each_of_its_values(store):
    kb = store("Name,Wood\nDesk,\"['oak', 'elm']\"\nStool,['ash']\n")
    assert set(kb.values("Wood", Query()).commonest) == {"oak", "elm", "ash"}


@pytest.mark.parametrize("preamble", ["# Huts, summer\n", "Site:,Ely\nYear:,2024\n"])
def test_a_preamble_as_wide_as_the_table_is_not_its_header(check, preamble):
    rows, _ = check(f"{preamble}Name,Beds\nOak,2\nAsh,4\nAll prices include VAT,\n")
    assert {name: row.numbers for name, row in rows.items()} == {"Oak": {"Beds": 2}, "Ash": {"Beds": 4}}


@pytest.mark.parametrize(
    "document",
    [
        {"data": {"huts": [{"name": "Oak", "beds": 2}, {"name": "Ash", "beds": 4}]}, "meta": {"count": 2}},
        {"name": {"0": "Oak", "1": "Ash"}, "beds": {"0": 2, "1": 4}},
        {"Oak": {"beds": 2, "views": [{"name": "sea"}]}, "Ash": {"beds": 4}},
    ],
)
def test_rows_are_found_in_a_wrapper_in_columns_and_under_their_names(check, document):
    rows, _ = check(json.dumps(document), "huts.json")
    assert {name: row.numbers for name, row in rows.items()} == {"Oak": {"beds": 2}, "Ash": {"beds": 4}}


@pytest.mark.parametrize(
    ("header", "first", "second", "number"),
    [
        ("Weight", "1 kg", "2 kg / 4.4 lbs", 2),
        ("Weight", "1 kg", "250 g / 1 kg", None),
        ("Height", "1.5 m", "6' (1.83 m)", 1.83),
        ("Kg", "1", "500 g", 0.5),
    ],
)
def test_a_measure_is_read_in_its_columns_unit(table, saved, header, first, second, number):
    config = KBConfig.infer(table(f"Name,{header}\nOak,{first}\n"))
    table(f"Name,{header}\nOak,{first}\nAsh,{second}\n")
    assert saved(config)[0]["Ash"].numbers.get(header) == number


def test_yaml_merges_its_defaults(table):
    path = table("- &oak {name: Oak, area: Quay}\n- {<<: *oak, name: Ash}\n", "inns.yml")
    assert read(path)[1] == {"name": "Ash", "area": "Quay"}


@pytest.mark.parametrize("content", [",name,size\n0,Oak,5\n1,Ash,7\n", "name\nOak\nAsh\nElm, the elder\n"])
def test_a_narrow_header_is_not_taken_for_a_title(check, content):
    rows, notes = check(content)
    assert (rows["Oak"].cells["name"], notes) == ("Oak", "")


def test_a_field_with_no_name_gets_one(check):
    assert check('[{"": "Oak", "beds": 2}]', "inns.json")[0]["Oak"].cells == {"Column 1": "Oak", "beds": "2"}


@pytest.mark.parametrize(
    "rows",
    [
        "Topic,Answer\nReturns,Within 30 days\n\nPassword,Reset it in the app\nHours,All day\n",
        "Dish,Price,Vegan\nPie,4,\n\nSoup,ask us,Vegan\nTart,3,\n",
        "Shop,Town,Floor\nIKEA,Ely,1\nLUSH,,\nZARA,Ely,2\n",
        "Shop,Town,Floor\nBoots,Ely,1\n\nLush,,\nZara,Ely,2\n",
    ],
)
def test_a_row_that_is_only_like_a_heading_or_a_header_is_read(table, rows):
    assert len(read(table(rows))) == 3
