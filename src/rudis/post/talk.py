"""What people say in plain words, outside posts and quotations, and who says it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rudis.base.text import MAX_LINE
from rudis.base.words import strip_markup, vocabulary
from rudis.bout.chat import read_lines
from rudis.post.quotes import Span, merge

_MAX_WRAPS = 8
_MAX_HEADER = 160
_POST = "\0"
# Before a colon these are parts of a message, and not names.
_LABELS = vocabulary("move attack guard order answer correction edit ps example quote re")
_UNFINISHED = re.compile(r"[,;/]|\b(?:and|guard|against)$")
_TIME = re.compile(r"\d[-:./]\d[^:>*]{0,12}$|\((?:today|yesterday)\)$", re.I)
_SPACES = re.compile(" {2,}")
_NUMBERED = re.compile(r"^\s*#\d+\s")
_HEARSAY = re.compile(r"(.+?),? (?:wrote|said|says|writes)\b.*", re.I)
_BYLINE = re.compile(r"(?<!edited )\b(?:by|from|author):? (.+)", re.I)
_AFTER_NAME = re.compile(
    r" ?[·•»].*|(?: ?[,|(#]| [-–—] | on | at ).*\d.*|,? (?:on|at)$|[ ,*_=:|–—-]+$"
)
_BEFORE_NAME = re.compile(r"^(?:[ *_=#·•|–—-]|\d+[.)]? )+")


class Speech(NamedTuple):
    """A line, with the lines after it that it may have been wrapped onto."""

    offset: int
    speaker: str
    lines: tuple[str, ...]
    signed: bool
    """The speaker is certain. Otherwise the line above only looked like a forum's header."""
    hearsay: bool
    """It follows `Blue wrote:`, so it may be a quotation."""
    under: str
    """Who the banner right above names, where the line also names a speaker of its own."""


class _Row(NamedTuple):
    offset: int
    speaker: str = ""
    text: str = ""
    banner: str = ""
    kind: str = "text"


def speaker_before(text: str, offset: int) -> str:
    """Who a post is from, if its line or a banner right above it says so."""
    above, _, lead = text[max(offset - 2 * _MAX_HEADER, 0) : offset].rpartition("\n")
    row = _read_row(0, lead.rstrip("*`") + "x")
    if strip_markup(row.text) != "x":
        return ""
    return row.speaker or _name_in(_read_row(0, above.rpartition("\n")[2]).banner)


def find_speech(text: str, posts: Sequence[Span], quotes: Sequence[Span]) -> Iterator[Speech]:
    rows = list(_rows(text, posts, quotes))
    banner = header = ""
    hearsay = False
    for index, row in enumerate(rows):
        if row.kind == "post":
            banner = header = ""
        elif row.banner:
            banner = header = _name_in(row.banner)
            hearsay = False
        elif row.speaker and not row.text:
            header, hearsay = _name_in(row.speaker), bool(_HEARSAY.fullmatch(row.speaker))
        elif row.speaker:
            said = _HEARSAY.fullmatch(row.speaker)
            speaker, lines = said[1] if said else row.speaker, _wrapped(rows, index)
            under = banner if header == banner else ""
            yield Speech(row.offset, speaker, lines, True, bool(said), under)
            header = ""
        elif row.text:
            if speaker := banner or header:
                lines = _wrapped(rows, index)
                yield Speech(row.offset, speaker, lines, bool(banner), hearsay and not banner, "")
            header, hearsay = _name_in(row.text), bool(_HEARSAY.fullmatch(row.text[:_MAX_HEADER]))


def _wrapped(rows: Sequence[_Row], index: int) -> tuple[str, ...]:
    first = rows[index]
    lines = [first.text]
    for row in rows[index + 1 : index + _MAX_WRAPS]:
        if row.kind != "text" or not row.text or row.speaker not in ("", first.speaker):
            break
        # A second message of the speaker's goes on only from a line that looks unfinished.
        if row.speaker and not _UNFINISHED.search(lines[-1]):
            break
        if lines[-1].endswith(("!", "?")) or row.text.startswith(("--", "__")):
            break
        lines.append(row.text)
    return tuple(lines)


def _name_in(header: str) -> str:
    """The name in `Posted by Blue on 3 May`, `#4 Blue · 21:04` and the like."""
    if len(header) > _MAX_HEADER:
        return ""
    if named := _BYLINE.search(header) or _HEARSAY.fullmatch(header):
        header = named[1]
    return _AFTER_NAME.sub("", _BEFORE_NAME.sub("", header))


def _rows(text: str, posts: Sequence[Span], quotes: Sequence[Span]) -> Iterator[_Row]:
    offset = 0
    for line in _blank(_blank(text, posts, _POST), quotes, " ").split("\n"):
        end = offset + len(line)
        if _POST in line:
            # A post may be followed by talk, or by the next message if a line end was lost.
            before, after = line.partition(_POST)[0], line.rpartition(_POST)[2].strip("` ")
            yield _Row(offset, kind="post")
            if after:
                row = _read_row(end - 1, after)
                yield row if row.speaker else _read_row(end - 1, before + after)
        elif line.strip():
            yield _read_row(offset, line)
        else:
            yield _Row(offset, kind="gap")
        offset = end + 1


def _blank(text: str, spans: Sequence[Span], filler: str) -> str:
    """Overwrite the spans, and keep every other character at its offset."""
    parts, at = [], 0
    for start, end in merge(list(spans)):
        parts += [text[at:start], filler * (end - start)]
        at = end
    return "".join([*parts, text[at:]])


def _read_row(offset: int, line: str) -> _Row:
    line = _NUMBERED.sub("", _SPACES.sub(" ", line.strip()))
    # The line that is added shows whether the first is a banner, which names the speaker below it.
    read = list(read_lines(f"{line}\n.")) if len(line) <= MAX_LINE else []
    if len(read) < 2:
        return _Row(offset, kind="gap")
    # A bare `Blue:` may introduce a quotation, so only a name with a time is a banner.
    if read[1].speaker and _TIME.search(line):
        return _Row(offset, banner=read[1].speaker)
    speaker, text = read[1].speaker or read[0].speaker or "", read[0].text
    is_time = speaker[-1:].isdigit() and text[:2].isdigit() and f"{speaker}:{text[:2]}" in line
    if is_time or speaker.casefold() in (*_LABELS, "from", "author"):
        return _Row(offset, text=f"{speaker}:{'' if is_time else ' '}{text}")
    return _Row(offset, re.sub(r"\\(?=\W|_)", "", speaker), text)
