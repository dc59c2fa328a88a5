"""A Shopify export gives a product's own cells once, and leaves them blank in its further variants."""

import re
from collections.abc import Iterator

from kb.sources.records import Record

_TITLE, _FIRST_OPTION = "Title", "Option1 Value"
_OF_A_VARIANT = re.compile(r"Variant |Option\d Value|Cost per item")


def with_products_filled(records: Iterator[Record]) -> Iterator[Record]:
    product = Record()
    for record in records:
        if record.get(_TITLE):
            product = record
        elif record.get(_FIRST_OPTION):
            blank = (header for header in product if not (record.get(header) or _OF_A_VARIANT.match(header)))
            record.update({header: product[header] for header in blank})
        yield record
