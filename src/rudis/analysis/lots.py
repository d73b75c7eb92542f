"""Drawing lots and flipping coins for whole batches of bouts."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from rudis.analysis.results import Array

_WORD = 64
_MASKS = np.array([2**bits - 1 for bits in range(_WORD + 1)], np.uint64)


class Lots:
    """Lists of equally likely numbers, to draw from by the list's index."""

    def __init__(self, lists: Sequence[Sequence[int]]) -> None:
        self._sizes = np.array([len(each) for each in lists], np.int32)
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._numbers = np.array([number for each in lists for number in each], np.int16)

    def draw(self, which: Array, chance: Generator) -> Array:
        within = (chance.random(len(which)) * self._sizes.take(which)).astype(np.intp)
        return self._numbers.take(self._starts.take(which) + within)


def heads(coins: Array, chance: Generator) -> Array:
    """Flip each pool: a coin is one bit of a random word."""
    total = np.zeros(len(coins), np.int16)
    for flipped in range(0, int(coins.max()), _WORD):
        words = chance.bit_generator.random_raw(len(coins))
        total += np.bitwise_count(words & _MASKS.take(coins - flipped, mode="clip"))
    return total
