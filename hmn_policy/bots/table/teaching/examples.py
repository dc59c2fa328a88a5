"""Reads the example dialogues that users write: Rasa stories, or conversations exported as JSON."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from hmn_policy.bots.exchanges import exchanges_of
from hmn_policy.trackers import messages_of, read_trackers
from kb.text import read_text

logger = logging.getLogger(__name__)

SUFFIXES = (".yml", ".yaml", ".json", ".jsonl")


class ExampleError(ValueError):
    """A file of examples can't be read. The message gives the file and line."""


@dataclass(frozen=True)
class Step:
    place: str  # the file and line, for warnings
    said: str
    reply: str
    query: Mapping[str, str] = field(default_factory=dict)  # an operator for each column
    command: object = None  # as JSON, where the network wrote this reply itself
    keep: tuple[str, ...] = ()  # names in the reply that are not meant to be the table's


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
        yield [
            Step(
                f"{file}, conversation {number}",
                exchange.said,
                " ".join(exchange.replies),
                command=_command(exchange.metadata),
            )
            for exchange in exchanges_of(messages_of(events))
            if exchange.said[:1] not in ("", "/")
            and exchange.replies
            and not exchange.metadata.get("fallback")
        ]


def _command(metadata: Mapping) -> object:
    memory = metadata.get("memory")
    return memory.get("command") if isinstance(memory, dict) else None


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
            steps.append(Step(_place(node, file), _text(step["user"], file), "", operators, keep=keep))
        if "bot" in step and steps:
            last = steps[-1]
            place = last.place if last.reply else _place(step["bot"], file)
            steps[-1] = Step(
                place, last.said, f"{last.reply} {_text(step['bot'], file)}".strip(), last.query, keep=keep
            )
        elif "user" not in step:
            raise ExampleError(
                f"{_place(node, file)}: an example takes turns of `user:` and `bot:` text, the user first."
            )
    for unfinished in (step for step in steps if not (step.said and step.reply)):
        logger.warning("%s: skipped, because the user's or the bot's text is empty.", unfinished.place)
    return [step for step in steps if step.said and step.reply]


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
