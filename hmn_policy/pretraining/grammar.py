"""Expands the templates in wording/: (a|b) is a choice, [a] is optional, {name} is a slot or a rule."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import yaml

WORDING = Path(__file__).with_name("wording")
OWN_SHARE = 0.6  # how often a layer answers for a rule that the layer below has too
HELD_OUT_EVERY = 12  # of the lines of a rule with at least twice as many

Slots = Mapping[str, "str | Callable[[], str]"]
Rules = Mapping[str, Sequence[str]]
Node = str | tuple[str] | list[list["Node"]]  # text, (name,), or alternatives

_PIECE = re.compile(r"\{\w+\}|[()\[\]|]|[^{()\[\]|]+")


@cache
def wording(name: str) -> Any:
    return yaml.load((WORDING / f"{name}.yml").read_bytes(), yaml.CSafeLoader)


def rules_of(texts: Mapping[str, str]) -> dict[str, list[str]]:
    return {name: text.splitlines() for name, text in texts.items()}


def without_held_out(rules: Rules) -> dict[str, list[str]]:
    """Keeps some wording out of training, so that calibration meets what the network has never read."""
    return {
        name: [
            line for i, line in enumerate(lines, 1) if i % HELD_OUT_EVERY or len(lines) < 2 * HELD_OUT_EVERY
        ]
        for name, lines in rules.items()
    }


def literal(text: str) -> str:
    """A table's own words, made safe to stand in a template."""
    return re.sub(r"[{}()\[\]|]", " ", text)


class Grammar:
    def __init__(self, random: Random, *layers: Rules) -> None:
        """The most particular layer comes first."""
        self.random = random
        self.layers = layers
        names = {name for layer in layers for name in layer}
        self._rules = {name: found for name in names if (found := [x[name] for x in layers if x.get(name)])}

    def under(self, *layers: Rules) -> "Grammar":
        return Grammar(self.random, *layers, *self.layers)

    def has(self, rule: str) -> bool:
        return rule in self._rules

    def say(self, rule: str, slots: Slots | None = None) -> str:
        """Slots are filled from left to right, and what fills them is never expanded."""
        layers = self._rules[rule]
        lines = next((lines for lines in layers[:-1] if self.random.random() < OWN_SHARE), layers[-1])
        return self._expand(parse(self.random.choice(lines)), slots or {})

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
