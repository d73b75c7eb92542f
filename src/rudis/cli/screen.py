"""Showing a bout in a terminal. Nothing passes through Rich's markup, so names stay text."""

import re
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rudis.base.game import Game, Pair, Passage, Question
from rudis.base.text import count, printable
from rudis.bout.bout import Bout

_COLOURS = ("bold red", "bold bright_blue")
_WIDEST = 100


class Screen:
    def __init__(self, names: Pair[str], *, stderr: bool = False) -> None:
        self.console = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
        self.console.width = min(self.console.width, _WIDEST)
        self._names = names

    def say(self, line: str = "", style: str = "", indent: int = 0) -> None:
        for row in self._text(line, style).wrap(self.console, self.console.width - indent):
            row.rstrip()
            self.console.print(Text(" " * indent) + row, soft_wrap=True)

    def say_unbroken(self, line: str) -> None:
        """For a path or a command, which must survive copying."""
        self.console.print(Text(printable(line)), soft_wrap=True)

    def tell(self, passages: Iterable[Passage]) -> None:
        for heading, lines in passages:
            if heading:
                self.say()
                self.say(heading, "bold")
            for line in lines:
                self.say(line, indent=2)

    def tell_since(self, bout: Bout, step: int) -> None:
        """The story from a step on, with a picture of the coins before each exchange's outcome."""
        passages = bout.passages(step)
        for each, (heading, lines) in zip(bout.steps[step:], passages, strict=False):
            self.tell([Passage(heading, lines[:1])])
            self._show_coins(each.entries[-1].flips)
            self.tell([Passage("", lines[1:])])
        if bout.finished:
            self.tell(passages[-1:])

    def _show_coins(self, flips: Iterable[tuple[int, int, int]]) -> None:
        head, tail = "●○" if self.console.encoding.startswith("utf") else "H-"
        width = max(map(len, self._names))
        for seat, coins, heads in flips:
            faces = head * heads + tail * (coins - heads)
            self.say(f"{self._names[seat]:{width}}  {faces}  {count(heads, 'head')}", indent=4)

    def draw(self, game: Game, position: object) -> None:
        self.say()
        for line in game.draw(position, self._names):
            self.console.print(self._text(line), soft_wrap=True)
        self.say()

    def show_menu(self, menu: Sequence[Question], *, numbered: bool) -> None:
        table = Table.grid(padding=(0, 2))
        for style in ("bold", "cyan", "dim"):
            table.add_column(style=style, no_wrap=style != "dim")
        for title, options in menu:
            for number, (words, effect) in enumerate(options, 1):
                label = f"{number} {words}" if numbered else words
                table.add_row(Text(title if number == 1 else ""), Text(label), Text(effect))
        self.console.print(Padding.indent(table, 2))

    def _text(self, line: str, style: str = "") -> Text:
        text = Text(printable(line), style)
        for name, colour in zip(self._names, _COLOURS, strict=True):
            text.highlight_regex(rf"(?<!\w){re.escape(name)}(?!\w)", colour)
        return text
