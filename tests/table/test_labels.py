import pytest

from hmn_policy.lang.en.labels import label, with_unit
from hmn_policy.lang.en.phrases import Sense, phrase_of
from kb.schema import Column, Kind, Role


@pytest.mark.parametrize(
    ("header", "kind", "expected"),
    [
        ("Weight (kg)", Kind.NUMBER, "weight"),
        ("price_usd", Kind.NUMBER, "price"),
        ("Price per night", Kind.NUMBER, "price per night"),
        ("Duration in minutes", Kind.NUMBER, "duration"),
        ("hasWifi", Kind.YES_NO, "wifi"),
        ("Online?", Kind.YES_NO, "online"),
        ("ADOPTION FEE", Kind.NUMBER, "adoption fee"),
        ("ISBN", Kind.TEXT, "ISBN"),
    ],
)
def test_a_header_reads_as_ordinary_words(header, kind, expected):
    assert label(Column(header, kind)) == expected


@pytest.mark.parametrize(
    ("cell", "unit", "expected"),
    [
        ("1.2", "kg", "1.2 kg"),
        ("1.2 kg", "kg", "1.2 kg"),
        ("40", "€", "€40"),
        ("12", "%", "12%"),
        ("7", "", "7"),
    ],
)
def test_a_cell_gets_its_unit_once(cell, unit, expected):
    assert with_unit(cell, Column("x", Kind.NUMBER, unit)) == expected


@pytest.mark.parametrize(
    ("column", "cell", "said", "sense"),
    [
        (Column("Tip-off", Kind.NUMBER, "time", role=Role.START), "7pm", "starts at 7pm", Sense.WHEN),
        (Column("Untappd", Kind.NUMBER, role=Role.RATING), "4.1", "4.1", Sense.RATING),
        (Column("Find us", Kind.TEXT, label="address"), "4 Loft Lane", "is at 4 Loft Lane", Sense.ADDRESS),
        (Column("Spots", Kind.NUMBER, label="spots left"), "1", "has 1 spot left", None),
        (Column("Spots", Kind.NUMBER, label="spots left"), "FULL", "is listed as FULL", None),
    ],
)
def test_a_cell_is_stated_by_its_label_or_else_its_role(column, cell, said, sense):
    assert (phrase_of(column).saying(cell), phrase_of(column).sense) == (said, sense)
