from dataclasses import replace
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from openpyxl.styles import PatternFill

from kb.config import KBConfig, describe
from kb.query import Condition, Operator, Query
from kb.schema import Column, Kind
from kb.store.loading import load_store

HUTS = [["Name", "Area", "Beds"], ["Oak", "Quay", 2], ["Ash", "Moor", 4], ["Elm", "Fen", 6]]


def sheet_of(rows, merges=(), book=None, title="Sheet"):
    sheet = book.create_sheet(title) if book else openpyxl.Workbook().active
    sheet.title = title
    for row in rows:
        sheet.append(row)
    for cells in merges:
        sheet.merge_cells(cells)
    return sheet


@pytest.fixture
def infer(tmp_path):
    def save_and_infer(sheet):
        sheet.parent.save(tmp_path / "huts.xlsx")
        return KBConfig.infer(tmp_path / "huts.xlsx")

    return save_and_infer


def headers(config):
    return [column.name for column in config.schema.columns]


@pytest.mark.parametrize(
    ("value", "code", "shown", "number"),
    [
        (1.259, "General", "1.259", 1.259),
        (17.988, '"£"#,##0.00', "£17.99", 17.99),
        (1.005, "0.00", "1.01", 1.01),
        (1204.5, "[$€-2] #,##0.00", "€ 1,204.50", 1204.5),
        (-5, '"$"0.00;("$"0.00)', "($5.00)", -5),
        (0, '_("$"* #,##0_);_("$"* (#,##0);_("$"* "-"_)', "$0", 0),
        (0.15, "0%", "15%", 15),
        (15, '0"%"', "15%", 15),
        (42_000, '#,##0,"k"', "42k", 42_000),
        (3_500_000, '0.0,,"M"', "3.5M", 3_500_000),
        (2.25, "# ?/?", "2 1/4", 2.25),
        (2.5, 'General" kg"', "2.5 kg", 2.5),
        (2134, "00000", "02134", None),
        (2025550143, "(000) 000-0000", "(202) 555-0143", None),
        (1, '"Yes";;"No"', "Yes", 1),
        (date(2024, 3, 1), "mmm-yy", "Mar-24", date(2024, 3, 1).toordinal()),
        (date(2024, 3, 1), "mm/dd/yyyy", "03/01/2024", date(2024, 3, 1).toordinal()),
        (date(2024, 3, 1), "mm-dd-yy", "2024-03-01", date(2024, 3, 1).toordinal()),
        (date(2024, 3, 1), "dd.mm.yyyy", "01.03.2024", date(2024, 3, 1).toordinal()),
        (datetime(2024, 3, 1, 9, 30), "mm-dd-yy", "2024-03-01", date(2024, 3, 1).toordinal()),
        (datetime(2024, 3, 1, 9, 30), "hh:mm", "09:30", 570),
        (date(2024, 3, 1), "yyyy", "2024", 2024),
        (date(2024, 3, 1), "dddd", "Friday", None),
        (2 / 3, "General", "0.6666666667", 0.6666666667),
        (-4, "0;[Red]0", "-4", -4),
        (0, '0 "kr";-0 "kr";"-" "kr"', "0 kr", 0),
        (time(15, 5), "h:mm AM/PM", "3:05 PM", 905),
        (time(0, 3, 45), "mm:ss", "03:45", 225),
        (timedelta(hours=26), "[h]:mm", "26:00", 26),
    ],
)
def test_a_cell_is_told_as_the_sheet_shows_it_and_can_be_searched_so(
    infer, saved, value, code, shown, number
):
    sheet = sheet_of([["Name", "Value"], ["Oak", value]])
    sheet["B2"].number_format = code
    config = infer(sheet)
    row = saved(config)[0]["Oak"]
    assert (row.cells["Value"], row.numbers.get("Value")) == (shown, number)
    if number is not None:
        assert load_store(config).query(Query((Condition("Value", Operator.IS, (shown,)),))).count == 1


def test_hidden_rows_and_columns_are_left_out_until_kb_yml_asks_for_them(infer, saved):
    sheet = sheet_of([[*row, extra] for row, extra in zip(HUTS, ["Rank", 3, 2, 1], strict=True)])
    sheet.column_dimensions.group("C", "D", hidden=True)
    sheet.row_dimensions[3].hidden = True
    config = infer(sheet)
    assert (headers(config), list(saved(config)[0])) == (["Name", "Area"], ["Elm", "Oak"])
    assert "Rank: {kind: number}  # is hidden" in describe(config)
    assert "Row 3: hidden, so left out" in describe(config)

    schema = replace(config.schema, columns=(*config.schema.columns, Column("Beds", Kind.NUMBER)))
    rows, _ = saved(replace(config, schema=schema, source=replace(config.source, hidden_rows=True)))
    assert rows["Ash"].numbers == {"Beds": 4}


