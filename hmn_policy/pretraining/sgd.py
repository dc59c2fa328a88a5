"""People's turns from the train split of the Schema-Guided Dialogue corpus, as labelled messages."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any

from hmn_policy.bots.table.commands import TURNS_REMEMBERED, Act, Op, PastTurn, ReplyKind
from hmn_policy.pretraining.domains import Catalogue, ColumnSpec, Domain, alternatives, read_ini
from hmn_policy.pretraining.markup import NAME, NO_COLUMN, Draft, span
from hmn_policy.pretraining.tables import Table, build_table

SERVICES = Path(__file__).with_name("sgd.ini")
KEPT_SHARE = 0.8  # of a service's slots that a table has
_BESIDE_ANY = ("email", "website", "parking", "accessible", "language")
_NUMBER = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|single)"
_BOOKING = re.compile(r"^(Reserve|Book|Buy|Schedule|Play)")
# What a turn is, by the corpus's acts, when it holds no wish or question. The first that fits wins.
_ACTS = (
    ({"REQUEST_ALTS"}, (Act.MORE,)),
    ({"GOODBYE"}, (Act.BYE, Act.THANK)),
    ({"SELECT"}, (Act.ACCEPT,)),
    ({"NEGATE", "THANK_YOU"}, (Act.DENY, Act.THANK, Act.BYE)),
    ({"THANK_YOU"}, (Act.THANK,)),
    ({"AFFIRM"}, (Act.AFFIRM, Act.ACCEPT)),
    ({"NEGATE_INTENT"}, (Act.DENY, Act.BYE)),
)

Json = Mapping[str, Any]


class UnlabelledError(Exception):
    """Some words of a turn can't be found, or it is about something that no table does."""


@dataclass
class Service:
    nouns: tuple[str, ...]
    name_slot: str
    meanings: Mapping[str, Mapping[str, str]]  # by slot
    keys: Mapping[str, str]  # each slot's key among a table's columns
    beside: Sequence[str]
    headers: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    # By slot, each value with the other words that people used for it.
    values: dict[str, dict[str, set[str]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(set))
    )
    drafts: list[Draft] = field(default_factory=list)  # whose histories name columns by their keys
    said: list[dict[str, str]] = field(default_factory=list)  # the values in each draft, by key

    @property
    def names(self) -> list[str]:
        return sorted(self.values[self.name_slot]) or [
            f"{self.nouns[0].title()} {100 + 7 * n}" for n in range(12)
        ]

    def table(self, wanted: list[dict[str, str]], catalogue: Catalogue, random: Random) -> Table:
        """Most of the `wanted` values are in it, and it has a few columns that the corpus never speaks of."""
        specs = {self.keys[slot]: self._spec(slot, wanted, random) for slot in self.meanings}
        keys = [key for key in specs if random.random() < KEPT_SHARE]
        beside = {name: catalogue.column(name) for name in self.beside if random.random() < 0.6}
        beside |= {key: catalogue.common[key] for key in random.sample(_BESIDE_ANY, random.choice([0, 1]))}
        specs |= beside
        names = [each[NAME] for each in wanted if NAME in each] + random.sample(self.names, 8)
        domain = Domain("", "sgd", self.nouns, tuple(names), (), (), specs)
        return build_table(domain, random.choice(self.nouns), names, specs, [*keys, *beside], random)

    def _spec(self, slot: str, wanted: list[dict[str, str]], random: Random) -> ColumnSpec:
        meaning, key, known = self.meanings[slot], self.keys[slot], sorted(self.values[slot])
        headers = (*[slot] * 4, *self.headers[slot], *alternatives(meaning["headers"]))
        if meaning["kind"] == "number":
            numbers = [float(value) for value in known if re.fullmatch(r"[\d.]+", value)] or [1, 4]
            step = 1 if all(number.is_integer() for number in numbers) else 0.1
            return ColumnSpec(key, "number", headers, {}, {}, (min(numbers), max(numbers), step))
        chosen = [each[key] for each in wanted if key in each] + random.sample(known, min(len(known), 6))
        return ColumnSpec(key, meaning["kind"], headers, dict.fromkeys(chosen, ()), {})


def read_services(folder: Path) -> list[Service]:
    """`folder` is a copy of the corpus's repository. Only its train split is opened."""
    sections = read_ini(SERVICES)
    services = {}
    for name, section in sections.items():
        if "slots" in section:
            keys = dict(pair.split(":") for pair in section["slots"].split())
            meanings = {slot: dict(sections[f"meaning.{key}"]) for slot, key in keys.items()}
            services[name] = Service(
                alternatives(section["nouns"]),
                section["name"],
                meanings,
                keys,
                section.get("beside", "").split(),
            )

    schemas = json.loads((folder / "train/schema.json").read_bytes())
    for file in sorted(
        folder.glob("sgd_x/data/v*/train/schema.json")
    ):  # crowd workers' other names for the slots
        for schema, variant in zip(schemas, json.loads(file.read_bytes()), strict=True):
            if service := services.get(schema["service_name"]):
                for slot, renamed in zip(schema["slots"], variant["slots"], strict=True):
                    service.headers[slot["name"]].append(renamed["name"])
    for file in sorted(folder.glob("train/dialogues_*.json")):
        for dialogue in json.loads(file.read_bytes()):
            _read_dialogue(dialogue["turns"], services)
    return [service for service in services.values() if service.drafts]


