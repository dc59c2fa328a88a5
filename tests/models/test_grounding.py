"""No weights, trained or not, can put a value in a served reply that was not copied from the right place."""

import pytest
import torch

from hmn_policy.models.decoding.search import generate
from hmn_policy.models.inputs.batch import collate
from hmn_policy.models.model import Model
from hmn_policy.models.settings import Settings
from tests.dialogues import read_dialogues


def faults(reply, turns, values):
    """The tokens of a reply to the last turn that are invented, or are another row's."""
    rows = {row.name: row for row in turns[-1].rows}
    said = [token.text for turn in turns for token in (*turn.user, *turn.reply)]
    said = said[: len(said) - len(turns[-1].reply)]
    subject = [*rows] if len(rows) == 1 else [text for text in said if text in rows][-1:]
    from_user = {token.text for turn in turns for token in turn.user}
    for token in reply:
        if token.text in rows:
            subject, from_user = [token.text], set()
        elif token.text in values - from_user and not any(
            token.text in rows[n].cells.values() for n in subject
        ):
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
