"""Commitments, and coins that anyone can recompute. The arena and bouts by post share them.

Stored records and threads depend on every byte of this, so none of it may change.
"""

import hashlib

from rudis.base.game import Coins, Seat


def digest(purpose: str, *parts: bytes | str | int) -> bytes:
    """SHA-256 of the purpose and the parts, each after its length as 4 big-endian bytes.

    Text is UTF-8 and a number is its decimal digits. The lengths keep one part from running into
    the next, and the purpose keeps a digest from being used for anything else.
    """
    hashed = hashlib.sha256()
    for part in (purpose, *parts):
        data = part if isinstance(part, bytes) else str(part).encode()
        hashed.update(len(data).to_bytes(4, "big") + data)
    return hashed.digest()


def coins_from(key: bytes) -> Coins:
    """The coins of one exchange: a seat's n coins are the first n bits of its own digest.

    No pool exceeds the digest's 256 bits: skill, momentum and both modifiers sum to 240 at most.
    """

    def flip(seat: Seat, coins: int) -> int:
        bits = int.from_bytes(digest("rudis coins 1", key, seat), "big")
        return (bits >> (256 - coins)).bit_count()

    return flip
