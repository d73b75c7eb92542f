"""A code: bytes as one word that survives a forum. Every version of the protocol shares this frame.

The checksum comes first, so that a copy which is cut short still shows whose copy it is. The length
comes next, so that a code needs no mark at its end.
"""

import base64

from rudis.bout.seals import digest

MARK = "rud1s"
VERSION = "1"
ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
CHECK = slice(1, 9)
LENGTH = slice(9, 12)
HEAD = LENGTH.stop
"""The letters between the mark and the payload: version, checksum and length."""

_RFC = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_TO_OURS = str.maketrans(_RFC, ALPHABET, "=")
_TO_RFC = str.maketrans(ALPHABET, _RFC)
_LETTERS = frozenset(ALPHABET)


def write_code(payload: bytes, version: str = VERSION) -> str:
    body = _letters(payload)
    length = "".join(ALPHABET[len(body) >> shift & 31] for shift in (10, 5, 0))
    check = _letters(digest("rudis post check", version, payload)[:5])
    return f"{MARK}{version}{check}{length}{body}"


def stated_length(letters: str) -> int | None:
    """How many letters follow the mark, by the first of them; None if those are not a head."""
    if len(letters) < HEAD or not _LETTERS.issuperset(letters[LENGTH]):
        return None
    high, middle, low = map(ALPHABET.index, letters[LENGTH])
    return HEAD + (high << 10 | middle << 5 | low)


def read_code(letters: str) -> bytes | None:
    """The payload in the lower-case letters that follow a mark, or None if they are damaged."""
    body = letters[HEAD:]
    if len(letters) != stated_length(letters) or not _LETTERS.issuperset(body):
        return None
    try:
        payload = base64.b32decode(body.translate(_TO_RFC) + "=" * (-len(body) % 8))
    except ValueError:
        return None
    return payload if write_code(payload, letters[0]) == MARK + letters else None


def _letters(data: bytes) -> str:
    return base64.b32encode(data).decode().translate(_TO_OURS)
