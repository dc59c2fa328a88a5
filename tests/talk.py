"""A conversation with a table bot in commands, so that tests of the last two steps need no network."""

from datetime import datetime

from hmn_policy.bots.table.commands import Clause, Command, Mark, Op, Unmet
from hmn_policy.bots.table.state import State
from hmn_policy.bots.table.turn import answer
from kb.local import LocalKB
from kb.schema import Column, Kind, Schema
from tests.inns import inns, run

NOW = datetime(2031, 3, 1, 9)
QUAY, HEATH = Clause("Area", Op.IS, "Quay"), Clause("Area", Op.IS, "Heath")
PHONE, PRICE = Clause("Phone", Op.ASK), Clause("Price", Op.ASK)
CHEAPEST = Clause("Price", Op.LOWEST)


class Talk:
    """Calling it gives the reply's text. The reply and its outcome are kept."""

    def __init__(self, kb=None, wordings=None):
        self.kb, self.wordings, self.state = kb or inns(), wordings or {}, State()
        self.now = NOW

    def __call__(self, act, *parts, template=None, said="", **numbers):
        clauses, marks, unmet = (tuple(p for p in parts if isinstance(p, of)) for of in (Clause, Mark, Unmet))
        return self.obey(Command(act, clauses, marks, unmet, **numbers), template, said)

    def obey(self, command, template=None, said=""):
        answered = run(
            answer(command, self.state, self.kb, self.wordings, now=self.now, template=template, said=said)
        )
        self.reply, self.outcome, self.state = answered.reply, answered.outcome, answered.state
        return self.reply.text

    @property
    def result(self):
        return self.outcome.result

    @property
    def names(self):
        """The first word of each row's name."""
        return [row.name.split()[0] for row in self.outcome.rows]


def named(name):
    return Clause("Name", Op.IS, name)


def table(columns, *rows, noun="thing"):
    columns = (Column("Name", Kind.NAME), *columns)
    records = [dict(zip((column.name for column in columns), row, strict=True)) for row in rows]
    return LocalKB.from_records(Schema(noun, f"{noun}s", columns, ("Name",)), records)
