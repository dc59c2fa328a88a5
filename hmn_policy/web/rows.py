"""The table a page at a time, with a reply's rows at its top."""

from dataclasses import replace
from typing import Annotated, Any

import msgspec

from hmn_policy.bots.table.execution.table import Table
from hmn_policy.explain.lookup import table_named
from kb.interface import KnowledgeBase
from kb.query import Query

PAGE = 50  # rows


class RowsRequest(msgspec.Struct):
    number: Annotated[int, msgspec.Meta(ge=0, le=10**9)] = 0  # of the page
    first: tuple[str, ...] = ()  # keys of the rows that come before all others
    query: Query | None = None
    only_fitting: bool = False
    table: str = ""  # the first, unless it is named


async def page_of(request: RowsRequest, kb: KnowledgeBase) -> dict[str, Any]:
    kb = await table_named(request.table, kb)
    table, query, start = Table(kb, await kb.schema()), request.query or Query(), request.number * PAGE
    first = await table.rows(request.first)
    rows = first[start : start + PAGE]
    others = await kb.query(
        replace(
            query if request.only_fitting else Query(order=query.order),
            without=tuple(row.key for row in first),
            offset=max(start - len(first), 0),
            limit=PAGE - len(rows),
        )
    )
    rows += others.rows
    fitting = {row.key for row in await table.rows([row.key for row in rows], query.conditions)}
    columns = [column.name for column in table.schema.columns]
    return {
        "number": request.number,
        "start": start,
        "count": len(first) + others.count,
        "columns": columns,
        "rows": [
            {
                "key": row.key,
                "cells": [row.cells.get(name, "") for name in columns],
                "fits": row.key in fitting,
            }
            for row in rows
        ],
    }
