"""The resume file: a line of JSON for each solved point, on disk before the next is counted.

A point is filed under a digest of all its settings and the solver's version. So an answer is
reused only for the very same game, whatever command asks for it.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import msgspec

from rudis.base.errors import RudisError
from rudis.base.files import writing
from rudis.lab.jobs import Solved

FORMAT = "rudis sweep"
VERSION = 1

_HEAD = json.dumps({"format": FORMAT, "version": VERSION}).encode() + b"\n"


def journal_path(out: Path) -> Path:
    return out.with_name(out.name + ".resume")


class Journal:
    def __init__(self, file: BinaryIO, path: Path) -> None:
        self._file, self._path = file, path
        self.solved: dict[str, Solved] = {}
        file.seek(0)
        head = file.readline(len(_HEAD) + 200)
        if _HEAD.startswith(head):
            self._append(_HEAD[len(head) :])
            file.seek(len(_HEAD))
        else:
            self._check(head)
        line = b"\n"
        for line in file:
            # A line that a crash tore only costs its point.
            with suppress(ValueError, TypeError, KeyError, msgspec.MsgspecError):
                entry = json.loads(line)
                fields = [entry[name] for name in Solved._fields]
                self.solved[entry["key"]] = msgspec.convert(fields, Solved)
        if not line.endswith(b"\n"):
            self._append(b"\n")

    def add(self, key: str, solved: Solved) -> None:
        self._append(json.dumps({"key": key, **solved._asdict()}).encode() + b"\n")
        self.solved[key] = solved

    def _append(self, data: bytes) -> None:
        with writing(self._path):
            self._file.write(data)
            self._file.flush()
            os.fsync(self._file.fileno())

    def _check(self, head: bytes) -> None:
        cause, mend = "this is not the resume file of a sweep", "Move it, or choose another --out."
        with suppress(ValueError, AttributeError):
            named = json.loads(head)
            if named.get("format") == FORMAT:
                if named.get("version") == VERSION:
                    return
                cause = "another version of Rudis wrote this resume file"
        raise RudisError(cause, mend, source=str(self._path))


@contextmanager
def open_journal(out: Path) -> Iterator[Journal]:
    """The journal of the sweep that writes `out`, which only one sweep may hold at a time."""
    path = journal_path(out)
    with writing(path):
        file = path.open("a+b")
    try:
        _lock(file, out)
        yield Journal(file, path)
    finally:
        with suppress(OSError):  # Only what `add` has already reported can be left to write.
            file.close()


def _lock(file: BinaryIO, out: Path) -> None:
    if sys.platform == "win32":
        return
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        raise RudisError(
            f"another sweep is writing {out}", "Wait for it, or choose another --out."
        ) from error
    except OSError:
        pass  # Some network drives have no locks.
