"""A referee and solver for two sword duels, Gladius and Ardor.

The names in `__all__` are the public API, as docs/api.md describes it. Every submodule is private,
except for those that docs/api.md names.
"""

from rudis.base.errors import (
    IllegalOrder,
    NotAnOrder,
    OrderError,
    RecordError,
    RudisError,
    SettingsError,
    UnclearOrder,
)
from rudis.base.game import AnyGame as Game
from rudis.bout.bout import Bout
from rudis.bout.games import load_game
from rudis.bout.record import load, save
from rudis.bout.script import Ruling, referee

__all__ = [
    "Bout",
    "Game",
    "IllegalOrder",
    "NotAnOrder",
    "OrderError",
    "RecordError",
    "RudisError",
    "Ruling",
    "SettingsError",
    "UnclearOrder",
    "load",
    "load_game",
    "referee",
    "save",
]
