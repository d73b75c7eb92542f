"""`rudis referee` as a whole process beside bare Python, and its growth with a bout's length."""

import compileall
import statistics
import subprocess
import sys
import time
import timeit
from functools import partial
from pathlib import Path

import rudis

SCRIPTS = Path(__file__).parents[1] / "examples/scripts"
RUNS = 21
ENDLESS = {
    "gladius": ({"round_limit": 1000}, "Red: stands, stabs, guard blow\nBlue: 0 / stab / stab\n"),
    "ardor": (
        {},
        "Red: engage, 5 heads\nBlue: parry, 5 heads\nBlue: engage, 4 heads\nRed: evade, 4 heads\n",
    ),
}


def process_seconds(*arguments: str) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def tell(game: rudis.Game, script: str) -> str:
    return rudis.referee(game, script).bout.story()


def main() -> None:
    compileall.compile_dir(Path(rudis.__file__).parent, quiet=1)  # As pip leaves an install.
    print(f"Whole process, median of {RUNS} (target: under 400 ms)")
    print(f"  {'bare Python':16}{process_seconds('-c', 'pass') * 1000:6.0f} ms")
    for name, script in [("gladius", "first-blood.txt"), ("ardor", "rash-strike.txt")]:
        seconds = process_seconds("-m", "rudis", "referee", name, str(SCRIPTS / script))
        print(f"  referee {name:8}{seconds * 1000:6.0f} ms")

    print("Ruling and telling, best of 5 (target: a constant time for each step)")
    for name, (settings, unit) in ENDLESS.items():
        game = rudis.load_game(name, settings)
        for steps in (10, 100, 1000):
            script = unit * (2 * steps // unit.count("\n"))
            seconds = min(timeit.repeat(partial(tell, game, script), number=1, repeat=5))
            print(f"  {name:8}{steps:5} steps{seconds / steps * 1e6:6.0f} us a step")


if __name__ == "__main__":
    main()
