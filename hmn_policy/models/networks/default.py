"""The default network: the paper's hierarchy, with values known by column and a KB of rows and cells.

Shapes as in memory.py, with N = L + R * C places and V writable words.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from hmn_policy.models.inputs.batch import Batch, of_turns
from hmn_policy.models.inputs.encoding import ROW_RANKS
from hmn_policy.models.inputs.flags import CellFlag
from hmn_policy.models.inputs.spans import run_rnn
from hmn_policy.models.inputs.vocabulary import BOT, PAD, UNKNOWN, Vocabulary
from hmn_policy.models.networks.base import (
    MASKED,
    DecoderState,
    DecoderStep,
    Network,
    hierarchy,
    in_autocast_dtype,
    matches,
)
from hmn_policy.models.networks.focus import Evidence, RowFocus, focus_loss
from hmn_policy.models.networks.memory import (
    AGES,
    CellScorer,
    HistoryMemory,
    KBMemory,
    SlotIndex,
    TokenScorer,
)
from hmn_policy.models.settings import DefaultConfig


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
        self.up = nn.Linear(size + read, 2 * size)
        self.drop = SharedDropout(dropout)
        self.down = nn.Linear(2 * size, size)
        self.norm = nn.LayerNorm(size)

    def forward(self, query: Tensor, *reads: Tensor) -> Tensor:
        """The next query [B, P, D], from reads that are each [B, P, X]."""
        hidden = F.relu(self.up(torch.cat([query, *reads], dim=2)))
        return self.norm(query + self.down(self.drop(hidden)))


class Hop(nn.Module):
    def __init__(self, config: DefaultConfig) -> None:
        super().__init__()
        self.tokens = TokenScorer(config.size)
        self.cells = CellScorer(config.size, config.code)
        self.cell_size = config.size + config.code
        self.update = Update(config.size, config.size + self.cell_size, config.dropout)

    def forward(
        self,
        query: Tensor,
        history: HistoryMemory,
        table: KBMemory | None,
        copied: tuple[Tensor | None, ...] = (None, None),
    ) -> Tensor:
        """The next query [B, P, D]. `copied` marks the tokens [B, P, L] and cells that the reply holds."""
        tokens = self.tokens(query, history, copied[0]).softmax(2) @ history.tokens
        if table is None:
            return self.update(query, F.pad(tokens, (0, self.cell_size)))
        cells = table.read(self.cells(query, table, copied[1]).softmax(2)) * table.visible
        return self.update(query, tokens, cells)


class MemoryNetwork(Network):
    def __init__(self, config: DefaultConfig, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary)
        self.config = config
        size, code = config.size, config.code
        self.drop = SharedDropout(config.dropout)
        self.words = nn.Embedding(len(vocabulary.words), size)
        self.columns = nn.Embedding(len(vocabulary.columns), size, padding_idx=PAD)

        self.forward_rnn = nn.LSTM(size, size // 2)
        self.backward_rnn = nn.LSTM(size, size // 2)
        self.token_norm = nn.LayerNorm(size)
        self.utterance_rnn = nn.LSTM(2 * size, size, batch_first=True)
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

        self.selective_read = nn.Linear(2 * size + code, size)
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
        context, history, table = self.read(
            batch, turns, SlotIndex(batch.in_slots(readers), batch.target_slots)
        )
        copyable = batch.copyable(turns)
        held = (copyable * matches(batch.previous, batch.value_symbols)).to(context.dtype)
        copied = (matches(turns, turns).tril_() @ held).clamp(max=1)  # by the same reply, so far

        inputs = self.decoder_input(batch.previous, held, history, table) + context
        states = batch.reply_spans.run(self.decoder, inputs) + inputs
        probs = self.predict(states, history, table, copied, (1 - copyable) * MASKED)
        loss = self.copying_loss(batch, probs, copyable)
        if table and table.focus is not None:
            loss = loss + self.config.focus * focus_loss(batch, table.focus)
        return loss / (batch.targets != PAD).sum()

    def start(self, batch: Batch, copies: int = 1) -> tuple[DecoderStep, DecoderState]:
        turns = batch.turns_of(copies) if copies > 1 else None
        context, history, table = self.read(batch, turns)
        copyable = batch.copyable(turns)
        values = batch.value_symbols[:, None].where(copyable > 0, -1)
        barred = (1 - copyable) * MASKED
        weights = tuple(self.decoder.parameters())

        def step(previous: Tensor, state: DecoderState) -> tuple[Tensor, DecoderState]:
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
        return hierarchy(history.utterance_weights(), tokens, rows.exp() * (table.bias > MASKED))

    def read(
        self, batch: Batch, turns: Tensor | None, slot_index: SlotIndex | None = None
    ) -> tuple[Tensor, HistoryMemory, KBMemory | None]:
        """The context [B, P, D] of each of `turns` [B, P], and the memories as they see them."""
        query, history, table, _ = self.read_memories(batch)
        return (
            of_turns(self.turn_hop(query, history, table), turns),
            history.at(turns),
            table and table.at(turns, slot_index),
        )

    def read_memories(self, batch: Batch) -> tuple[Tensor, HistoryMemory, KBMemory | None, Tensor]:
        """Utterances, tokens, then rows and cells. With the query [B, T, D] and its weights [B, T, L]."""
        query, history = self.read_history(batch)
        weights = self.token_scorer(query, history).softmax(2)
        query = self.token_update(query, weights @ history.tokens)
        table = self.read_table(batch, query, history) if batch.has_rows else None
        return query, history, table, weights

    def read_history(self, batch: Batch) -> tuple[Tensor, HistoryMemory]:
        """Each turn's first query [B, T, D], and the utterance and token memories."""
        words = self.embed(batch.words, batch.columns[..., 0] != PAD) + self.columns(batch.columns).sum(2)
        words = self.drop(in_autocast_dtype(words))
        forward = batch.forward_spans.run(self.forward_rnn, words)
        backward = batch.backward_spans.run(self.backward_rnn, words)
        tokens = self.drop(self.token_norm(words + torch.cat([forward, backward], dim=2)))  # [B, L, D]

        # An utterance [B, U, D] is read from the mean and the last of its tokens. `members` is [B, U, L].
        lengths = batch.utterance_lengths
        owners = batch.utterances.masked_fill(batch.words == PAD, -1)[:, None]
        members = (owners == torch.arange(lengths.shape[1], device=owners.device)[:, None]).to(tokens.dtype)
        means = members @ tokens / lengths.clamp(min=1)[..., None].to(tokens.dtype)
        ends = of_turns(tokens, lengths.cumsum(1) - 1)
        utterances = self.turn_norm(run_rnn(self.utterance_rnn, torch.cat([means, ends], dim=2)) + means)

        # Each turn gates the utterances [B, T, U] by their content and their age.
        query = of_turns(utterances, 2 * batch.turn_numbers)
        ages = batch.utterance_ages.clamp(0, AGES - 1)
        content, age = self.utterance_gate(query).split((self.config.size, AGES), dim=2)
        scale = self.config.size**-0.5
        gates = F.logsigmoid(content @ utterances.mT * scale + age.gather(2, ages))  # equation 5, as logs
        gates = F.pad(gates.masked_fill(batch.utterance_ages < 0, MASKED), (0, 1), value=MASKED)
        # With its utterance in a token's key, one product adds that utterance's gate to its score.
        keys = torch.cat([tokens.mT * scale, members, (owners < 0).to(tokens.dtype)], dim=1)
        flags = batch.token_flags.permute(3, 0, 1, 2).contiguous().to(tokens.dtype).unbind()
        return query, HistoryMemory(tokens, keys, F.pad(ages, (0, 1)), gates, *flags)

    def read_table(self, batch: Batch, query: Tensor, history: HistoryMemory) -> KBMemory:
        """The KB memory, as each turn's query [B, T, D] sees it."""
        # What holds for the whole dialogue: each cell [B, R, C, D], with its row's content [B, R, D].
        filled = batch.cell_symbols != PAD
        shares = (filled / filled.sum(2, keepdim=True).clamp(min=1).sqrt())[..., None].to(query.dtype)
        cells = in_autocast_dtype(self.embed(batch.cell_words, filled) + self.columns(batch.cell_columns))
        contents = (cells * shares).sum(2)
        cells = cells + self.row_content(contents)[:, :, None]

        # What changes from turn to turn: codes of cells [B, T, R, C, code] and rows [B, T, R, 2 * code].
        codes = self.cell_flags(batch.cell_flags.to(query.dtype)) + self.cell_content(cells)[:, None]
        codes = F.relu(codes + self.evidence(batch, query, history) if self.evidence else codes)
        rows = self.row_cells((codes * shares[:, None]).sum(3)) + self.row_query(query)[:, :, None]
        if self.config.row_order:
            rows = rows + in_autocast_dtype(self.row_ranks(batch.row_ranks))
        rows, focus = self.row_focus(batch, query, contents, rows) if self.row_focus else (rows, None)
        row_codes, gates = self.row_code(F.relu(rows))[:, :, :, None].split((self.config.code, 1), dim=4)

        visible = batch.visible[..., batch.words.shape[1] :]
        return KBMemory(
            cells=self.drop(cells.flatten(1, 2)),
            codes=(codes + row_codes).flatten(2, 3),
            bias=F.logsigmoid(gates).expand(*codes.shape[:4], 1).flatten(2).masked_fill(~visible, MASKED),
            visible=visible.any(2, keepdim=True).to(query.dtype),
            width=filled.shape[2],
            focus=focus,
        )

    def embed(self, words: Tensor, is_value: Tensor) -> Tensor:
        """[..., D], with some words unknown in training."""
        config = self.config
        if self.training:
            rates = torch.where(is_value, config.value_dropout, config.word_dropout)
            words = words.masked_fill((torch.rand_like(rates) < rates) & (words > BOT), UNKNOWN)
        return self.words(words)

    def decoder_input(
        self, previous: Tensor, held: Tensor, history: HistoryMemory, table: KBMemory | None
    ) -> Tensor:
        """[B, P, D]: the word just written [B, P] or, for a value, the places [B, P, N] that hold it."""
        in_tokens, in_cells = history.split(held)
        read = (in_tokens * history.latest) @ history.tokens
        if table:
            read = torch.cat([read, table.read(in_cells / in_cells.sum(2, keepdim=True).clamp(min=1))], dim=2)
        else:
            read = F.pad(read, (0, self.config.size + self.config.code))
        words = previous.masked_fill((held.amax(2) > 0) | (previous >= self.vocabulary.writable), UNKNOWN)
        return self.drop(in_autocast_dtype(self.words(words)) + self.selective_read(read))

    def predict(
        self, states: Tensor, history: HistoryMemory, table: KBMemory | None, copied: Tensor, barred: Tensor
    ) -> Tensor:
        """One softmax [B, P, V + N] over words and places, from the decoder's states [B, P, D].

        `copied` [B, P, N] marks the places that the reply holds, and `barred` is added to the places' scores.
        """
        states = self.decoder_norm(states)
        in_tokens, in_cells = history.split(copied)
        for hop in self.hops:
            states = hop(states, history, table, (in_tokens, in_cells))
        states = self.drop(states)
        cells = self.cell_pointer(states, table, in_cells) if table else in_cells  # which none may copy
        places = [self.token_pointer(states, history, in_tokens), cells]
        scores = [self.output(states), torch.cat(places, dim=2) + barred]
        return torch.cat(scores, dim=2).softmax(2, dtype=torch.float32)
