import pytest

from kb.config import KBConfig, describe
from kb.interface import TableError
from kb.parsing.weeks import rules_in
from kb.query import Condition, Operator, Order, Query
from kb.schema import Derived


@pytest.mark.parametrize(
    ("content", "roles"),
    [
        ("Variant Price,RRP,Inventory Qty\nA,4,5,0\nB,6,9,3", "price, former price, stock"),
        ("List price,Sale price,Barcode\nA,4,3,501234567890\nB,6,5,501234567891", "price, sale price, id"),
        ("Was,Now,Item #\nA,5,4,2041\nB,,6,2057", "former price, price, id"),
        ("Ticket,Deposit\nA,£4,£9\nB,£6,£8", "price, -"),
        ("Adult fare,Child fare,Postal code\nA,4,2,AB1 2CD\nB,6,3,EF3 4GH", "-, -, -"),
        ("Seats,Capacity,Status\nA,4,100,new\nB,7,200,used", "-, -, -"),
        ("Event date,Begins,Minutes\nA,2031-01-02,10:00,45\nB,2031-01-03,11:00,60", "date, start, duration"),
        ("Released,Runtime (min),Ends\nA,2031-01-02,90,10:00\nB,2031-01-03,95,11:00", "-, duration, -"),
        ("sat_open,sat_close,Closed on\nA,09:00,17:00,Monday\nB,10:00,16:00,Friday", "opens, closes, date"),
    ],
)
def test_roles_are_inferred_and_survive_kb_yml(table, tmp_path, content, roles):
    config = KBConfig.infer(table(f"Name,{content}\n"))
    assert ", ".join(c.role.value if c.role else "-" for c in config.schema.columns[1:]) == roles
    assert KBConfig.load(table(config.to_yaml(tmp_path), "kb.yml")).schema == config.schema


@pytest.mark.parametrize(
    ("content", "variants"),
    [
        ("Brand,Flavour,Price\nA,X,lime,2\nA,X,cola,3\nB,Y,lime,2", ("Flavour",)),
        ("Day,Teacher\nA,Monday,Jo\nA,Friday,Al\nB,Monday,Jo", ("Day",)),
        ("Town,Size\nA,Elby,large\nA,Wick,small\nB,Elby,small", ()),
        ("Departs,To\nA,07:00,Elby\nA,09:00,Elby\nB,08:00,Wick", ()),
    ],
)
def test_rows_of_one_name_are_variants_unless_they_are_branches_or_journeys(table, content, variants):
    assert KBConfig.infer(table(f"Name,{content}\n")).schema.variants == variants


def test_the_summary_shows_roles_and_variants(table):
    summary = describe(KBConfig.infer(table("Name,Size,Stock\nA,S,2\nA,M,0\n")))
    assert "number, role: stock" in summary
    assert "count as one, and differ in Size." in summary


@pytest.mark.parametrize(
    ("entry", "error"),
    [("role: price", "is for a column whose kind is number"), ("role: cost", "must be one of id, price")],
)
def test_a_wrong_role_is_refused(table, entry, error):
    path = table(f"version: 2\nfile: x.csv\ncolumns:\n  Name: name\n  A: {{kind: text, {entry}}}\n", "kb.yml")
    with pytest.raises(TableError, match=error):
        KBConfig.load(path)


@pytest.mark.parametrize(
    ("cell", "start", "end"),
    [
        ("9-5", 9, 17),
        ("6-8pm", 18, 20),
        ("11-2pm", 11, 14),
        ("noon to midnight", 12, 24),
        ("22:00-06:00", 22, 30),
        ("0900-1730", 9, 17.5),
        ("6-22", 6, 22),
    ],
)
def test_a_range_of_times_is_put_in_the_right_half_of_the_day(cell, start, end):
    [(_, [period], _)] = rules_in(cell)
    assert (period.start / 60, period.end / 60) == (start, end)


@pytest.mark.parametrize(
    "query",
    [
        Query((Condition(Derived.DAY, Operator.IS, ("soon",)),)),
        Query((Condition(Derived.TIME, Operator.IS, ("10:00",)),)),
        Query((Condition(Derived.IN_STOCK, Operator.IS, ("yes",)),)),
        Query(order=Order(Derived.MOMENT, since="then")),
    ],
)
def test_a_derived_column_that_cannot_answer_is_the_callers_error(store, query):
    with pytest.raises(TableError):
        store("Name,Date\nA,2031-01-02\nB,2031-01-03\n").query(query)


def test_variants_are_found_in_a_table_too_long_to_look_at_whole(table):
    lines = "".join(f"Item {row // 2},{'SM'[row % 2]},1\n" for row in range(41_000))
    assert KBConfig.infer(table(f"Name,Size,Stock\n{lines}")).schema.variants == ("Size",)


def test_a_programme_is_named_by_what_is_on_though_its_rooms_and_people_differ_more(table):
    lines = "Time,Room,Host,Film\n10:00,Ash,Jo,Up\n12:00,Box,Al,Up\n14:00,Elm,Ed,Heat\n16:00,Oak,Bo,Heat\n"
    schema = KBConfig.infer(table(lines, "showings.csv")).schema
    assert (schema.name_column.name, schema.noun, schema.variants) == ("Film", "film", ("Time",))


@pytest.mark.parametrize(
    ("headers", "roles"),
    [
        ("Retail GBP,Special", "price, sale price"),
        ("MRP (₹),Offer (₹)", "price, sale price"),
        ("A$,Child", "price, -"),
    ],
)
def test_a_price_that_only_some_rows_have_is_a_sales_if_its_header_agrees(table, headers, roles):
    columns = KBConfig.infer(table(f"Name,{headers}\nA,9,7\nB,6,\nC,5,\n")).schema.columns[1:]
    assert ", ".join(column.role.value if column.role else "-" for column in columns) == roles


def test_a_product_is_named_by_what_goes_with_its_description_and_varies_in_what_tells_its_rows_apart(table):
    rows = [
        f"X{at}{tin},{style},{tin},A long and loving sentence about nothing but {style}."
        for at, style in enumerate(("Ash", "Elm", "Oak"))
        for tin in (10, 25)
    ]
    schema = KBConfig.infer(table("\n".join(["Item #,Style,Tin,About", *rows]), "stock.csv")).schema
    assert (schema.name_column.name, schema.variants) == ("Style", ("Tin",))
