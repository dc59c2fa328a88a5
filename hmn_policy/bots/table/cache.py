"""Keeps a conversation's state in a reply's metadata, so that earlier turns need not be parsed again."""

import zlib
from typing import TypeVar

import msgspec

from hmn_policy.bots.exchanges import Exchange
from hmn_policy.bots.table.state import State
from hmn_policy.bots.table.turn import as_json
from kb.schema import Schema

METADATA_VERSION = 2

T = TypeVar("T")


def cache_of(state: object, *schemas: Schema) -> dict[str, object]:
    return {"version": METADATA_VERSION, "schema": _signature(schemas), "state": as_json(state)}


def cached_state(exchange: Exchange, schema: Schema) -> State | None:
    return cached(exchange, State, schema)


def cached(exchange: Exchange, kind: type[T], *schemas: Schema) -> T | None:
    """None for metadata of another version, or from before a table or a column changed."""
    metadata = exchange.metadata
    if (metadata.get("version"), metadata.get("schema")) != (METADATA_VERSION, _signature(schemas)):
        return None
    try:
        return msgspec.convert(metadata.get("state"), kind)
    except msgspec.ValidationError:
        return None


def _signature(schemas: tuple[Schema, ...]) -> str:
    def layout(schema: Schema) -> str:
        return schema.name + repr((sorted((c.name, c.kind.value) for c in schema.columns), schema.key))

    return f"{zlib.crc32(''.join(map(layout, schemas)).encode()):08x}"
