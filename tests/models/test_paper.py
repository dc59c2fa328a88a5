"""`hmn-paper` against its equations, worked out one vector at a time without batches or masks."""

import math
from itertools import product

import pytest
import torch

from hmn_policy.dialogue import Dialogue, Token, Turn
from hmn_policy.models.inputs.batch import collate
from hmn_policy.models.inputs.encoding import DialogueEncoder
from hmn_policy.models.inputs.vocabulary import BOT, END, UNKNOWN, USER, Vocabulary
from hmn_policy.models.networks.paper import PaperNetwork, fill_tag, filter_memory
from hmn_policy.models.settings import PaperConfig
from hmn_policy.research.experiment import answer
from hmn_policy.training.loop import train
from hmn_policy.training.presets import preset_settings
from kb.query import Row
from tests.dialogues import read_dialogues

SIZE, HOPS, ALPHA = 4, 3, 0.6
ROWS = (Row("lotus", {"name": "lotus", "food": "thai"}),)
SAID = ["try thai", "try lotus", "is lotus", "lotus is thai"]
COLUMNS = {"thai": ("food",), "lotus": ("name",)}


def utterance(text):
    return tuple(Token(word, COLUMNS.get(word, ())) for word in text.split())


DIALOGUE = Dialogue(tuple(Turn(utterance(SAID[i]), utterance(SAID[i + 1]), ROWS) for i in (0, 2)))
VOCABULARY = Vocabulary.build([DIALOGUE] * 2)
BATCH = collate(DialogueEncoder(VOCABULARY).encode([DIALOGUE], last_turn_only=True))
IDS = VOCABULARY.word_ids


def make_network(seed=0, **changes):
    torch.manual_seed(seed)
    config = PaperConfig(size=SIZE, hops=HOPS, dropout=0, word_dropout=0, alpha=ALPHA, **changes)
    network = PaperNetwork(config, VOCABULARY).eval()
    network.memory_words.weight.data *= 2  # so that attention is far from uniform
    return network


def hop_through(query, memory, attention):
    """Equations 1 to 3 over items of HOPS + 1 vectors: the last query and weights, and the first readout."""
    readouts = []
    for k in range(HOPS):
        weights = attention(torch.stack([item[k] @ query for item in memory]))
        readouts.append(sum(weight * item[k + 1] for weight, item in zip(weights, memory, strict=True)))
        query = query + readouts[-1]
    return query, weights, readouts[0]


