"""Finding who said what in a chat log, however the client saved it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rudis.base.errors import RudisError
from rudis.base.text import MAX_LINE, tidy
from rudis.base.words import strip_markup

_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d(?:[.,]\d+)?)?(?:\s?[ap]\.?m\b\.?)?(?:\s?(?:Z|UTC|GMT)\b|[+-]\d\d:?\d\d)?"  # noqa: E501
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    rf"(?:\d{{1,4}}[-/.]\d{{1,2}}[-/.]\d{{1,4}}|today|yesterday"
    rf"|(?:{_MONTH} \d{{1,2}}|\d{{1,2}} {_MONTH})(?:,? \d{{4}})?)"
)
_WHEN = rf"(?:{_DATE}(?:T|,? at |,? ))?{_TIME}"
_STAMP = rf"(?:[\[(](?:{_WHEN}|{_DATE})[\])]|{_WHEN})"
_HEADING = r"(?:round|exchange|turn) \d+\s?[-–—:.)]"
_LEAD = re.compile(rf"(?:(?:{_STAMP}(?:\s?[-–—|:](?=\s))?|{_HEADING}|\d+[.)]\s|[-•]\s)\s*)+", re.I)
_TRAILING_STAMP = re.compile(rf"\s{_STAMP}$", re.I)
# Discord and Slack put the speaker and the time on a line above the message.
_BANNER = re.compile(rf"(?P<name>[^:<>]+?)(?: [-–—] | ){_STAMP}", re.I)
_STYLING = re.compile("[\x02\x0f\x16\x1d\x1e\x1f]")

_BOLD = r"(?P<mark>\*{1,3}|_{1,2})"
_SHAPES = [
    re.compile(shape, re.I)
    for shape in (
        r"<\s?[@+%~&]?(?P<name>[^<>]+)>:?(?P<text>.*)",
        rf"{_BOLD}(?P<name>[^\s*_][^:]*?)(?::(?P=mark)|(?P=mark)\s?(?:{_STAMP})?:)(?P<text>.*)",
        r"(?P<mark>\*\*|__)<?(?P<name>[^\s*_][^:*]*?)>?(?P=mark)(?P<text>\s.*)",
        rf"(?:\*\s)?(?P<name>.+?)(?:\s{_STAMP})?\s?[:：](?P<text>.*)",
        r"\*\s(?P<name>\S+)\s(?P<text>.*)",
    )
]
_BOLD_TAG = re.compile(r"^(?:\[b\]|<b>|<strong>)(.+?)(?:\[/b\]|</b>|</strong>)", re.I)
_WRAPPED = re.compile(r"\[(\w+)(?:=[^\]]*)?\](.+)\[/\1\]", re.I)


class Line(NamedTuple):
    """A line that is not blank. `speaker` is None where it names nobody."""

    number: int
    whole: str
    speaker: str | None
    text: str


def read_lines(log: str) -> Iterator[Line]:
    banner = None
    for number, whole in enumerate(tidy(log).split("\n"), 1):
        if len(whole) > MAX_LINE:
            cause = f"the line is longer than the limit of {MAX_LINE:,} characters"
            raise RudisError(cause, "Shorten it, or split it.", line=number)
        line = " ".join(_STYLING.sub("", whole).split())
        if not line:
            continue
        if line.startswith(("#", "//", ">")):  # A heading, a comment or a quotation.
            yield Line(number, whole, None, "")
            continue
        if lead := _LEAD.match(line):
            line = line[lead.end() :]
        if match := _BANNER.fullmatch(line):
            banner = match["name"]
            yield Line(number, whole, None, "")
        elif banner and not lead:
            yield Line(number, whole, banner, line)
        else:
            yield Line(number, whole, *_split(_TRAILING_STAMP.sub("", line)))


def _split(line: str) -> tuple[str | None, str]:
    line = _BOLD_TAG.sub(r"**\1**", re.sub(r"\x03\d{0,2}(?:,\d{1,2})?", "", line))
    for shape in _SHAPES:
        if (match := shape.fullmatch(line)) and (name := _unwrap(match["name"].strip())):
            return name, match["text"].strip()
    return None, strip_markup(line)


def _unwrap(name: str) -> str:
    """Drop the colours and the like that surround a whole name. Markup inside it is its own."""
    while (match := _WRAPPED.fullmatch(name)) and strip_markup(name) != name:
        name = match[2].strip()
    return name
