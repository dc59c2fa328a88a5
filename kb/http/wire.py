"""The KB's dataclasses as JSON values and back. Reading checks every type."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from kb.interface import TableError
from kb.query import Mention, Query

API = "/kb/v1"
MAX_REQUEST_BYTES = 1_000_000
TOKEN_VARIABLE = "HMN_KB_TOKEN"

T = TypeVar("T")

_hints = cache(get_type_hints)


@dataclass(frozen=True)
class FindRequest:
    texts: tuple[str, ...]


@dataclass(frozen=True)
class FindAnswer:
    mentions: list[list[Mention]]


@dataclass(frozen=True)
class ValuesRequest:
    column: str
    query: Query = field(default_factory=Query)


def to_json(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, str | int | float | NoneType):
        return value
    if is_dataclass(value):
        return {part.name: to_json(getattr(value, part.name)) for part in fields(value)}
    if isinstance(value, Mapping):
        return {key: to_json(item) for key, item in value.items()}
    return [to_json(item) for item in value]


def from_json(kind: type[T], data: Any) -> T:
    """Raises a TableError that says where `data` is not a `kind`."""
    return _read(kind, data, kind.__name__)


def _read(kind: Any, data: Any, where: str) -> Any:
    if type(data) is kind and kind in (str, int, float, bool):
        return data
    if kind is float and type(data) is int:
        return float(data)
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:  # always `X | None`
        return None if data is None else _read(arguments[0], data, where)
    if origin in (tuple, list) and isinstance(data, list | tuple):
        return origin(_read(arguments[0], item, f"{where}[{at}]") for at, item in enumerate(data))
    if origin is Mapping and isinstance(data, dict):
        return {key: _read(arguments[1], item, f"{where}.{key}") for key, item in data.items()}
    if origin is None and issubclass(kind, Enum):
        if data not in (allowed := [member.value for member in kind]):
            raise TableError(f"{where} must be one of {', '.join(allowed)}.")
        return kind(data)
    if is_dataclass(kind) and isinstance(data, dict):
        return _read_fields(kind, data, where)
    expected = (
        "list" if origin in (tuple, list) else "object" if origin or is_dataclass(kind) else kind.__name__
    )
    raise TableError(f"{where} must be of type {expected}, not {type(data).__name__}.")


def _read_fields(kind: Any, data: dict[str, Any], where: str) -> Any:
    hints = _hints(kind)
    if unknown := data.keys() - hints.keys():
        raise TableError(f"{where} has no field {min(unknown)!r}.")
    for part in fields(kind):
        if part.name not in data and part.default is MISSING and part.default_factory is MISSING:
            raise TableError(f"{where} lacks {part.name!r}.")
    return kind(**{name: _read(hints[name], item, f"{where}.{name}") for name, item in data.items()})
