"""No weights, trained or not, can put a value in a served reply that was not copied from the right place."""

import pytest
import torch

from hmn_policy.dialogue import Dialogue, Turn
from hmn_policy.models.decoding.grounding import Grounding
from hmn_policy.models.decoding.search import generate
from hmn_policy.models.inputs.batch import collate
from hmn_policy.models.inputs.encoding import DialogueEncoder
from hmn_policy.models.inputs.vocabulary import END, EVERYDAY_USES, Vocabulary
from hmn_policy.models.model import Model
from hmn_policy.models.settings import Settings
from hmn_policy.research.corpora.lexicon import lexicon_of, tag
from kb.query import Row
from tests.dialogues import read_dialogues


def faults(reply, turns, values):
    """The tokens of a reply to the last turn that are invented, or are another row's."""
    rows = {row.name: set(row.cells.values()) for row in turns[-1].rows}
    said = [token.text for turn in turns for token in (*turn.user, *turn.reply)]
    said = said[: len(said) - len(turns[-1].reply)]
    subject = [text for text in said if text in rows][-1:]
    free = {token.text for turn in turns for token in turn.user}
    free |= set() if subject else set(said).difference(*rows.values())
    stated, is_unnamed = set(), True
    for token in reply:
        if token.text in rows:
            if is_unnamed and not stated <= rows[token.text]:
                yield token
            subject, free, is_unnamed = [token.text], set(), False
        elif token.text in values - free:
            stated.add(token.text)
            if not any(token.text in rows[name] for name in subject or rows):
                yield token


@pytest.mark.parametrize("network", ["default", "paper", "pointer"])
def test_a_value_is_the_users_or_that_of_the_row_last_named(network, tmp_path):
    dialogues = read_dialogues(tmp_path, 12)
    values = {
        cell for each in dialogues for turn in each.turns for row in turn.rows for cell in row.cells.values()
    }
    torch.manual_seed(0)
    model = Model.untrained(dialogues, Settings().changed(network=network, size=16, longest=8, samples=5))
    batch = collate(model.encoder().encode(dialogues, last_turn_only=True))

    def replies(grounded):
        written = generate(model.network.eval(), batch, model.settings.decoding, grounded)
        return [
            (reply.tokens, each.turns)
            for each, [found] in zip(dialogues, written, strict=True)
            for reply in found
        ]

    assert any(list(faults(*reply, values)) for reply in replies(grounded=False))
    served = replies(grounded=True)
    assert [token for reply in served for token in faults(*reply, values)] == []
    assert any(token.row and token.columns != ("name",) for tokens, _ in served for token in tokens)


CELLS = [("oak", "monday", "rain"), ("oak", "friday", "snow"), ("elm", "monday", "fog")]
ROWS = tuple(Row(" ".join(own), dict(zip(("name", "day", "sky"), own, strict=True))) for own in CELLS)
VALUES = {**lexicon_of(ROWS), "moderate": ("price",), "cheap": ("price",), "ask": ("name",)}


def turn(user, reply=""):
    return Turn(tag(user.split(), VALUES), tag(reply.split(), VALUES), ROWS)


VOCABULARY = Vocabulary.build(
    [Dialogue((turn("hi", "ask me"),))] * EVERYDAY_USES + [Dialogue((turn("hi", " ".join(VALUES)),))]
)


@pytest.mark.parametrize(
    ("said", "written", "allowed"),
    [
        (["oak"], "", "oak elm monday friday rain snow"),  # rows that share the name
        (["oak"], "elm", "oak elm monday fog"),
        (["oak"], "rain", "oak monday friday rain snow"),  # or the rain would seem to be elm's
        (["hi"], "", "oak elm monday friday rain snow fog"),
        (["hi"], "fog", "elm monday friday rain snow fog"),
        (["any fog in oak"], "fog", "oak elm monday friday rain snow fog"),  # "no fog in oak"
        (["elm moderately"], "", "oak elm monday fog moderate"),
        (["elm moderately"], "elm", "oak elm monday fog"),
        (["hi", "cheap", "yes"], "", "oak elm monday friday rain snow fog cheap"),
        (["hi", "oak cheap", "elm"], "", "oak elm monday fog"),
    ],
)
def test_the_values_that_may_come_next(said, written, allowed):
    turns = tuple(turn(*said[i : i + 2]) for i in range(0, len(said), 2))
    batch = collate(DialogueEncoder(VOCABULARY).encode([Dialogue(turns)], last_turn_only=True))
    grounding = Grounding(VOCABULARY, batch, batch.turns_of(1))
    state = grounding.first
    for symbol in (END, *map(VOCABULARY.word_ids.get, written.split())):
        mask, state = grounding.allowed(torch.tensor([[symbol]]), state)
    symbols = torch.cat([torch.arange(VOCABULARY.writable), batch.place_symbols[0]])[mask[0, 0]]
    # Replies say "ask" with no such row in sight, so it is an ordinary word.
    assert {VOCABULARY.words[symbol] for symbol in symbols} & VALUES.keys() == {"ask", *allowed.split()}
