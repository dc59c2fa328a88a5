import asyncio
import operator

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from kb.http.wire import read_request
from kb.interface import TableError
from kb.local import LocalKB
from kb.query import Condition, Operator, Order, Page, Query, Total, Values
from kb.schema import Column, Kind, Schema
from kb.store.store import Store


def where(column, test, *values):
    return Query((Condition(column, Operator(test), values),), limit=500)


def names(store, query):
    return [row.name.split()[0] for row in store.query(query).rows]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (where("Area", "is", "harbor", "NORTH MOOR"), ["Bed", "Château", "Drover's", "Tidewrack"]),
        (where("Area", "is", "Atlantis"), []),
        (where("Area", "is", "x' OR '1'='1"), []),
        (where("Name", "is", "the egret"), ["The"]),
        (where("Amenities", "is", "gym"), ["Bed", "The"]),
        (where("Amenities", "not", "gym", "pool"), ["Marram", "Tidewrack"]),
        (where("Parking", "not", "yes"), ["Bed", "Château", "Marram"]),
        (where("Stars", "not", "three"), ["Château", "Drover's", "The"]),
        (where("Stars", "is", "one"), ["Drover's"]),
        (where("Price per night", "<", "ninety euros"), ["Drover's", "Marram"]),
        (where("Price per night", ">=", "1.2k"), ["The"]),
        (where("Comfort", ">", "small"), ["Château", "The"]),
        (Query(keys=("Tidewrack Inn", "Gone")), ["Tidewrack"]),
        (Query(keys=()), []),
        (
            Query(order=Order("Comfort", descending=True), without=("The Speckled Egret",), limit=1),
            ["Château"],
        ),
    ],
)
def test_conditions_take_values_as_people_write_them(inns, query, expected):
    assert names(inns, query) == expected


@pytest.mark.parametrize(
    ("cells", "test", "value", "count"),
    [
        ("900 g|1.1 kg|2 kg", "<=", "1100 grams", 2),
        ("45 min|1h 30m|2 hours", "<=", "an hour and a half", 2),
        ("800 m|1.5 km|12 km", "<", "one mile", 2),
        ("4,5|1,200|3,25", "is", "1,200", 1),
        ("4,5|1,200|3,25", ">", "3.2", 2),
        ("1.250,00 €|950,00 €|1.100 €", ">", "€1,200", 1),
        ("free|$5|$8", "<", "5 bucks", 1),
        ("7:00 pm|8:30 pm|10:00 pm", ">", "8", 2),
        ("07:00|09:30|18:00", "<", "9am", 1),
        ("25/03/2024|01/04/2024|02/01/2025", "is", "April", 1),
        ("03/25/2024|04/01/2024|01/02/2025", ">", "2024", 1),
        ("5 Mar 2023|March 6, 2023|2023-03-07", "<=", "6th of March", 2),
        ("-5|-2.5|3", "<", "-3", 1),
    ],
)
def test_numbers_are_compared_across_units_and_spellings(store, cells, test, value, count):
    rows = "".join(f"Thing {at};{cell}\n" for at, cell in enumerate(cells.split("|")))
    assert store(f"Name;Amount\n{rows}").query(where("Amount", test, value)).count == count


def test_values_that_differ_only_in_signs_stay_apart():
    kb = Store(SCHEMA, [{"name": name, "tags": name} for name in ("<5", ">5", "1-2", "12")])
    for value in ("<5", ">5", "1-2", "12"):
        assert names(kb, where("tags", "is", value)) == names(kb, where("name", "is", value)) == [value]
        assert [mention.value for mention in kb.find([f"size {value}"])[0]] == [value]


def test_a_unit_is_not_ignored_where_the_column_states_none(store):
    films = store("Name,Duration\nOak,95\nAsh,140\n")
    assert names(films, where("Duration", "<", "100 minutes")) == ["Oak"]
    with pytest.raises(TableError, match="2 hours"):
        films.query(where("Duration", "<", "2 hours"))


def test_a_row_tells_its_cells_as_spelt_and_leaves_out_empty_ones(inns):
    (row,) = inns.query(Query(keys=("Bed & Bike",))).rows
    assert (row.cells["Price per night"], "Stars" in row.cells) == ("on request", False)
    assert row.numbers == {"Comfort": 0, "Parking": 0}


