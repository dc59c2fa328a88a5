"""Help sheets and catalogues with their messages: the model-written ones in texts/, and CLINC150's."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple

from hmn_policy.models.table.matcher import entry_text

TEXTS = Path(__file__).with_name("texts")
INTENTS_IN_A_SHEET = 12
# CLINC150's travel and work intents are left out, so that a help sheet about them is a fair check.
_KEPT_OUT = frozenset(
    """
    plug_type travel_notification translate flight_status international_visa timezone exchange_rate
    travel_suggestion travel_alert vaccines lost_luggage book_flight book_hotel carry_on car_rental
    pto_request_status next_holiday insurance_change insurance meeting_schedule payday taxes income
    rollover_401k pto_balance pto_request w2 schedule_meeting direct_deposit pto_used
    """.split()
)


class Trial(NamedTuple):
    message: str
    right: Sequence[str]  # texts of which the nearest should be chosen; none if the sheet has no answer
    wrong: Sequence[str]


@dataclass
class Entry:
    name: str
    text: str  # empty under `= none`
    lines: list[str] = field(default_factory=list)


def written_sheets(folder: Path = TEXTS) -> list[list[Trial]]:
    """The folder's README.md gives the format."""
    sheets: list[tuple[bool, list[Entry]]] = []
    for file in sorted(folder.glob("*.txt")):
        for line in filter(None, file.read_text(encoding="utf-8").splitlines()):
            if line.startswith("# "):
                sheets.append((line.startswith("# help"), []))
            elif line.startswith("= "):
                name, _, text = line[2:].partition(" | ")
                sheets[-1][1].append(Entry(name, text))
            else:
                sheets[-1][1][-1].lines.append(line)
    return [list((_help_trials if is_help else _catalogue_trials)(entries)) for is_help, entries in sheets]


def clinc_sheets(file: Path, count: int, random: Random) -> Iterator[list[Trial]]:
    """People's lines from the train split (Larson et al. 2019). One of each intent stands for a question."""
    by_intent = defaultdict(list)
    for text, intent in json.loads(file.read_bytes())["train"]:
        if intent not in _KEPT_OUT:
            by_intent[intent].append(text)
    for _ in range(count if len(by_intent) >= 2 * INTENTS_IN_A_SHEET else 0):
        # The file has like intents together, and neighbours are the hardest to tell apart.
        start = random.randrange(len(by_intent) - 2 * INTENTS_IN_A_SHEET + 1)
        intents = [*by_intent.values()][start : start + 2 * INTENTS_IN_A_SHEET]
        random.shuffle(intents)
        covered = [random.sample(lines, 3) for lines in intents[:INTENTS_IN_A_SHEET]]
        questions = [lines[0] for lines in covered]
        trials = [
            Trial(line, [question], [other for other in questions if other != question])
            for question, *lines in covered
            for line in lines
        ]
        yield trials + [Trial(random.choice(lines), [], questions) for lines in intents[INTENTS_IN_A_SHEET:]]


def _help_trials(entries: Sequence[Entry]) -> Iterator[Trial]:
    def texts(entry: Entry) -> list[str]:
        return [entry.name, entry_text(entry.name, entry.text)] if entry.text else []

    for entry in entries:
        wrong = [text for other in entries if other is not entry for text in texts(other)]
        yield from (Trial(line, texts(entry), wrong) for line in entry.lines)


def _catalogue_trials(entries: Sequence[Entry]) -> Iterator[Trial]:
    """A search is compared with every other row, and a question only with its own row's sentences."""
    sentences = [entry for entry in entries if entry.text]
    for entry in entries:
        for line in entry.lines:
            if line.startswith("? "):
                rivals = [each for each in sentences if each.name == entry.name or not entry.text]
                wrong = [each.text for each in rivals if each is not entry]
                yield Trial(line[2:], [entry.text] * bool(entry.text), wrong)
                continue
            right = [entry_text(entry.name, entry.text)] * bool(entry.text)
            wrong = [entry_text(each.name, each.text) for each in sentences if each.name != entry.name]
            for message in dict.fromkeys((re.sub(r"[][]", "", line), *re.findall(r"\[(.+?)\]", line))):
                yield Trial(message, right, wrong)
