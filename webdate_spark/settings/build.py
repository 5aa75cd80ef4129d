"""Turn a parsed TOML table into a settings dataclass, checking every name and type."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, Literal, NewType, Union, get_args, get_origin, get_type_hints

from webdate_spark.errors import UsageError

# A relative path in a settings file starts from that file's folder.
FilePath = NewType("FilePath", str)


def build(kind: Any, value: Any, folder: Path, name: str = "") -> Any:
    """`value` as the type `kind`; `name` is its dotted place in the file, for messages."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return None if value is None else build(arguments[0], value, folder, name)
    if is_dataclass(kind):
        return _section(kind, _expect(value, Mapping, "a table", name), folder, name)
    if origin is tuple:
        items = _expect(value, (list, tuple), "a list", name)
        return tuple(build(arguments[0], item, folder, f"{name}[{index}]") for index, item in enumerate(items))
    if origin is dict:
        table = _expect(value, Mapping, "a table", name)
        return {key: build(arguments[1], item, folder, f"{name}.{key}") for key, item in table.items()}
    if origin is Literal:
        for choice in arguments:
            if str(value).lower() == str(choice).lower():
                return choice
        raise UsageError(f"the setting {name} is {value!r}; choose from {', '.join(map(str, arguments))}")
    if kind is FilePath:
        return str(folder / Path(_expect(value, (str, Path), "a path", name)).expanduser())
    if kind is float and type(value) is int:
        return float(value)
    if type(value) is not kind:
        raise UsageError(f"the setting {name} must be of type {kind.__name__}, not {value!r}")
    return value


def _expect(value: Any, types: Any, wanted: str, name: str) -> Any:
    if not isinstance(value, types):
        raise UsageError(f"the setting {name} must be {wanted}, not {value!r}")
    return value


def _section(kind: Any, table: Mapping[str, Any], folder: Path, name: str) -> Any:
    hints = get_type_hints(kind)
    prefix = f"{name}." if name else ""
    for key in table:
        if key not in hints:
            raise UsageError(f"unknown setting {prefix}{key}; known here: {', '.join(hints)}")
    for field in fields(kind):
        if field.name not in table and field.default is MISSING and field.default_factory is MISSING:
            raise UsageError(f"the setting {prefix}{field.name} is missing")
    return kind(**{key: build(hints[key], value, folder, prefix + key) for key, value in table.items()})
