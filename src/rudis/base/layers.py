"""Settings built up from defaults, TOML files and overrides, with faults traced to their line."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeVar

from rudis.base.errors import SettingsError
from rudis.base.files import PathLike, read_text, source_name
from rudis.base.schema import BadSetting, Path, Settings
from rudis.base.text import excerpt, straighten, unfence
from rudis.base.validation import shown, validate

MAX_TOML = 100_000
VERSION = 1
"""Of rules files and sheets. A file that names no version is version 1."""

S = TypeVar("S", bound=Settings)

_KEY_PART = re.compile(r"""\s*(?:"([^"]*)"|'([^']*)'|(\.$|[^.]+))\s*(?:\.|$)""")


@dataclass(frozen=True)
class Layer:
    """Some settings, and where they came from. A sheet's `text` lies `under` a fighter's key."""

    table: Mapping[str, Any]
    source: str | None = None
    text: str = ""
    under: Path = ()

    def line_of(self, path: Path) -> int | None:
        """The line that sets a key. tomllib keeps no positions, so look for each part in turn."""
        lines, found = self.text.split("\n"), None
        for part in path:
            key = re.compile(rf"""(^|[\[{{.,])\s*["']?{re.escape(part)}["']?\s*[=.\]]""")
            rest = range(found or 0, len(lines))
            hits = (
                n for n in rest if not lines[n].lstrip().startswith("#") and key.search(lines[n])
            )
            found = next(hits, found)
        return None if found is None else found + 1


def read_layer(path: PathLike, game: str) -> Layer:
    """A rules file or a sheet for `game`."""
    return parse_layer(read_text(path, MAX_TOML), game, source_name(path))


def parse_layer(text: str, game: str, source: str | None = None) -> Layer:
    """The text of a rules file or a sheet for `game`."""
    try:
        table = _parse(unfence(text))
    except (ValueError, RecursionError) as error:
        line = re.search(r" \(at line (\d+), column \d+\)", str(error))
        raise SettingsError(
            f"this is not TOML: {excerpt(str(error).replace(line[0], '') if line else str(error))}",
            'Write each setting as name = value, with text in quotes: weapon = "dagger".',
            source=source,
            line=int(line[1]) if line else text.rstrip().count("\n") + 1,
        ) from error
    layer = Layer(table, source, text)
    named, version = table.pop("game", game), table.pop("version", VERSION)
    if str(named).casefold() != game:
        cause, key = f"this file is for {shown(named)}, not {game}", "game"
        mend = "Use a file for this game, or name the other game."
    elif version not in (VERSION, str(VERSION)):
        cause, key = f"this file has version {shown(version)}", "version"
        mend = f"This Rudis reads version {VERSION}: upgrade it, or correct the file."
    else:
        return layer
    raise SettingsError(cause, mend, source=source, line=layer.line_of((key,)))


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError:
        return tomllib.loads(straighten(text), parse_float=Decimal)


def split_key(key: str) -> Path:
    """`first.skills.parry` in parts. A part may be quoted, as in `footing."."`."""
    return tuple("".join(groups).strip() for groups in _KEY_PART.findall(key)) or (key,)


def parse_value(text: str, default: object = None) -> Any:
    """A value as typed after `KEY=`: TOML, or else bare text."""
    try:
        (value,) = _parse(f"value = {text}").values()
    except (ValueError, RecursionError):
        return text.strip()
    # A map such as 12#. is also a TOML number and a comment.
    return text.strip() if isinstance(default, str) and not isinstance(value, str) else value


def override(key: str, value: object, source: str | None = None) -> Layer:
    """One setting, by its dotted name."""
    table: Any = value
    for part in reversed(split_key(key)):
        table = {part: table}
    return Layer(table, source)


def lookup(table: Any, path: Path) -> Any:
    """The value at a path, or None."""
    for part in path:
        table = table.get(part) if isinstance(table, Mapping) else None
    return table


def build(model: type[S], layers: Sequence[Layer]) -> S:
    """Validate the layers, later ones adding to or overriding earlier ones."""
    merged: Any = {}
    for layer in layers:
        merged = _merge(merged, layer.table, layer.under)
    try:
        return validate(model, merged)
    except BadSetting as fault:
        raise _trace(fault, layers) from None


def _merge(old: Any, new: Any, under: Path = ()) -> Any:
    for part in reversed(under):
        new = {part: new}
    if not isinstance(old, Mapping) or not isinstance(new, Mapping):
        return new
    return {**old, **{key: _merge(old.get(key), value) for key, value in new.items()}}


def _trace(fault: BadSetting, layers: Sequence[Layer]) -> SettingsError:
    for layer in reversed(layers):
        under, path = fault.path[: len(layer.under)], fault.path[len(layer.under) :]
        if under == layer.under and lookup(layer.table, path) is not None:
            line = layer.line_of(path)
            return SettingsError(fault.cause, fault.mend, source=layer.source, line=line)
    return SettingsError(fault.cause, fault.mend)
