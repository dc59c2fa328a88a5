"""The default network: the paper's hierarchy, with values known by column and a KB of rows and cells."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from hmn_policy.models.inputs.batch import Batch, of_turns
from hmn_policy.models.inputs.encoding import ROW_RANKS
from hmn_policy.models.inputs.flags import CellFlag
from hmn_policy.models.inputs.spans import recur
from hmn_policy.models.inputs.vocabulary import BOT, PAD, UNKNOWN, Vocabulary
from hmn_policy.models.networks.base import HIDDEN, Network, State, Step, hierarchy, lowered, matches
from hmn_policy.models.networks.focus import Evidence, RowFocus, focus_loss
from hmn_policy.models.networks.memory import AGES, CellScorer, History, Seats, Table, TokenScorer


@dataclass(frozen=True)
class MemoryConfig:
    size: int = 128
    code: int = 32  # size of a cell's per-turn state
    hops: int = 1  # over both memories, for each word of the reply
    dropout: float = 0.1
    word_dropout: float = 0.05
    value_dropout: float = 0.3  # at 1, a value is known by its column alone
    row_order: bool = True  # whether the order of the rows means anything
    focus: float = 0.0  # weight of the loss on the choice of row; at 0, the layers of focus.py are left out


class SharedDropout(nn.Dropout):
    """One mask for a whole dialogue: drawing a mask for each token takes longer than the layers do."""

    def forward(self, inputs: Tensor) -> Tensor:
        if not (self.training and self.p):
            return inputs
        return inputs * super().forward(inputs.new_ones(inputs.shape[0], 1, inputs.shape[2]))


class Update(nn.Module):
    """Folds what was read into the query, as equation 3 does with a plain sum."""

    def __init__(self, size: int, read: int, dropout: float) -> None:
        super().__init__()
        self.mix = nn.Sequential(
            nn.Linear(size + read, 2 * size), nn.ReLU(), SharedDropout(dropout), nn.Linear(2 * size, size)
        )
        self.norm = nn.LayerNorm(size)

    def forward(self, query: Tensor, *reads: Tensor) -> Tensor:
        return self.norm(query + self.mix(torch.cat([query, *reads], dim=2)))


class Hop(nn.Module):
    def __init__(self, config: MemoryConfig) -> None:
        super().__init__()
        self.tokens = TokenScorer(config.size)
        self.cells = CellScorer(config.size, config.code)
        self.cell_size = config.size + config.code
        self.update = Update(config.size, config.size + self.cell_size, config.dropout)

    def forward(
        self,
        query: Tensor,
        history: History,
        table: Table | None,
        copied: tuple[Tensor | None, ...] = (None, None),
    ) -> Tensor:
        tokens = self.tokens(query, history, copied[0]).softmax(2) @ history.tokens
        if table is None:
            return self.update(query, F.pad(tokens, (0, self.cell_size)))
        cells = table.read(self.cells(query, table, copied[1]).softmax(2)) * table.visible
        return self.update(query, tokens, cells)


class MemoryNetwork(Network):
    is_word: Tensor

    def __init__(self, config: MemoryConfig, vocabulary: Vocabulary, feature_size: int = 0) -> None:
        super().__init__(vocabulary)
        self.config = config
        size, code = config.size, config.code
        self.drop = SharedDropout(config.dropout)
        self.words = nn.Embedding(len(vocabulary.words), size)
        self.columns = nn.Embedding(len(vocabulary.columns), size, padding_idx=PAD)
        # Markers and the symbols of the command language are always known, so they are never dropped.
        is_word = [
            i > BOT and not (vocabulary.grounded and w[0] == "<") for i, w in enumerate(vocabulary.words)
        ]
        self.register_buffer("is_word", torch.tensor(is_word), persistent=False)
        self.features = nn.Linear(feature_size, size) if feature_size else None

        self.forward_reader = nn.LSTM(size, size // 2)
        self.backward_reader = nn.LSTM(size, size // 2)
        self.token_norm = nn.LayerNorm(size)
        self.utterance_reader = nn.LSTM(2 * size, size, batch_first=True)
        self.turn_norm = nn.LayerNorm(size)
        self.utterance_gate = nn.Linear(size, size + AGES)
        self.token_scorer = TokenScorer(size)
        self.token_update = Update(size, size, config.dropout)

        self.row_content = nn.Linear(size, size)
        self.cell_content = nn.Linear(size, code)
        self.cell_flags = nn.Linear(len(CellFlag), code, bias=False)
        self.row_cells = nn.Linear(code, 2 * code)
        self.row_query = nn.Linear(size, 2 * code)
        self.row_ranks = nn.Embedding(ROW_RANKS + 1, 2 * code)
        self.row_code = nn.Linear(2 * code, code + 1)
        self.evidence = Evidence(size, code) if config.focus else None
        self.row_focus = RowFocus(size, code) if config.focus else None
        self.turn_hop = Hop(config)

        self.feed = nn.Linear(2 * size + code, size)
        self.decoder = nn.LSTM(size, size)
        self.decoder_norm = nn.LayerNorm(size)
        self.hops = nn.ModuleList(Hop(config) for _ in range(config.hops))
        self.token_pointer = TokenScorer(size)
        self.cell_pointer = CellScorer(size, code)
        self.output = nn.Linear(size, vocabulary.writable)
        for embedding in (self.words, self.columns, self.row_ranks):
            embedding.weight.data *= 0.3  # so that a short run can still move them

    def loss(self, batch: Batch) -> Tensor:
        turns = batch.target_turns
        readers = torch.arange(turns.shape[1], device=turns.device).expand_as(turns)
        context, history, table = self.read(batch, turns, Seats(batch.in_slots(readers), batch.target_slots))
        copyable = batch.copyable(turns)
        held = (copyable * matches(batch.previous, batch.value_symbols)).to(context.dtype)
        copied = (matches(turns, turns).tril_() @ held).clamp(max=1)  # by the same reply, so far

        inputs = self.decoder_input(batch.previous, held, history, table) + context
        states = batch.reply_spans.run(self.decoder, inputs) + inputs
        probs = self.predict(states, history, table, copied, (1 - copyable) * HIDDEN)
        loss = self.copying_loss(batch, probs, copyable)
        if table and table.focus is not None:
            loss = loss + self.config.focus * focus_loss(batch, table.focus)
        return loss / (batch.targets != PAD).sum()

    def start(self, batch: Batch, copies: int = 1) -> tuple[Step, State]:
        turns = batch.turns_of(copies) if copies > 1 else None
        context, history, table = self.read(batch, turns)
        copyable = batch.copyable(turns)
        values = batch.value_symbols[:, None].where(copyable > 0, -1)
        barred = (1 - copyable) * HIDDEN
        weights = tuple(self.decoder.parameters())

        def step(previous: Tensor, state: State) -> tuple[Tensor, State]:
            held = (values == previous[..., None]).float()
            copied = state[0].maximum(held)
            inputs = self.decoder_input(previous, held, history, table) + context
            # For one step, the bare cell is several times quicker than the fused layer.
            recurrent = torch.lstm_cell(inputs.flatten(0, 1), [x.flatten(0, 1) for x in state[1:]], *weights)
            hidden, cell = (x.view_as(inputs) for x in recurrent)
            return self.predict(hidden + inputs, history, table, copied, barred), (copied, hidden, cell)

        return step, (torch.zeros_like(copyable), torch.zeros_like(context), torch.zeros_like(context))

    def attention(self, batch: Batch) -> dict[str, Tensor]:
        _, history, table, tokens = self.read_memories(batch)
        if table is None:
            return hierarchy(history.utterance_weights(), tokens, torch.zeros_like(tokens[..., :1]))
        rows = table.bias if table.focus is None else table.focus.repeat_interleave(table.width, dim=2)
        return hierarchy(history.utterance_weights(), tokens, rows.exp() * (table.bias > HIDDEN))

    def read(
        self, batch: Batch, turns: Tensor | None, seats: Seats | None = None
    ) -> tuple[Tensor, History, Table | None]:
        """Each turn's context, and the memories as `turns` see them."""
        query, history, table, _ = self.read_memories(batch)
        return (
            of_turns(self.turn_hop(query, history, table), turns),
            history.at(turns),
            table and table.at(turns, seats),
        )

    def read_memories(self, batch: Batch) -> tuple[Tensor, History, Table | None, Tensor]:
        """Utterances, tokens, then rows and cells. Also gives the query, and the tokens' weights."""
        query, history = self.read_history(batch)
        weights = self.token_scorer(query, history).softmax(2)
        query = self.token_update(query, weights @ history.tokens)
        # An empty table reads as zeros, and a table bot understands each message without one.
        return (
            query,
            history,
            self.read_table(batch, query, history) if batch.kind.has_rows else None,
            weights,
        )

    def read_history(self, batch: Batch) -> tuple[Tensor, History]:
        words = self.embed(batch.words, batch.columns[..., 0] != PAD) + self.columns(batch.columns).sum(2)
        words = self.drop(batch.with_features(lowered(words), self.features))
        forward = batch.forward_spans.run(self.forward_reader, words)
        backward = batch.backward_spans.run(self.backward_reader, words)
        tokens = self.drop(self.token_norm(words + torch.cat([forward, backward], dim=2)))

        lengths = batch.utterance_lengths
        owners = batch.utterances.masked_fill(batch.words == PAD, -1)[:, None]
        members = (owners == torch.arange(lengths.shape[1], device=owners.device)[:, None]).to(tokens.dtype)
        means = members @ tokens / lengths.clamp(min=1)[..., None].to(tokens.dtype)
        ends = of_turns(tokens, lengths.cumsum(1) - 1)
        utterances = self.turn_norm(recur(self.utterance_reader, torch.cat([means, ends], dim=2)) + means)

        query = of_turns(utterances, 2 * batch.turn_numbers)
        ages = batch.utterance_ages.clamp(0, AGES - 1)
        content, age = self.utterance_gate(query).split((self.config.size, AGES), dim=2)
        scale = self.config.size**-0.5
        gates = F.logsigmoid(content @ utterances.mT * scale + age.gather(2, ages))  # equation 5, as logs
        gates = F.pad(gates.masked_fill(batch.utterance_ages < 0, HIDDEN), (0, 1), value=HIDDEN)
        keys = torch.cat([tokens.mT * scale, members, (owners < 0).to(tokens.dtype)], dim=1)
        flags = batch.token_flags.permute(3, 0, 1, 2).contiguous().to(tokens.dtype).unbind()
        return query, History(tokens, keys, F.pad(ages, (0, 1)), gates, *flags)

    def read_table(self, batch: Batch, query: Tensor, history: History) -> Table:
        filled = batch.cell_symbols != PAD
        shares = (filled / filled.sum(2, keepdim=True).clamp(min=1).sqrt())[..., None].to(query.dtype)
        cells = lowered(self.embed(batch.cell_words, filled) + self.columns(batch.cell_columns))
        contents = (cells * shares).sum(2)
        cells = cells + self.row_content(contents)[:, :, None]

        codes = self.cell_flags(batch.cell_flags.to(query.dtype)) + self.cell_content(cells)[:, None]
        codes = F.relu(codes + self.evidence(batch, query, history) if self.evidence else codes)
        rows = self.row_cells((codes * shares[:, None]).sum(3)) + self.row_query(query)[:, :, None]
        if self.config.row_order:
            rows = rows + lowered(self.row_ranks(batch.row_ranks))
        rows, focus = self.row_focus(batch, query, contents, rows) if self.row_focus else (rows, None)
        row_codes, gates = self.row_code(F.relu(rows))[:, :, :, None].split((self.config.code, 1), dim=4)

        visible = batch.visible[..., batch.words.shape[1] :]
        return Table(
            cells=self.drop(cells.flatten(1, 2)),
            codes=(codes + row_codes).flatten(2, 3),
            bias=F.logsigmoid(gates).expand(*codes.shape[:4], 1).flatten(2).masked_fill(~visible, HIDDEN),
            visible=visible.any(2, keepdim=True).to(query.dtype),
            width=filled.shape[2],
            focus=focus,
        )

    def embed(self, words: Tensor, is_value: Tensor) -> Tensor:
        config = self.config
        if self.training:
            rates = torch.where(is_value, config.value_dropout, config.word_dropout)
            words = words.masked_fill((torch.rand_like(rates) < rates) & self.is_word[words], UNKNOWN)
        return self.words(words)

    def decoder_input(self, previous: Tensor, held: Tensor, history: History, table: Table | None) -> Tensor:
        """The word just written or, for a value, the places [B, P, N] that hold it."""
        in_tokens, in_cells = history.split(held)
        read = (in_tokens * history.latest) @ history.tokens
        if table:
            read = torch.cat([read, table.read(in_cells / in_cells.sum(2, keepdim=True).clamp(min=1))], dim=2)
        else:
            read = F.pad(read, (0, self.config.size + self.config.code))
        words = previous.masked_fill((held.amax(2) > 0) | (previous >= self.vocabulary.writable), UNKNOWN)
        return self.drop(lowered(self.words(words)) + self.feed(read))

    def predict(
        self, states: Tensor, history: History, table: Table | None, copied: Tensor, barred: Tensor
    ) -> Tensor:
        """One softmax over the writable words and the places. `barred` is added to the places' scores."""
        states = self.decoder_norm(states)
        in_tokens, in_cells = history.split(copied)
        for hop in self.hops:
            states = hop(states, history, table, (in_tokens, in_cells))
        states = self.drop(states)
        cells = self.cell_pointer(states, table, in_cells) if table else in_cells  # which none may copy
        places = [self.token_pointer(states, history, in_tokens), cells]
        scores = [self.output(states), torch.cat(places, dim=2) + barred]
        return torch.cat(scores, dim=2).softmax(2, dtype=torch.float32)
