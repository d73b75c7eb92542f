"""The progress of long work, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rudis.cli.output import note

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 1.5
LINE_SECONDS = 5.0


class _Display:
    """A bar in a terminal. Elsewhere, such as in a log, a line now and then."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._due = clock() + QUIET_SECONDS
        self._bar: Progress | None = None

    def __call__(self, stage: str, fraction: float) -> None:
        if self._clock() < self._due or (fraction >= 1 and not self._bar):
            return
        if not sys.stderr.isatty():
            note(f"{stage}: {fraction:.0%}")
            self._due = self._clock() + LINE_SECONDS
            return
        self._bar = self._bar or _start_bar(stage)
        self._bar.update(self._bar.task_ids[0], description=stage, completed=fraction)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


def _start_bar(stage: str) -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task(stage, total=1)
    bar.start()
    return bar


@contextmanager
def progress_display(
    clock: Callable[[], float] = time.monotonic,
) -> Iterator[Callable[[str, float], None]]:
    """Give a function to tell of a stage and its fraction done. Short work shows nothing."""
    display = _Display(clock)
    try:
        yield display
    finally:
        display.close()
