"""Headers that no rule lists, and their look-alikes. A case is `header: cell | cell`, a column a line."""

import csv
import io

import pytest

from kb.config import KBConfig
from kb.english.abbreviations import spelt_out
from kb.query import Condition, Operator, Query
from kb.schema import Derived
from kb.store.trade import availability

NAMES = "Name: Ash | Box | Elm | Oak"
SOME_NONE = "7 | 0 | 13 | 2"
DATES = "2031-03-01 | 2031-03-02 | 2031-03-04 | 2031-03-09"
EARLY, LATE = "9am | 10.30am | 1pm | 6pm", "10am | 12pm | 3pm | 8pm"
HIGH, LOW = "£20 | £35 | £18 | £50", "£15 | | £12 | "
ADVICE = (
    "We refund you within ten days. | You can park behind the shop for free. | Dogs are welcome on a lead."
    " | Please book a week ahead for groups."
)
TOPICS = "Refunds | Parking | Dogs | Groups"


def as_csv(*columns):
    cells = [
        [header, *map(str.strip, rest.split("|"))] for header, rest in (c.split(": ", 1) for c in columns)
    ]
    text = io.StringIO()
    csv.writer(text).writerows(zip(*cells, strict=True))
    return text.getvalue()


@pytest.fixture
def infer(table):
    return lambda *columns, file="sheet.csv": KBConfig.infer(table(as_csv(*columns), file))


@pytest.fixture
def roles(infer):
    return lambda *columns: ", ".join(
        column.role.value if column.role else "-" for column in infer(NAMES, *columns).schema.columns[1:]
    )


@pytest.mark.parametrize(
    "column",
    [
        *(
            f"{header}: {SOME_NONE}"
            for header in (
                "Current Quantity Harbour Road, Stk Qty, QTYONHAND, Kayaks available, Portions left,"
                " In the fridge, Warehouse, Inventory (units), How many do we have?, Spots, stockLevel,"
                " Avail., Bal. in stock, Free pl."
            ).split(", ")
        ),
        "Qty: 7 | 31 | 13 | 2",
        "Places: 2 of 12 | 0 of 12 | 5 of 20 | 9 of 12",
        "Berths: 4 | FULL | 9 | 2",
        "Pitches: Sold out | Waitlist | 9 | 2",
        "Bookable: 3 left | Sold out | Plenty | Nearly full",
        "Supply: In stock | Out of stock | Low stock | In stock",
        "inventory: InStock | OutOfStock | 12 | InStock",
        "Status: Available | Sold | Available | Reserved",
        "Any left?: Y | N | Y | Y",
        "is_in_stock: 1 | 0 | 1 | 1",
    ],
)
def test_stock_is_found(roles, column):
    assert roles(column) == "stock"


