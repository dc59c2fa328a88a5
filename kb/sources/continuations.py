"""A Shopify export gives a product's own cells once, and leaves them blank in its further variants."""

import re
from collections.abc import Iterator

from kb.sources.records import Record

_HANDLE, _TITLE = "Handle", "Title"
_OF_A_VARIANT = re.compile(r"Variant |Option\d Value|Cost per item")


def with_products_filled(records: Iterator[Record]) -> Iterator[Record]:
    product = Record()
    for record in records:
        if not (handle := record.get(_HANDLE)) or record.get(_TITLE) or handle != product.get(_HANDLE):
            product = record
        elif any(cell and _OF_A_VARIANT.match(header) for header, cell in record.items()):
            blank = (header for header in product if not (record.get(header) or _OF_A_VARIANT.match(header)))
            record.update({header: product[header] for header in blank})
        elif product.get(_TITLE):
            continue  # only one more picture
        yield record
