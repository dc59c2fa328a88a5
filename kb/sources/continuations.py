"""A Shopify export gives a product's own cells once, and leaves them blank in its further variants."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice

from kb.sources.records import Record
from kb.sources.source import Reading

_OF_A_VARIANT = re.compile(r"variant |option\d value|cost per item", re.IGNORECASE)
_OF_A_PICTURE = re.compile("handle|image", re.IGNORECASE)
_FIGURE = re.compile(r"\W?[\d.,]+ ?\W?")  # one variant's former price or stock is not another's


def with_products_filled(records: Iterator[Record], reading: Reading) -> Iterator[Record]:
    first = list(islice(records, 1))  # by then the headers are known
    headers = {header.lower(): header for header in reading.headers}
    if "title" not in headers or headers.keys().isdisjoint(("option1 value", "handle")):
        return chain(first, records)
    return _filled(chain(first, records), headers)


def _filled(records: Iterator[Record], headers: Mapping[str, str]) -> Iterator[Record]:
    shared: dict[str, str] = {}
    for record in records:
        if record.get(headers["title"]):
            own = (h for h, cell in record.items() if _OF_A_VARIANT.match(h) or _FIGURE.fullmatch(cell))
            shared = {header: record[header] for header in record.keys() - set(own) | {headers["title"]}}
        elif _is_variant(record, headers):
            record.update({header: cell for header, cell in shared.items() if not record.get(header)})
        yield record


def _is_variant(record: Record, headers: Mapping[str, str]) -> bool:
    """Other rows with no title only add a picture."""
    if option := headers.get("option1 value"):
        return bool(record.get(option))
    return any(cell and not _OF_A_PICTURE.match(header) for header, cell in record.items())
