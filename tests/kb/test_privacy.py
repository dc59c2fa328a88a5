import asyncio
import csv
import io
import json

import pytest

from kb import local
from kb.config import KBConfig, describe
from kb.interface import TableError
from kb.local import LocalKB
from kb.query import Condition, Operator, Query

SHOP = "Name,Price,Unit cost,Staff notes\nKettle,£30,£11.17,zanzibar\nTeapot,£20,£7.13,zanzibar\n"


@pytest.fixture
def is_told(table):
    def infer_column(header, cell, name="shops.csv"):
        text = io.StringIO()
        csv.writer(text).writerows([("Name", "Price", header), ("Oak", "5", cell), ("Ash", "7", cell)])
        return header in [
            column.name for column in KBConfig.infer(table(text.getvalue(), name)).schema.columns
        ]

    return infer_column


@pytest.mark.parametrize(
    "header",
    """Password,admin_pwd,APIKey,accessToken,PIN,Door code,Card #,Card No.,IBAN,Sort code,SSN,Passport number,
    DOB,birth_date,Cost,Cost (£),Cost per item,costPrice,Wholesale price,Margin %,Markup,Profit,Salary,
    Supplier,Cost ex VAT,Purchase price,Production cost,Username,Food cost,Cost per kg,Invoice price,
    WiFi code,Keypad,Kitchen notes,Token (live),Lowest we will take,Parent phone,
    Internal ref,Staff comments,Notes (private),Confidential,Customer email,Home address""".split(","),
)
def test_a_private_header_is_left_out(is_told, header):
    assert not is_told(header.strip(), "2" if "ost" in header or "price" in header else "4471")


@pytest.mark.parametrize(
    "cell",
    [
        "4242 4242 4242 4242",
        "paid with 378282246310005",
        "GB82 WEST 1234 5698 7654 32",
        "000-12-3456",
        "$2b$12$" + "abcdefghij" * 5,
        "postgresql://shop:made-up@db.example/shop",
        "a1B2c3D4e5F6g7H8i9J0k1L2m3",
        "Faulty batch. Do not tell the customers",
        "Side entrance. The alarm code is 4471",
        "https://shop.example/feed?api_key=made0up",
    ],
)
def test_private_contents_are_left_out_under_any_header(is_told, cell):
    assert not is_told("Extra", cell)


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Phone", "020 7946 0101"),
        ("Email", "hello@shop.example"),
        ("Customer service phone", "020 7946 0101"),
        ("Rent", "900"),
        ("Cost", "300"),
        ("Purchase price", "250000"),
        ("Delivery cost", "£4"),
        ("Takes credit card", "yes"),
        ("Private bathroom", "ensuite"),
        ("Internal storage", "128 GB"),
        ("Key features", "light"),
        ("Pin code", "560001"),
        ("Birthplace", "Ely"),
        ("Born", "1812"),
        ("Barcode", "4006381333931"),
        ("Notes", "A confidential service for all"),
        ("Vendor", "Oakworks"),
        ("Cost per night", "3"),
        ("Trade", "plumber"),
        ("Ways to pay", "cash"),
        ("Internal finish", "oak"),
        ("Use", "Internal use only"),
        ("Instagram username", "oakcafe"),
        ("Care home address", "1 Mill Lane"),
    ],
)
def test_what_a_business_tells_its_customers_stays(is_told, header, cell):
    assert is_told(header, cell)


@pytest.mark.parametrize(
    ("header", "harmless", "private"),
    [
        ("Key", "F# minor", "9f8a7b6c5d4e3f2a"),
        ("Pass", "Day pass", "hunter2"),
        ("Pin", "3-pin", "0420"),
        ("Credentials", "MD, PhD", "ann / opensesame"),
        ("Margin", "2 cm", "35%"),
        ("Credit card", "Visa, Amex", "**** 4242"),
        ("Passport", "required", "X1234567"),
        ("Birthday", "party packages", "3 May"),
        ("Diagnosis", "£40", "asthma"),
    ],
)
def test_the_cells_settle_a_header_with_two_senses(is_told, header, harmless, private):
    assert is_told(header, harmless)
    assert not is_told(header, private)


