"""Commands, queries and earlier turns in a builder's words. Columns keep the names that kb.yml gives them."""

from collections.abc import Sequence

from hmn_policy.bots.table.commands import ORDINALS, Act, Clause, Command, Mark, Op, PastTurn, ReplyKind
from hmn_policy.lang.en.grammar import capitalised, either, joined, ordinal, shortened
from kb.parsing.units import DATE, TIME
from kb.query import Condition, Operator, Query
from kb.schema import Schema

NAMES_SHOWN = 5

ACTS = {
    Act.FIND: "find one",
    Act.LIST: "list them",
    Act.COUNT: "count them",
    Act.MORE: "show more",
    Act.TELL: "tell about a row",
    Act.OPTIONS: "list a column's values",
    Act.BROWSE: "a wish with no condition",
    Act.RECAP: "repeat the search so far",
    Act.UNDO: "go back",
    Act.RESET: "start over",
    Act.GREET: "a greeting",
    Act.THANK: "thanks",
    Act.ACCEPT: "choose a row",
    Act.AFFIRM: "yes",
    Act.DENY: "no",
    Act.BYE: "goodbye",
    Act.HELP: "say what the bot can do",
    Act.DECLINE: "nothing that this table answers",
    Act.TAUGHT: "give an example's fixed answer",
}
MARKS = {
    Mark.FRESH: "forget the search so far",
    Mark.SAME: "the same question again",
    **{mark: f"the {mark.value} one" for mark in (*ORDINALS, Mark.LAST, Mark.OTHER)},
    Mark.EACH: "each of them",
}
OPS = {
    Op.IS: "{column} is {value}",
    Op.NOT: "{column} is not {value}",
    Op.OR: "or {column} is {value}",
    Op.AND: "{column} also has {value}",
    Op.BELOW: "{column} is below {value}",
    Op.AT_MOST: "{column} is at most {value}",
    Op.ABOVE: "{column} is above {value}",
    Op.AT_LEAST: "{column} is at least {value}",
    Op.YES: "{column} is yes",
    Op.NO: "{column} is no",
    Op.ANY: "any {column}",
    Op.LOWEST: "the lowest {column}",
    Op.HIGHEST: "the highest {column}",
    Op.LOWER: "a lower {column}",
    Op.HIGHER: "a higher {column}",
    Op.ASK: "its {column}",
    Op.AVERAGE: "the average {column}",
    Op.TOTAL: "the total {column}",
    Op.RANGE: "the range of {column}",
    Op.UNLISTED: "a value that {column} lacks",
}
REPLIES = {
    ReplyKind.CHAT: "small talk",
    ReplyKind.PROMPT: "a prompt",
    ReplyKind.OFFER: "an offer",
    ReplyKind.LIST: "a list",
    ReplyKind.COUNT: "a figure",
    ReplyKind.FACTS: "details",
    ReplyKind.NO_MATCH: "no match",
    ReplyKind.WHICH: "which one?",
}


def command_in_words(command: Command) -> str:
    """ "Find one: cuisine is Thai, the lowest price"."""
    parts = [
        *map(_clause, command.clauses),
        *(MARKS[mark] for mark in command.marks),
        *[f"{command.limit} of them"] * bool(command.limit),
        *([f"the {ordinal(command.rank)} in order"] if command.rank else []),
    ]
    return capitalised(ACTS[command.act]) + (f": {', '.join(parts)}" if parts else "")


def query_in_words(query: Query, names: Sequence[str], schema: Schema) -> str:
    """ "Hotels where Area is Harbour, lowest Price first". `names` are those of the query's keys."""
    if query.keys is None:
        words = capitalised(schema.plural) if query.conditions else f"All {schema.plural}"
    else:
        words = shortened(names[:NAMES_SHOWN], len(names)) or "Rows that are no longer in the table"
    if query.conditions:
        words += f" where {joined([_condition(condition) for condition in query.conditions])}"
    if order := query.order:
        is_time = schema.column(order.column).unit in (DATE, TIME)
        ends = ("earliest", "latest") if is_time else ("lowest", "highest")
        words += f", {ends[order.descending]} {order.column.removeprefix('_')} first"
    return words


def turn_in_words(turn: PastTurn, age: int) -> str:
    """All that the network remembers of a turn: "2 back: an offer (cuisine, price)"."""
    columns = ", ".join(dict.fromkeys((*turn.searched, *turn.asked)))
    return f"{age} back: {REPLIES[turn.reply]}" + (f" ({columns})" if columns else "")


def _clause(clause: Clause) -> str:
    words = OPS[clause.op].format(column=clause.column, value=clause.value)
    if clause.is_test:
        words = f"whether {words}"
    if clause.is_guess:
        words += f" (for “{clause.said}”)"
    return " or perhaps ".join((words, *map(_clause, clause.rivals)))


def _condition(condition: Condition) -> str:
    op = Op[Operator(condition.operator).name]
    return OPS[op].format(column=condition.column.removeprefix("_"), value=either(condition.values))
