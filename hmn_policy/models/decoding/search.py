"""Writes replies with any network, for all turns of a batch at once: greedily, by beam, or by sampling."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from hmn_policy.dialogue import Utterance
from hmn_policy.models.decoding.grounding import Grounding
from hmn_policy.models.inputs.batch import Batch, of_turns
from hmn_policy.models.inputs.encoding import EncodedDialogue
from hmn_policy.models.inputs.vocabulary import END, PAD, RESERVED, Vocabulary
from hmn_policy.models.networks.base import MASKED, TINY, Network
from hmn_policy.models.runtime.cuda_graph import run_as_cuda_graph
from hmn_policy.models.runtime.recurrence import LoopState, Recurrence
from hmn_policy.models.settings import DecodingConfig

QUORUM = 0.85  # of a turn's samples. Those that run longer than that many take much time, and never win
BLOCK = 32  # symbols


@dataclass(frozen=True)
class Hypothesis:
    tokens: Utterance  # a copied token has its columns, and its row if it came from a cell
    choices: tuple[int, ...]  # of each token: a writable word, or past those one of its dialogue's places
    log_probability: float

    @property
    def is_cut_short(self) -> bool:
        return self.log_probability <= MASKED


class PartialReplies(NamedTuple):
    """The replies [B, P] so far."""

    length: Tensor  # [1]: steps taken
    previous: Tensor  # [B, P]: the symbol just written
    ended: Tensor  # [B, P]
    scores: Tensor  # [B, P]: log-probabilities
    choices: Tensor  # [B, P, longest], PAD past the end

    @classmethod
    def split(cls, state: LoopState) -> tuple["PartialReplies", LoopState]:
        return cls(*state[: len(cls._fields)]), state[len(cls._fields) :]


GREEDY = DecodingConfig()


@torch.inference_mode()
def generate(
    network: Network, batch: Batch, config: DecodingConfig = GREEDY, grounded: bool = False
) -> list[list[list[Hypothesis]]]:
    """For each dialogue and turn, the beam with its best reply first.

    With `config.samples`, it is the greedy reply and that many sampled ones instead. Either way, a
    dialogue gets the same replies every time, whatever else is in its batch.
    """
    search = Search(network, batch, config, grounded).recurrence()
    last = run_as_cuda_graph(search, config.longest) if batch.words.is_cuda else search.run(config.longest)
    return hypotheses(last, batch, network.vocabulary)


class Search:
    """P = T * copies replies at once. A *choice* is one of V writable words or N places, past those."""

    def __init__(self, network: Network, batch: Batch, config: DecodingConfig, grounded: bool):
        self.vocabulary, self.config = network.vocabulary, config
        self.copies = config.candidates
        turns, device = batch.turns_of(self.copies), batch.words.device
        # cuDNN's default would round the LSTMs' products, and a GPU's reply could then differ from a CPU's.
        with torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
            self.step, state = network.start(batch, self.copies)
        self.grounding = Grounding(self.vocabulary, batch, turns) if grounded else None
        if self.grounding:
            state = (self.grounding.first, *state)

        self.place_symbols = batch.place_symbols[:, None].expand(*turns.shape, -1)
        # These number both the choices and the symbols, of which no dialogue has more.
        self.numbers = torch.arange(self.vocabulary.writable + batch.place_symbols.shape[1], device=device)
        is_word = (self.numbers >= len(RESERVED)) & (self.numbers < self.vocabulary.writable)
        self.is_word = (is_word | (self.numbers == END)).float()
        self.way_out = (self.numbers == END) * TINY  # if all else is masked
        self.has_symbol = (self.place_symbols != PAD).float()

        copy_numbers = torch.arange(turns.shape[1], device=device) % self.copies
        self.is_first = copy_numbers == 0
        self.draws = None
        if config.samples:
            self.draws = _stratified_draws(config.samples, config.longest).to(device)[copy_numbers]
        scores = torch.zeros(turns.shape, device=device)
        self.first = (
            *PartialReplies(
                length=turns.new_zeros(1),
                previous=torch.full_like(turns, END),
                ended=batch.reply_lengths.gather(1, turns) == 0,
                scores=scores
                if config.samples
                else scores.where(self.is_first, MASKED),  # a beam starts as one
                choices=turns.new_zeros(*turns.shape, config.longest),
            ),
            *state,
        )

    def recurrence(self) -> Recurrence:
        return Recurrence(self.first, self.advance, lambda state: PartialReplies.split(state)[0].ended.all())

    def advance(self, state: LoopState) -> LoopState:
        now, state = PartialReplies.split(state)
        probs, state = self.choice_probabilities(now.previous, state)
        totals = self.symbol_probabilities(probs, now)
        if self.draws is not None:
            symbols = self.sampled(totals, self.draws.index_select(1, now.length))
        elif self.copies == 1:
            symbols = totals.argmax(2)
        else:
            symbols, parents = self.best_continuations(totals, now)
            probs, totals, *rest = (of_turns(x, parents) for x in (probs, totals, *now[1:], *state))
            now, state = PartialReplies.split((now.length, *rest))

        written = symbols[..., None]
        scores = now.scores + totals.gather(2, written)[..., 0].log().masked_fill(now.ended, 0)
        ended = now.ended | (symbols == END)
        choice = self.likeliest_way(written, probs).masked_fill(ended[..., None], PAD)
        choices = now.choices.scatter(2, now.length.expand_as(choice), choice)
        if self.draws is not None:
            is_late = self.has_quorum(ended) & ~ended
            scores, ended = scores.masked_fill(is_late, MASKED), ended | is_late
        return (*PartialReplies(now.length + 1, symbols, ended, scores, choices), *state)

    def likeliest_way(self, symbols: Tensor, probs: Tensor) -> Tensor:
        """The choice [B, P, 1] that writes each symbol: its word, or a place that holds it."""
        writable = self.vocabulary.writable
        copying, place = (probs[..., writable:] * (self.place_symbols == symbols)).max(2, keepdim=True)
        return symbols.where((symbols < writable) & (probs.gather(2, symbols) >= copying), writable + place)

    def choice_probabilities(self, previous: Tensor, state: LoopState) -> tuple[Tensor, LoopState]:
        """[B, P, V + N] after the symbols `previous` [B, P], and the new state."""
        if not self.grounding:
            return self.step(previous, state)
        allowed, subject = self.grounding.allowed(previous, state[0])
        probs, state = self.step(previous, state[1:])
        return probs * allowed, (subject, *state)

    def symbol_probabilities(self, probs: Tensor, now: PartialReplies) -> Tensor:
        """[B, P, V + N]: sums the choices that write each symbol, and takes out what the config forbids."""
        writable = self.vocabulary.writable
        copying = probs[..., writable:] * self.has_symbol
        totals = (probs * self.is_word).scatter_add(2, self.place_symbols, copying)
        if self.config.block_bigrams:
            copied = self.place_symbols.gather(2, (now.choices - writable).clamp(min=0))
            written = now.choices.where(now.choices < writable, copied)
            totals = totals.scatter(2, written[..., 1:] * (written[..., :-1] == now.previous[..., None]), 0)
        if self.config.shortest:
            totals = totals * ((self.numbers != END) | (now.length >= self.config.shortest))
        return totals + self.way_out

    def sampled(self, totals: Tensor, draws: Tensor) -> Tensor:
        """Symbols [B, P], from a draw [P, 1] for each. A turn's first reply is the greedy one."""
        weights = (totals.log() * (1 / self.config.temperature)).softmax(2)
        # A running sum over all symbols is slow in ONNX Runtime, so a block of them is drawn first.
        padded = torch.nn.functional.pad(weights, (0, BLOCK - weights.shape[2] % BLOCK))
        blocks = padded.view(*weights.shape[:2], -1, BLOCK)
        block, draws = _drawn(blocks.sum(3), draws)
        within, _ = _drawn(blocks.gather(2, block[..., None].expand(-1, -1, 1, BLOCK))[:, :, 0], draws)
        return totals.argmax(2).where(self.is_first, (block * BLOCK + within)[..., 0])

    def has_quorum(self, ended: Tensor) -> Tensor:
        """[B, P]: whether the turn's greedy reply and most of its samples have ended."""
        by_turn = ended.float().view(ended.shape[0], -1, self.copies)
        is_enough = by_turn.mean(2, keepdim=True) * by_turn[..., :1] >= QUORUM
        return is_enough.expand_as(by_turn).flatten(1)

    def best_continuations(self, totals: Tensor, now: PartialReplies) -> tuple[Tensor, Tensor]:
        """Each beam's next symbols [B, P], and the replies that they go on from."""
        probs, symbols = totals.topk(min(self.copies, self.vocabulary.writable))
        gains = probs.log()
        stays = torch.arange(gains.shape[2], device=gains.device) * MASKED  # an ended reply goes on once
        scores = now.scores[..., None] + stays.where(now.ended[..., None], gains)
        ranks = scores / (1 + (now.choices != PAD).sum(2, keepdim=True))
        beams = (totals.shape[0], -1, self.copies * gains.shape[2])
        best = ranks.view(beams).topk(self.copies).indices
        firsts = torch.arange(0, totals.shape[1], self.copies, device=best.device)[:, None]
        return symbols.view(beams).gather(2, best).flatten(1), (firsts + best // gains.shape[2]).flatten(1)


def _stratified_draws(samples: int, steps: int) -> Tensor:
    """[1 + samples, steps] in (0, 1]. Each step's are spread evenly, so that a few samples stand for many."""
    random = np.random.default_rng(0)
    strata = random.permuted(np.tile(np.arange(1, samples + 1)[:, None], steps), axis=0)
    draws = (strata - random.random(strata.shape)) / samples
    return torch.from_numpy(np.pad(draws, ((1, 0), (0, 0)), constant_values=1)).float()


def _drawn(weights: Tensor, draws: Tensor) -> tuple[Tensor, Tensor]:
    """The first of `weights` [B, P, X] whose running sum reaches the draw, and how far into it that falls."""
    cumulative = weights.cumsum(2)
    wanted = (draws * cumulative[..., -1:]).clamp(min=TINY)
    first = (cumulative >= wanted).float().argmax(2, keepdim=True)
    beyond = (cumulative.gather(2, first) - wanted) / weights.gather(2, first).clamp(min=TINY)
    return first, (1 - beyond).clamp(1e-6, 1)


def hypotheses(state: LoopState, batch: Batch, vocabulary: Vocabulary) -> list[list[list[Hypothesis]]]:
    """From a search's last state."""
    last, _ = PartialReplies.split(state)
    copies = last.scores.shape[1] // batch.turn_numbers.shape[1]
    first_cell, width = vocabulary.writable + batch.words.shape[1], batch.cell_words.shape[2]

    def unpadded(choice: int, dialogue: EncodedDialogue) -> int:
        """Numbers the cells as if the dialogue were alone, with no padding at all."""
        r, c = divmod(choice - first_cell, width)
        return (
            choice
            if r < 0
            else vocabulary.writable + len(dialogue.tokens) + r * len(dialogue.column_names) + c
        )

    replies = []
    for dialogue, paths, scores in zip(
        batch.dialogues, last.choices.tolist(), last.scores.tolist(), strict=True
    ):
        found = []
        for path, score in zip(paths[: len(dialogue.turn_numbers) * copies], scores, strict=False):
            choices = tuple(unpadded(each, dialogue) for each in path if each != PAD)
            tokens = tuple(dialogue.token(choice, vocabulary) for choice in choices)
            found.append(Hypothesis(tokens, choices, score))
        replies.append([found[at : at + copies] for at in range(0, len(found), copies)])
    return replies