@pytest.mark.parametrize(
    ("name", "content", "left_out"),
    [
        ("guest_houses.csv", "Name,Phone\nOak,020 7946 0101\n", []),
        ("repairs.csv", "Job,Customer,Phone,Shop phone\nJ1,Ann,07700 900123,020 7946 0101\n", ["Phone"]),
        ("tours.csv", "Name,Cost,Family price\nOak,20,60\n", []),
        ("cars.csv", "Name,Cost,Asking\nOak,900,1500\n", ["Cost"]),
    ],
)
def test_the_other_columns_and_the_title_say_whose_a_phone_or_a_cost_is(table, name, content, left_out):
    assert [left.column.name for left in KBConfig.infer(table(content, name)).left_out] == left_out


def test_what_is_private_depends_on_what_the_rows_are(is_told, table):
    assert is_told("Salary", "£30,000", "vacancies.csv")
    assert not is_told("Email", "ann@home.example", "customers.csv")
    assert not KBConfig.infer(table("Name,Cost\nOak,5\n")).left_out


def test_init_says_what_is_left_out_and_its_advice_works(table, tmp_path):
    config = KBConfig.infer(table(SHOP))
    line = "  Unit cost: {kind: number, unit: £}  # looks like a cost or margin"
    assert line in describe(config).splitlines()
    written = config.to_yaml(tmp_path)
    for edited in (f"{written}{line}\n", written.replace("#  Unit cost", "  Unit cost")):
        kb = LocalKB.open(table(edited, "kb.yml"))
        assert asyncio.run(kb.query(Query())).rows[0].cells["Unit cost"] == "£11.17"


def test_a_left_out_column_is_on_no_route(table, tmp_path):
    config = KBConfig.infer(table(SHOP))
    kb = LocalKB.open(table(config.to_yaml(tmp_path), "kb.yml"))
    said = [
        describe(config),
        config.to_yaml(tmp_path),
        asyncio.run(kb.schema()),
        asyncio.run(kb.query(Query())),
    ]
    assert "zanzibar" not in repr(said)
    assert "11.17" not in repr(said)
    assert asyncio.run(kb.find(["zanzibar"])) == [[]]
    probe = Query((Condition("Unit cost", Operator.BELOW, ("10",)),))
    for call in (kb.query(probe), kb.values("Staff notes", Query()), kb.total("Unit cost", Query())):
        with pytest.raises(TableError):
            asyncio.run(call)


@pytest.mark.parametrize(
    ("name", "content", "broken"),
    [
        ("a.csv", SHOP, "Kettle,zanzibar,zanzibar,x\nTeapot,1,2,3\n"),
        ("a.yml", "- {name: Oak, password: zanzibar}\n", "- {name: Oak, password: zanzibar: [}\n"),
    ],
)
def test_an_error_quotes_no_private_cell(table, monkeypatch, caplog, name, content, broken):
    monkeypatch.setattr(local, "SETTLE", 0.01)
    kb = LocalKB(KBConfig.infer(table(content, name)))
    table(broken, name)
    with pytest.raises(TableError):
        asyncio.run(kb.reload())
    asyncio.run(kb.close())
    assert "zanzibar" not in kb.problem + caplog.text


def test_private_fields_within_json_are_left_out(check):
    row = {
        "name": "Oak",
        "wifi": {"speed": 50, "password": "zanzibar"},
        "sizes": [{"size": "S", "margin": 9, "cost": 3}],
    }
    rows, _ = check(json.dumps([row]), "inns.json")
    assert rows["Oak"].cells == {"name": "Oak", "wifi speed": "50", "sizes": "size: S"}


def test_a_private_cell_that_slips_into_a_listed_column_is_not_told(table, saved):
    config = KBConfig.infer(table(SHOP))
    table(SHOP + "Jug,£4.19,zanzibar\nCup,£9\n")
    rows, notes = saved(config)
    assert list(rows) == ["Cup", "Kettle", "Teapot"]
    assert "Line 4: left out, as it lacks a cell" in notes
