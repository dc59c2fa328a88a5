import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from hmn_policy.cli.kb import app
from kb.config import KBConfig
from kb.interface import TableError
from kb.parsing.notation import Notation
from kb.query import Query
from kb.schema import Column, Kind, Schema
from kb.sources import Source
from kb.store.loading import load_store


@pytest.fixture
def infer(table):
    def infer_column(header, cells):
        rows = "".join(f"Thing {at}\t{cell}\n" for at, cell in enumerate(cells.split("|")))
        return KBConfig.infer(table(f"Name\t{header}\n{rows}", "things.tsv"))

    return infer_column


@pytest.mark.parametrize(
    ("header", "cells", "kind", "unit"),
    [
        ("Price", "€5|€1,200|free", "number", "€"),
        ("Weight (kg)", "1.5|2|n/a", "number", "kg"),
        ("price_usd", "5|7", "number", "$"),
        ("Release year", "1999|2004", "number", ""),
        ("Length", "320 pages|1,100 pages", "number", "pages"),
        ("Rating", "4.5/5|3/5", "number", ""),
        ("Starts", "9am|18:30", "number", "time"),
        ("Due", "05/03/2024|25/03/2024", "number", "date"),
        ("Start date", "44280|44300", "number", "date"),
        ("Wifi", "Y|N|", "yes/no", ""),
        ("in_stock", "1|0", "yes/no", ""),
        ("Delivers", "0|0", "yes/no", ""),
        ("Stock", "0|0|1", "number", ""),
        ("Weight", "2.2 lbs (1 kg)|(3 kg)|7 lb 4 oz|11 lbs (5 kg)", "number", "lbs"),
        ("Height", "5ft 3in|6'1\"", "number", "ft"),
        ("Rating", "4.5 (120 reviews)|3 (8 reviews)", "number", ""),
        ("posted_date", "20230914|20240229", "number", "date"),
        ("Opened", "44280|44300", "number", "date"),
        ("Mass", "9.500E+01|1.25E-03", "number", ""),
        ("Fuel", "1,459 €|1,389 €", "number", "€"),
        ("Population", "20230914|19999999", "number", ""),
        ("Album", "Songs in the Key of Oak|21 Years On the Road", "category", ""),
        ("Bedrooms", "1|1|0|2", "number", ""),
        ("Author", "Jane Austen|Chinua Achebe|Ursula K. Le Guin", "category", ""),
        ("Dress code", "casual|casual|formal", "category", ""),
        ("Contact", "0113 496 0001|(555) 010-0199", "text", ""),
        ("Zip", "90210|10001", "text", ""),
        ("Product ID", "17|23", "text", ""),
        ("Site", "https://a.example|www.b.example", "text", ""),
        ("Where", "12 Mill Lane|4 High Street", "text", ""),
        ("Location", "52.2010,0.1260|52.2176,0.2249", "text", ""),
        ("Hours", "9am-5pm|9am-5pm|10:00-18:00", "text", ""),
        ("Fee", "$5|€5|£5", "text", ""),
        ("Verdict", "A fine place to spend a day|Not worth the long trip", "text", ""),
    ],
)
def test_kinds_and_units_come_from_headers_and_cells(infer, header, cells, kind, unit):
    column = infer(header, cells).schema.column(header)
    assert (column.kind.value, column.unit) == (kind, unit)


@pytest.mark.parametrize(
    ("cells", "several"),
    [("oak, elm|elm|ash, oak", True), ("oak; elm|ash", True), ("Austen, Jane|Achebe, Chinua", False)],
)
def test_lists_are_told_from_values_with_a_comma(infer, cells, several):
    assert infer("Wood", cells).schema.column("Wood").several is several


def test_well_known_scales_get_their_order_and_everyday_words(infer):
    price = infer("Price", "Expensive|Cheap|Moderate").schema.column("Price")
    assert price.scale == ("Cheap", "Moderate", "Expensive")
    assert "mid-range" in price.value_words["Moderate"]
    assert "budget" in infer("Cost", "$$$|$").schema.column("Cost").value_words["$"]
    grade = infer("Grade", "hard|moderate|easy").schema.column("Grade")
    assert (grade.scale, "moderate" in grade.value_words) == (("easy", "moderate", "hard"), False)


