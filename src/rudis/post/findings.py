"""What has been found amiss in a thread, and where."""

import re
from bisect import bisect_left
from collections import deque

_MAX_REMARKS = 10
_MAX_HINTS = 3


class Halt(Exception):
    """A fault after which nothing in the thread can be relied on."""


class Findings:
    def __init__(self, text: str) -> None:
        self._line_ends = [match.start() for match in re.finditer("\n", text)]
        self.fault: str | None = None
        """The first."""
        self.halt: str | None = None
        """The fault at which reading stopped, if it did."""
        self.remarks: list[str] = []
        self.hints: deque[str] = deque(maxlen=_MAX_HINTS)
        """Why the latest words did not count. They are dropped once the bout moves on."""

    def line(self, offset: int) -> int:
        return bisect_left(self._line_ends, offset) + 1

    def place(self, offset: int, number: int | None) -> str:
        line = self.line(offset)
        return f"post {number} (line {line})" if number else f"the post on line {line}"

    def flag(self, fault: str) -> None:
        """Note a fault that leaves no doubt of how the bout stands, so that it can go on."""
        self.fault = self.fault or fault

    def remark(self, sentence: str) -> None:
        if len(self.remarks) < _MAX_REMARKS and sentence not in self.remarks:
            self.remarks.append(sentence)
