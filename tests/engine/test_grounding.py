"""No weights, trained or not, can put a value in a reply that was not copied, or give a row another's."""

import re
from random import Random

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn_policy.bots.engine import Engine
from hmn_policy.bots.table.outcomes import is_from_user
from hmn_policy.dialogue import Message
from hmn_policy.models.decoding.search import generate
from hmn_policy.models.inputs.batch import collate
from hmn_policy.models.inputs.encoding import Encoder
from hmn_policy.models.inputs.vocabulary import Vocabulary
from hmn_policy.models.model import Model
from hmn_policy.models.table.reader import Reader
from hmn_policy.pretraining.simulator import Simulator
from hmn_policy.training.settings import Settings
from kb.query import Query
from tests.inns import run
from tests.random_tables import tables

MESSAGES = [
    "find {}",
    "what about {}?",
    "phone and address of {}",
    "under 300",
    "list them",
    "how many?",
    "anything else",
    "the second one",
    "the best rated",
    "is it {}?",
    "{} 77 Qzzzq",
]


@settings(derandomize=True, max_examples=12, deadline=None)
@given(tables(), st.integers(0, 999))
def test_untrained_weights_copy_every_value_and_keep_to_the_row_last_named(table, seed):
    dialogues = run(run(Simulator.create(table.kb, seed)).dialogues(20))
    vocabulary = Vocabulary.build(dialogues, grounded=True)
    torch.manual_seed(seed)
    network = Model.untrained(Settings(size=16, code=4), vocabulary).network.eval()
    network.output.bias.data -= 3  # so that it copies often
    replies = [dialogue for dialogue in dialogues if not is_from_user(dialogue.turns[0].user)]
    batch = collate(Encoder(vocabulary).encode(replies))
    written = generate(network, batch, grounded=True, samples=3)

    for dialogue, [hypotheses] in zip(replies, written, strict=True):
        [turn] = dialogue.turns
        rows = {row.key: row for row in turn.rows}
        for hypothesis in hypotheses:
            subject = turn.rows[0].key if len(rows) == 1 else None
            for token in hypothesis.tokens:
                if token.row:
                    subject = token.row if token.columns == ("Name",) else subject
                    assert (token.row, token.text) == (subject, rows[token.row].cells[token.columns[0]])
                elif token.columns:
                    assert token in turn.user
                else:
                    assert token.text not in table.values
                    assert token.text.startswith("<") or not re.search(r"\d", token.text)


@pytest.fixture(scope="module", params=["trained", "scrambled"])
def any_engine(request, engine, demo_model):
    if request.param == "trained":
        return engine
    model = Model.load(demo_model)
    torch.manual_seed(0)
    for weight in model.network.parameters():
        weight.data += torch.randn_like(weight) * weight.std().nan_to_num() * 0.5
    model.extras["threshold"] = 0.0
    return Engine(model, Reader.load(demo_model, model.network.device))


@settings(derandomize=True, max_examples=12, deadline=None)
@given(data=st.data())
def test_every_value_and_number_in_a_reply_is_a_cell_or_a_count(any_engine, schema, data):
    table, random = data.draw(tables(schema)), Random(data.draw(st.integers(0, 999)))
    kb, messages = table.kb, []
    rows = {row.key: row for row in run(kb.query(Query(limit=50))).rows}
    for _ in range(6):
        messages.append(Message("user", random.choice(MESSAGES).format(random.choice(sorted(table.values)))))
        reply = run(any_engine.reply(messages, kb))
        messages.append(Message("bot", reply.text or "", reply.metadata))

        rest = reply.text or ""
        for source in sorted(reply.sources, key=lambda source: -len(source.value)):
            assert rows[source.row].cells[source.column] == source.value
            rest = rest.replace(source.value, "")
        assert set(re.findall(r"[QXZ][a-z]{2}[qxz][a-z]", rest)) <= table.values  # the choices of a category
        assert all(int(count) <= len(rows) for count in re.findall(r"\d+", rest))