@pytest.mark.parametrize(
    "column",
    [
        *(
            f"{header}: {SOME_NONE}"
            for header in (
                "Pack Qty, Qty per case, Min order quantity, Reorder level, Low stock amount, Quantity sold,"
                " Committed quantity, On order, In transit, Days left, Colours available, Parking spaces,"
                " Wheelchair spaces, Bedrooms, Stock value, Opens, Left pocket depth, Free returns"
            ).split(", ")
        ),
        "Quantity: 6 | 12 | 24 | 100",
        "Seats: 2 | 4 | 5 | 7",
        "Parking: Full | Limited | None | Limited",
        "Status: Open | Closed | Open | Open",
        "Parking available: Y | N | Y | Y",
        "Track inventory: Y | N | Y | Y",
        "Sold individually?: Y | N | Y | Y",
        "Paid in full: Y | N | Y | Y",
        "Refresh rate: 60 | 120 | 144 | 60",
        f"Deposit: {HIGH}",
        f"Delivery fee: {HIGH}",
        f"Prize money: {HIGH}",
        "Weight: 1.50 | 2.00 | 0.75 | 3.25",
        "Energy rating: 1 | 3 | 2 | 5",
        "Firmness rating: 1 | 3 | 2 | 5",
        "Reviews: 12 | 3 | 40 | 5",
        "Battery life (hrs): 8 | 12 | 30 | 6",
        f"Date harvested: {DATES}",
        f"Best before: {DATES}",
        f"Check-in: {LATE}",
        "Ages: 5-7 | 8-11 | 5-7 | 12-16",
        "Battery hours: 6-8 | 4-6 | 6-8 | 2-4",
        "Quiet day: Mon | Tue | Mon | Wed",
        f"Start of warranty: {DATES}",
        f"Insured for: {HIGH}",
        "Category ID: 1 | 1 | 2 | 2",
        "Stock photo: Y | N | Y | Y",
        "Bake time: 20 min | 35 min | 20 min | 50 min",
        "Happy hour: 4-6pm | 5-7pm | 4-6pm | 3-5pm",
        "Hours per week: 37 | 20 | 16 | 40",
        "Closed on: Monday | Sunday | Monday | Tuesday",
        "Fax: 0113 496 0001 | 0113 496 0002 | 0113 496 0003 | 0113 496 0004",
    ],
)
def test_a_look_alike_gets_no_role(roles, column):
    assert roles(column) == "-"


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ((f"On hand: {SOME_NONE}", "Available: 5 | 0 | 9 | 0"), "-, stock"),
        ((f"Stock: {SOME_NONE}", "Ideal stock: 9 | 5 | 20 | 5"), "stock, -"),
        ((f"Date: {DATES}", f"Starts: {EARLY}", f"Last admission: {LATE}"), "date, start, -"),
        (("Hours: 9-5 | 9-6 | 8-5 | 9-5", "Kitchen hours: 12-3pm | 12-2pm | 12-3pm | 1-3pm"), "hours, -"),
        ((f"Starts: {EARLY}", f"On the list: {SOME_NONE}"), "start, -"),
        (("Group size: 8 | 8 | 12 | 6", "Bkd: 8 | 0 | 3 | 5"), "capacity, booked"),
        (("Max age: 18 | 18 | 12 | 16", "Enrolled: 8 | 0 | 3 | 5"), "-, -"),
        (("Max: 2 | 2 | 4 | 1", "Sold: 80 | 10 | 31 | 5"), "-, -"),
        (("Class full?: Y | N | N | N",), "sold out"),
        ((f"Investment: {HIGH}", f"Bond: {LOW}"), "price, -"),
        (("Walk-in: 8.00 | 12.50 | 9.99 | 8.00",), "price"),
        ((f"Price ex VAT: {HIGH}", "Price inc. VAT: £24 | £42 | £21.60 | £60"), "-, price"),
        ((f"Price (each): {HIGH}", f"This week's deal: {LOW}"), "price, sale price"),
        ((f"Regular price: {HIGH}", f"Member price: {LOW}"), "price, -"),
        ((f"Price: {HIGH}", "Special edition: £60 | £70 | | £90"), "price, -"),
        ((f"Price: {HIGH}", "Discount: £2 | £5 | | "), "price, -"),
        ((f"Price: {HIGH}", "Special packaging: £2 | £5 | | "), "price, -"),
        ((f"Half day: {LOW}", f"Full day: {HIGH}"), "-, -"),
        ((f"Orig. price: {HIGH}", "Our price: £15 | £35 | £12 | £50"), "former price, price"),
        ((f"Tip-off: {EARLY}",), "start"),
        ((f"On: {DATES}", f"Tee: {EARLY}", f"Home by about: {LATE}"), "date, start, end"),
        ((f"Date: {DATES}", f"Doors: {EARLY}", f"On stage: {LATE}"), "date, -, start"),
        ((f"Date: {DATES}", f"Book by: {DATES}", f"Wheels up: {EARLY}"), "date, -, start"),
        (("Runs: Mon | Tue, Thu | Sat | Mon", "Slot: 6-7pm | 7-8pm | 9-10am | 1-2pm"), "date, start"),
        (
            ("Meets: Mon 6pm | Tue 7pm | Sat 10am | Mon 1pm", "Approx. mins: 45 | 60 | 45 | 90"),
            "start, duration",
        ),
        ((f"Unlocks at: {EARLY}", "Job title: Cook | Host | Cook | Porter"), "-, -"),
        (("When to visit: Daily 9-5 | Mon-Sat 8-6 | Mon-Fri 9-5; Sat 10-2 | Daily 10-6",), "hours"),
        ((f"We open: {EARLY}", f"We shut: {LATE}"), "opens, closes"),
        (("Untappd score: 3.8 | 4.1 | 3.5 | 4",), "rating"),
        (("Feedback /5: 3.8 | 4.1 | 3.5 | 4",), "rating"),
        (("Stock No: 1001 | 1002 | 1003 | 1004",), "id"),
        (("NZD inc GST: 45 | 52 | 80 | 160", "Allow: 0:30 | 0:45 | 1:00 | 2:30"), "price, duration"),
        (
            ("Now: AU $9.00 | AU $12.00 | AU $8.00 | AU $7.00", "Used to be: AU $11.00 | | | "),
            "price, former price",
        ),
        ((f"RRP: {HIGH}", "Ours: 15.00 | 29.99 | 12.50 | 45.00"), "former price, price"),
        ((f"Check in: {LATE}", f"Available from: {DATES}"), "-, -"),
        ((f"Start date: {DATES}", f"Stock: {SOME_NONE}"), "-, stock"),
        (
            (
                "Day: Mon | Tue | Sat | Mon",
                "From: 9:00 | 8:00 | 9:00 | 9:30",
                "To: 17:00 | 18:00 | 16:00 | 17:30",
            ),
            "date, opens, closes",
        ),
        (("Trustpilot: 3.8 | 4.1 | 3.5 | 4",), "rating"),
        (("Verdict: 4.5/5 | 3/5 | 4/5 | 5/5",), "rating"),
    ],
)
def test_columns_are_read_together(roles, columns, expected):
    assert roles(*columns) == expected


