"""Finds a conversation's goal: the two rows that it leads from and to."""

import json
import re

from hmn_policy.bots.exchanges import Exchange
from hmn_policy.bots.lead.leads import nearest
from hmn_policy.dialogue import LEAD
from hmn_policy.lang.en.lead import MALFORMED_GOAL, NO_GOAL, NO_TARGET, UNKNOWN_ROW
from kb.interface import KnowledgeBase
from kb.query import Condition, Operator, Query, Row
from kb.schema import Schema

USAGE = f'{LEAD}{{"topic": "A", "target": "B"}}'
_COMMAND = re.compile(rf"\s*{LEAD}\b(.*)", re.DOTALL)


class GoalError(ValueError):
    """The conversation has no goal that the table can serve. The message is for the user."""


def sets_goal(said: str) -> bool:
    return _COMMAND.match(said) is not None


async def goal_of(
    exchanges: list[Exchange], kb: KnowledgeBase, schema: Schema
) -> tuple[Row, Row, list[Exchange]]:
    """The topic, the target, and the exchanges since they were set."""
    starts = [at for at, exchange in enumerate(exchanges) if sets_goal(exchange.said)]
    exchanges = exchanges[starts[-1] if starts else 0 :]
    # A reply's metadata keeps the goal when its message is no longer read, and a chosen target the same.
    if kept := [at for at, exchange in enumerate(exchanges) if "goal" in exchange.metadata]:
        wanted, exchanges = exchanges[kept[-1]].metadata["goal"], exchanges[0 if starts else kept[0] :]
    elif starts:
        wanted = _parsed(exchanges[0].said)
    else:
        wanted, exchanges = await _first_named(exchanges, kb, schema)

    topic = await _row(wanted["topic"], kb, schema)
    target = await (
        _row(wanted["target"], kb, schema) if wanted.get("target") else nearest(topic, kb, schema)
    )
    if target is None or target.name == topic.name:
        raise GoalError(NO_TARGET.format(topic=topic.name, noun=schema.noun))
    return topic, target, exchanges


def _parsed(command: str) -> dict[str, str]:
    try:
        wanted = json.loads(command.strip().removeprefix(LEAD), parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        wanted = None
    is_sound = isinstance(wanted, dict) and "topic" in wanted and wanted.keys() <= {"topic", "target"}
    if (
        not is_sound
        or not isinstance(wanted["topic"], str)
        or not isinstance(wanted.get("target") or "", str)
    ):
        raise GoalError(MALFORMED_GOAL.format(usage=USAGE))
    return wanted


async def _first_named(
    exchanges: list[Exchange], kb: KnowledgeBase, schema: Schema
) -> tuple[dict[str, str], list[Exchange]]:
    """With no goal, the first row that the user names is the topic."""
    texts = [exchange.said for exchange in exchanges]
    for at, mentions in enumerate(await kb.find(texts)):
        if names := [mention.value for mention in mentions if schema.name_column.name in mention.columns]:
            return {"topic": names[0]}, exchanges[at:]
    raise GoalError(NO_GOAL.format(plural=schema.plural))


async def _row(name: str, kb: KnowledgeBase, schema: Schema) -> Row:
    column, name = schema.name_column.name, name.strip()
    [mentions] = await kb.find([name])
    mended = [m.value for m in mentions if column in m.columns and m.end - m.start == len(name)]
    for spelling in filter(None, (name, *mended)):
        if rows := (await kb.query(Query((Condition(column, Operator.IS, (spelling,)),), limit=1))).rows:
            return rows[0]
    raise GoalError(UNKNOWN_ROW.format(noun=schema.noun, name=name))
