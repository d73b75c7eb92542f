"""Solving on every core of this machine.

The standard library's pool gives up all its work when one process dies, and its processes outlive
a parent that is killed. These each have a pipe of their own, and end when it closes.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress

from rudis.base.errors import RudisError
from rudis.lab.jobs import Answer, Job, Solved

MAX_WORKERS = 256
_TRIES = 2
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def cores() -> int:
    """Those that this process may use, which in a container can be fewer than the machine's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Crew:
    """A `Runner`. If a worker dies, another takes its place and tries its job once more."""

    def __init__(self, workers: int | None = None) -> None:
        if workers is not None and not 1 <= workers <= MAX_WORKERS:
            raise RudisError(f"there cannot be {workers} workers", f"Ask for 1 to {MAX_WORKERS}.")
        self._workers = workers or cores()

    def __call__(self, jobs: Sequence[Job]) -> Generator[tuple[Job, Answer], None, None]:
        shift, threads = _Shift(), ThreadPoolExecutor(self._workers)
        try:
            asked = {threads.submit(shift.ask, job): job for job in jobs}
            for future in as_completed(asked):
                yield asked[future], future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            shift.stop()
            threads.shutdown()
            shift.bury()


class _Shift:
    """The workers of one run: one for each thread that asks."""

    def __init__(self) -> None:
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._stopped = False

    def ask(self, job: Job) -> Answer:
        for _ in range(_TRIES):
            if (process := self._own_process()) is None:
                break
            assert process.stdin is not None and process.stdout is not None
            try:
                process.stdin.write(json.dumps(job).encode() + b"\n")
                process.stdin.flush()
                answer = json.loads(process.stdout.readline())
            except (OSError, ValueError):
                _bury(process)
            else:
                return answer if isinstance(answer, str) else Solved(*answer)
        return "the worker died twice on these settings. It may lack memory: try --workers 1."

    def _own_process(self) -> subprocess.Popen[bytes] | None:
        with self._lock:
            if self._stopped:
                return None
            process = self._processes.get(threading.get_ident())
            if process is None or process.returncode is not None:
                process = self._processes[threading.get_ident()] = subprocess.Popen(
                    [sys.executable, "-P", "-m", "rudis.lab.worker"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | _ONE_THREAD,
                    start_new_session=True,  # Ctrl-C is for the parent.
                )
            return process

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for process in self._processes.values():
                process.kill()

    def bury(self) -> None:
        for process in self._processes.values():
            _bury(process)


def _bury(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()
    process.wait()