@pytest.mark.parametrize(
    ("column", "label"),
    [
        ("Contact: a@x.example | b@x.example | c@x.example | d@x.example", "email"),
        ("Bookings: a@x.example | b@x.example | c@x.example | d@x.example", "bookings email"),
        ("Front desk: 0113 496 0001 | 0113 496 0002 | (614) 555-0110 | +44 113 496 0004", "front desk phone"),
        ("Find us: 4 Loft Lane | 12 High St, Elby | 9 Mill Road | 1 Quay Street", "address"),
        ("Main pic: a.jpg | b.jpg | c.png | d.jpg", "image"),
        ("Default Supplying Brand Name: Acme | Zeta | Acme | Zeta", "supplying brand"),
        ("Branch Mgr: Jo | Al | Ed | Bo", "branch manager"),
        ("Appt Reqd: Y | N | Y | Y", "appointment required"),
        ("Latin name: Acer | Ilex | Ulmus | Quercus", ""),
        ("Barcode: 01234567890 | 01234567891 | 01234567892 | 01234567893", ""),
        ("Transmission: 4 Wheel Drive | 2 Wheel Drive | 4 Wheel Drive | 2 Wheel Drive", ""),
        ("Sat: 0900-1300 | 0900-1800 | 1000-1600 | 0900-1300", ""),
        ("C:Brand: Acme | Zeta | Acme | Zeta", "brand"),
        ("EPC: A | C | D | C", ""),
        ("pH: 6.5 | 7 | 5.5 | 6", ""),
        ("Weight (kg): 1 | 2 | 3 | 4", ""),
    ],
)
def test_a_column_is_called_by_what_it_holds_and_kb_yml_keeps_that(infer, table, tmp_path, column, label):
    config = infer(NAMES, column)
    assert config.schema.columns[1].label == label
    assert KBConfig.load(table(config.to_yaml(tmp_path), "kb.yml")).schema == config.schema


@pytest.mark.parametrize(
    ("headers", "labels"),
    [
        (("Stock (Leeds)", "Stock (York)"), ["leeds stock", "york stock"]),
        (("Qty Leeds", "Qty York"), ["quantity leeds", "quantity york"]),
        (("Product rank", "Rank"), ["", ""]),
    ],
)
def test_two_columns_never_get_one_label(infer, headers, labels):
    columns = infer(NAMES, *(f"{header}: {SOME_NONE}" for header in headers)).schema.columns
    assert [column.label for column in columns[1:]] == labels


