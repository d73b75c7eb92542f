"""Refusing a bad output path before the work, not after it."""

import os
from pathlib import Path

from rudis.base.errors import RudisError


def check_output(path: Path) -> None:
    try:
        if path.exists() and not path.is_file():
            cause = "this is not a plain file"
        elif not path.parent.is_dir():
            cause = "its folder does not exist"
        elif not os.access(path.parent, os.W_OK):
            cause = "its folder may not be written to"
        else:
            return
    except OSError as error:
        cause = f"cannot write it: {error.strerror}"
    raise RudisError(cause, "Name a file in a folder of your own.", source=str(path))
