"""Rules of thumb, which need no solution. A habit gives orders that are equally likely."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from rudis.analysis.odds import odds
from rudis.ardor import rules as ardor
from rudis.ardor.game import Ardor
from rudis.ardor.model import Answer, Attack, Defence, Drive, Hold, Position
from rudis.base.game import Game, Seat
from rudis.gladius import rules as gladius
from rudis.gladius.game import Gladius

Habit = Callable[[Any, Seat], Sequence[Any]]

_READY = 3
"""The momentum at which a novice strikes."""
_TIRED = 2


def novice(game: Game) -> Habit:
    if isinstance(game, Ardor):
        return _ArdorNovice(game)
    assert isinstance(game, Gladius)
    return _GladiusNovice(game)


class _GladiusNovice:
    """Charges in as beginners do, and then picks what does well against a careless opponent.

    He looks only at the distance and at his legal moves. Simulations rely on that.
    """

    def __init__(self, game: Gladius) -> None:
        self._game = game
        self._reaches = game.settings.attacks

    def __call__(self, position: gladius.Position, seat: Seat) -> list[gladius.Order]:
        reaches, moves = self._reaches, gladius.moves(self._game.settings, position)
        ends = {m: [abs(position.distance - m - reply) for reply in moves] for m in moves}
        longest = max(reaches, key=reaches.__getitem__)
        if position.distance > reaches[longest]:
            # He expects the other to charge too, and so guards against the closest attack.
            attacks = [name for name in reaches if reaches[name] in ends[max(moves)]] or [longest]
            guard = min(attacks, key=reaches.__getitem__)
            return [gladius.Order(max(moves), attack, guard) for attack in attacks]
        orders = self._game.orders(position, seat)
        orders = [order for order in orders if reaches[order.attack] in ends[order.move]] or orders
        scores = {order: self._score(order, ends[order.move]) for order in orders}
        best = max(scores.values())
        return [order for order in orders if scores[order] >= min(best, best / 2)]

    def _score(self, order: gladius.Order, distances: list[int]) -> int:
        """In proportion to wounds dealt less wounds taken, against a random order."""
        reaches = self._reaches
        risks = sum(distances.count(reaches[name]) for name in reaches if name != order.guard)
        return distances.count(reaches[order.attack]) * (len(reaches) - 1) - risks


class _ArdorNovice:
    """Builds a little momentum and strikes, takes any opening, and rests when he is spent.

    He heeds neither trauma nor the other's ardor, and footing only to drive. Simulations rely on
    that.
    """

    def __init__(self, game: Ardor) -> None:
        self._settings = game.settings
        self._target = cache(self._best_target)

    def __call__(self, position: Position, seat: Seat) -> Sequence[Any]:
        if position.driving:
            return self._drives(position, seat)
        if position.attack:
            return self._answers(position, seat)
        sheet, own = self._settings.sheets[seat], position.ardor[seat]
        strike = Attack(self._target(seat, position.momentum, position.exposed))
        if position.exposed or position.momentum >= _READY:
            return [strike]
        if own <= _TIRED and ardor.hold(self._settings, position).ardor[seat] > own:
            return [Hold()]
        if position.momentum >= own or sheet.skills.strike >= sheet.skills.engage + _READY:
            return [strike]
        return [Attack()]

    def _best_target(self, seat: Seat, momentum: int, exposed: bool) -> str:
        settings = self._settings
        coins = settings.sheets[seat].skills.strike + momentum
        defence = 0 if exposed else settings.sheets[1 - seat].skills.evade

        def harm(target: str) -> float:
            margins = odds(coins, defence + settings.targets[target].difficulty).margins
            return sum(
                float(chance) * ardor.trauma(settings, seat, target, margin)
                for margin, chance in margins.items()
                if margin > 0
            )

        return max(settings.targets, key=harm)

    def _answers(self, position: Position, seat: Seat) -> list[Answer]:
        skills, tired = self._settings.sheets[seat].skills, position.ardor[seat] <= _TIRED
        scores = {
            defence: (getattr(skills, defence, 0), tired and defence is Defence.EVADE)
            for defence in ardor.defences(self._settings, position)
        }
        return [Answer(defence) for defence in _best(scores)]

    def _drives(self, position: Position, seat: Seat) -> list[Drive]:
        ground, loser = self._settings.map, position.squares[1 - seat]
        free = ardor.drives(self._settings, position)
        return [Drive(way) for way in _best({w: -ground.footing(loser.towards(w)) for w in free})]


def _best(scores: dict[Any, Any]) -> list[Any]:
    top = max(scores.values())
    return [choice for choice, score in scores.items() if score == top]
