"""The report with nothing cached, and a sweep on one core against two. Each is a whole process."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 3
GRID = ("--vary", "first.skills.strike=8..13", "--vary", "second.skills.evade=7..10")


def run(cores: int, *arguments: str) -> tuple[float, float]:
    """One run with an empty cache, held to so many cores: its seconds, and the cores busy."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with tempfile.TemporaryDirectory() as folder:
        start, used = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run(
            [sys.executable, "-m", "rudis", *arguments],
            check=True,
            capture_output=True,
            cwd=folder,
            env=os.environ | {"RUDIS_HOME": folder},
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        seconds = time.perf_counter() - start
        return seconds, (sum(os.times()[2:4]) - used) / seconds


def medians(*arguments: str) -> list[float]:
    """On one core and on two, in turn, so that a change in the machine's load touches both."""
    runs = [(run(1, *arguments)[0], *run(2, *arguments)) for _ in range(RUNS)]
    return [statistics.median(column) for column in zip(*runs, strict=True)]


def main() -> None:
    if not hasattr(os, "sched_getaffinity") or len(os.sched_getaffinity(0)) < 2:
        sys.exit("This benchmark needs Linux and two cores.")
    print(f"Whole process, no cache, median of {RUNS}; load {os.getloadavg()[0]:.1f} at the start")
    print(f"  {'':26}{'1 core':>8}{'2 cores':>9}{'ratio':>7}{'busy':>6}  target")
    for title, target, arguments in [
        ("report gladius", "under 20 s", ("report", "gladius", "--out", "report.html")),
        ("report ardor", "under 20 s", ("report", "ardor", "--out", "report.html")),
        ("sweep ardor, 24 points", "ratio 1.7", ("sweep", "ardor", *GRID, "--out", "sweep.csv")),
    ]:
        one, two, busy = medians(*arguments)
        print(f"  {title:26}{one:6.1f} s{two:7.1f} s{one / two:7.2f}{busy:6.2f}  {target}")


if __name__ == "__main__":
    main()
