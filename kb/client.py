"""The knowledge base behind its action server."""

import asyncio
import copy
import json
import os
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import aiohttp
import msgspec
from yarl import URL

from kb.http.connections import shared_session
from kb.http.wire import (
    API,
    MAX_REQUEST_BYTES,
    TOKEN_VARIABLE,
    VERSION_HEADER,
    ColumnRequest,
    FindAnswer,
    FindRequest,
)
from kb.interface import MAX_TEXT_LENGTH, KBUnavailableError, TableError, check_table, check_texts
from kb.query import Mention, Page, Query, Total, Values
from kb.schema import Kind, Schema

T = TypeVar("T")

_MAX_ANSWER_BYTES = 64_000_000
_SCHEMA_LIFE = 0.5  # seconds for which one answer serves, since every turn asks


@dataclass(frozen=True)
class Answer(Generic[T]):
    value: T
    version: str | None  # of all the server's tables
    size: int  # bytes


class RemoteKB:
    """A `KnowledgeBase` that can be used from any event loop."""

    def __init__(self, url: str, token: str | None = None, timeout: float = 10.0) -> None:
        self._url = url.rstrip("/").removesuffix("/webhook")
        if URL(self._url).scheme not in ("http", "https"):
            raise ValueError("The knowledge base's URL must start with http:// or https://.")
        token = token or os.environ.get(TOKEN_VARIABLE)
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._timeout = timeout
        self._schema: tuple[float, Schema] | None = None
        self._parameters: dict[str, str] = {}  # say which table, unless it is the first
        self._others: dict[str, RemoteKB] = {}

    async def schema(self) -> Schema:
        if self._schema and time.monotonic() < self._schema[0]:
            return self._schema[1]
        schema = (await self._call("schema", None, Schema)).value
        self._expect(any(column.kind is Kind.NAME for column in schema.columns), "no name column")
        self._schema = time.monotonic() + _SCHEMA_LIFE, schema
        return schema

    async def find(self, texts: Sequence[str]) -> list[list[Mention]]:
        check_texts(texts)
        if len(json.dumps(list(texts))) > MAX_REQUEST_BYTES - MAX_TEXT_LENGTH:
            half = len(texts) // 2
            return await self.find(texts[:half]) + await self.find(texts[half:])
        found = (await self._call("find", FindRequest(tuple(texts)), FindAnswer)).value.mentions
        self._expect(len(found) == len(texts), "the wrong number of texts")
        for text, mentions in zip(texts, found, strict=True):
            self._expect(all(0 <= m.start < m.end <= len(text) for m in mentions), "places outside the text")
        return found

    async def query(self, query: Query) -> Page:
        page = (await self._call("query", query, Page)).value
        is_whole = len(page.rows) == min(max(page.count - query.offset, 0), query.limit) and all(
            row.cells for row in page.rows
        )
        self._expect(is_whole, "rows that don't agree with their count")
        return page

    async def values(self, column: str, query: Query) -> Values:
        return (await self._call("values", ColumnRequest(column, query), Values)).value

    async def total(self, column: str, query: Query) -> Total:
        return (await self._call("total", ColumnRequest(column, query), Total)).value

    async def table(self, name: str) -> "RemoteKB":
        check_table(name, await self.schema())
        if name not in self._others:
            other = self._others[name] = copy.copy(self)
            other._schema, other._parameters, other._others = None, {"table": name}, {}
        return self._others[name]

    async def close(self) -> None:
        """Connections close by themselves."""

    def _expect(self, holds: bool, otherwise: str) -> None:
        if not holds:
            raise self._unavailable(f"answered with {otherwise}")

    def _unavailable(self, cause: str) -> KBUnavailableError:
        return KBUnavailableError(f"The knowledge base at {URL(self._url).origin()} {cause}.")

    async def _call(self, route: str, request: object, kind: type[T]) -> Answer[T]:
        try:
            status, version, body = await asyncio.wait_for(self._exchange(route, request), self._timeout)
        except asyncio.TimeoutError:
            raise self._unavailable(f"did not answer within {self._timeout:g} s") from None
        except (aiohttp.ClientError, OSError) as error:
            raise self._unavailable(f"can't be reached: {error}") from error
        self._expect(status != 401, f"HTTP 401. Give the server's token as `token` or in {TOKEN_VARIABLE}")
        self._expect(status in (200, 413, 422), f"HTTP {status}")
        try:
            answer = json.loads(body)
            if status == 200:
                return Answer(msgspec.convert(answer, kind), version, len(body))
            refusal = answer["error"]
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise self._unavailable(f"answered with rubbish: {error}") from error
        raise TableError(refusal)

    async def _exchange(self, route: str, request: object) -> tuple[int, str | None, bytearray]:
        method, url = "GET" if request is None else "POST", f"{self._url}{API}/{route}"
        with shared_session() as session:
            async with session.request(
                method,
                url,
                params=self._parameters,
                json=msgspec.to_builtins(request),
                headers=self._headers,
                allow_redirects=False,
            ) as response:
                body = bytearray()
                async for chunk in response.content.iter_any():
                    body += chunk
                    self._expect(len(body) <= _MAX_ANSWER_BYTES, f"over {_MAX_ANSWER_BYTES:,} bytes")
                return response.status, response.headers.get(VERSION_HEADER), body
