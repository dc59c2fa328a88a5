"""The bodies of the HTTP API's requests and answers."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec

from kb.interface import TableError
from kb.query import Mention, Query

API = "/kb/v1"
MAX_REQUEST_BYTES = 1_000_000
TOKEN_VARIABLE = "HMN_KB_TOKEN"
VERSION_HEADER = "KB-Version"

T = TypeVar("T")


@dataclass(frozen=True)
class FindRequest:
    texts: tuple[str, ...]


@dataclass(frozen=True)
class FindAnswer:
    mentions: list[list[Mention]]


@dataclass(frozen=True)
class ColumnRequest:
    column: str
    query: Query = field(default_factory=Query)


def read_request(data: object, kind: type[T]) -> T:
    """Refuses an unknown field too: a mistyped `conditions` must not match every row."""
    try:
        request = msgspec.convert(data, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise TableError(f"Not a valid {kind.__name__}: {error}.") from None
    if (unknown := next(_dropped_keys(data, msgspec.to_builtins(request)), None)) is not None:
        raise TableError(f"A {kind.__name__} has no field {unknown!r}.")
    return request


def _dropped_keys(given: Any, kept: Any) -> Iterator[str]:
    """msgspec can forbid unknown fields in its own structs, but not in dataclasses."""
    if isinstance(given, dict):
        for key, value in given.items():
            yield from _dropped_keys(value, kept[key]) if key in kept else [key]
    elif isinstance(given, list):
        for pair in zip(given, kept, strict=True):
            yield from _dropped_keys(*pair)
