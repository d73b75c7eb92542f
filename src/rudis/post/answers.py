"""Reading a Gladius answer or a yield out of plain words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rudis.base.errors import NotAnOrder, OrderError, UnclearOrder
from rudis.base.game import AnyGame
from rudis.base.words import split_words, yields
from rudis.bout.bout import Stop, read_order
from rudis.post.posts import fold

_ADDRESS = re.compile(r"@?([^:]{1,70}):\s*(.+)")


class Heard(NamedTuple):
    """An order, and the wording by which a later copy of it is known."""

    order: Any
    wording: str


class Ear:
    """Reads orders for one bout. A line is tried with each run of lines above, so it remembers."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._read = lru_cache(maxsize=256)(self._read_afresh)

    def hear(self, lines: Sequence[str], names: Sequence[str]) -> Heard | OrderError:
        """The order in the fewest lines, so that a signature is left out; or why there is none."""
        lines = [_unaddressed(lines[0], names), *lines[1:]]
        refusal: OrderError = NotAnOrder("this is not an order")
        for used in range(1, len(lines) + 1):
            # A whole order further down is another message, and may be somebody else's.
            if used > 2 and not isinstance(self._read(lines[used - 1]), OrderError):
                break
            # A hard wrap may have fallen inside a word.
            for text in dict.fromkeys(glue.join(lines[:used]) for glue in (" ", "")):
                order = self._read(text)
                if order is Stop.YIELD and not _ends(lines, used):
                    continue
                if not isinstance(order, OrderError):
                    return Heard(order, "".join(split_words(text)).replace(",", ""))
                if isinstance(order, UnclearOrder) and isinstance(refusal, NotAnOrder):
                    refusal = order
        return refusal

    def _read_afresh(self, text: str) -> Any:
        try:
            return read_order(self._game, text)
        except OrderError as error:
            return error


def _unaddressed(line: str, names: Sequence[str]) -> str:
    """`<Blue> Blue: I yield` has the name twice, and `<Blue> Red: stand...` speaks to Red."""
    match = _ADDRESS.fullmatch(line)
    if not match or fold(match[1]) not in map(fold, names):
        return line
    return line if yields(match[2]) and fold(match[1]) != fold(names[0]) else match[2]


def _ends(lines: Sequence[str], used: int) -> bool:
    """`I yield` is no yield if the sentence goes on: `to nobody`."""
    goes_on = used < len(lines) and lines[used].startswith(("to ", "no", "if ", "unless ", "only "))
    return not goes_on
