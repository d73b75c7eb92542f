"""A fighter's secret: one key for a bout, from which every salt and nonce of his is derived.

So the key is on disk before his first post, and no later run can strand a seal: whichever post was
pasted, its salt can be derived again.
"""

import json
import secrets
from dataclasses import replace

from rudis.base.errors import RudisError
from rudis.base.files import home, read_text, write_atomically
from rudis.base.game import Seat
from rudis.bout.seals import digest
from rudis.post.posts import RANDOM, Post, pack

FORMAT = "rudis-secret"
VERSION = 1
FOLDER = "secrets"
_KEY = 32
_MAX_FILE = 10_000


def new_key() -> bytes:
    return secrets.token_bytes(_KEY)


def derive(key: bytes, post: Post, order: str = "") -> bytes:
    """The salt of a post's seal, or its nonce. Showing one tells nothing of the key."""
    unfinished = pack(replace(post, nonce=b"", seal=b""))
    return digest("rudis post salt 1", key, unfinished, order)[:RANDOM]


def store_key(bout: bytes, seat: Seat, key: bytes) -> None:
    """Each key has a file of its own, so two runs at once cannot overwrite each other's."""
    name = f"{bout.hex()}-{seat + 1}-{digest('rudis post file 1', key)[:4].hex()}.json"
    document = {"format": FORMAT, "version": VERSION, "key": key.hex()}
    write_atomically(home(FOLDER) / name, json.dumps(document) + "\n", private=True)


def stored_keys(bout: bytes, seat: Seat) -> list[bytes]:
    """The keys that can be read. A damaged file is left alone, and counts as lost."""
    keys = []
    for path in sorted(home(FOLDER).glob(f"{bout.hex()}-{seat + 1}-*.json")):
        try:
            document = json.loads(read_text(path, _MAX_FILE))
            version = document["version"]
            key = bytes.fromhex(document["key"]) if version == VERSION else b""
        except (RudisError, ValueError, TypeError, KeyError, RecursionError):
            continue
        if version != VERSION:
            cause = "this secret was stored by a later release"
            raise RudisError(cause, "Upgrade Rudis.", source=str(path))
        if len(key) == _KEY:
            keys.append(key)
    return keys


def lost_secret(bout: bytes, seat: Seat, number: int) -> RudisError:
    where = home(FOLDER) / f"{bout.hex()}-{seat + 1}-*.json"
    return RudisError(
        f"the secret that opens post {number} is lost: {where} is missing or damaged",
        "Use the computer and the RUDIS_HOME that made the post, or copy that file from there. "
        "Without it nobody can open the seal, and the only order left is yield.",
    )
