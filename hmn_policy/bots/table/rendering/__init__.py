"""Puts an outcome into words. Every value in them is a cell, a figure from the KB, or the user's own."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from hmn_policy.bots.table.outcomes import (
    ANSWERS,
    MISSES,
    OFFERS,
    RESPONSE_PREFIX,
    Gap,
    Lack,
    Outcome,
    Result,
)
from hmn_policy.bots.table.rendering.composer import Composer
from hmn_policy.bots.table.rendering.rich import buttons_of, cards_of
from hmn_policy.bots.table.rendering.slots import meaning, slots_of
from hmn_policy.bots.table.rendering.wordings import placeholders
from hmn_policy.dialogue import Button, Source, Wordings
from hmn_policy.lang.en import statements
from hmn_policy.lang.en.grammar import either, joined
from hmn_policy.lang.en.labels import label
from kb.schema import Schema

# Anything else would pass for an answer to the whole message, or ends in a question, so its gaps come first.
_BEFORE_GAPS = (*ANSWERS, *MISSES)


@dataclass(frozen=True)
class Rendering:
    text: str | None
    sources: tuple[Source, ...] = ()
    unmet: tuple[str, ...] = ()
    image: str | None = None
    buttons: tuple[Button, ...] = ()
    custom: dict[str, Any] | None = None


def render(
    outcome: Outcome, schema: Schema, wordings: Wordings, today: date, template: str | None = None
) -> Rendering:
    """`template` is a taught wording, which takes the response's place if the row has its cells."""
    if outcome.result is Result.DECLINE:
        return Rendering(None)
    composer = Composer(schema, wordings, outcome.state.turns - 1, today, outcome)
    body = [*(_body(part, composer, None) for part in outcome.before), _body(outcome, composer, template)]
    body = [_guesses(outcome, composer), *body] if any(body) else []
    gaps = _gaps(outcome.gaps, composer)
    text = " ".join(filter(None, [*body, *gaps] if outcome.result in _BEFORE_GAPS else [*gaps, *body]))
    if not text:
        return Rendering(None)

    sources, cards = composer.cells.sources, cards_of(outcome, schema)
    return Rendering(
        text,
        sources,
        unmet=tuple(dict.fromkeys(gap.said for gap in outcome.gaps)),
        image=cards[0].get("image") if cards and outcome.state.focus else None,
        buttons=buttons_of(outcome, composer.cells, schema),
        custom={"cards": cards} if cards else None,
    )


def _body(outcome: Outcome, composer: Composer, taught: str | None) -> str:
    slots, rows = slots_of(outcome, composer), outcome.rows
    if taught and composer.can_fill(taught, slots, row := rows[0] if len(rows) == 1 else None):
        return composer.fill(taught, slots, row)
    if outcome.result in (Result.GAPS, Result.TAUGHT):
        return ""
    row = rows[0] if rows else None
    template = composer.template(outcome.response, slots, row)
    if outcome.result in OFFERS and outcome.columns and "facts" not in placeholders(template):
        template += " {facts}"  # a builder may drop what is volunteered, but not what was asked
    return composer.fill(template, slots, row)


def _guesses(outcome: Outcome, composer: Composer) -> str:
    readings = [statements.reading(c.said, meaning(c, composer.schema)) for c in outcome.guesses]
    slots = {"readings": lambda: joined(list(dict.fromkeys(readings)))}
    return composer.say(f"{RESPONSE_PREFIX}guess", slots) if readings else ""


def _gaps(gaps: tuple[Gap, ...], composer: Composer) -> list[str]:
    groups: dict[tuple[Lack, str], dict[str, None]] = {}
    for gap in gaps:
        groups.setdefault((gap.lack, gap.column if gap.lack is Lack.VALUE else ""), {})[gap.said] = None
    return [_gap(lack, column, list(words), composer) for (lack, column), words in groups.items()]


def _gap(lack: Lack, column: str, words: list[str], composer: Composer) -> str:
    slots = {
        "words": lambda: either([statements.quoted(said) for said in words]),
        "label": lambda: label(composer.schema.column(column)),
    }
    return composer.say(RESPONSE_PREFIX + lack.value, slots)
