"""`hmn-paper`: equations 1 to 11 of Zhao et al. docs/training.md lists the readings of unclear points.

Shapes: B dialogues, T turns, U utterances, L tokens, N places, P readers, D size, V writable words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from hmn_policy.models.inputs.batch import Batch, of_turns
from hmn_policy.models.inputs.vocabulary import BOT, END, PAD, UNKNOWN, USER, Vocabulary
from hmn_policy.models.networks.base import MASKED, DecoderState, DecoderStep, Network, hierarchy
from hmn_policy.models.networks.gru import gru_step
from hmn_policy.models.settings import PaperConfig

TURNS = 32  # later turns share the last turn's embedding
POSITIONS = 32  # likewise for the later words of an utterance
MEMORY_SCALE = 0.1  # of the memories' first embeddings
DAY = "date"  # a forecast's subject is its city and its day


def filter_memory(query: Tensor, memories: Sequence[Tensor], weights: Tensor) -> tuple[Tensor, Tensor]:
    """Equations 1 to 3 as the encoder has them, with a sigmoid: the final query, and the last hop's logits.

    Hop k matches `memories[k]` and reads `memories[k + 1]`, each [B, N, D]. For each of the queries
    [B, T, D], `weights` [B, T, N] scales the memory's vectors (equation 5), and a zero removes one.
    """
    for keys, values in pairwise(memories):
        logits = query @ keys.mT * weights
        query = query + (logits.sigmoid() * weights) @ values
    return query, logits


class NormalisedGate(nn.Module):
    """Equations 1 to 3 over utterances, with a projected query and scaled products of normalised vectors.

    Where the same raw vectors are query, key and value, the query grows with each hop and every gate opens.
    """

    def __init__(self, size: int, hops: int) -> None:
        super().__init__()
        self.size = size
        self.queries = nn.ModuleList(nn.Linear(size, size) for _ in range(hops))

    def forward(self, query: Tensor, utterances: Tensor, said: Tensor) -> tuple[Tensor, Tensor]:
        """As `filter_memory`, for queries [B, T, D] over utterances [B, U, D], where `said` [B, T, U]."""
        size = (self.size,)
        keys = F.layer_norm(utterances, size)
        for project in self.queries:
            logits = project(F.layer_norm(query, size)) @ keys.mT * self.size**-0.5
            query = query + (logits.sigmoid() * said) @ utterances
        return query, logits


@dataclass(frozen=True)
class PaperEncoding:
    """What the encoder hands to the decoder."""

    state: Tensor  # [B, T, D]
    memories: Sequence[Tensor]  # hops + 1 of [B, N + 1, D], with the sentinel last
    visible: Tensor  # [B, T, N + 1]
    symbols: Tensor  # [B, N]: the object of each place's triple
    columns: Tensor  # [B, N]: that of each place's value, or PAD
    gates: Tensor  # [B, T, L]: the weight of each token's utterance
    relevance: Tensor  # [B, T, N]: the last-hop logits of the token and KB memories


@dataclass(frozen=True)
class Sight:
    """How P readers see the decoder's memory."""

    unseen: Tensor  # [B, P, N + 1]: MASKED at the places that a reader can't see, and otherwise 0
    weights: Tensor | None  # [B, P, N + 1]: GLMP's global pointer, which scales each place's vectors

    def weighted(self, scores: Tensor) -> Tensor:
        return scores if self.weights is None else scores * self.weights


def fill_tag(tags: Tensor, pointer: Tensor, columns: Tensor) -> Tensor:
    """[B, P, N]: the probability of the likeliest tag that can be filled, at its column's best place.

    `tags` is [B, P, columns]. `pointer` and `columns` are [B, P, N], with PAD where no value is in sight.
    """
    best, place = (tags.gather(2, columns) * (columns != PAD)).max(2, keepdim=True)
    place = pointer.masked_fill(columns != columns.gather(2, place), -1).argmax(2, keepdim=True)
    return torch.zeros_like(pointer).scatter(2, place, best)


