"""A Shopify export gives a product's own cells once, and leaves them blank in its further variants."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from kb.sources.records import Record

_OF_A_VARIANT = re.compile(r"variant |option\d value|cost per item", re.IGNORECASE)


def with_products_filled(records: Iterator[Record]) -> Iterator[Record]:
    first = list(islice(records, 1))
    headers = {header.lower(): header for record in first for header in record}
    if "title" not in headers or "option1 value" not in headers:
        return chain(first, records)
    return _filled(chain(first, records), headers["title"], headers["option1 value"])


def _filled(records: Iterator[Record], title: str, option: str) -> Iterator[Record]:
    product = Record()
    for record in records:
        if record.get(title):
            product = record
        elif record.get(option):
            blank = (header for header in product if not (record.get(header) or _OF_A_VARIANT.match(header)))
            record.update({header: product[header] for header in blank})
        yield record