@pytest.mark.parametrize(
    ("name", "content", "noun", "plural"),
    [
        ("our_libraries_2024.csv", "Name\nOak\n", "library", "libraries"),
        ("movies.csv", "Title\nOak\n", "movie", "movies"),
        ("Yoga Classes.csv", "Name\nOak\n", "class", "classes"),
        ("data.csv", "Name\nOak\n", "option", "options"),
        ("CamRestDB.csv", "Name\nOak\n", "option", "options"),
        ("CamRestDB.csv", "name,type\nOak,restaurant\nAsh,restaurant\n", "restaurant", "restaurants"),
        ("children.csv", "Name\nOak\n", "child", "children"),
        ("wolves.csv", "Name\nOak\n", "wolf", "wolves"),
        ("buses.csv", "Name\nOak\n", "bus", "buses"),
        ("courses.csv", "Name\nOak\n", "course", "courses"),
        ("hotel_prices.csv", "Name\nOak\n", "hotel", "hotels"),
        ("knowledge_base_data.json", '{"canoe": [{"name": "Oak"}]}', "canoe", "canoes"),
        ("tents.json", '{"results": [{"name": "Oak"}]}', "tent", "tents"),
        ("export.csv", "Dish name\nStew\n", "dish", "dishes"),
    ],
)
def test_the_noun_comes_from_the_file_or_the_table(table, name, content, noun, plural):
    schema = KBConfig.infer(table(content, name)).schema
    assert (schema.noun, schema.plural) == (noun, plural)


def test_duplicate_names_get_a_key_that_is_no_row_number(table):
    schema = KBConfig.infer(table("id,Price,Town,Name\n1,5,Ely,Oak\n2,6,Rye,Oak\n3,7,Ely,Ash\n")).schema
    assert (schema.name_column.name, schema.key) == ("Name", ("Name", "Town"))


def test_a_date_that_reads_two_ways_is_not_guessed(infer, table):
    config = infer("Due", "01/02/2024|03/04/2024")
    assert config.schema.column("Due").kind is Kind.TEXT
    assert "'01/02/2024'" in config.notes[0]
    searchable = config.to_yaml(config.source.path.parent).replace("kind: text", "kind: number")
    with pytest.raises(TableError, match="day/month or month/day"):
        load_store(KBConfig.load(table(searchable, "kb.yml")))
    rows = load_store(KBConfig.load(table(searchable + "dates: month-first\n", "kb.yml"))).query(Query()).rows
    assert rows[1].numbers["Due"] - rows[0].numbers["Due"] == 62


def test_a_dot_that_reads_two_ways_is_pointed_out(infer):
    config = infer("Price", "€1.200|€950")
    assert "read as thousands" in config.notes[0]
    assert load_store(config).query(Query()).rows[0].numbers == {"Price": 1200}


words = st.text(min_size=1, max_size=5) | st.sampled_from(["no", "~", "a: b", "- x", "#", "$$", "1.0", "..."])


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(words, words, words)
def test_kb_yml_keeps_any_header_and_value(table, tmp_path, header, value, word):
    category = Column(header, Kind.CATEGORY, word, True, (value,), (word,), {value: (word,)}, "is {value}")
    schema = Schema(
        word, value, (Column("The name", Kind.NAME), category), ("The name", header), "Asia/Tokyo"
    )
    source = Source(tmp_path / "a b.csv", table=word, encoding="gbk", separator="\t", hidden_rows=True)
    config = KBConfig(schema, source, Notation("comma"), {header: Notation(dates="month-first")})
    assert KBConfig.load(table(config.to_yaml(tmp_path), "kb.yml")) == config


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version: 2", "version: 3", "reads `version: 2`"),
        ("noun:", "nuon:", "unknown field `nuon`. There are: file"),
        ("noun:", "timezone: London\nnoun:", "`timezone` must be a name"),
        ("decimal: point", "decimal: dot", "one of point, comma"),
        ("kind: text", "kind: text\n    phrase: is {price}", "only placeholder"),
        ("kind: text", "kind: prose", "column 'Phone': Invalid enum value 'prose'.*one of name, category"),
        ("kind: name", "kind: text", "exactly one column"),
        ("key: [Name]", "key: [Id]", "`key` names 'Id'"),
        ("file: inns.csv", "url: sqlite:///a.db", "`url` and `table`"),
        ("  Stars:", "  Area:", "'Area' appears twice"),
    ],
)
def test_a_mistake_in_kb_yml_names_the_file_and_the_setting(kb_yml, old, new, cause):
    kb_yml.write_text(kb_yml.read_text().replace(old, new))
    with pytest.raises(TableError, match=rf"kb\.yml.*{cause}"):
        KBConfig.load(kb_yml)


