"""Rules files and sheets with a comment on every setting, written from the settings' own schema."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from rudis.base.layers import VERSION
from rudis.base.schema import Settings
from rudis.bout.games import SHEET_KEYS

_COMMENT_COLUMN = 30


def starter_rules(game: str, settings: Settings) -> str:
    """Every rule setting. Sheets are files of their own, and are included only where changed."""
    defaults = type(settings)()
    unchanged = [k for k in SHEET_KEYS if getattr(settings, k, None) == getattr(defaults, k, None)]
    return _file(
        f"Rules for {game.title()}. Use them with --rules FILE.", game, settings, unchanged
    )


def starter_sheet(game: str, sheet: Settings) -> str:
    return _file("A fighter's sheet. Use it with --fighter FILE.", game, sheet, ())


def _file(title: str, game: str, settings: Settings, left_out: Collection[str]) -> str:
    head = [
        f"# {title}",
        "# Change what you like. A setting that you delete keeps its default.",
        f"game = {_value(game)}",
        f"version = {VERSION}",
        "",
    ]
    return "\n".join([*head, *_table(settings, "", left_out)]) + "\n"


def _table(settings: Settings, prefix: str, left_out: Collection[str] = ()) -> Iterator[str]:
    fields = type(settings).model_fields
    values = {key: getattr(settings, key) for key in fields if key not in left_out}
    # TOML wants a table's own keys before its subtables.
    for key, value in sorted(values.items(), key=lambda i: isinstance(i[1], dict | Settings)):
        comment = _comment(settings, key)
        if isinstance(value, Settings):
            yield from ("", _commented(f"[{prefix}{key}]", comment))
            yield from _table(value, f"{prefix}{key}.")
        elif isinstance(value, dict):
            yield from ("", _commented(f"[{prefix}{key}]", comment))
            yield from (f"{_key(name)} = {_value(each)}" for name, each in value.items())
        else:
            yield _commented(f"{key} = {_value(value)}", comment)


def _commented(line: str, comment: str) -> str:
    return f"{line:{_COMMENT_COLUMN - 1}} # {comment}"


def _comment(settings: Settings, key: str) -> str:
    field = type(settings).model_fields[key]
    return "; ".join([field.description or key, *_ranges(field)])


def _ranges(field: Any, name: str = "") -> Iterator[str]:
    """The ranges of a field, or of the numbers inside it."""
    metadata = [*getattr(field, "metadata", ()), *getattr(field, "__metadata__", ())]
    bounds = [inner for outer in metadata for inner in getattr(outer, "metadata", [outer])]
    lows = [bound.ge for bound in bounds if hasattr(bound, "ge")]
    highs = [bound.le for bound in bounds if hasattr(bound, "le")]
    if lows:
        yield f"{name}{lows[0]} to {highs[0]}"
    for inner in getattr(getattr(field, "annotation", None), "__args__", ()):
        if isinstance(inner, type) and issubclass(inner, BaseModel):
            for key, each in inner.model_fields.items():
                yield from _ranges(each, f"{key} ")
        else:
            yield from _ranges(inner)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _value(name)


def _value(value: object) -> str:
    if isinstance(value, Settings):
        value = value.model_dump()
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(k)} = {_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, str) and "\n" in value and "'''" not in value:
        return f"'''\n{value}'''"
    return json.dumps(value, ensure_ascii=False)
