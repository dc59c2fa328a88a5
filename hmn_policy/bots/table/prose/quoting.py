"""Adds to a reply the sentences of descriptions that served it."""

from dataclasses import replace
from functools import partial

from hmn_policy.bots.table.outcomes import LISTS, RESPONSE_PREFIX
from hmn_policy.bots.table.prose.consulting import Consulted
from hmn_policy.bots.table.rendering import Rendering
from hmn_policy.bots.table.rendering.composer import Composer
from hmn_policy.dialogue import Source
from hmn_policy.lang.en.statements import quoted
from kb.search.sentences import sentences_of


def with_quotes(rendering: Rendering, consulted: Consulted, composer: Composer) -> Rendering:
    """Adds each sentence that the reply does not hold yet."""
    text, by_row = rendering.text or "", {passage.row.key: passage.row for passage in consulted.passages}
    response = RESPONSE_PREFIX + ("quote_match" if consulted.outcome.result in LISTS else "quote")
    quotes = []
    for key, row in by_row.items():
        own = (passage.sentence for passage in consulted.passages if passage.row.key == key)
        if words := " ".join(dict.fromkeys(each for each in own if each.rstrip(".!") not in text)):
            slots = {"words": partial(quoted, words), "name": partial(composer.cells.name, row)}
            quotes.append(composer.say(response, slots, row))
    cells = (Source(each.row.key, each.column, each.row.cells[each.column]) for each in consulted.passages)
    # A reply that ends by asking something must still do so.
    *told, last = sentences_of(text) if text.endswith("?") else [text, ""]
    return replace(
        rendering,
        text=" ".join(filter(None, [*told, *quotes, last])),
        sources=tuple(dict.fromkeys((*rendering.sources, *composer.cells.sources, *cells))),
    )
