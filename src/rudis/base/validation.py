"""Checking a user's values against declared settings.

msgspec's own errors name no dict key and offer no mend, so the tables are walked here.
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, TypeVar

import msgspec

from rudis.base.errors import RudisError, nearest, suggest
from rudis.base.schema import BadSetting, Kind, Path, Settings, kind_of
from rudis.base.text import MAX_NAME, clean_name, excerpt

S = TypeVar("S", bound=Settings)

_DECIMALS = 20


def validate(model: type[S], table: object) -> S:
    settings: S = _check(kind_of(model), table, (), ())
    return settings


def _check(kind: Kind, value: Any, path: Path, siblings: tuple[str, ...]) -> Any:
    if kind.fields and isinstance(value, Mapping):
        return _check_table(kind, value, path, siblings)
    if kind.item and kind.type is dict and isinstance(value, Mapping):
        keys = tuple(map(str, value))
        return {str(k): _check(kind.item, v, (*path, str(k)), keys) for k, v in value.items()}
    if kind.item and kind.type is tuple and isinstance(value, list | tuple) and value:
        return tuple(sorted({_check(kind.item, each, path, ()) for each in value}))
    if not kind.item and not kind.fields:
        try:
            return _check_value(kind, value)
        except (ValueError, ArithmeticError, RudisError):
            pass
    raise BadSetting(path, f"{_dotted(path)} cannot be {shown(value)}", f"Give {_wanted(kind)}.")


def _check_value(kind: Kind, value: object) -> object:
    if kind.range is None:
        checked = msgspec.convert(value, kind.type)
        return clean_name(checked) if kind.is_name else checked
    if kind.type is int and isinstance(value, str):
        raise ValueError(value)
    number = msgspec.convert(value, Decimal)
    places = 0 if kind.type is int else _DECIMALS
    if not kind.range[0] <= number <= kind.range[1] or number != round(number, places):
        raise ValueError(value)
    return int(number) if kind.type is int else Decimal(f"{abs(number).normalize():f}")


def _check_table(
    kind: Kind, table: Mapping[Any, Any], path: Path, siblings: tuple[str, ...]
) -> Settings:
    for key in map(str, table):
        if key not in kind.fields:
            cause = f"there is no setting '{_dotted((*path, key))}'"
            raise BadSetting((*path, key), cause, _suggest_key(kind, path, key))
    for field in msgspec.structs.fields(kind.type):
        if field.required and field.name not in table:
            # A new entry that is half given may be a misspelling of one that exists.
            meant = nearest(path[-1], set(siblings) - {path[-1]})
            mend = f"Did you mean {meant}? If not, add it." if meant else "Add it."
            raise BadSetting(path, f"{_dotted((*path, field.name))} is missing", mend)
    values = {k: _check(kind.fields[k], v, (*path, k), ()) for k, v in table.items()}
    settings: Settings = kind.type(**values)
    return settings


def _suggest_key(kind: Kind, path: Path, key: str) -> str:
    # The key may be spelt well and stand in the wrong table.
    for name, field in kind.fields.items():
        if key in field.fields:
            return f"Did you mean {_dotted((*path, name, key))}?"
    return suggest(key, kind.fields)


def _wanted(kind: Kind) -> str:
    if kind.item and kind.type is tuple:
        return f"a list of at least one item, each {_wanted(kind.item)}"
    if kind.range and kind.type is int:
        return "a whole number from {} to {}".format(*kind.range)
    if kind.range:
        return "a number from {} to {}, with at most {} decimals".format(*kind.range, _DECIMALS)
    if kind.is_name:
        return f"a name of 1 to {MAX_NAME} characters, in quotes"
    return {bool: "true or false", str: "text in quotes"}.get(kind.type, "a table")


def _dotted(path: Path) -> str:
    return excerpt(".".join(path)) if path else "the settings"


def shown(value: object) -> str:
    """A value much as it was written."""
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, str):
        return f'"{excerpt(value, 40)}"'
    if isinstance(value, int) and value.bit_length() > 64:
        return "so large a number"
    return excerpt(str(value).lower(), 40)
