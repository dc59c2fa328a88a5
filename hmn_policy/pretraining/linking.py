"""Trains the linker on the other words that people use for values."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch.nn import functional as F

from hmn_policy.models.table.clues import PhraseMemory
from hmn_policy.models.table.inputs import padded
from hmn_policy.models.table.linker import Linker
from hmn_policy.models.table.network import HIDDEN
from hmn_policy.pretraining.dataset import Sources
from hmn_policy.pretraining.domains import read_ini, values_in
from hmn_policy.pretraining.vectors import Vectors
from kb.english.words import plain

ALIASES = Path(__file__).with_name("aliases.ini")
EPOCHS = 20
BATCH = 512
FORGOTTEN_SHARE = 0.55  # of trials in which the memory lacks the phrase, as it mostly will
MOST_VALUES = 30

Family = Mapping[str, Sequence[str]]  # one column's values, each with its other words


def train_linker(sources: Sources, vectors: Vectors, seed: int, trials: int) -> tuple[Linker, PhraseMemory]:
    general, particular = _families(sources)
    # The memory is for general knowledge. An invented kind of table only gives practice in doing without it.
    pairs = sorted(
        {
            (word.lower(), value.lower())
            for family in general
            for value in family
            for word in family[value]
            if plain(word) != plain(value)
        }
    )
    meanings = sorted({value.lower() for family in general for value in family if any(family.values())})
    vectors(
        [text for family in (*general, *particular) for value in family for text in (value, *family[value])]
    )
    torch.manual_seed(seed)
    meaning_of = np.array([meanings.index(value) for _, value in pairs], np.int32)
    linker, memory = (
        Linker(),
        PhraseMemory(vectors([phrase for phrase, _ in pairs]), vectors(meanings), meaning_of),
    )
    places = defaultdict(list)
    for place, (phrase, _) in enumerate(pairs):
        places[phrase].append(place)

    random, clues, answers = Random(seed), [], []
    for phrase, values, meant in _trials(general, particular, trials, random):
        forgotten = places[phrase.lower()] if random.random() < FORGOTTEN_SHARE else []
        candidates, own = memory.clues(phrase, vectors([phrase])[0], values, vectors(values), forgotten)
        clues.append(own)
        answers.append(next((1 + at for at, place in enumerate(candidates) if values[place] == meant), 0))
    _fit(linker, clues, torch.tensor(answers))
    return linker, memory


def _families(sources: Sources) -> tuple[list[Family], list[Family]]:
    general: list[Family] = [values_in(section["values"]) for section in read_ini(ALIASES).values()]
    general += [spec.values for spec in sources.catalogue.common.values() if spec.kind == "category"]
    general += [
        {value: sorted(words) for value, words in service.values[slot].items()}
        for service in sources.services
        for slot, meaning in service.meanings.items()
        if meaning["kind"] == "category"
    ]
    specs = (spec for domain in sources.catalogue.domains.values() for spec in domain.columns.values())
    particular: list[Family] = [
        spec.values for spec in specs if spec.kind in ("category", "tags") and not spec.is_common
    ]
    return [family for family in general if len(family) > 1], [
        family for family in particular if len(family) > 1
    ]


def _trials(
    general: Sequence[Family], particular: Sequence[Family], count: int, random: Random
) -> Iterator[tuple[str, list[str], str]]:
    """A phrase, a column's values, and the value that is meant, which half the columns lack."""
    for _ in range(count):
        family = random.choice(general if random.random() < 0.6 else particular)
        meant = random.choice([*family])
        others = [value for value in family if plain(value) != plain(meant)]
        values = random.sample(others, random.randint(min(len(others), 3), min(len(others), MOST_VALUES)))
        aliases = [word for word in family[meant] if plain(word) != plain(meant)]
        phrase = random.choice(aliases) if aliases and random.random() < 0.75 else _misspelt(meant, random)
        if not values or random.random() < (0.62 if phrase in aliases else 0.2):
            values.append(meant)
        yield phrase, values, meant


def _misspelt(value: str, random: Random) -> str:
    """Mostly as it is, since a value that the table lacks is the commonest reason to ask the linker."""
    at = random.randrange(len(value))
    return value[:at] + value[at + 1 :] if len(value) > 4 and random.random() < 0.2 else value


def _fit(linker: Linker, clues: Sequence[np.ndarray], answers: torch.Tensor) -> None:
    inputs = torch.from_numpy(padded(clues, np.float32))
    is_padding = F.pad(~inputs.any(2), (1, 0))
    steps = max(EPOCHS * len(answers) // BATCH, 10)
    optimiser = torch.optim.AdamW(linker.parameters(), weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-2, total_steps=steps)
    for _ in range(steps):
        batch = torch.randint(len(answers), (BATCH,))
        F.cross_entropy(
            linker(inputs[batch]).masked_fill(is_padding[batch], HIDDEN), answers[batch]
        ).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
