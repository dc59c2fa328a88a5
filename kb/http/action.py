"""`action_query_kb`: lets rules and forms ask the table through slots."""

import logging
import re
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from kb.http.wire import read_request
from kb.interface import KnowledgeBase, TableError
from kb.query import Condition, Operator, Query
from kb.schema import Schema
from kb.sources.records import cell_text

logger = logging.getLogger(__name__)

# The SDK builds its actions itself, so the server hands the table over with each request that may see it.
granted_kb: ContextVar[KnowledgeBase | None] = ContextVar("granted_kb", default=None)

_OPERATORS = {"is": Operator.IS, "not": Operator.NOT, "min": Operator.AT_LEAST, "max": Operator.AT_MOST}


class ActionQueryKB(Action):
    def name(self) -> str:
        return "action_query_kb"

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any
    ) -> list[dict[str, Any]]:
        # On a failure the count is null, not 0, so that no rule takes it for "nothing found".
        results: dict[str, Any] = dict.fromkeys(("kb_count", "kb_rows", "kb_name", "kb_error"))
        try:
            if (kb := granted_kb.get()) is None:
                raise TableError("The request lacks the token, or `kb.server.mount` was not called.")
            if name := tracker.slots.get("kb_table"):
                kb = await kb.table(str(name))
            page = await kb.query(query_of(tracker.slots, await kb.schema()))
            results["kb_count"] = page.count
            results["kb_rows"] = [dict(row.cells) for row in page.rows]
            results["kb_name"] = page.rows[0].name if page.rows else None
        except TableError as error:
            logger.error("action_query_kb failed: %s", error)
            results["kb_error"] = str(error)
        return [SlotSet(slot, value) for slot, value in results.items() if slot in tracker.slots]


def query_of(slots: dict[str, Any], schema: Schema) -> Query:
    """The query in `kb_query`, if any, with a condition for each filled slot such as `kb_max_price`."""
    query = read_request(slots.get("kb_query") or {}, Query)
    columns = {
        re.sub(r"[\W_]+", "_", column.name.lower()).strip("_"): column.name for column in schema.columns
    }
    conditions = list(query.conditions)
    for slot, value in slots.items():
        parts = re.fullmatch(rf"kb_({'|'.join(_OPERATORS)})_(.+)", slot)
        if parts is None or value in (None, "", []):
            continue
        if parts[2] not in columns:
            raise TableError(f"The slot {slot} names no column. There are: {', '.join(columns)}.")
        values = tuple(map(cell_text, value if isinstance(value, list) else [value]))
        conditions.append(Condition(columns[parts[2]], _OPERATORS[parts[1]], values))
    return replace(query, conditions=tuple(conditions))