def test_a_formula_with_no_saved_result_is_explained(infer):
    config = infer(sheet_of([["Name", "Net", "Gross"], ["Oak", 5, "=B2*2"]]))
    assert config.notes == (
        "'Gross' has formulas with no saved result. Save the workbook in a spreadsheet program.",
    )


def test_merged_cells_fill_their_range_but_a_title_or_a_heading_is_no_row(infer, saved):
    rows = [["Our huts"], *HUTS, ["Tents"], ["Fir", "Quay", 1]]
    read, notes = saved(infer(sheet_of(rows, ["A1:C1", "B3:B4", "A6:C6"])))
    assert {name: row.cells["Area"] for name, row in read.items()} == {
        "Oak": "Quay",
        "Ash": "Quay",
        "Elm": "Fen",
        "Fir": "Quay",
    }
    assert "Row 6: skipped, as a heading" in notes


@pytest.mark.parametrize(
    ("upper", "lower", "merges", "last"),
    [
        (["Name", "Fare", None, "Stop"], [None, "Day", "Week"], ["A1:A2", "B1:C1", "D1:D2"], "Stop"),
        (["Name", "Fare"], [None, "Day", "Week", "Year"], ["A1:A2", "B1:D1"], "Fare Year"),
        ([None, "Fare"], ["Name", "Day", "Week", "Stop"], ["B1:C1"], "Stop"),
        (["Name", "Fare", None, "Stop"], [None, "Day", "Week"], ["A1:A2"], "Stop"),
    ],
)
def test_a_header_of_two_rows_is_joined(infer, saved, upper, lower, merges, last):
    config = infer(sheet_of([upper, lower, ["Oak", 2, 9, 7], ["Ash", 3, 8, 6]], merges))
    assert headers(config) == ["Name", "Fare Day", "Fare Week", last]
    assert list(saved(config)[0]) == ["Ash", "Oak"]


@pytest.mark.parametrize(
    ("rows", "merges", "names"),
    [
        (
            [["Name", "Fare"], [None, "Low", "High"], [None, "day", "week"]],
            ["A1:A3", "B1:C1"],
            ["Fare Low day", "Fare High week"],
        ),
        ([["Name", "Nights"], [None, 1, 7]], ["A1:A2", "B1:C1"], ["Nights 1", "Nights 7"]),
        ([["Name", "Weight", "Beds"], [None, "kg"]], ["A1:A2"], ["Weight kg", "Beds"]),
    ],
)
def test_the_rows_that_a_tall_cell_spans_are_all_header(infer, saved, rows, merges, names):
    config = infer(sheet_of([*rows, ["Oak", 2, 9], ["Ash", 3, 8]], merges))
    assert headers(config) == ["Name", *names]
    assert list(saved(config)[0]) == ["Ash", "Oak"]


def test_a_margin_and_wide_cells_add_no_columns_and_hide_no_heading(infer, saved):
    rows = [["Name", None, "Beds"], ["Huts"], ["Oak", None, 2], ["Ash", None, 4]]
    config = infer(sheet_of([[None] * 3 + row for row in rows], ["D1:E1", "D2:F2", "D3:E3", "D4:E4"]))
    assert (headers(config), list(saved(config)[0])) == (["Name", "Beds"], ["Ash", "Oak"])


def test_the_sheet_is_named_and_so_are_the_others_and_later_ones_change_nothing(infer, saved):
    book = sheet_of(
        [["Who", "Shift", "Task", "Day"], ["Ann", "late", "till", "Mon"]], title="Staff notes"
    ).parent
    sheet_of(HUTS, book=book, title="Draft").sheet_state = "hidden"
    config = infer(sheet_of(HUTS, book=book, title="Summer"))
    assert "'Summer' is read, and not 'Staff notes', 'Draft' (hidden)" in describe(config)
    assert config.schema.noun == "hut"
    book.move_sheet(sheet_of(HUTS[:2], book=book, title="Winter"), -3)
    infer(book.active)
    assert len(saved(config)[0]) == 3


def test_a_kb_yml_that_names_no_sheet_gets_the_one_with_its_columns(infer, saved):
    sheet = sheet_of(HUTS)
    config = infer(sheet)
    sheet.parent.move_sheet(
        sheet_of([["A", "B", "C", "D"], [1, 2, 3, 4]], book=sheet.parent, title="Sums"), -1
    )
    infer(sheet)
    assert len(saved(replace(config, source=replace(config.source, table=None)))[0]) == 3


@pytest.mark.parametrize("far", ["DA1", "XFD1048576"])
def test_stray_formatting_adds_no_columns(infer, far):
    sheet = sheet_of(HUTS)
    sheet[far].fill = PatternFill("solid", fgColor="FFFF00")
    config = infer(sheet)
    assert (headers(config), config.notes) == (HUTS[0], ())


def test_a_jotting_beside_the_table_is_not_told(infer):
    sheet = sheet_of(HUTS)
    sheet["F3"] = "ask Ann"
    assert [left.column.name for left in infer(sheet).left_out] == ["Column 6"]
