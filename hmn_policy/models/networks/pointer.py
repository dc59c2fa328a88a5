"""The goal-driven pointer network: equations 2 to 13 of Zhou et al. docs/proactive.md lists our readings.

A turn's *source* is its goal, its facts and its history. They are the tokens that the turn can see, since a
dialogue's first utterance holds the goal and facts, and in front of them any cells.
Shapes: B dialogues, T turns, L tokens, N places, W words of a reply or replies to a turn, D size,
V writable words.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from hmn_policy.models.inputs.batch import Batch, of_turns
from hmn_policy.models.inputs.encoding import ROW_RANKS
from hmn_policy.models.inputs.flags import CellFlag
from hmn_policy.models.inputs.spans import run_rnn
from hmn_policy.models.inputs.vocabulary import BOT, PAD, UNKNOWN, Vocabulary
from hmn_policy.models.networks.base import MASKED, DecoderState, DecoderStep, Network
from hmn_policy.models.networks.memory import AGES
from hmn_policy.models.settings import PointerConfig

TAGS = {"none": 0, "last": 1, "all": 5}  # how many of those in `PointerNetwork.tags_of` are used


class SourceEncoding(NamedTuple):
    """What the encoder hands to the decoder, with one entry for each of the B * T turns."""

    embedded: Tensor  # [B * T, N, embedding]
    memory: Tensor  # [B * T, N, D]
    visible: Tensor  # [B * T, 1, N]
    symbols: Tensor  # [B * T, 1, N], PAD where the turn can't copy
    state: list[Tensor]  # of each layer, [B * T, D]
    weights: dict[str, Tensor]  # each [B * T, N]


class GatedSelfAttention(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.query = nn.Linear(size, size, bias=False)
        self.fuse = nn.Linear(2 * size, 2 * size)

    def forward(self, states: Tensor, visible: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Equations 4 to 8: the new states, the attention [B * T, N, N], and the gates."""
        weights = (
            (self.query(states) @ states.mT).masked_fill(~visible, MASKED).softmax(2, dtype=states.dtype)
        )
        fused, gates = self.fuse(torch.cat([states, weights @ states], dim=2)).chunk(2, dim=2)
        gates = gates.sigmoid()
        return states.addcmul(gates, fused.tanh() - states), weights, gates


