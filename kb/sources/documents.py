"""JSON, JSON Lines and YAML. Numbers keep their spelling, so "0123" and "4.50" stay as they are."""

import json
from collections import defaultdict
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
    return list(_lists_in(document)) if isinstance(document, dict) else []


def _lists_in(document: dict[str, Any]) -> dict[str, list[Any]]:
    """By name, also within a wrapper such as {"data": {"items": [...]}}."""
    lists = {name: rows for name, rows in document.items() if _holds_rows(rows)}
    inner = {name: fields for name, fields in document.items() if isinstance(fields, dict)}
    field_names = [name for fields in inner.values() for name in fields]
    if lists or len(set(field_names)) < len(field_names):  # objects that share fields are rows
        return lists
    return {f"{outer}.{name}": rows for outer in inner for name, rows in _lists_in(inner[outer]).items()}


def _holds_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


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
    """The rows of named lists, as in Rasa's knowledge bases, of columns, or of a map from names to rows."""
    table = reading.source.table
    if table is not None and isinstance(rows := _at_path(document, table), list):
        return rows
    # Once kb.yml lists the columns and no table, a lone row's list of sizes must not become the table.
    lists = _lists_in(document) if not reading.wanted or any(map(_holds_rows, document.values())) else {}
    if table is None and len(lists) == 1:
        ((table, rows),) = lists.items()
        reading.settle(table=table)
        return rows
    if lists:
        raise TableError(f"{reading.source} holds {', '.join(lists)}. Say which of them is the table.")
    if table is not None or not all(isinstance(row, dict) for row in document.values()):
        return None
    if all(key.isdecimal() for row in document.values() for key in row):  # columns, as pandas writes them
        by_index: dict[str, dict[str, Any]] = defaultdict(dict)
        for header, cells in document.items():
            for index, cell in cells.items():
                by_index[index][header] = cell
        return list(by_index.values())
    return [{"id" if "name" in map(str.lower, row) else "name": key} | row for key, row in document.items()]


def _at_path(document: Any, path: str) -> Any:
    """What "data.items" names. A name may hold a dot itself."""
    if not isinstance(document, dict):
        return None
    outer, _, rest = path.partition(".")
    return document[path] if path in document else _at_path(document.get(outer), rest)


def _record(row: Any, number: int, reading: Reading) -> Record:
    if not isinstance(row, dict):
        raise reading.error(number, "a row must be an object with a field for each column.")
    return record_of(row, number, reading)