def _read_dialogue(turns: list[Json], services: Mapping[str, Service]) -> None:
    histories: dict[str, list[PastTurn]] = defaultdict(list)
    for number, (turn, reply) in enumerate(zip(turns[::2], turns[1::2], strict=True)):
        frame, answer = turn["frames"][0], reply["frames"][0]
        if len(turn["frames"]) > 1 or (service := services.get(frame["service"])) is None:
            continue
        for row in answer.get("service_results", ()) if answer["service"] == frame["service"] else ():
            for slot, cell in row.items():
                service.values[slot].setdefault(cell, set())
        history = histories[frame["service"]]
        try:
            draft, said = _draft(turn["utterance"], frame, service, is_first=not history)
        except UnlabelledError:
            pass
        else:
            if history or not number:  # a change of service leans on what was said to the last one
                service.drafts.append(replace(draft, history=tuple(history[-TURNS_REMEMBERED:])))
                service.said.append(said)
        history.append(_past_turn(frame, answer, service))


def _draft(text: str, frame: Json, service: Service, is_first: bool) -> tuple[Draft, dict[str, str]]:
    acts = {action["act"] for action in frame["actions"]}
    is_booking = bool(_BOOKING.match(frame["state"]["active_intent"]))
    if is_booking and not is_first and acts & {"INFORM_INTENT", "INFORM", "AFFIRM_INTENT"}:
        if (
            "INFORM_INTENT" in acts
            and "REQUEST" not in acts
            and not frame["state"]["active_intent"].startswith("Play")
        ):
            return Draft(text, (Act.DECLINE,)), {}  # a table books nothing
        raise UnlabelledError
    if re.search(r"[][]", text) or (not is_first and frame["state"]["active_intent"].startswith("Get")):
        raise UnlabelledError

    said: dict[str, str] = {}
    spans = sorted(_spans(text, frame, service, said))
    for start, end, key, role in reversed(spans):
        text = text[:start] + span(text[start:end], key, role) + text[end:]
    if "REQUEST" in acts:
        return Draft(text, (Act.TELL,)), said
    if "INFORM" in acts and "SELECT" not in acts:
        return Draft(
            text, (Act.MORE,) if "REQUEST_ALTS" in acts else (Act.FIND, Act.TELL)[: 1 + (NAME in said)]
        ), said
    if acts == {"INFORM_INTENT"}:
        return Draft(text, (Act.BROWSE,)), said
    if "INFORM_INTENT" not in acts and (fitting := [ours for theirs, ours in _ACTS if theirs <= acts]):
        return Draft(text, fitting[0]), said
    raise UnlabelledError


def _spans(
    text: str, frame: Json, service: Service, said: dict[str, str]
) -> Iterator[tuple[int, int, str, str]]:
    """Also fills `said` with the value of each wish."""
    given = {each["slot"]: (each["start"], each["exclusive_end"]) for each in frame["slots"]}
    actions = [action for action in frame["actions"] if action["slot"] and action["slot"] != "intent"]
    # Questions about the phone and the address have the loosest patterns, so they get what the others leave.
    actions.sort(
        key=lambda action: (
            action["slot"] not in given,
            service.keys.get(action["slot"]) in ("phone", "address"),
        )
    )
    for action in actions:
        slot, values = action["slot"], action["canonical_values"]
        meaning, key = service.meanings.get(slot, {}), service.keys.get(slot, NO_COLUMN)
        key = NAME if slot == service.name_slot else key
        is_question = action["act"] == "REQUEST"
        if "dontcare" in values or (key == NO_COLUMN and is_question):
            raise UnlabelledError
        if slot in given:
            start, end = given[slot]
        elif match := _found(
            text, meaning, "ask" if meaning.get("kind") == "flag" or (is_question and not values) else "value"
        ):
            start, end = match.span()
        else:
            raise UnlabelledError
        if "\0" in text[start:end]:
            raise UnlabelledError
        if not is_question and meaning.get("kind", "category") == "category":
            said[key] = values[0]
            service.values[slot][values[0]].add(text[start:end].lower())
        text = text[:start] + "\0" * (end - start) + text[end:]
        yield start, end, key, _role(meaning.get("kind"), is_question, values, key)


def _role(kind: str | None, is_question: bool, values: list[str], key: str) -> str:
    if is_question:
        is_test = kind != "flag" and (values or key == "band")
        return "ask/test_is" if is_test else Op.ASK.value
    if kind == "flag":
        return (Op.YES if values == ["True"] else Op.NO).value
    return Op.AT_LEAST.value if key == "rating" else Op.IS.value


def _found(text: str, meaning: Mapping[str, str], use: str) -> re.Match[str] | None:
    """The earliest of the pattern's alternatives wins, wherever it stands."""
    for pattern in re.findall(r"(?:\((?:[^()]|\([^()]*\))*\)|[^|()])+", meaning.get(use, "")):
        if match := re.search(rf"(?<!\w){pattern.replace('NUMBER', _NUMBER)}(?!\w)", text, re.IGNORECASE):
            return match
    return None


def _past_turn(frame: Json, answer: Json, service: Service) -> PastTurn:
    """As our bot would have had it, which offers a row as soon as it has any condition."""

    def keys(actions: list[Json], act: str) -> tuple[str, ...]:
        return tuple(
            service.keys[each["slot"]]
            for each in actions
            if each["act"] == act and each["slot"] in service.keys
        )

    searched, asked, prompted = (
        keys(frame["actions"], "INFORM"),
        keys(frame["actions"], "REQUEST"),
        keys(answer["actions"], "REQUEST"),
    )
    if asked:
        return PastTurn(ReplyKind.FACTS, asked=asked)
    if {"origin", "destination"} & set(prompted):  # "Chicago" could be either
        return PastTurn(ReplyKind.PROMPT, searched, prompted)
    if searched or any(action["act"] == "OFFER" for action in answer["actions"]):
        return PastTurn(ReplyKind.OFFER, searched)
    return PastTurn(ReplyKind.PROMPT if prompted else ReplyKind.CHAT)