class PaperNetwork(Network):
    bucketed = False  # it has no LSTM, and trains in float32
    is_marker: Tensor

    def __init__(self, config: PaperConfig, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary)
        self.config = config
        size, layers = config.size, config.hops + 1
        self.drop = nn.Dropout(config.dropout)
        self.words = nn.Embedding(len(vocabulary.words), size)
        self.forward_rnn = nn.GRU(size, size)
        self.backward_rnn = nn.GRU(size, size)
        # Adjacent tying: each table holds hops + 1 embeddings side by side.
        self.memory_words = nn.Embedding(len(vocabulary.words), layers * size, padding_idx=PAD)
        self.memory_turns = nn.Embedding(TURNS, layers * size)
        self.memory_columns = nn.Embedding(len(vocabulary.columns), layers * size)
        self.sentinel = nn.Parameter(torch.randn(layers * size))
        self.decoder = nn.GRU(size, size)
        tags = len(vocabulary.columns) if config.sketch else 0
        self.output = nn.Linear(2 * size, vocabulary.writable + tags, bias=False)
        self.gate = NormalisedGate(size, config.hops) if config.gate == "normalised" else None
        self.memory_positions = nn.Embedding(POSITIONS, layers * size) if config.token_context else None
        words = torch.arange(vocabulary.writable)
        self.register_buffer("is_marker", (words <= BOT) & (words != END), persistent=False)
        tables = (self.memory_words, self.memory_turns, self.memory_columns, self.memory_positions)
        for weights in (self.sentinel, *(table.weight for table in tables if table)):
            weights.data *= MEMORY_SCALE

    def loss(self, batch: Batch) -> Tensor:
        encoding = self.read(batch)
        turns, targets, lengths = batch.target_turns, batch.targets, batch.reply_lengths
        real = targets != PAD
        is_forced = not self.training or torch.rand(()) < self.config.teacher_forcing
        fed = batch.previous if is_forced else self.own_words(encoding, batch)
        visible = of_turns(encoding.visible, turns)
        inputs = self.embed_reply(fed, encoding, visible)
        states = batch.reply_spans.run(self.decoder, inputs, of_turns(encoding.state, turns))
        scores = self.predict(states, encoding.memories, self.sight(encoding, turns))
        vocabulary, pointer = (own.log_softmax(2, dtype=torch.float32) for own in scores)

        holds, last_place, tags = self.locate(targets, encoding, visible)
        words = self.as_word(targets)
        if self.config.sketch:  # a value's tag is written in its place
            words = words.where(tags == PAD, self.vocabulary.writable + tags)
        if self.config.sketch or self.config.values_only:
            last_place = last_place.masked_fill(tags == PAD, holds.shape[2])
        chosen = vocabulary.gather(2, words[..., None]) + pointer.gather(2, last_place[..., None])
        generation = -(chosen[..., 0] * real / lengths.gather(1, turns)).sum()  # equation 9

        in_reply = F.one_hot(turns, lengths.shape[1]).mT.float() @ holds.float() > 0
        counted = encoding.visible[..., :-1] & (lengths > 0)[..., None]
        if self.config.auxiliary == "mean":
            counted = counted / counted.sum(2, keepdim=True).clamp(min=1)
        auxiliary = F.binary_cross_entropy_with_logits(  # equation 10
            encoding.relevance.float(), in_reply.float(), counted.float(), reduction="sum"
        )
        return (generation + self.config.alpha * auxiliary) / (lengths > 0).sum()  # equation 11

    def start(self, batch: Batch, copies: int = 1) -> tuple[DecoderStep, DecoderState]:
        encoding, turns = self.read(batch), batch.turns_of(copies)
        sight = self.sight(encoding, turns)

        def step(previous: Tensor, state: DecoderState) -> tuple[Tensor, DecoderState]:
            probs, hidden = self.decode_step(previous, state[0], encoding, sight)
            return probs, (hidden,)

        return step, (of_turns(encoding.state, turns),)

    def attention(self, batch: Batch) -> dict[str, Tensor]:
        encoding = self.read(batch)
        weights = encoding.relevance.sigmoid() * encoding.visible[..., :-1]
        return hierarchy(encoding.gates, *weights.tensor_split([batch.words.shape[1]], dim=2))

    def read(self, batch: Batch) -> PaperEncoding:
        config = self.config
        words, cell_words = (self.mask(ids, config.word_dropout) for ids in (batch.words, batch.cell_words))
        utterances, context = self.read_utterances(words, batch)
        query = of_turns(utterances, 2 * batch.turn_numbers)
        is_marker = (batch.words == USER) | (batch.words == BOT)
        sees_tokens = (batch.token_ages >= 0) & ~is_marker[:, None]
        sees_tokens = sees_tokens if config.token_memory else torch.zeros_like(sees_tokens)
        sees_cells = batch.visible[..., words.shape[1] :]

        gates = sees_tokens.to(query.dtype)
        if config.utterance_memory:
            said = (batch.utterance_ages >= 0).to(query.dtype)
            if self.gate:
                filtered, logits = self.gate(query, utterances, said)
            else:
                filtered, logits = filter_memory(query, [utterances] * (config.hops + 1), said)
            gates = gates * logits.sigmoid().gather(2, batch.utterances[:, None].expand_as(gates))
            query = query if config.token_memory else filtered  # or nothing would read that memory

        # One lookup, since each one's gradient is as large as the whole table.
        speakers = USER + batch.utterances % 2
        parts = (speakers, words, cell_words.flatten(1))
        speakers, words, objects = self.memory_words(torch.cat(parts, 1)).split(
            [x.shape[1] for x in parts], 1
        )
        # Bags of (speaker, turn, word).
        tokens = speakers + self.memory_turns((batch.utterances // 2).clamp(max=TURNS - 1)) + words
        tokens = tokens if context is None else tokens + context
        cells = self.kb_triples(objects.unflatten(1, cell_words.shape[1:]), batch)
        query, token_logits = filter_memory(query, self.layers(tokens), gates)
        query, cell_logits = filter_memory(query, self.layers(cells), sees_cells.to(query.dtype))

        return PaperEncoding(
            state=query,
            memories=self.layers(
                torch.cat([tokens, cells, self.sentinel.expand(words.shape[0], 1, -1)], dim=1)
            ),
            visible=F.pad(torch.cat([sees_tokens, sees_cells], dim=2), (0, 1), value=True),
            symbols=batch.place_symbols,
            columns=batch.place_columns,
            gates=gates,
            relevance=torch.cat([token_logits, cell_logits], dim=2),
        )

    def read_utterances(self, words: Tensor, batch: Batch) -> tuple[Tensor, Tensor | None]:
        """Equation 4: the sum [B, U, D] of the two directions' last states.

        With `token_context`, also what GLMP adds to each token's bag [B, L, X]: its position and its state.
        Without those, two unknown words of one utterance are the same to the pointer.
        """
        embedded = self.drop(self.words(words))
        ends = batch.utterance_lengths.cumsum(1)
        starts = (ends - batch.utterance_lengths).clamp(max=words.shape[1] - 1)
        forward = batch.forward_spans.run(self.forward_rnn, embedded)
        backward = batch.backward_spans.run(self.backward_rnn, embedded)
        utterances = of_turns(forward, ends - 1) + of_turns(backward, starts)
        if not self.memory_positions:
            return utterances, None
        positions = torch.arange(words.shape[1], device=words.device) - starts.gather(1, batch.utterances)
        # At their own scale the states drown the word's embedding, by which a name is matched to its row.
        states = torch.cat([(forward + backward) * MEMORY_SCALE] * (self.config.hops + 1), dim=2)
        return utterances, states + self.memory_positions(positions.clamp(max=POSITIONS - 1))

    def kb_triples(self, objects: Tensor, batch: Batch) -> Tensor:
        """Bags [B, R * C, X] of (subject, relation, object). That of the name holds the whole row."""
        is_day = batch.cell_columns == self.vocabulary.column_ids.get(DAY, -1)
        subjects = objects[:, :, :1] + (objects * is_day[..., None]).sum(2, keepdim=True)
        bags = torch.cat([objects.sum(2, keepdim=True), subjects + objects[:, :, 1:]], dim=2)
        return (bags + self.memory_columns(batch.cell_columns)).flatten(1, 2)

    def sight(self, encoding: PaperEncoding, turns: Tensor | None) -> Sight:
        """How the decoder sees its memory in each of `turns` [B, P], or else in every turn."""
        unseen = ~of_turns(encoding.visible, turns) * MASKED
        if not self.config.global_pointer:
            return Sight(unseen, None)
        return Sight(unseen, of_turns(F.pad(encoding.relevance.sigmoid(), (0, 1), value=1), turns))

    def predict(self, states: Tensor, memories: Sequence[Tensor], sight: Sight) -> tuple[Tensor, Tensor]:
        """Logits of P_vocab [B, P, V] from the first hop (equation 7), and of P_copy [B, P, N + 1]."""
        query, readouts = states, []
        for hop, (keys, values) in enumerate(pairwise(memories), 1):
            pointer = sight.weighted(query @ keys.mT) + sight.unseen
            if hop == 1 or hop < self.config.hops:  # nothing reads the last hop's sum
                readouts.append(sight.weighted(pointer.softmax(2)) @ values)
                query = query + readouts[-1]
        return self.output(torch.cat([states, readouts[0]], dim=2)), pointer

    def decode_step(
        self, previous: Tensor, state: Tensor, encoding: PaperEncoding, sight: Sight
    ) -> tuple[Tensor, Tensor]:
        """Equations 6 to 8: the probabilities [B, P, V + N] that the gate leaves, and the state [B, P, D]."""
        visible = sight.unseen == 0
        state = gru_step(self.decoder, self.embed_reply(previous, encoding, visible), state)
        vocabulary, pointer = (own.softmax(2) for own in self.predict(state, encoding.memories, sight))
        if self.config.sketch:
            words, tags = (
                vocabulary[..., : self.vocabulary.writable],
                vocabulary[..., self.vocabulary.writable :],
            )
            places = fill_tag(tags, pointer[..., :-1], encoding.columns[:, None] * visible[..., :-1])
            return torch.cat([words.masked_fill(self.is_marker, 0), places], dim=2), state
        # A word that no reply can hold is no candidate, on either side.
        symbols = F.pad(encoding.symbols, (0, 1), value=END)
        best, place = pointer.masked_fill(symbols[:, None] == PAD, 0).max(2, keepdim=True)
        pointer = torch.zeros_like(pointer).scatter(2, place, best)
        words = vocabulary.masked_fill(self.is_marker, 0) * pointer[..., -1:]
        return torch.cat([words, pointer[..., :-1]], dim=2), state

    @torch.no_grad()
    def own_words(self, encoding: PaperEncoding, batch: Batch) -> Tensor:
        """The decoder's inputs [B, P] without teacher forcing."""
        state, sight = encoding.state, self.sight(encoding, None)
        words = torch.arange(self.vocabulary.writable, device=state.device).expand(len(state), -1)
        symbols = torch.cat([words, encoding.symbols], dim=1)
        fed = [torch.full(state.shape[:2], END, device=state.device)]
        while len(fed) < batch.longest_reply:
            probs, state = self.decode_step(fed[-1], state, encoding, sight)
            fed.append(symbols.gather(1, probs.argmax(2)))
        return torch.stack(fed, dim=2).flatten(1).gather(1, batch.target_slots)

    def locate(
        self, symbols: Tensor, encoding: PaperEncoding, visible: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Where the symbols [B, P] stand among the places that each can see [B, P, N + 1].

        Gives all those places [B, P, N], the last of them or else the sentinel [B, P], and its column [B, P].
        """
        holds = visible[..., :-1] & (encoding.symbols[:, None] == symbols[..., None])
        holds = holds & (symbols > UNKNOWN)[..., None]
        places, candidates = torch.arange(holds.shape[2], device=holds.device), holds
        if self.config.prefers_history:  # which of the many cells that hold "monday" is last can't be learnt
            said = holds & (places < encoding.gates.shape[2])
            candidates = said | (holds & ~said.any(2, keepdim=True))
        last = (candidates * places).amax(2).where(holds.any(2), places[-1] + 1)
        return holds, last, F.pad(encoding.columns, (0, 1), value=PAD).gather(1, last)

    def embed_reply(self, symbols: Tensor, encoding: PaperEncoding, visible: Tensor) -> Tensor:
        """[B, P, D]. In a sketch, a value that the memory holds is read as its tag."""
        words = self.mask(self.as_word(symbols), self.config.reply_dropout)
        # A dense gradient would be as large as the whole table. This one is added to that of `read`.
        embedded = F.embedding(words, self.memory_words.weight, sparse=symbols.is_cpu)
        if self.config.sketch:
            *_, tags = self.locate(symbols, encoding, visible)
            embedded = embedded.where(tags[..., None] == PAD, self.memory_columns(tags))
        return self.drop(embedded[..., : self.config.size])

    def layers(self, bags: Tensor) -> Sequence[Tensor]:
        return bags.split(self.config.size, dim=2)

    def as_word(self, symbols: Tensor) -> Tensor:
        return symbols.where(symbols < self.vocabulary.writable, UNKNOWN)

    def mask(self, words: Tensor, share: float) -> Tensor:
        """Section 4.2: a few input words become unknown in training."""
        if not (self.training and share):
            return words
        hit = torch.rand(words.shape, device=words.device) < share
        return words.masked_fill(hit & (words > BOT), UNKNOWN)
