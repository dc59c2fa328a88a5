"""Reads the example dialogues that users write: Rasa stories, or conversations exported as JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec
import yaml

from hmn_policy.bots.exchanges import exchanges_of
from hmn_policy.bots.table.commands import Act, Clause, Command, Op
from hmn_policy.trackers import messages_of, read_trackers
from kb.text import read_text

SUFFIXES = (".yml", ".yaml", ".json", ".jsonl")


class ExampleError(ValueError):
    """A file of examples can't be read. The message gives the file and line."""


@dataclass(frozen=True)
class Step:
    place: str  # the file and line, for the report
    said: str
    reply: str
    query: Mapping[str, str] = field(default_factory=dict)  # an operator for each column
    command: Command | None = None  # what the message means, where the reply is the bot's own
    keep: tuple[str, ...] = ()  # names and numbers in the reply that are not meant to be the table's


@dataclass(frozen=True)
class _CommandOfVersion1:
    act: str
    clauses: tuple[Clause, ...] = ()
    marks: tuple[str, ...] = ()


def example_files(path: Path | None) -> list[Path]:
    if path is None or not path.exists():
        return []
    found = [path] if path.is_file() else sorted(path.rglob("*"))
    return [
        file for file in found if file.suffix.lower() in SUFFIXES and not file.name.startswith((".", "~"))
    ]


def read_examples(path: Path | None) -> list[list[Step]]:
    return [
        story
        for file in example_files(path)
        for story in (_sessions if "json" in file.suffix.lower() else _stories)(file)
    ]


def _sessions(file: Path) -> Iterator[list[Step]]:
    for number, events in enumerate(read_trackers(file), 1):
        place = f"{file}, conversation {number}"
        yield [
            Step(place, exchange.said, " ".join(exchange.replies), command=_command(exchange.metadata, place))
            for exchange in exchanges_of(messages_of(events))
            if exchange.said[:1] not in ("", "/")
            and exchange.replies
            and not exchange.metadata.get("fallback")
        ]


def _command(metadata: Mapping[str, Any], place: str) -> Command | None:
    """None for a fixed answer, whose number meant something only to the bot that gave it."""
    try:
        if metadata.get("version") == 1 and (memory := metadata.get("memory")):
            command = _of_version_1(msgspec.convert(memory, dict).get("command"))
        else:
            command = msgspec.convert(metadata.get("command"), Command | None)
    except msgspec.ValidationError as error:
        raise ExampleError(f"{place}: a reply's metadata is damaged ({error}).") from error
    return command if command and command.act is not Act.TAUGHT else None


def _of_version_1(stored: object) -> Command | None:
    if (old := msgspec.convert(stored, _CommandOfVersion1 | None)) is None:
        return None
    if old.act == "unknown_name":  # it did not keep the name
        return Command(Act.DECLINE)
    if "relax" in old.marks:
        return Command(Act.AFFIRM)
    if old.act == "check":
        tests = (replace(clause, is_test=clause.op is not Op.ASK) for clause in old.clauses)
        old = _CommandOfVersion1(Act.TELL.value, tuple(tests), old.marks)
    return msgspec.convert(msgspec.to_builtins(old), Command)


def _stories(file: Path) -> Iterator[list[Step]]:
    # Nodes rather than values: they know their lines, and leave "no" and "007" as they were typed.
    try:
        documents = list(yaml.compose_all(read_text(file), yaml.SafeLoader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{file}, line {mark.line + 1}" if mark else file
        problem = getattr(error, "problem", error)
        raise ExampleError(
            f"{where}: not valid YAML ({problem}). Put text that holds ': ' in quotes."
        ) from error
    for document in documents:
        if document.value:
            for story in _items(_entries(document, file, "stories")["stories"], file):
                yield _steps(_entries(story, file, "steps"), file)


def _steps(story: Mapping[str, yaml.Node], file: Path) -> list[Step]:
    metadata = _entries(story["metadata"], file) if "metadata" in story else {}
    keep = tuple(_text(name, file) for name in _items(metadata["keep"], file)) if "keep" in metadata else ()
    steps: list[Step] = []
    for node in _items(story["steps"], file):
        step = _entries(node, file)
        if "user" in step:
            own = _entries(step["metadata"], file) if "metadata" in step else {}
            query = _entries(own["query"], file) if "query" in own else {}
            operators = {column: _text(operator, file) for column, operator in query.items()}
            command = _stated_command(own["command"], file) if "command" in own else None
            steps.append(Step(_place(node, file), _text(step["user"], file), "", operators, command, keep))
        if "bot" in step and steps:
            last = steps[-1]
            place = last.place if last.reply else _place(step["bot"], file)
            steps[-1] = replace(last, place=place, reply=f"{last.reply} {_text(step['bot'], file)}".strip())
        elif "user" not in step:
            raise ExampleError(
                f"{_place(node, file)}: an example takes turns of `user:` and `bot:` text, the user first."
            )
    return steps


def _stated_command(node: yaml.Node, file: Path) -> Command:
    """What the builder says was meant, so there is no doubt left in it."""
    try:
        command = msgspec.convert(yaml.BaseLoader("").construct_document(node), Command, strict=False)
    except (msgspec.ValidationError, yaml.YAMLError) as error:
        raise ExampleError(f"{_place(node, file)}: this is no command ({error}).") from error
    return replace(command, clauses=tuple(replace(c, is_guess=False, rivals=()) for c in command.clauses))


def _entries(node: yaml.Node, file: Path, required: str | None = None) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise ExampleError(f"{_place(node, file)}: expected `{required or 'key'}: ...` here.")
    entries: dict[str, yaml.Node] = {}
    for key, value in node.value:
        if entries.setdefault(_text(key, file), value) is not value:
            raise ExampleError(f"{_place(key, file)}: `{key.value}` stands twice. Does a step lack its dash?")
    if required and required not in entries:
        raise ExampleError(f"{_place(node, file)}: `{required}:` is missing.")
    return entries


def _items(node: yaml.Node, file: Path) -> list[yaml.Node]:
    if node.value and not isinstance(node, yaml.SequenceNode):
        raise ExampleError(f"{_place(node, file)}: expected a list here.")
    return list(node.value)


def _text(node: yaml.Node, file: Path) -> str:
    if not isinstance(node, yaml.ScalarNode):
        raise ExampleError(f"{_place(node, file)}: expected text here. Put it in quotes.")
    return " ".join(node.value.split())


def _place(node: yaml.Node, file: Path) -> str:
    return f"{file}, line {node.start_mark.line + 1}"
