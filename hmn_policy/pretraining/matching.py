"""Trains the matcher: for each message, a choice between a sheet's texts and none of them."""

import logging
from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional as F

from hmn_policy.models.runtime.devices import has_bfloat16
from hmn_policy.models.table.encoder import Encoder, adapters
from hmn_policy.models.table.inputs import padded
from hmn_policy.models.table.matcher import RANK
from hmn_policy.pretraining.sheets import Trial

logger = logging.getLogger(__name__)

EPOCHS = 2
LEARNING_RATE = 1e-3
EVEN = 0.5  # the cosine at which a text is taught to be as likely as none
# Of the change. The messages are hard ones, and all of it would cost on easy ones (Wortsman et al. 2022).
KEPT = 0.5
SHARPNESS = 20  # turns a cosine into a logit
HELD_OUT_EVERY = 12  # of the sheets
TEXTS_PER_BATCH = 32

Sheet = Sequence[Trial]


def train_matcher(
    sheets: Sequence[Sheet], encoder: Encoder, tokenizer: Tokenizer, seed: int
) -> nn.ModuleList:
    """Takes the encoder over, since it may lower its precision."""
    torch.manual_seed(seed)
    device, random = encoder.words.device, Random(seed)
    encoder, tuning = encoder.bfloat16() if has_bfloat16(device) else encoder, adapters(RANK).to(device)

    def logits(sheet: Sheet) -> Tensor:
        """[messages, 3]: of the nearest right text, of none, and of all the wrong ones together."""
        texts = sorted({text for trial in sheet for text in (trial.message, *trial.right, *trial.wrong)})
        vectors = _vectors([np.array(tokenizer.encode(text).ids) for text in texts], encoder, tuning)
        every = SHARPNESS * (vectors[[texts.index(trial.message) for trial in sheet]] @ vectors.T - EVEN)
        right, wrong = (
            every.masked_fill(
                torch.tensor([[t not in own for t in texts] for own in side], device=device), -1e4
            )
            for side in ([trial.right for trial in sheet], [trial.wrong for trial in sheet])
        )
        return torch.stack([right.amax(1), torch.zeros_like(right[:, 0]), wrong.logsumexp(1)], 1)

    def answers(sheet: Sheet) -> Tensor:
        return torch.tensor([0 if trial.right else 1 for trial in sheet], device=device)

    held_out = sheets[::HELD_OUT_EVERY]
    seen = [sheet for at, sheet in enumerate(sheets) if at % HELD_OUT_EVERY]
    optimiser = torch.optim.AdamW(tuning.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, total_steps=EPOCHS * len(seen), pct_start=0.1, anneal_strategy="linear"
    )
    for _ in range(EPOCHS):
        for sheet in random.sample(seen, len(seen)):
            F.cross_entropy(logits(sheet), answers(sheet)).backward()
            nn.utils.clip_grad_norm_(tuning.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        with torch.no_grad():
            hits = torch.cat([logits(sheet).argmax(1) == answers(sheet) for sheet in held_out])
        logger.info("Matcher, held out: %.1f%% right", 100 * hits.float().mean())
    for name, weights in tuning.state_dict().items():
        weights *= KEPT if name.endswith(".up") else 1
    return tuning.cpu()


def _vectors(pieces: Sequence[np.ndarray], encoder: Encoder, tuning: nn.ModuleList) -> Tensor:
    """Texts of like length go together, so that the encoder reads little padding."""
    order = np.argsort([len(each) for each in pieces])
    batches = (
        padded([pieces[at] for at in order[start : start + TEXTS_PER_BATCH]], np.int64)
        for start in range(0, len(order), TEXTS_PER_BATCH)
    )
    vectors = [encoder.pooled(torch.from_numpy(batch).to(encoder.words.device), tuning) for batch in batches]
    return torch.cat(vectors)[torch.from_numpy(order.argsort())]
