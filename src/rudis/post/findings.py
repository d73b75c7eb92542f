"""What has been found amiss in a thread, and where."""

import re
from bisect import bisect_left

from rudis.base.text import count

_MAX_REMARKS = 10
_MAX_HINTS = 10
OLDEST_FIRST = "The posts must be pasted oldest first"


class Halt(Exception):
    """A fault after which nothing in the thread can be relied on."""


class Findings:
    def __init__(self, text: str) -> None:
        self._line_ends = [match.start() for match in re.finditer("\n", text)]
        self.fault: str | None = None
        """The first."""
        self.halt: str | None = None
        """The fault at which reading stopped, if it did."""
        self._remarks: dict[str, None] = {}
        self._hints: list[tuple[int, str]] = []

    @property
    def remarks(self) -> list[str]:
        remarks = list(self._remarks)
        if (more := len(remarks) - _MAX_REMARKS) > 0:
            remarks[_MAX_REMARKS:] = [f"Left out here: {count(more, 'more note')} about posts."]
        return remarks

    @property
    def hints(self) -> list[str]:
        """Why the words since the bout last moved on did not count."""
        hints = [f"On line {line}, {hint}" for line, hint in self._hints[-_MAX_HINTS:]]
        if earlier := self._hints[:-_MAX_HINTS]:
            lines = count(len(earlier), "more line")
            hints.insert(0, f"From line {earlier[0][0]} on, {lines} did not count.")
        return hints

    def line(self, offset: int) -> int:
        return bisect_left(self._line_ends, offset) + 1

    def place(self, offset: int, number: int | None) -> str:
        line = self.line(offset)
        return f"post {number} (line {line})" if number else f"the post on line {line}"

    def flag(self, fault: str) -> None:
        """Note a fault that leaves no doubt of how the bout stands, so that it can go on."""
        if self.fault:
            self.remark(f"Also, {fault}.")
        self.fault = self.fault or fault

    def remark(self, sentence: str) -> None:
        self._remarks[sentence] = None

    def hint(self, offset: int, sentence: str) -> None:
        self._hints.append((self.line(offset), sentence))

    def drop_hints(self) -> None:
        self._hints.clear()
