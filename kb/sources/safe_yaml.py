"""YAML with every scalar as text, since its own types would turn Norway's "NO" into false."""

import re
from typing import Any

import yaml

from kb.interface import TableError
from kb.sources.limits import MAX_DEPTH, most_unpacked
from kb.sources.records import Typed

_NODE_COST = 20  # characters that take about as long to read as an empty value


class TextLoader(yaml.CBaseLoader):
    """Refuses a repeated key, where PyYAML would drop the first without a word."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value!r} appears twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        mapping = super().construct_mapping(node, deep)
        if isinstance(shared := mapping.get("<<"), dict | list):  # YAML's merge key
            del mapping["<<"]
            for defaults in shared if isinstance(shared, list) else [shared]:
                mapping = defaults | mapping if isinstance(defaults, dict) else mapping
        return mapping


class TableLoader(TextLoader):
    """Also knows the bare scalars that can mean only one thing."""

    def construct_scalar(self, node: Any) -> Any:
        text = super().construct_scalar(node)
        if not node.style and re.fullmatch(r"-?\d+\.\d+", text):
            return Typed(text)
        return text if node.style else {"true": "yes", "false": "no"}.get(text, text)


def parse_yaml(text: str, where: object, loader: type[TextLoader] = TextLoader) -> Any:
    try:
        _check_size(text, where)
        return yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:  # its own message would quote the line, which may be private
        mark = error.problem_mark
        line, at = (mark.line + 1, mark.index) if mark else (1, 0)
        odd = f" ({text[at]!r})" if not text[at : at + 1].isprintable() else ""
        raise TableError(f"{where}, line {line}: not valid YAML: {error.problem}{odd}.") from None
    except yaml.YAMLError as error:
        raise TableError(f"{where}: not valid YAML: {' '.join(str(error).split())}") from None


def _check_size(text: str, where: object) -> None:
    """Adds up what aliases stand for without expanding them. Deep nesting would crash the C loader."""
    size, sizes = 0, dict[str | None, int]()
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, yaml.CBaseLoader):
        if isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + _NODE_COST
            size += sizes[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            size += sizes.get(event.anchor, 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += _NODE_COST
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = size - before
        if len(opened) > MAX_DEPTH:
            raise TableError(f"{where} is nested deeper than the limit of {MAX_DEPTH} levels.")
        if size > (limit := most_unpacked(len(text))):
            raise TableError(f"{where}: its aliases unpack to over the limit of {limit:,} characters.")
