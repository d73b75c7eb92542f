"""A game's orders, numbered for a learning agent."""

from typing import Any

from rudis.ardor.game import Ardor
from rudis.ardor.ground import DIRECTIONS
from rudis.ardor.model import Answer, Attack, Defence, Drive, Hold
from rudis.base.game import Game
from rudis.gladius.rules import Position


def all_orders(game: Game) -> list[Any]:
    """Every order that is legal at some time. Trained agents depend on the sequence."""
    if isinstance(game, Ardor):
        attacks = [Attack(), *map(Attack, game.settings.targets)]
        drives = map(Drive, DIRECTIONS if game.settings.map.rows else ())
        return [*attacks, Hold(), *map(Answer, Defence), *drives]
    return list({order: None for n in (1, 0) for order in game.orders(Position(0, rounds=n), 0)})
