"""One thing that a user wants of a row, with the ways to say it and the clauses that it means."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from math import floor, log10
from random import Random

from hmn_policy.bots.table.commands import BOUNDS, Clause, Mark, Op
from hmn_policy.pretraining.grammar import Slots
from hmn_policy.pretraining.voices import Voice
from kb.parsing.cells import split_values
from kb.parsing.quantities import ZERO_TO_TWELVE
from kb.parsing.units import DATE, TIME
from kb.query import Row
from kb.schema import Kind

PLACES = ("before", "after", "alone")

Saying = Callable[[], str]


@dataclass
class Draft:
    """What an utterance means, collected as its words are written from left to right."""

    clauses: list[Clause] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    unlabelled: set[str] = field(default_factory=set)  # columns whose number stands with no word for them
    names_unknown: bool = False


@dataclass(frozen=True)
class Wish:
    voice: Voice
    op: Op
    sayings: Mapping[str, Saying]  # by place; "check" asks whether a row fits


class Wisher:
    """Makes the wishes of one utterance."""

    def __init__(self, random: Random, draft: Draft, subject: Saying, invent: Saying) -> None:
        self.random = random
        self.draft = draft
        self.subject = subject
        self.invent = invent

    def condition(self, voice: Voice, row: Row, plain: bool = False) -> Wish:
        """One that `row` is likely to meet. A plain one is a single value or comparison."""
        if voice.column.kind is Kind.NUMBER:
            return self._comparison(voice, row)
        if voice.column.kind is Kind.YES_NO:
            return self.valueless(voice, Op.YES if plain or self.random.random() < 0.8 else Op.NO)
        cell = row.cells.get(voice.column.name) or self.random.choice(voice.values)
        value = self.random.choice(split_values(cell)) if voice.column.several else cell
        other = self.random.choice([v for v in voice.values if v != value] or [value])
        if plain or other == value:
            return self.valued(voice, Op.IS, value)
        shapes = {
            "is": 62,
            "either": 10,
            "not": 16,
            "neither": 2,
            "unknown": 9 if voice.unknown else 2,
            "any": 2,
        }
        shapes |= {"both": 14 * voice.column.several, "bound": 4 * (value in voice.column.scale)}
        match self.random.choices(list(shapes), list(shapes.values()))[0]:
            case "either":
                return self._pair(voice, Op.IS, "either", value, other)
            case "both":
                return self._pair(voice, Op.AND, "both", value, other)
            case "neither":
                return self._pair(voice, Op.NOT, "neither", value, other)
            case "not":
                return self.valued(voice, Op.NOT, other)
            case "unknown":
                return self.unknown(voice)
            case "any":
                return self.valueless(voice, Op.ANY)
            case "bound":
                op = self.random.choice((Op.AT_MOST, Op.AT_LEAST))
                rule = (
                    f"{op.value}_whole"
                    if voice.grammar.has(f"{op.value}_whole") and self.coin()
                    else op.value
                )
                return Wish(
                    voice,
                    op,
                    {"after": partial(voice.grammar.say, rule, {"value": self.slot(voice, op, value)})},
                )
        return self.valued(voice, Op.IS, value)

    def valued(self, voice: Voice, op: Op, value: str) -> Wish:
        return self._of_values(voice, op, self.slot(voice, op, value))

    def valueless(self, voice: Voice, op: Op, slots: Mapping[str, str] | None = None) -> Wish:
        def say(rule: str) -> str:
            self.draft.clauses.append(Clause(voice.column.name, op))
            return voice.grammar.say(rule, slots)

        rules = {place: f"{op.value}_{place}" for place in PLACES}
        return Wish(
            voice, op, {place: partial(say, rule) for place, rule in rules.items() if voice.grammar.has(rule)}
        )

    def unknown(self, voice: Voice) -> Wish:
        value = (
            self.random.choice(voice.unknown)
            if voice.unknown and self.random.random() < 0.8
            else self.invent()
        )
        return self.valueless(voice, Op.UNLISTED, {"unknown": value})

    def slot(self, voice: Voice, op: Op, value: str) -> Saying:
        def say() -> str:
            self.draft.clauses.append(Clause(voice.column.name, op, value))
            return value

        return say

    def amount(self, voice: Voice, op: Op, row: Row, with_unit: bool | None = None) -> Saying:
        """A number near the row's own, as people type it."""
        column = voice.column
        number = row.numbers[column.name]
        if column.unit == DATE:
            written = row.cells[column.name]
        elif column.unit == TIME:
            written = _clock(number, self.random)
        else:
            written = _figure(number, op is Op.IS, self.random)
        say = self.slot(voice, op, written)
        if with_unit is None:
            with_unit = self.random.random() < 0.6
        if not (with_unit and voice.grammar.has("with_unit")):
            return say
        if written.isalpha():  # "five euros", never "€five"
            return lambda: f"{say()} {voice.grammar.say('with_unit', {'value': ''}).strip('$€£ -')}"
        return partial(voice.grammar.say, "with_unit", {"value": say})

    def coin(self) -> bool:
        return self.random.random() < 0.5

    def _pair(self, voice: Voice, op: Op, rule: str, first: str, second: str) -> Wish:
        slots = {"first": self.slot(voice, op, first), "second": self.slot(voice, op, second)}
        return self._of_values(voice, op, partial(voice.grammar.say, rule, slots))

    def _of_values(self, voice: Voice, op: Op, value: Saying) -> Wish:
        say = partial(voice.grammar.say, slots={"value": value, "it": self.subject, "its": "its"})
        if voice.shares_values:
            after = partial(say, "labelled_after")
            saying = (lambda: f"not {after()}") if op is Op.NOT else after
            return Wish(voice, op, {"after": saying, "check": lambda: f"is {self.subject()} {saying()}"})
        sayings = {place: partial(say, f"{'not' if op is Op.NOT else 'is'}_{place}") for place in PLACES}
        return Wish(
            voice, op, {**sayings, "check": partial(say, "check"), "check_it": partial(say, "check_it")}
        )

    def _comparison(self, voice: Voice, row: Row) -> Wish:
        grammar, name = voice.grammar, voice.column.name
        op = self.random.choices((*BOUNDS, Op.IS, None), (26, 17, 17, 19, 11, 10))[0]

        def said(with_unit: bool | None = None) -> str:
            if op:
                return grammar.say(
                    op.value if op in BOUNDS else "exactly", {"value": self.amount(voice, op, row, with_unit)}
                )
            upper = Row(row.key, row.cells, {name: row.numbers[name] * 1.4 + 1})
            first = self.amount(
                voice, Op.AT_LEAST, row, with_unit is not False and self.random.random() < 0.25
            )
            return grammar.say(
                "between", {"first": first, "second": self.amount(voice, Op.AT_MOST, upper, with_unit)}
            )

        def phrase(place: str) -> str:
            special = {"after": f"{op and op.value}_whole", "alone": f"limit_{op and op.value}"}.get(
                place, ""
            )
            if op and grammar.has(special) and self.random.random() < 0.35:
                if not any(special in layer for layer in grammar.layers[:1]):
                    self.draft.unlabelled.add(name)
                return grammar.say(special, {"value": self.amount(voice, op, row)})
            slots: Slots = {"value": said, "it": self.subject, "its": "its"}
            if self.random.random() < 0.45:
                self.draft.unlabelled.add(name)
                return grammar.say(f"bare_{place}", slots)
            return grammar.say(place if place == "check" else f"is_{place}", slots)

        def before() -> str:
            if grammar.has("with_unit"):
                self.draft.unlabelled.add(name)
                return said(with_unit=True)
            return f"{said()} {grammar.say('label')}"

        sayings: dict[str, Saying] = {place: partial(phrase, place) for place in ("after", "alone", "check")}
        if op is Op.IS or self.random.random() < 0.15:
            sayings["before"] = before
        return Wish(voice, op or Op.AT_LEAST, sayings)


def _figure(number: float, exact: bool, random: Random) -> str:
    is_year = 1500 < number < 2100 and number == int(number) and random.random() < 0.7
    if number and not exact and not is_year:
        number = round(number, random.choice((0, 1, 1)) - floor(log10(abs(number))))
    if number != int(number):
        return f"{number:.2f}".rstrip("0").rstrip(".")
    if 1 < number < len(ZERO_TO_TWELVE) and random.random() < 0.25:
        return ZERO_TO_TWELVE[int(number)]
    if number >= 1000 and not is_year and random.random() < 0.3:
        return f"{number / 1000:g}k" if number % 100 == 0 and number < 1e6 else f"{int(number):,}"
    return str(int(number))


def _clock(minutes: float, random: Random) -> str:
    hour, minute = divmod(int(minutes) % 1440 // 30 * 30, 60)
    half_day = (
        f"{(hour - 1) % 12 + 1}{f':{minute}' if minute else ''}{random.choice(('', ' '))}{'ap'[hour > 11]}m"
    )
    return random.choice((half_day, half_day, f"{hour}:{minute:02}", "noon" if hour == 12 else half_day))
