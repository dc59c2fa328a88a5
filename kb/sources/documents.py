"""JSON, JSON Lines and YAML. Numbers keep their spelling, so "0123" and "4.50" stay as they are."""

import json
from collections.abc import Iterator
from typing import Any

from kb.interface import TableError
from kb.sources.records import Record, Typed, cell_text, record_of
from kb.sources.safe_yaml import TableLoader, parse_yaml
from kb.sources.source import Reading


def _number(spelling: str) -> str:
    return cell_text(float(spelling)) if "e" in spelling.lower() else Typed(spelling)


_DECODER = json.JSONDecoder(parse_float=_number, parse_int=str, parse_constant=lambda _: None)


def read_json(reading: Reading) -> Iterator[Record]:
    yield from _records(_parse_json(reading.open_text().read(), reading), reading)


def read_json_lines(reading: Reading) -> Iterator[Record]:
    reading.line_word = "line"
    for number, line in enumerate(reading.open_text(), 1):
        if line.strip():
            yield _record(_parse_json(line.rstrip(), reading, number), number, reading)


def read_yaml(reading: Reading) -> Iterator[Record]:
    yield from _records(parse_yaml(reading.open_text().read(), reading.source, TableLoader), reading)


def list_names(reading: Reading) -> list[str]:
    """Of the lists of rows in a JSON or YAML file. Any other file has none."""
    suffix = reading.source.path.suffix.lower() if reading.source.path else ""
    if suffix not in (".json", ".yml", ".yaml"):
        return []
    text = reading.open_text().read()
    document = (
        _parse_json(text, reading) if suffix == ".json" else parse_yaml(text, reading.source, TableLoader)
    )
    return _lists_in(document) if isinstance(document, dict) else []


def _lists_in(document: dict[str, Any]) -> list[str]:
    return [
        name
        for name, rows in document.items()
        if isinstance(rows, list) and rows and isinstance(rows[0], dict)
    ]


def _parse_json(text: str, reading: Reading, first_line: int = 1) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise TableError(f"{reading.source}, line {line}: not valid JSON: {error.msg}.") from None


def _records(document: Any, reading: Reading) -> Iterator[Record]:
    rows = _rows_in(document, reading) if isinstance(document, dict) else document
    if not isinstance(rows, list):
        raise TableError(f"{reading.source} holds no list of rows.")
    for number, row in enumerate(rows, 1):
        yield _record(row, number, reading)


def _rows_in(document: dict[str, Any], reading: Reading) -> Any:
    """The rows of named lists, as in Rasa's knowledge bases, or of a map from names to rows."""
    table = reading.source.table
    lists = _lists_in(document)
    if table is None and len(lists) == 1:
        reading.settle(table=(table := lists[0]))
    if table is not None and isinstance(document.get(table), list):
        return document[table]
    if lists:
        raise TableError(f"{reading.source} holds {', '.join(lists)}. Say which of them is the table.")
    if not all(isinstance(row, dict) for row in document.values()):
        return None
    return [{"id" if "name" in map(str.lower, row) else "name": key} | row for key, row in document.items()]


def _record(row: Any, number: int, reading: Reading) -> Record:
    if not isinstance(row, dict):
        raise reading.error(number, "a row must be an object with a field for each column.")
    return record_of(row, number, reading)
