"""Labelled messages. Every source writes its spans in the text itself, as `[words](column role)`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from hmn_policy.bots.table.commands import Act, Mark, PastTurn

NAME, NO_COLUMN = "row_name", "-"
SPAN = re.compile(r"\[([^\[\]]+)\]\((\S+) ([a-z_/]+)\)")


@dataclass(frozen=True)
class Draft:
    text: str  # with markup
    acts: tuple[Act, ...]  # any of which is right
    marks: tuple[Mark, ...] = ()
    history: tuple[PastTurn, ...] = ()


class LabelledSpan(NamedTuple):
    start: int
    end: int
    column: str  # a key of the table's columns
    roles: Sequence[str]  # any of which is right


def span(words: str, column: str, role: str) -> str:
    return f"[{re.sub(r'[][]', '', words).strip()}]({column} {role})"


def unmarked(text: str) -> tuple[str, list[LabelledSpan]]:
    plain, spans, done = "", [], 0
    for match in SPAN.finditer(text):
        plain += text[done : match.start()]
        spans.append(LabelledSpan(len(plain), len(plain) + len(match[1]), match[2], match[3].split("/")))
        plain, done = plain + match[1], match.end()
    return plain + text[done:], spans


def as_typed(text: str, random: Random) -> str:
    """With the capitals, punctuation and slips of somebody at a keyboard. Labels are left alone."""
    text = re.sub(r" (?=[,.?!:]|'(?:s|d)\b)", "", " ".join(text.split()))
    style = random.random()
    if style < 0.55:
        text = re.sub(r"(^\[?|[.?!] \[?|\b(?=i\b))([a-z])", lambda match: match[1] + match[2].upper(), text)
    if text[-1:] not in ".?!" and random.random() < 0.55:
        is_question = re.search(
            r"(^|[.,?!] )\[?(wh|how|is|are|do|can|could|will|would|any|ha[sv])[^.?!]*$", text, re.I
        )
        text += "?" if is_question else random.choice("....!?")
    parts = re.split(r"(\]\(\S+ [a-z_/]+\))", text)
    if style > 0.8:
        parts[::2] = [part.upper() if style > 0.99 else part.lower().replace("'", "") for part in parts[::2]]
    if random.random() < 0.1:
        at = random.randrange(0, len(parts), 2)
        parts[at] = _with_slip(parts[at], random)
    return "".join(parts)


def _with_slip(text: str, random: Random) -> str:
    places = [match.start() for match in re.finditer(r"(?<=[a-zA-Z]{2})[a-z](?=[a-z])", text)]
    if not places:
        return text
    at = random.choice(places)
    own, following = text[at], text[at + 1]
    slip = random.choice(
        [following + own, following, own + own + following, random.choice("aeiors") + following]
    )
    return text[:at] + slip + text[at + 2 :]
