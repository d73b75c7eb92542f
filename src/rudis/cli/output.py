"""What commands print: results on standard output, and notes on standard error."""

import json
import sys
from collections.abc import Iterable
from typing import Literal

from rudis.base.text import excerpt, printable
from rudis.bout.bout import Bout
from rudis.bout.script import Skipped
from rudis.bout.story import Style


def note(line: str) -> None:
    print(printable(line), file=sys.stderr)


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def print_bout(bout: Bout, style: Style | Literal["json"]) -> None:
    if style == "json":
        print_json(bout.summary())
    else:
        print(bout.story(style, unseal=True))


def note_skipped(skipped: Iterable[Skipped]) -> None:
    for line, text in skipped:
        note(f"skipped line {line}: {excerpt(text.strip(), 200)}")
