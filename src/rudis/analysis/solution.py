"""Solving a game. NumPy, SciPy and HiGHS are loaded only when there is work for them."""

import time

from rudis.analysis.ardor import size as ardor_size
from rudis.analysis.gladius import size as gladius_size
from rudis.analysis.limits import Measure, TooLarge
from rudis.analysis.results import Array, Choice, Outlook, Progress, Solution, quiet
from rudis.ardor.game import Ardor
from rudis.base.game import Game
from rudis.bout.games import as_game
from rudis.gladius.game import Gladius

__all__ = [
    "Choice",
    "Outlook",
    "Progress",
    "Solution",
    "TooLarge",
    "check_size",
    "count_states",
    "solve",
]


def count_states(game: Game | str) -> int:
    """How many states a solution would have, found without solving."""
    return _measures(as_game(game))[0].size


def check_size(game: Game | str, max_states: int | None = None) -> None:
    """Raise `TooLarge` if `solve` would."""
    states, *others = _measures(as_game(game))
    if max_states is not None and max_states < states.limit:
        # The other measures stand for work as well, so their limits fall in step.
        share = max(max_states / states.limit, 0.05)
        others = [each._replace(limit=int(each.limit * share)) for each in others]
        states = states._replace(limit=max_states)
    for measure in (states, *others):
        measure.check()


def solve(
    game: Game | str,
    *,
    progress: Progress | None = None,
    cache: bool = True,
    max_states: int | None = None,
) -> Solution:
    """Find best play from every position, and check it by best responses.

    `max_states` lowers the limit past which `TooLarge` is raised.
    """
    game = as_game(game)
    check_size(game, max_states)
    from rudis.analysis import cache as store

    started = time.perf_counter()
    tables = store.read(game) if cache else None
    cached = tables is not None
    if tables is None:
        tables = _compute(game, progress or quiet)
        if cache:
            store.write(game, tables)
    solution = _wrap(game, tables)
    solution.seconds, solution.cached = time.perf_counter() - started, cached
    return solution


def _measures(game: Game) -> list[Measure]:
    if isinstance(game, Ardor):
        return ardor_size.measures(game.settings)
    assert isinstance(game, Gladius)
    return gladius_size.measures(game.settings)


def _compute(game: Game, progress: Progress) -> dict[str, Array]:
    from rudis.analysis.memory import keep_freed_memory

    keep_freed_memory()
    if isinstance(game, Ardor):
        from rudis.analysis.ardor.solver import solve_ardor

        return solve_ardor(game.settings, progress)
    from rudis.analysis.gladius.solver import solve_gladius

    assert isinstance(game, Gladius)
    return solve_gladius(game.settings, progress)


def _wrap(game: Game, tables: dict[str, Array]) -> Solution:
    if isinstance(game, Ardor):
        from rudis.analysis.ardor.solution import ArdorSolution

        return ArdorSolution(game, tables)
    from rudis.analysis.gladius.solution import GladiusSolution

    assert isinstance(game, Gladius)
    return GladiusSolution(game, tables)
