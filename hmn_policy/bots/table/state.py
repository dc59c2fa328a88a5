"""All that a conversation has established. Every part is bounded, and rows are known by key."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hmn_policy.bots.table.commands import TURNS_REMEMBERED, Act, Clause, Command, PastTurn
from kb.query import Condition, Order, Row

PAGE = 5  # rows in a list
MOST_ROWS = 30  # in any list of keys
MOST_UNDONE = 5


@dataclass(frozen=True)
class Search:
    conditions: tuple[Condition, ...] = ()
    order: Order | None = None  # only one that the user asked for


@dataclass(frozen=True)
class Cursor:
    """How far "anything else?" has come through a search's matches.

    The latest rows are left out by key, which survives edits to the table. Older ones are only counted.
    """

    size: int = 1  # rows at a time
    passed: int = 0
    recent: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()  # offered under earlier conditions

    def after(self, keys: Sequence[str]) -> "Cursor":
        recent = (*self.recent, *keys)
        return Cursor(
            self.size,
            self.passed + len(recent[:-MOST_ROWS]),
            recent[-MOST_ROWS:],
            tuple(key for key in self.skipped if key not in keys),
        )


@dataclass(frozen=True)
class Reading:
    """One way to take an ambiguous clause, and the whole command when it is taken so."""

    clause: Clause
    command: Command


@dataclass(frozen=True)
class Prompt:
    """What the last reply asked, which gives the next message its meaning."""

    proposal: Command | None = None  # what "yes" does
    readings: tuple[Reading, ...] = ()
    waiting: Act | None = None  # to be done once the user has said which row


@dataclass(frozen=True)
class State:
    turns: int = 0
    history: tuple[PastTurn, ...] = ()
    search: Search = Search()
    earlier: tuple[Search, ...] = ()  # what "go back" returns to
    cursor: Cursor = Cursor()
    focus: tuple[str, ...] = ()  # "it": one row, or several that share a name
    previous: tuple[str, ...] = ()  # the focus before that
    listed: tuple[str, ...] = ()  # what "the second one" counts in
    is_page: bool = False  # whether those are a page of the search, so that "those" means all its matches
    mentioned: tuple[str, ...] = ()  # in the order of their first mention
    question: tuple[Clause, ...] = ()  # what "what about X?" asks again
    prompt: Prompt = Prompt()

    @property
    def subject(self) -> str | None:
        return self.focus[0] if self.focus else None

    def naming(self, rows: Sequence[Row]) -> "State":
        """After a reply about these rows. One row, or the rows of one name, become "it"."""
        if not rows:
            return self
        keys = tuple(row.key for row in rows)[:MOST_ROWS]
        focus = keys if len({row.name for row in rows}) == 1 else ()
        if len(keys) > 1:
            listed, is_page = keys, False
        else:
            listed, is_page = _joined(self.listed, keys), self.is_page and keys[0] in self.listed
        return replace(
            self.focusing(focus), listed=listed, is_page=is_page, mentioned=_joined(self.mentioned, keys)
        )

    def focusing(self, focus: tuple[str, ...]) -> "State":
        previous = self.focus if self.focus and self.focus != focus else self.previous
        return replace(self, focus=focus, previous=previous)

    def searching(self, search: Search) -> "State":
        if search == self.search:
            return self
        return replace(self, search=search, earlier=(*self.earlier, self.search)[-MOST_UNDONE:])

    def proposing(self, act: Act, *clauses: Clause) -> "State":
        return replace(self, prompt=Prompt(proposal=Command(act, clauses)))

    def after(self, turn: PastTurn) -> "State":
        return replace(self, turns=self.turns + 1, history=(*self.history, turn)[-TURNS_REMEMBERED:])


def _joined(keys: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*keys, *more)))[-MOST_ROWS:]
