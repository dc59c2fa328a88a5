"""Edits kb.yml as text, so that its comments and layout stay."""

import json
import re
import textwrap
from collections.abc import Mapping
from typing import Any

import yaml

from kb.config.document import ABOUT_COLUMNS, HEADING, VERSION, dump
from kb.interface import TableError
from kb.schema import Column


def join_documents(documents: Mapping[str, str], onto: str = "") -> str:
    """One kb.yml from those of single tables, by name. `onto` is one that has `tables` already."""
    text, indent = f"{HEADING}version: {VERSION}\ntables:", "  "
    if onto:
        tables = _node(onto, "tables")
        if tables.flow_style or onto[tables.end_mark.index :].strip():
            raise TableError("To have a table added, kb.yml must end with `tables`, and without braces.")
        text, indent = onto.rstrip() + "\n", " " * tables.start_mark.column
    for name, document in documents.items():
        body = re.sub(r"(?m)^(?:version:.*|---)\s*\n", "", document.replace(HEADING, ""))
        if ABOUT_COLUMNS.splitlines()[1] in text:
            body = body.replace(ABOUT_COLUMNS, "")
        text += f"\n{indent}{dump({name: None}).replace(': null', ':')}"
        text += textwrap.indent(body.rstrip() + "\n", indent + "  ")
    return text


def with_reference(text: str, table: str, column: Column) -> str:
    """Adds the column's `refers_to`."""
    node = _node(text, "tables", table, "columns", column.name)
    setting, start = f"refers_to: {json.dumps(column.refers_to, ensure_ascii=False)}", node.start_mark
    if isinstance(node, yaml.ScalarNode):
        return f"{text[: start.index]}{{kind: {node.value}, {setting}}}{text[node.end_mark.index :]}"
    first_key = node.value[0][0].start_mark
    joint = ", " if node.flow_style else "\n" + " " * first_key.column
    return text[: first_key.index] + setting + joint + text[first_key.index :]


def _node(text: str, *keys: str) -> Any:
    node: Any = yaml.compose(text, yaml.BaseLoader)
    for key in keys:
        node = next(value for name, value in node.value if name.value == key)
    return node
