"""The knowledge base's HTTP API."""

import asyncio
import json
from typing import TypeVar

import msgspec
from sanic import Blueprint, Request, response
from sanic.response import HTTPResponse

from kb.http.wire import (
    API,
    MAX_REQUEST_BYTES,
    VERSION_HEADER,
    ColumnRequest,
    FindAnswer,
    FindRequest,
    read_request,
)
from kb.interface import TableError, check_texts
from kb.local import LocalKB
from kb.query import Query

T = TypeVar("T")


def answer(body: object, status: int = 200) -> HTTPResponse:
    return response.json(msgspec.to_builtins(body), status, dumps=json.dumps)


def blueprint(kb: LocalKB) -> Blueprint:
    routes = Blueprint("kb", url_prefix=API)

    @routes.on_response
    async def stamp(request: Request, sent: HTTPResponse) -> None:
        if version := getattr(request.ctx, "kb_version", None):
            sent.headers[VERSION_HEADER] = version

    async def table_of(request: Request) -> LocalKB:
        request.ctx.kb_version = await kb.version()  # first, so that no answer is older than its version
        return await kb.table(name) if (name := request.args.get("table")) else kb

    @routes.get("/schema")
    async def schema(request: Request) -> HTTPResponse:
        return answer(await (await table_of(request)).schema())

    @routes.post("/find")
    async def find(request: Request) -> HTTPResponse:
        texts = _parse(request, FindRequest).texts
        check_texts(texts)
        table, mentions = await table_of(request), []
        for text in texts:
            mentions += await table.find([text])
            await asyncio.sleep(0)  # a long history must not hold up other conversations
        return answer(FindAnswer(mentions))

    @routes.post("/query")
    async def query(request: Request) -> HTTPResponse:
        return answer(await (await table_of(request)).query(_parse(request, Query)))

    @routes.post("/values")
    async def values(request: Request) -> HTTPResponse:
        asked = _parse(request, ColumnRequest)
        return answer(await (await table_of(request)).values(asked.column, asked.query))

    @routes.post("/total")
    async def total(request: Request) -> HTTPResponse:
        asked = _parse(request, ColumnRequest)
        return answer(await (await table_of(request)).total(asked.column, asked.query))

    @routes.get("/status")
    async def status(request: Request) -> HTTPResponse:
        return await _status(await table_of(request))

    @routes.post("/reload")
    async def reload(request: Request) -> HTTPResponse:
        table = await table_of(request)
        await table.reload()
        return await _status(table)

    @routes.exception(TableError)
    async def refuse(request: Request, error: TableError) -> HTTPResponse:
        return answer({"error": str(error)}, 413 if len(request.body) > MAX_REQUEST_BYTES else 422)

    return routes


async def _status(kb: LocalKB) -> HTTPResponse:
    rows = (await kb.query(Query(limit=0))).count
    return answer({"rows": rows, "problem": kb.problem, "warnings": kb.warnings})


def _parse(request: Request, kind: type[T]) -> T:
    if len(request.body) > MAX_REQUEST_BYTES:
        raise TableError(f"A request can have {MAX_REQUEST_BYTES:,} bytes at most.")
    try:
        data = json.loads(request.body)
    except (ValueError, RecursionError) as error:
        raise TableError(f"The request is not valid JSON: {error}") from None
    return read_request(data, kind)