class PointerNetwork(Network):
    def __init__(self, config: PointerConfig, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary)
        self.config = config
        size, embedding = config.size, config.embedding
        self.drop = nn.Dropout(config.dropout)
        self.words = nn.Embedding(len(vocabulary.words), embedding)
        self.columns = nn.Embedding(len(vocabulary.columns), embedding, padding_idx=PAD)
        self.ages = nn.Embedding(AGES + 1, embedding) if config.tags == "all" else None
        self.tags = nn.Linear(TAGS[config.tags], embedding, bias=False) if TAGS[config.tags] else None
        self.row_ranks = nn.Embedding(ROW_RANKS + 1, embedding)
        self.cell_flags = nn.Linear(len(CellFlag), embedding, bias=False)

        inputs = [embedding] + [size] * (config.layers - 1)
        self.forward_rnns = nn.ModuleList(nn.LSTM(width, size // 2, batch_first=True) for width in inputs)
        self.backward_rnns = nn.ModuleList(nn.LSTM(width, size // 2, batch_first=True) for width in inputs)
        self.self_attention = GatedSelfAttention(size) if config.self_attention else None

        self.selective_read = nn.Linear(size, embedding) if config.selective_read else None
        self.decoder = nn.ModuleList(nn.LSTM(width, size, batch_first=True) for width in inputs)
        self.query = nn.Linear(size, size, bias=False)
        self.out = nn.Linear(2 * size, size)
        self.output = nn.Linear(size, vocabulary.writable)
        for table in filter(None, (self.words, self.columns, self.ages, self.row_ranks)):
            table.weight.data *= 0.3  # so that a short run can still move them

    def loss(self, batch: Batch) -> Tensor:
        source = self.read(batch)
        states = self.decoder_input(batch.in_slots(batch.previous).view(-1, batch.longest_reply), source)
        attended, places = (
            of_turns(x.reshape(len(batch.words), -1, x.shape[2]), batch.target_slots)
            for x in self.decode(states, source)
        )
        copyable = batch.copyable(batch.target_turns)
        loss = self.copying_loss(batch, self.predict(attended, places), copyable)
        return loss / (batch.targets != PAD).sum()

    def start(self, batch: Batch, copies: int = 1) -> tuple[DecoderStep, DecoderState]:
        source = self.read(batch)
        shape = (batch.words.shape[0], -1, self.config.size)

        def step(previous: Tensor, state: DecoderState) -> tuple[Tensor, DecoderState]:
            inputs = self.decoder_input(previous.view(-1, copies), source)
            attended, places, after = self.decode_step(inputs, [x.flatten(0, 1) for x in state], source)
            return self.predict(attended, places).view(*previous.shape, -1), tuple(
                x.view(shape) for x in after
            )

        firsts = [first[:, None].expand(-1, copies, -1).reshape(shape) for first in source.state]
        return step, tuple(part for first in firsts for part in (first, torch.zeros_like(first)))

    def attention(self, batch: Batch) -> dict[str, Tensor]:
        return {name: weights.view_as(batch.visible) for name, weights in self.read(batch).weights.items()}

    def read(self, batch: Batch) -> SourceEncoding:
        embedded, tags = self.embed(batch)
        visible = batch.visible.flatten(0, 1)
        # The LSTMs read the rows by rank and then the tokens, with no padding between them.
        ranks = batch.row_ranks[..., None].expand(batch.cell_flags.shape[:4]).flatten(2)
        ranks = torch.cat([torch.full_like(batch.token_ages, ROW_RANKS + 1), ranks], dim=2).flatten(0, 1)
        places = torch.arange(visible.shape[1], device=visible.device)
        order = (ranks.where(visible, ROW_RANKS + 2) * visible.shape[1] + places).argsort(dim=1)
        lengths = visible.sum(1, keepdim=True).clamp(min=1)
        flipped = (lengths - 1 - places).where(places < lengths, places)
        states, finals = of_turns(embedded + tags, order), []
        for ahead, behind in zip(self.forward_rnns, self.backward_rnns, strict=True):
            states = self.drop(states)
            backward = of_turns(run_rnn(behind, of_turns(states, flipped)), flipped)
            halves = run_rnn(ahead, states), backward  # equation 3
            finals.append(torch.cat([of_turns(halves[0], lengths - 1)[:, 0], halves[1][:, 0]], dim=1))
            states = torch.cat(halves, dim=2)  # equation 2
        memory, weights = of_turns(states, order.argsort(dim=1)), {}

        if self.self_attention:
            memory, attention, gates = self.self_attention(memory, visible[:, None])
            if not self.training:
                received = (visible[:, None].to(attention.dtype) @ attention)[:, 0] / lengths
                weights = {"Self-attention": received, "Gate": gates.mean(2) * visible}
        symbols = batch.place_symbols[:, None].where(batch.visible, PAD).flatten(0, 1)
        return SourceEncoding(embedded, memory, visible[:, None], symbols[:, None], finals, weights)

    def embed(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """e_t and m_t of equation 3, each [B * T, N, embedding]. Their sum is as general as the pair."""
        words = batch.words
        if self.training:
            hit = torch.rand(words.shape, device=words.device) < self.config.word_dropout
            words = words.masked_fill(hit & (words > BOT), UNKNOWN)
        tokens = self.words(words) + self.columns(batch.columns).sum(2)
        embedded = torch.cat([tokens, self.columns(batch.cell_columns).flatten(1, 2)], dim=1)
        embedded = embedded[:, None].expand(*batch.visible.shape, -1)

        of_cells = self.cell_flags(batch.cell_flags.float()) + self.row_ranks(batch.row_ranks)[:, :, :, None]
        of_tokens = tokens.new_zeros(*batch.token_ages.shape, tokens.shape[2])
        if self.tags:
            of_tokens = self.tags(self.tags_of(batch)[..., : self.tags.in_features])
        if self.ages:
            ages = batch.token_ages.clamp(0, AGES - 1).masked_fill(batch.utterances[:, None] == 0, AGES)
            of_tokens = of_tokens + self.ages(ages)
        return embedded.flatten(0, 1), torch.cat([of_tokens, of_cells.flatten(2, 3)], dim=2).flatten(0, 1)

    def tags_of(self, batch: Batch) -> Tensor:
        """[B, T, L, 5]: is the word in the last message or reply, in earlier ones, or in the facts?"""
        ages, symbols = batch.token_ages, batch.symbols
        is_fact = (batch.utterances == 0)[:, None] & (ages >= 0)
        ages = ages.masked_fill(is_fact, -1)
        earlier = ages > 1
        where = [ages == 0, ages == 1, earlier & (ages % 2 == 0), earlier & (ages % 2 == 1), is_fact]
        same = (symbols[:, :, None] == symbols[:, None]) & (symbols != PAD)[:, None]
        found = torch.cat(where, dim=1).float() @ same.float()
        return found.clamp(max=1).unflatten(1, (len(where), -1)).movedim(1, 3)

    def decoder_input(self, previous: Tensor, source: SourceEncoding) -> Tensor:
        """From the symbols just written [B * T, W]. One that was copied has the embedding of its place."""
        held = ((source.symbols == previous[..., None]) & (source.symbols != PAD)).to(source.memory.dtype)
        held = held / held.sum(2, keepdim=True).clamp(min=1)
        is_word = previous < self.vocabulary.writable
        inputs = self.words(previous * is_word).where(is_word[..., None], held @ source.embedded)
        return inputs + self.selective_read(held @ source.memory) if self.selective_read else inputs

    def decode(self, inputs: Tensor, source: SourceEncoding) -> tuple[Tensor, Tensor]:
        """Equation 9 and then `attend`, for all of the gold replies' inputs [B * T, W, embedding]."""
        if not self.config.attended_state:
            for layer, first in zip(self.decoder, source.state, strict=True):
                inputs = run_rnn(layer, self.drop(inputs), first[None], torch.zeros_like(first[None]))
            return self.attend(inputs, source)
        state = [part for first in source.state for part in (first, torch.zeros_like(first))]
        attended, places = [], []
        for word in inputs.split(1, dim=1):
            own, scores, state = self.decode_step(word, state, source)
            attended.append(own)
            places.append(scores)
        return torch.cat(attended, dim=1), torch.cat(places, dim=1)

    def decode_step(
        self, inputs: Tensor, state: list[Tensor], source: SourceEncoding
    ) -> tuple[Tensor, Tensor, list[Tensor]]:
        """The same for one word of W replies to each turn, with each layer's two states [B * T * W, D]."""
        states, after = inputs.flatten(0, 1), []
        for layer, *recurrent in zip(self.decoder, state[::2], state[1::2], strict=True):
            states, cell = torch.lstm_cell(self.drop(states), recurrent, *layer.parameters())
            after += [states, cell]
        attended, places = self.attend(states.view(*inputs.shape[:2], -1), source)
        if self.config.attended_state:
            after[-2] = attended.flatten(0, 1)
        return attended, places, after

    def attend(self, states: Tensor, source: SourceEncoding) -> tuple[Tensor, Tensor]:
        """Equations 11 to 13: the attended states [B * T, W, D], and the places' raw scores [B * T, W, N]."""
        scores = (self.query(states) @ source.memory.mT).masked_fill(~source.visible, MASKED)
        context = scores.softmax(2, dtype=scores.dtype) @ source.memory
        attended = self.out(torch.cat([states, context], dim=2)).tanh()
        return attended, scores.masked_fill(source.symbols == PAD, MASKED)

    def predict(self, attended: Tensor, places: Tensor) -> Tensor:
        """Equation 10 and the pointer in one softmax [..., V + N], which is later summed for each word."""
        scores = torch.cat([self.output(self.drop(attended)), places], dim=2)
        return scores.softmax(2, dtype=torch.float32)