def test_an_unnamed_option_is_known_by_its_values(infer):
    assert infer(NAMES, "Variation: Navy | Red | Oat | Red").schema.columns[1].words == ("colour",)


def test_a_measure_in_which_variants_differ_is_their_size(infer):
    schema = infer("Name: Ash | Ash | Elm | Elm", "Tin: 1L | 5L | 1L | 5L", f"Price: {HIGH}").schema
    assert (schema.variants, schema.column("Tin").words) == (("Tin",), ("size",))


@pytest.mark.parametrize(("other", "words"), [("Red", ("French",)), ("Spanish", None)])
def test_a_country_is_found_by_its_adjective_unless_such_words_are_values(infer, other, words):
    columns = infer(
        NAMES, "Origin: France | Spain | France | Peru", f"Sort: {other} | Dry | Dry | Dry"
    ).schema.columns
    assert columns[1].value_words.get("France") == words


def test_a_shops_own_row_type_is_left_out(infer):
    config = infer(NAMES, "Type: simple | variation | variation | simple")
    assert [left.column.name for left in config.left_out] == ["Type"]


def test_a_row_is_in_stock_if_any_branch_has_it(store):
    shop = store(as_csv(NAMES, f"Stock Leeds: {SOME_NONE}", "Stock York: 0 | 0 | 4 | 0"))
    rows = shop.query(Query((Condition(Derived.IN_STOCK, Operator.IS, ("yes",)),))).rows
    assert [row.name for row in rows] == ["Ash", "Elm", "Oak"]


@pytest.mark.parametrize(
    ("cell", "sign"),
    [("Almost sold out", 1), ("10+", 1), ("OutOfStock", 0), ("On loan", 0), ("2-3 weeks", None)],
)
def test_a_cell_says_whether_any_is_left(cell, sign):
    assert availability(cell) == sign


@pytest.mark.parametrize(
    ("columns", "file", "is_help"),
    [
        ((f"title: {TOPICS}", f"body: {ADVICE}"), "sheet.csv", True),
        ((f"Thing: {TOPICS}", f"Blurb: {ADVICE}", "Views: 3 | 9 | 20 | 4"), "help_centre.csv", True),
        ((f"About: {TOPICS}", f"What to say: {ADVICE}"), "sheet.csv", True),
        (
            ("In: how do I pay | can we park | do you deliver | is it far?", f"Out: {ADVICE}"),
            "sheet.csv",
            True,
        ),
        ((NAMES, f"Description: {ADVICE}"), "sheet.csv", False),
        ((f"Title: {TOPICS}", f"Body: {ADVICE}", f"Price: {HIGH}"), "sheet.csv", False),
        (
            (f"Topic: {TOPICS}", f"Abstract: {ADVICE}", "Speaker: A | B | C | D", "Room: 1 | 2 | 1 | 2"),
            "a.csv",
            False,
        ),
    ],
)
def test_a_help_sheet_is_known_by_several_signs(infer, columns, file, is_help):
    assert infer(*columns, file=file).schema.is_help_sheet is is_help


def test_neither_codes_nor_weekdays_name_the_rows(infer):
    codes, days = "Part: AB-101 | AB-102 | AB-103 | AB-104", "Day: Mon | Tue | Wed | Thu"
    assert (
        infer(codes, days, "Description: Bolt | Nut | Washer | Pin").schema.name_column.name == "Description"
    )


def test_a_customers_phone_is_private_under_any_header(infer):
    phones = "Ring on: 0113 496 0001 | 0113 496 0002 | 0113 496 0003 | 0113 496 0004"
    assert [left.column.name for left in infer(NAMES, phones, file="customers.csv").left_out] == ["Ring on"]


@pytest.mark.parametrize(
    ("word", "whole"),
    [
        ("rmng", "remaining"),
        ("addr", "address"),
        ("unitprice", "unit price"),
        ("star", "star"),
        ("sku", "sku"),
    ],
)
def test_a_shortened_word_is_spelt_out(word, whole):
    assert spelt_out(word) == whole
