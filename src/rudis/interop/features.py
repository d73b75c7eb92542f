"""A position as numbers for a learning agent, each from -1 to 1, with his own side first."""

from typing import Any

from rudis.ardor.game import Ardor
from rudis.ardor.ground import MAX_SIDE
from rudis.ardor.model import Attack, Position
from rudis.ardor.rules import EXCHANGE_LIMIT
from rudis.ardor.settings import MAX_MODIFIER
from rudis.base.game import Game, Seat
from rudis.gladius.game import Gladius

_DISTANCES = 13


def features(game: Game, position: Any, seat: Seat) -> list[float]:
    if isinstance(game, Ardor):
        return _ardor(game, position, seat)
    assert isinstance(game, Gladius)
    settings, paces = game.settings, min(position.distance, _DISTANCES - 1)
    return [
        *(float(paces == each) for each in range(_DISTANCES)),
        position.distance / (position.distance + _DISTANCES),
        *(position.wounds[each] / settings.wounds_to_win for each in (seat, 1 - seat)),
        position.rounds / settings.round_limit,
    ]


def _ardor(game: Ardor, position: Position, seat: Seat) -> list[float]:
    settings, numbers = game.settings, [float(seat)]
    for each in (seat, 1 - seat):
        sheet, square = settings.sheets[each], position.squares[each]
        numbers += [
            position.ardor[each] / max(1, sheet.ardor),
            position.momentum_of(each) / max(1, sheet.ardor),
            min(1, position.trauma[each] / sheet.vitality),
            settings.map.footing(square) / MAX_MODIFIER,
            *(along / MAX_SIDE if settings.map.rows else 0.0 for along in square),
        ]
    flags = [position.initiative == seat, position.counter, position.exposed, position.driving]
    flags += [position.attack == Attack(target) for target in (None, *settings.targets)]
    clocks = [position.idle_holds / settings.standoff_holds, position.exchanges / EXCHANGE_LIMIT]
    return [*numbers, *map(float, flags), *clocks]
