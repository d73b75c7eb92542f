"""Each game as data for the page to draw. The page and these change together."""

from collections.abc import Mapping
from typing import Any, Protocol

from rudis.base.game import Seat
from rudis.web.scenes import ardor, gladius


class Scenes(Protocol):
    def field(self, game: Any) -> dict[str, Any]:
        """What stays the same all through a bout."""

    def position(self, game: Any, position: Any) -> dict[str, Any]: ...

    def action(self, event: Any) -> dict[str, Any]:
        """What happened in one step."""

    def outlook(self, game: Any, position: Any, seat: Seat) -> dict[str, Any]:
        """What may come of each option on the menu, by its words."""


SCENES: Mapping[str, Scenes] = {"gladius": gladius, "ardor": ardor}
