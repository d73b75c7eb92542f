"""A solution to play or to judge by: the game's own, or that of a smaller game like it."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rudis.analysis.ardor.size import traumas
from rudis.analysis.solution import Progress, Solution, TooLarge, check_size, solve
from rudis.ardor.game import Ardor
from rudis.ardor.model import Attack, Position
from rudis.base.game import SEATS, Game, Seat
from rudis.bout.games import restore_game
from rudis.gladius import rules as gladius

MODEL_STATES = 300_000
"""A smaller model stays within this, so that it is ready in seconds."""
_ESTIMATE = "This game is too large to solve, so these are estimates from a smaller model{}."

# From the most faithful down: the most ardor and vitality, or the most rounds and wounds.
_ARDOR_CAPS = ((100, 1000), (12, 24), (10, 12), (8, 9), (6, 6), (4, 4), (2, 2))
_GLADIUS_CAPS = ((30, 3), (10, 3), (10, 2), (4, 1))
_FURTHEST_START = 20


class ArdorLens:
    """Sees a position as the nearest one of a game with less ardor and vitality, and no map."""

    def __init__(self, game: Ardor, model: Ardor) -> None:
        self.full = [sheet.ardor for sheet in model.settings.sheets]
        self.squares = model.start().squares
        self.trauma: list[list[int]] = []
        """By seat and true trauma. What is kept is how much more he can take."""
        for seat in SEATS:
            real, small = (each.settings.sheets[seat].vitality for each in (game, model))
            totals = traumas(model.settings, seat)
            wanted = (max(0, trauma - (real - small)) for trauma in range(real))
            self.trauma.append([totals[bisect_right(totals, each) - 1] for each in wanted])

    def __call__(self, position: Position) -> Position | None:
        if position.driving:
            return None
        first, second = (min(position.ardor[seat], self.full[seat]) for seat in SEATS)
        return replace(
            position,
            ardor=(first, second),
            squares=self.squares,
            momentum=min(position.momentum, self.full[position.initiative]),
            trauma=(self.trauma[0][position.trauma[0]], self.trauma[1][position.trauma[1]]),
            attack=position.attack and Attack(position.attack.target),
        )


class GladiusLens:
    """Sees a position as one of a shorter game, keeping the lead and how near the end is."""

    def __init__(self, game: Game, model: Game) -> None:
        real, small = game.settings.as_json(), model.settings.as_json()
        cut, most = real["round_limit"] - small["round_limit"], small["wounds_to_win"] - 1
        self.rounds = [max(min(each, 1), each - cut) for each in range(real["round_limit"])]
        wounds = range(real["wounds_to_win"])
        self.wounds = [
            [max(0, own - max(0, own - most, other - most)) for other in wounds] for own in wounds
        ]
        """By own wounds and the other's."""

    def __call__(self, position: gladius.Position) -> gladius.Position:
        first, second = position.wounds
        wounds = (self.wounds[first][second], self.wounds[second][first])
        return gladius.Position(position.distance, wounds, self.rounds[position.rounds])


@dataclass(frozen=True)
class Guide:
    """With no `lens` the solution is the game's own."""

    solution: Solution
    lens: ArdorLens | GladiusLens | None = None

    def see(self, position: Any) -> Any:
        """The position to ask the solution about; None where a smaller model has nothing to say."""
        return self.lens(position) if self.lens else position

    def mix(self, position: Any, seat: Seat) -> dict[Any, float]:
        """Best play here, if the guide knows any."""
        seen = self.see(position)
        return {} if seen is None else self.solution.mix(seen, seat)


def estimate_caveat(game: Game) -> str:
    """What to tell someone who is shown a smaller model's figures."""
    return _ESTIMATE.format(", with no map" if game.settings.as_json().get("ground") else "")


def require_guide(game: Game, progress: Progress | None, max_states: int | None) -> Guide:
    """As `find_guide`, but where there is none, `solve` gives its refusal."""
    guide = find_guide(game, progress, max_states)
    return guide or Guide(solve(game, max_states=max_states))


def find_guide(game: Game, progress: Progress | None, max_states: int | None) -> Guide | None:
    """The most faithful guide within the limit, or None if not even the smallest fits."""
    if _fits(game, max_states):
        return Guide(solve(game, progress=progress))
    limit = MODEL_STATES if max_states is None else min(MODEL_STATES, max_states)
    for model in _models(game):
        if _fits(model, limit):
            solution = solve(model, progress=progress)
            if isinstance(game, Ardor) and isinstance(model, Ardor):
                return Guide(solution, ArdorLens(game, model))
            return Guide(solution, GladiusLens(game, model))
    return None


def _fits(game: Game, max_states: int | None) -> bool:
    try:
        check_size(game, max_states)
    except TooLarge:
        return False
    return True


def _models(game: Game) -> Iterator[Game]:
    settings = game.settings.as_json()
    if isinstance(game, Ardor):
        settings["ground"] = ""
        for ardor, vitality in _ARDOR_CAPS:
            for sheet in (settings["first"], settings["second"]):
                _cap(sheet, ardor=ardor, vitality=vitality)
            yield restore_game(game.name, settings)
    else:
        # Starting far apart makes the model tell apart every distance that matters.
        settings["start_distance"] = _FURTHEST_START
        for rounds, wounds in _GLADIUS_CAPS:
            _cap(settings, round_limit=rounds, wounds_to_win=wounds)
            yield restore_game(game.name, settings)


def _cap(table: dict[str, Any], **caps: int) -> None:
    for key, cap in caps.items():
        table[key] = min(table[key], cap)
