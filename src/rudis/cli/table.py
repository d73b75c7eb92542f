"""Taking heads from a game master who flips real coins."""

import re
import secrets
from typing import Any

from rudis.base.errors import RudisError, UnclearOrder
from rudis.base.game import Seat
from rudis.base.text import count, straighten
from rudis.bout.bout import Bout, Entry
from rudis.cli.prompt import Commands, complain, read_line
from rudis.cli.screen import Screen

_HEADS = re.compile(r"([0-9]{1,3})\s*(?:h|heads?)?")
_MODIFIER = re.compile(r"[+-][0-9]{1,3}")


class _Modified(Exception):
    def __init__(self, seat: Seat, modifier: str) -> None:
        self.seat, self.modifier = seat, modifier


class Table:
    """One exchange at the table. Coins are flipped only after both have chosen."""

    def __init__(self, bout: Bout, screen: Screen, commands: Commands) -> None:
        self._bout, self._screen, self._commands = bout, screen, commands
        self._heads: dict[tuple[Seat, int], int] = {}

    def enter(self, entry: Entry) -> None:
        while True:
            try:
                return self._bout.enter(entry, master=True, coins=self._ask_heads)
            except _Modified as change:
                try:
                    entry = self._modify(entry, change)
                except RudisError as error:
                    complain(self._screen, error)

    def _modify(self, entry: Entry, change: _Modified) -> Entry:
        """Add a modifier to the answer, or to the attack that is already entered."""
        bout = self._bout
        if change.seat == entry.seat:
            order = self._with(entry.order, change.modifier)
            bout.check(entry.seat, order, master=True)
            return Entry(entry.seat, order)
        order = self._with(bout.entries[-1].order, change.modifier)
        bout.game.check(bout.steps[-1].before, change.seat, order, master=True)
        bout.rewind(len(bout.entries) - 1)
        bout.enter(Entry(change.seat, order), master=True)
        return entry

    def _with(self, order: object, modifier: str) -> Any:
        return self._bout.game.read(f"{order}, {modifier}")

    def _ask_heads(self, seat: Seat, coins: int) -> int:
        label = f"{self._bout.fighters[seat]} flips {count(coins, 'coin')}. Heads> "
        while (seat, coins) not in self._heads:
            try:
                text = read_line(self._screen, label, list(self._commands))
                self._take(straighten(text).casefold(), seat, coins)
            except RudisError as error:
                complain(self._screen, error)
        return self._heads[seat, coins]

    def _take(self, text: str, seat: Seat, coins: int) -> None:
        heads = _HEADS.fullmatch(text)
        if text in self._commands:
            self._commands[text]()
        elif _MODIFIER.fullmatch(text):
            raise _Modified(seat, text)
        elif text == "flip":
            self._heads[seat, coins] = secrets.randbits(coins).bit_count()
        elif heads and int(heads[1]) <= coins:
            self._heads[seat, coins] = int(heads[1])
        else:
            raise UnclearOrder(
                f"give the number of heads, from 0 to {coins}",
                "Or type a modifier such as +1, flip to let Rudis flip, undo or quit.",
            )
