"""The pictures, links and buttons beside a reply's text, which is a whole answer without them."""

import re
from collections.abc import Sequence
from typing import Any

from hmn_policy.bots.table.commands import ORDINALS, Act
from hmn_policy.bots.table.outcomes import CHOICES, LISTS, OFFERS, Outcome, Result
from hmn_policy.bots.table.rendering.cells import Cells
from hmn_policy.bots.table.rendering.slots import meanings
from hmn_policy.dialogue import Button
from hmn_policy.lang.en import buttons
from hmn_policy.lang.en.phrases import Sense, columns_with
from kb.query import Row
from kb.schema import Schema

_WEB_ADDRESS = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)  # a channel must never get "javascript:"


def cards_of(outcome: Outcome, schema: Schema) -> list[dict[str, Any]]:
    """One for each row that the reply presents, and that has a picture or a link."""
    is_description = outcome.result in (Result.FACTS, Result.TWINS, Result.EACH) and not outcome.columns
    if not (is_description or outcome.result in (*OFFERS, *LISTS, Result.ACCEPT)):
        return []
    cards = []
    for row in outcome.rows[:1] if outcome.result is Result.TWINS else outcome.rows:
        found = {
            sense.value: address
            for sense in (Sense.IMAGE, Sense.LINK)
            if (address := _address(row, sense, schema))
        }
        if found:
            cards.append({"row": row.key, "title": row.name, **found})
    return cards


def buttons_of(outcome: Outcome, cells: Cells, schema: Schema) -> tuple[Button, ...]:
    result, proposal = outcome.result, outcome.state.prompt.proposal
    if result in OFFERS:
        return (buttons.DETAILS,) if outcome.count == 1 else (buttons.DETAILS, buttons.ANOTHER)
    if result in (*LISTS, Result.WHICH_ROW, Result.TWINS):
        rows = outcome.rows[: len(ORDINALS)]
        more = (buttons.NEXT_PAGE,) if proposal and proposal.act is Act.MORE else ()
        return (*(_row_button(row, place, result, cells) for place, row in enumerate(rows, 1)), *more)
    if result is Result.WHICH_READING:
        return _by_place(meanings(outcome, schema))
    if result in CHOICES:
        return tuple(map(buttons.wanting, outcome.values))
    if proposal or result is Result.CONFIRM_READING:
        return buttons.YES, buttons.NO
    return (buttons.START_OVER,) if result in (Result.NO_MORE, Result.NO_MATCH_AT_ALL) else ()


def _row_button(row: Row, place: int, result: Result, cells: Cells) -> Button:
    """By name where that is enough, so that the button still works later in the chat."""
    if result in LISTS and not cells.marks(row):
        return buttons.about(cells.name(row))
    return buttons.at_place(cells.entry(row), place)


def _by_place(titles: Sequence[str]) -> tuple[Button, ...]:
    return tuple(buttons.at_place(title, place) for place, title in enumerate(titles, 1))


def _address(row: Row, sense: Sense, schema: Schema) -> str | None:
    cells = (row.cells.get(column.name, "") for column in columns_with(sense, schema))
    return next(filter(_WEB_ADDRESS.fullmatch, cells), None)
