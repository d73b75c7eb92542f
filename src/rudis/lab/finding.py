"""What the lab tells a designer."""

from dataclasses import dataclass
from enum import StrEnum

TIE = 1e-9
"""Two choices whose values are this close are equally good."""
RARELY = 0.01
"""A choice that is picked less often than this is all but never picked."""


class Kind(StrEnum):
    """From the gravest down."""

    STALEMATE = "stalemate"
    LOPSIDED = "lopsided"
    DRAWISH = "drawish"
    SAFE_ORDER = "safe-order"
    LONG = "long"
    SHALLOW = "shallow"
    DOMINANT = "dominant"
    UNUSED = "unused"
    RARE = "rare"
    STEEP = "steep"
    WORTHLESS = "worthless"


@dataclass(frozen=True)
class Finding:
    """`text` can stand alone. `title` sums it up, and tells it from every other finding."""

    kind: Kind
    title: str
    text: str
    evidence: tuple[str, ...]


def signed(value: float) -> str:
    return f"{round(value, 3) + 0.0:+.3f}"