def encode(network):
    """Section 3.3 for the last turn: the decoder's state and memory, and each item's word and relevance."""
    states = []
    for i, text in enumerate(SAID[:3]):
        words = network.words.weight[[*(IDS[word] for word in text.split()), (USER, BOT)[i % 2]]]
        states.append(network.forward_rnn(words)[1][0] + network.backward_rnn(words.flip(0))[1][0])
    _, gates, _ = hop_through(states[-1], [[state] * (HOPS + 1) for state in states], torch.sigmoid)

    word = network.memory_words.weight.unflatten(1, (-1, SIZE))
    turn = network.memory_turns.weight.unflatten(1, (-1, SIZE))
    column = network.memory_columns.weight.unflatten(1, (-1, SIZE))
    history = [(i, text) for i in range(3) for text in SAID[i].split()]
    tokens = [word[(USER, BOT)[i % 2]] + turn[i // 2] + word[IDS[text]] for i, text in history]
    weighted = [gates[i] * token for (i, _), token in zip(history, tokens, strict=True)]
    query, token_weights, _ = hop_through(states[-1], weighted, torch.sigmoid)
    facts = [
        word[IDS["lotus"]] + column[VOCABULARY.column_ids[c]] + word[IDS["thai"]] for c in ("name", "food")
    ]
    query, fact_weights, _ = hop_through(query, facts, torch.sigmoid)
    objects = [*(IDS[text] for _, text in history), IDS["lotus"], IDS["thai"]]
    memory = [*tokens, *facts, network.sentinel.view(-1, SIZE)]
    return query, memory, objects, torch.cat([token_weights, fact_weights])


def decode(network, previous, state, memory):
    """Equations 6 and 7: the next state, P_vocab and P_copy."""
    state = network.decoder(network.memory_words.weight[None, previous, :SIZE], state[None])[1][0]
    _, copying, readout = hop_through(state, memory, lambda scores: scores.softmax(0))
    return state, (network.output.weight @ torch.cat([state, readout])).softmax(0), copying


def test_two_hops_give_the_numbers_worked_out_on_paper():
    # Hop 1: sigmoid(0) = 1/2 of (2 ln 3), so q = ln 3. Hop 2: the logit is 2 ln 3 * ln 3.
    ln3 = math.log(3)
    memories = [torch.tensor([[[value], [99.0]]]) for value in (5.0, 2 * ln3, 4.0)]
    query, logits = filter_memory(torch.zeros(1, 1, 1), memories, torch.tensor([[[1.0, 0.0]]]))
    assert logits[0, 0, 0].item() == pytest.approx(2 * ln3**2)
    assert query.item() == pytest.approx(ln3 + 4 / (1 + math.exp(-2 * ln3**2)))


def test_the_encoder_follows_equations_1_to_5():
    network = make_network()
    state, _, _, relevance = encode(network)
    reading = network.read(BATCH)
    torch.testing.assert_close(reading.state[0, 0], state)
    torch.testing.assert_close(reading.relevance[reading.visible[..., :-1]].sigmoid(), relevance)


def test_the_loss_follows_equations_9_to_11():
    network = make_network()
    state, memory, objects, relevance = encode(network)
    gold = [IDS["lotus"], IDS["is"], IDS["thai"], END]
    pointers = [6, 4, 7, 8]  # the last item that holds the word, else the sentinel
    generation = 0
    for previous, target, pointer in zip([END, *gold], gold, pointers, strict=False):
        state, writing, copying = decode(network, previous, state, memory)
        generation -= (writing[target].log() + copying[pointer].log()) / len(gold)
    auxiliary = -sum((p if word in gold else 1 - p).log() for word, p in zip(objects, relevance, strict=True))
    torch.testing.assert_close(network.loss(BATCH), generation + ALPHA * auxiliary)


def test_equation_8_writes_from_the_vocabulary_only_at_the_sentinel():
    gates = set()
    for seed, scale in product(range(3), (-30, 1, 30)):
        network = make_network(seed)
        network.sentinel.data *= scale
        state, memory, objects, _ = encode(network)
        step, own_state = network.start(BATCH)
        symbols = [*range(VOCABULARY.writable), *BATCH.place_symbols[0].tolist()]
        previous = END
        for _ in range(3):
            state, writing, copying = decode(network, previous, state, memory)
            at_sentinel = bool(copying.argmax() == len(objects))
            words = [END, *range(BOT + 1, VOCABULARY.writable)]
            expected = words[writing[words].argmax()] if at_sentinel else objects[copying.argmax()]
            probs, own_state = step(torch.tensor([[previous]]), own_state)
            previous = symbols[probs.argmax()]
            assert previous == expected
            gates.add(at_sentinel)
    assert gates == {True, False}


def test_without_teacher_forcing_the_decoder_is_fed_its_own_words():
    forced, free = (make_network(teacher_forcing=share).train().loss(BATCH).item() for share in (1, 0))
    assert forced == pytest.approx(make_network().loss(BATCH).item())
    assert free != pytest.approx(forced)


def test_the_mean_auxiliary_loss_is_the_sum_over_the_number_of_places():
    summed, mean, neither = make_network(), make_network(auxiliary="mean"), make_network()
    neither.config = PaperConfig(size=SIZE, hops=HOPS, alpha=0)
    places = len(encode(summed)[2])
    generation = neither.loss(BATCH)
    torch.testing.assert_close((mean.loss(BATCH) - generation) * places, summed.loss(BATCH) - generation)


@pytest.mark.parametrize("token_context", [False, True])
def test_only_their_context_tells_two_unknown_words_apart(token_context):
    dialogue = Dialogue((Turn(utterance("try lisbon porto")),))
    batch = collate(DialogueEncoder(VOCABULARY).encode([dialogue]))
    _, first, second, *_ = make_network(token_context=token_context).read(batch).memories[0][0]
    assert torch.equal(first, second) != token_context


def test_a_tokens_context_does_not_drown_its_word():
    network = PaperNetwork(PaperConfig(token_context=True), VOCABULARY).eval()
    _, context = network.read_utterances(BATCH.words, BATCH)
    assert context.std() < 1.5 * network.memory_words.weight.std()


def test_reply_dropout_feeds_the_decoder_unknown_words_in_training_only():
    network = make_network(reply_dropout=1)
    encoding, fed = network.read(BATCH), torch.tensor([[END, IDS["thai"]]])
    first_hop = network.memory_words.weight[:, :SIZE]
    assert torch.equal(network.embed_reply(fed, encoding, encoding.visible), first_hop[fed])
    assert torch.equal(
        network.train().embed_reply(fed, encoding, encoding.visible)[0], first_hop[[END, UNKNOWN]]
    )


@pytest.mark.parametrize("prefers_history", [False, True])
def test_the_pointers_target_is_a_cell_unless_history_is_preferred_and_holds_the_word(prefers_history):
    network = make_network(prefers_history=prefers_history)
    batch = collate(DialogueEncoder(VOCABULARY).encode([Dialogue(DIALOGUE.turns[:1])]))  # "try thai"
    encoding, name_cell = network.read(batch), batch.words.shape[1]
    _, places, _ = network.locate(torch.tensor([[IDS["thai"], IDS["lotus"]]]), encoding, encoding.visible)
    assert places.tolist() == [[1 if prefers_history else name_cell + 1, name_cell]]


def test_values_only_changes_the_pointers_target_for_plain_words_alone():
    def losses(reply):
        dialogue = Dialogue((Turn(utterance("try thai"), utterance(reply), ROWS),))
        batch = collate(DialogueEncoder(VOCABULARY).encode([dialogue]))
        return {make_network(values_only=each).loss(batch).item() for each in (False, True)}

    assert len(losses("lotus is thai")) == 1
    assert len(losses("try lotus")) == 2


def test_the_global_pointer_scales_each_place_but_the_sentinel_by_its_relevance():
    network = make_network(global_pointer=True)
    encoding = network.read(BATCH)
    weights = [*encoding.relevance[0, 0].sigmoid(), 1]
    scaled = [
        torch.stack([w * x for w, x in zip(weights, each[0], strict=True)])[None]
        for each in encoding.memories
    ]
    torch.testing.assert_close(
        network.predict(encoding.state, encoding.memories, network.sight(encoding, None)),
        network.predict(encoding.state, scaled, make_network().sight(encoding, None)),
    )


def test_a_tag_is_filled_from_its_own_column_and_only_if_that_is_in_sight():
    tags = torch.tensor([[[0.0, 0.0, 0.5, 0.3, 0.1]]])  # no place has column 2
    pointer, columns = torch.tensor([[[0.4, 0.3, 0.1, 0.2]]]), torch.tensor([[[0, 4, 3, 3]]])
    torch.testing.assert_close(fill_tag(tags, pointer, columns), torch.tensor([[[0, 0, 0, 0.3]]]))


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The preset with the sketch, and dialogues about rows that it never saw."""
    folder = tmp_path_factory.mktemp("sketch")
    changes = {"size": 32, "epochs": 6, "batch_size": 4, "learning_rate": 0.01, "dropout": 0}
    settings = preset_settings("hmn-paper").changed(sketch=True, **changes)
    return train(read_dialogues(folder, 60), [], settings, folder, device="cpu"), read_dialogues(
        folder, 20, 1
    )


def test_a_trained_gate_tells_utterances_apart(trained):
    model, dialogues = trained
    batch = collate(model.encoder().encode([d for d in dialogues if d.turns[1:]], last_turn_only=True))

    gates = model.network.read(batch).gates
    assert (gates.amax(2) - gates.where(gates > 0, 1).amin(2)).mean() > 0.1
    assert (gates[gates > 0] > 0.99).float().mean() < 0.5  # a raw gate is open everywhere


def test_a_sketch_is_filled_with_values_that_training_never_saw(trained):
    model, dialogues = trained
    offers = [
        reply[0] == "try" and reply[1] in {row.name for row in turn.rows}
        for dialogue, replies in zip(dialogues, answer(model, dialogues, grounded=False), strict=True)
        for turn, reply in zip(dialogue.turns, replies, strict=True)
        if turn.reply[0].text == "try"
    ]
    assert set(offers) == {True}
