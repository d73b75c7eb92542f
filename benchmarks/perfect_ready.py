"""From starting Python to the first order of `perfect`: after an install, and later."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

from benchmarks.timing import print_table, verdict

RUNS = 5
FIRST_ORDER = """
import sys
import rudis.cli.app, rudis.cli.commands.play
from rudis.players.levels import opponent
player = opponent("perfect", sys.argv[1])
player.choose(player.game.start(), 0)
"""


def seconds(game: str, folder: str) -> float:
    """The folder holds the solutions and all bytecode, so an empty one has neither."""
    env = os.environ | {"RUDIS_HOME": folder, "PYTHONPYCACHEPREFIX": folder}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", FIRST_ORDER, game], env=env, check=True)
    return time.perf_counter() - started


def main() -> None:
    rows = []
    for game in ("gladius", "ardor"):
        with tempfile.TemporaryDirectory() as folder:
            first = seconds(game, folder)
            rows.append(
                (game, first, statistics.median(seconds(game, folder) for _ in range(RUNS)))
            )
    print_table(
        ("game", "first, seconds", "later, seconds"),
        *((game, f"{first:.2f}", f"{later:.2f}") for game, first, later in rows),
    )
    verdict("first within 10 s", all(first <= 10 for _, first, _ in rows))
    verdict("later within 2 s", all(later <= 2 for _, _, later in rows))


if __name__ == "__main__":
    main()
