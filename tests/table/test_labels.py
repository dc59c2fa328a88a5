import pytest

from hmn_policy.lang.en.labels import label, with_unit
from kb.schema import Column, Kind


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
