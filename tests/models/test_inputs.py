"""The vocabulary, the flags and the shortlist, and the choice among sampled replies."""

from hmn_policy.dialogue import Dialogue, Token, Turn
from hmn_policy.models.decoding.consensus import agreements
from hmn_policy.models.inputs.encoding import DialogueEncoder
from hmn_policy.models.inputs.flags import CellFlag
from hmn_policy.models.inputs.vocabulary import PAD, Vocabulary
from hmn_policy.models.settings import DecodingConfig, InputConfig
from kb.query import Row

ROWS = tuple(
    Row(name, {"name": name, "food": food, "rating": str(rating)}, {"rating": rating})
    for name, food, rating in [("lotus", "thai", 5), ("siam", "thai", 7), ("ios", "greek_grill", 9)]
)
COLUMNS = {value: (column,) for row in ROWS for column, value in row.cells.items()}


def utterance(text):
    return tuple(Token(word, COLUMNS.get(word, ())) for word in text.split())


def dialogue(*exchanges):
    return Dialogue(tuple(Turn(utterance(user), utterance(reply), ROWS) for user, reply in exchanges))


def encode(conversation, **options):
    return DialogueEncoder(Vocabulary.build([conversation]), InputConfig(**options)).encode([conversation])[0]


def rows_with(encoded, turn, flag):
    return [
        row.name
        for row, cells in zip(encoded.rows, encoded.cell_flags[turn], strict=True)
        if cells[:, flag].any()
    ]


def test_numbers_are_ranked_among_all_matching_and_unoffered_rows():
    encoded = encode(dialogue(("thai", "try ios"), ("no", "")))
    assert rows_with(encoded, 0, CellFlag.HIGHEST) == ["ios"]
    assert rows_with(encoded, 0, CellFlag.HIGHEST_MATCHING) == ["siam"]
    assert rows_with(encoded, 0, CellFlag.HIGHEST_NOT_OFFERED) == ["ios"]
    assert rows_with(encoded, 1, CellFlag.HIGHEST_NOT_OFFERED) == ["siam"]


def test_a_later_value_replaces_the_current_one_of_its_column():
    encoded = encode(dialogue(("thai", "ok"), ("no greek_grill", "")))
    assert rows_with(encoded, 0, CellFlag.CURRENT) == ["lotus", "siam"]
    assert rows_with(encoded, 1, CellFlag.CURRENT) == ["ios"]


def test_the_shortlist_prefers_the_row_last_named_to_one_that_matches():
    encoded = encode(dialogue(("greek_grill", "or siam"), ("fine", "")), shortlist=1)
    assert [encoded.rows[ranks.argmax()].name for ranks in encoded.row_ranks] == ["ios", "siam"]
    assert (encoded.row_ranks > 0).sum(1).tolist() == [1, 1]


def test_a_word_shares_a_stem_with_the_value_that_it_is_part_of():
    encoded = encode(dialogue(("grilled", "")))
    assert (encoded.cell_stems == encoded.stems[0]).any(2).nonzero() == ([2], [1])


def test_a_grounded_network_can_copy_only_values_and_write_none():
    conversation = dialogue(("try thai", "try siam"))
    vocabulary = Vocabulary.build([conversation], grounded=True)
    assert list(vocabulary.word_ids) == ["try"]
    assert (DialogueEncoder(vocabulary).encode([conversation])[0].symbols != PAD).tolist() == [
        False,
        True,
        False,
    ]


def test_a_grounded_network_learns_to_copy_a_replys_value_from_its_cell():
    conversation = dialogue(("hello", "siam"))
    [encoded] = DialogueEncoder(Vocabulary.build([conversation], grounded=True)).encode([conversation])
    assert (encoded.cell_symbols == encoded.targets[0]).nonzero() == ([1], [0])


def test_a_rare_word_is_not_writable():
    vocabulary = Vocabulary.build([dialogue(("", "try it"), ("", "try siam"))], min_count=2)
    assert [word for word, number in vocabulary.word_ids.items() if number < vocabulary.writable] == ["try"]


def test_the_consensus_holds_the_facts_that_most_samples_give():
    samples = ["okay", "okay", "siam is thai", "try siam , it is thai", "siam is thai food", "try lotus"]
    vocabulary = Vocabulary.build([dialogue(("", "okay"))])
    agreement = agreements(list(map(utterance, samples)), vocabulary, DecodingConfig())
    chosen = max(agreement, key=agreement.get)
    assert {token.text for token in chosen if token.columns} == {"siam", "thai"}


def test_a_value_is_given_if_the_share_of_samples_that_hold_it_is_above_its_cost():
    samples = list(map(utterance, ["okay", "okay", "siam", "siam", "siam", "siam thai"]))
    vocabulary = Vocabulary.build([dialogue(("", "okay"))])
    for cost, best in ((0.2, "siam thai"), (0.3, "siam")):  # of the samples with values, a quarter has "thai"
        agreement = agreements(samples, vocabulary, DecodingConfig(value_cost=cost, value_weight=100))
        assert max(agreement, key=agreement.get) == utterance(best)
