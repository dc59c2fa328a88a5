"""Expands the templates in wording/: (a|b) is a choice, [a] is optional, {name} is a slot or a rule."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from random import Random

import yaml

WORDING = Path(__file__).with_name("wording")

Slots = Mapping[str, "str | Callable[[], str]"]
Node = str | tuple[str] | list[list["Node"]]  # text, (name,), or alternatives

_PIECE = re.compile(r"\{\w+\}|[()\[\]|]|[^{()\[\]|]+")


class Grammar:
    def __init__(self, random: Random) -> None:
        self.random = random
        files = (yaml.safe_load(file.read_bytes()) for file in sorted(WORDING.glob("*.yml")))
        self._rules = {name: text.splitlines() for rules in files for name, text in rules.items()}

    def has(self, rule: str) -> bool:
        return rule in self._rules

    def say(self, rule: str, slots: Slots | None = None) -> str:
        """Slots are filled from left to right, and what fills them is never expanded."""
        return self._expand(parse(self.random.choice(self._rules[rule])), slots or {})

    def _expand(self, nodes: list[Node], slots: Slots) -> str:
        parts = []
        for node in nodes:
            if isinstance(node, str):
                parts.append(node)
            elif isinstance(node, list):
                parts.append(self._expand(self.random.choice(node), slots))
            elif (slot := slots.get(node[0])) is None:
                parts.append(self.say(node[0], slots))
            else:
                parts.append(slot if isinstance(slot, str) else slot())
        return "".join(parts)


@cache
def parse(template: str) -> list[Node]:
    pieces = iter([*_PIECE.findall(template), "\n"])
    return [_alternatives(pieces, "\n")]


def _alternatives(pieces: Iterator[str], closer: str) -> list[list[Node]]:
    options: list[list[Node]] = [[]]
    while (piece := next(pieces)) != closer:
        if piece in (")", "]", "\n"):
            raise ValueError(f"A template has {piece!r} where {closer!r} belongs.")
        if piece == "|":
            options.append([])
        elif piece == "(":
            options[-1].append(_alternatives(pieces, ")"))
        elif piece == "[":
            options[-1].append([[_alternatives(pieces, "]")], []])
        else:
            options[-1].append((piece[1:-1],) if piece[0] == "{" else piece)
    return options