def test_check_shows_how_a_table_or_its_kb_yml_is_read(kb_yml):
    for path in (kb_yml, kb_yml.with_name("inns.csv")):
        output = CliRunner().invoke(app, ["check", str(path), "--rows", "6"]).output
        assert "Rows: 6" in output
        assert "Price per night: €1,200  (1200)" in output
        assert "Price per night: on request  (no number)" in output


@pytest.mark.parametrize(
    ("name", "content", "column"),
    [
        ("claims.csv", "claim_id,amount,state\nC81,5,Open\nC92,7,Paid\nC97,7,Lost\n", "claim_id"),
        ("data.csv", "day,ticket_no,colour\n2024-03-01,5512,red\n2024-03-02,5513,blue\n", "ticket_no"),
        ("orders.csv", "Order,Buyer\n#81,Ann Lee\n#92,Bo Yu\n", "Order"),
        ("books.csv", "book_id,Heading\n1,Oak\n2,Ash\n", "Heading"),
        ("data.csv", "Talk,Topic\nOak; Ash,wood\nElm,bark\nFir,\nYew,sap\n", "Talk"),
    ],
)
def test_the_name_is_what_tells_rows_apart_and_never_a_status(table, name, content, column):
    assert KBConfig.infer(table(content, name)).schema.name_column.name == column


RELEASED = """\
version: 1
file: inns.csv
decimal: Comma
noun: inn  # what one row is
plural: inns
key: Name, Area
columns:
  Name: name
  Area:
    kind: Category
    several: yes
    unit:
    words: district, part of town
    values:
      "Old Town": historic centre
      "no": [none]
  Size: {kind: category, scale: [small, large]}
  Price: {kind: number, unit: €}
  Opened: {kind: number, unit: date}
  Door code: text
"""


def test_a_kb_yml_of_version_1_opens_whole(table):
    rows = (
        "Name;Area;Size;Price;Opened;Door code\nCafé;Quay;small;€1.200;01/02/2024;77\nOak;;;€5;25/02/2024;\n"
    )
    table(rows.encode("cp1252"))
    config = KBConfig.load(table(RELEASED, "kb.yml"))
    other_words = {"Old Town": ("historic centre",), "no": ("none",)}
    columns = (
        Column("Name", Kind.NAME),
        Column(
            "Area", Kind.CATEGORY, several=True, words=("district", "part of town"), value_words=other_words
        ),
        Column("Size", Kind.CATEGORY, scale=("small", "large")),
        Column("Price", Kind.NUMBER, "€"),
        Column("Opened", Kind.NUMBER, "date"),
        Column("Door code", Kind.TEXT),
    )
    assert config.schema == Schema("inn", "inns", columns, ("Name", "Area"))
    cafe, oak = load_store(config).query(Query()).rows
    assert (cafe.name, cafe.numbers["Price"], cafe.cells["Door code"]) == ("Café", 1200, "77")
    assert oak.numbers["Opened"] - cafe.numbers["Opened"] == 24
    assert "'Door code' looks like a password" in config.notes[0]


def test_serving_does_not_import_inflect(kb_yml):
    probe = "import sys, kb.local; kb.local.LocalKB.open(sys.argv[1]); assert 'inflect' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", probe, kb_yml]).returncode == 0
