"""Recurrent layers over spans give what they give on each span alone."""

from itertools import pairwise

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn_policy.dialogue import Dialogue, Token, Turn
from hmn_policy.models.inputs.batch import collate
from hmn_policy.models.inputs.encoding import DialogueEncoder
from hmn_policy.models.inputs.spans import Spans
from hmn_policy.models.inputs.vocabulary import Vocabulary


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.lists(st.integers(1, 6), min_size=1, max_size=5) | st.just([1, 2, 3] * 40), st.booleans())
def test_a_gru_has_the_outputs_and_gradients_of_pytorchs_own(lengths, reverse):
    torch.manual_seed(0)
    layer, width = torch.nn.GRU(3, 4), sum(lengths)
    inputs, first = (torch.randn(1, width, size, requires_grad=True) for size in (3, 4))
    ours = Spans.of(np.array([lengths]), width, reverse).run(layer, inputs, first)[0]

    def alone(start, end):
        steps = list(range(start, end))[:: -1 if reverse else 1]
        outputs = layer(inputs[0, steps], first[:, steps[0]])[0]
        return outputs.flip(0) if reverse else outputs

    theirs = torch.cat([alone(*span) for span in pairwise(np.cumsum([0, *lengths]))])
    torch.testing.assert_close(ours, theirs)
    weights, causes = torch.randn_like(ours), (inputs, first, *layer.parameters())
    torch.testing.assert_close(
        torch.autograd.grad(ours, causes, weights),
        torch.autograd.grad(theirs, causes, weights),
        atol=1e-4,
        rtol=0,
    )


@pytest.mark.parametrize(("columns", "run"), [((), 1), (("food",), 2)])
def test_an_utterance_is_run_once_for_all_that_a_network_cannot_tell_from_it(columns, run):
    dialogues = [Dialogue((Turn((Token("thai", own),), (Token("ok"),)),)) for own in ((), (), columns)]
    batch = collate(DialogueEncoder(Vocabulary.build(dialogues)).encode(dialogues))
    assert batch.forward_spans.running == ([run, run],)