def test_values_are_counted_among_the_rows_that_fit(inns):
    assert inns.values("Amenities", where("Stars", ">=", "4")).commonest[0] == "pool"
    assert inns.values("Area", Query(keys=("Marram House",))) == Values(1, ("Old Town",))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (where("Notes", "not", "quiet"), "only be searched with `is`"),
        (where("Colour", "is", "red"), "not a column that can be searched"),
        (where("Stars", "<", "many"), "'many' is not a value"),
        (where("Price per night", "<", "$50"), "is not a value"),
        (where("Area", "<", "Harbour"), "no scale"),
        (where("Area", "is", *["Harbour"] * 201), "200 values at most"),
        (Query(order=Order("Area")), "not a number or a scale"),
    ],
)
def test_a_query_that_makes_no_sense_is_an_error_and_not_an_empty_page(inns, query, cause):
    with pytest.raises(TableError, match=cause):
        inns.query(query)


SCHEMA = Schema(
    "part",
    "parts",
    (Column("name", Kind.NAME), Column("tags", Kind.CATEGORY, several=True), Column("size", Kind.NUMBER)),
    ("name",),
)
TESTS = {"is": operator.eq, "not": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt}
tags = st.sets(st.sampled_from(["red", "tin", "oak"]))
sizes = st.integers(-2, 3)


def test_columns_outside_the_schema_are_neither_told_nor_matched():
    kb = LocalKB.from_records(SCHEMA, [{"name": "Bolt", "supplier": "Zenith"}])
    assert asyncio.run(kb.query(Query())).rows[0].cells == {"name": "Bolt"}
    assert asyncio.run(kb.find(["Zenith"])) == [[]]


def test_the_best_rows_are_found_however_far_down_they_lie():
    records = [{"name": f"p{at}", "size": str(at), "tags": "tin" if at < 3 else "oak"} for at in range(6000)]
    query = Query(where("tags", "is", "tin").conditions, Order("size", descending=True))
    assert names(Store(SCHEMA, records), query) == ["p2", "p1", "p0"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.tuples(tags, st.none() | sizes), max_size=12),
    st.tuples(tags, st.booleans(), st.sampled_from(list(TESTS)), sizes, st.booleans(), st.integers(0, 4)),
)
def test_a_query_agrees_with_a_plain_scan_and_survives_the_wire(rows, asked):
    wanted, negated, test, size, descending, limit = asked
    table = {f"part {99 - at}": row for at, row in enumerate(rows)}
    records = [
        {"name": n, "tags": ", ".join(t), "size": "" if s is None else str(s)} for n, (t, s) in table.items()
    ]
    conditions = (
        Condition("tags", Operator.NOT if negated else Operator.IS, tuple(wanted)),
        Condition("size", Operator(test), (str(size),)),
    )
    query = Query(conditions, Order("size", descending), limit=limit)
    page = Store(SCHEMA, records).query(read_request(to_builtins(query), Query))

    fitting = sorted(
        (-own_size if descending else own_size, name)
        for name, (own_tags, own_size) in table.items()
        if own_tags
        and bool(own_tags & wanted) != negated
        and own_size is not None
        and TESTS[test](own_size, size)
    )
    assert (page.count, [row.key for row in page.rows]) == (
        len(fitting),
        [name for _, name in fitting[:limit]],
    )
    assert read_request(to_builtins(page), Page) == page


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.sampled_from(["is", "<", "size", "tags", "name", "2", "red"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["conditions", "column", "operator", "values", "order", "keys", "limit"]), inner
        )
    ),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(json_values)
def test_any_json_is_either_a_query_or_a_clear_error(data):
    try:
        query = read_request(data, Query)
    except TableError as error:
        assert "Query" in str(error)
    else:
        assert read_request(to_builtins(query), Query) == query


def test_an_offset_skips_rows_and_leaves_the_count(inns):
    query = Query(order=Order("Price per night"), offset=1, limit=2)
    assert (names(inns, query), inns.query(query).count) == (["Marram", "Tidewrack"], 6)
    assert names(inns, Query(offset=6)) == []


def test_a_total_is_of_all_the_rows_that_fit_and_have_a_number(inns):
    assert inns.total("Price per night", Query(limit=1)) == Total(5, 1545)
    assert inns.total("Stars", where("Area", "is", "North Moor")) == Total(1, 1)
    with pytest.raises(TableError, match="'Area' is not a number"):
        inns.total("Area", Query())
