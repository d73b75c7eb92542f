"""What people say in plain words, outside posts and quotations, and who says it."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from rudis.post.furniture import Kind, bare_name, could_be_name, looks_like_name
from rudis.post.posts import fold
from rudis.post.quotes import Span
from rudis.post.rows import Row, read_rows
from rudis.post.scan import Sighting

_MAX_WRAPS = 8
_MAX_NAME_LINES = 3
"""An avatar, a name and a title."""
_UNFINISHED = re.compile(r"[,;/]|\b(?:and|guard|against)$")
_LINE = re.compile(r"\n(.+)")


class Speech(NamedTuple):
    """A line, with the lines after it that it may have been wrapped onto."""

    offset: int
    speaker: str
    """Empty where the layout does not say."""
    lines: tuple[str, ...]
    named: bool = False
    """The speaker is surely a name. Otherwise it is only the line above."""
    hearsay: bool = False
    """It follows `Blue wrote:`, so it may be a quotation."""
    under: str = ""
    """Who the header right above names, where the line also names a speaker of its own."""
    leads_in: bool = True
    """A whole order on the next line is the speaker's too, as this line is nobody's name."""


def find_speech(text: str, posts: Sequence[Sighting], quotes: Sequence[Span]) -> Iterator[Speech]:
    rows, page = list(read_rows(text, posts, quotes)), _Page()
    for index, row in enumerate(rows):
        if row.kind is not Kind.TEXT or not row.text:
            page.follow(row)
            if row.kind is Kind.BYLINE:  # An order with a time after it has the same shape.
                yield Speech(row.offset, "", (row.name,))
        elif speech := page.credit(row, _wrapped(rows, index)):
            yield speech
    # Without its code a post has no sure end, so what seems the rest of its story may be talk.
    for post in posts:
        if not post.letters and not post.quoted:
            for line in _LINE.finditer(text, post.start, post.end):
                yield Speech(line.start(1), "", (line[1],))


class _Voice(NamedTuple):
    name: str = ""
    named: bool = False
    hearsay: bool = False


@dataclass
class _Quotation:
    """One with no mark at its end. It lasts as long as it repeats what its sources wrote."""

    sources: deque[str] = field(default_factory=lambda: deque(maxlen=_MAX_WRAPS))
    repeated: set[tuple[str, str]] = field(default_factory=set)
    found: bool = False
    """Whether any of the last source's words were found. Until then a line could be anyone's."""


class _Page:
    """Follows a page from the top, and knows whose message each row is in."""

    def __init__(self) -> None:
        self._author = ""
        """Named by a header, and good for the whole message."""
        self._above = _Voice()
        """Named only by the line above, and good for one line."""
        self._names: deque[str] = deque(maxlen=_MAX_NAME_LINES)
        """The latest lines, while each could be the name in the next header."""
        self._said = 0
        """Lines since the header."""
        self._in_profile = False
        self._quotation: _Quotation | None = None
        self._written: dict[str, set[tuple[str, str]]] = {}

    def follow(self, row: Row) -> None:
        """Take a row in which nothing is said."""
        match row.kind:
            case Kind.BYLINE:
                self._begin(row.name)
            case Kind.AVATAR:
                self._begin(row.name)
                self._names.extend([row.name] * 2)
            case Kind.PROFILE | Kind.STAMP:
                if self._names or self._said:
                    self._begin(self._name_in_header(row.kind))
                self._in_profile = row.kind is Kind.PROFILE
            case Kind.BUTTON:
                self._names.clear()
            case Kind.CITATION | Kind.HEARSAY | Kind.TEXT:
                self._introduce(row)
            case Kind.POST | Kind.COPY | Kind.QUOTE if self._quotation:
                self._quotation.found = True
            case Kind.POST | Kind.SIGNATURE:
                self._begin("")
            case Kind.COPY | Kind.QUOTE:
                self._names.clear()
                self._said += row.kind is Kind.COPY

    def credit(self, row: Row, lines: tuple[str, ...]) -> Speech | None:
        """Whose words a row has. None if they are quoted."""
        words, quotation = (fold(row.name), fold(row.text)), self._quotation
        self._note_name(row)
        if quotation and self._repeats(quotation, words):
            self._said += 1
            return None
        unsure = bool(quotation and not quotation.found)
        if row.name and not (unsure and self._cites(row.name)):
            under = "" if self._said else self._author
            speech = Speech(row.offset, row.name, lines, True, unsure, under)
        elif unsure:
            speech = Speech(row.offset, "", lines, hearsay=True)
        else:
            name, named, hearsay = _Voice(self._author, True) if self._author else self._above
            leads_in = not looks_like_name(bare_name(row.text))
            speech = Speech(row.offset, name, lines, named, hearsay, leads_in=leads_in)
        if speech.speaker or not unsure:
            self._quotation = None
        for writer in {speech.speaker if speech.named else "", self._author or speech.speaker}:
            self._written.setdefault(fold(writer), set()).add(words)
        if not self._quotation:
            name = "" if row.name or speech.hearsay else bare_name(row.text)
            self._above = _Voice(name, looks_like_name(name))
        # A profile may have fields of the forum's own, such as `Weapon: axe`.
        self._said += not (row.name and self._in_profile)
        return speech

    def _cites(self, name: str) -> bool:
        """Whether somebody else's message is quoting this name."""
        sources = self._quotation.sources if self._quotation else ()
        return fold(name) in sources and fold(self._author) not in ("", fold(name))

    def _begin(self, author: str) -> None:
        self._author, self._above, self._quotation = author, _Voice(), None
        self._said, self._in_profile = 0, False
        self._names.clear()
        self._written.setdefault(fold(author), set())

    def _note_name(self, row: Row) -> None:
        if not row.name and could_be_name(name := bare_name(row.text)):
            self._names.append(name)
        else:
            self._names.clear()

    def _name_in_header(self, kind: Kind) -> str:
        """The name above a profile or a time."""
        names = list(self._names)
        for avatar, name in reversed(list(pairwise(names))):
            # An avatar is copied as the name or its initial. A title may follow in a profile.
            is_avatar = fold(avatar) in (fold(name), fold(name)[:1])
            if is_avatar and (name == names[-1] or kind is Kind.PROFILE):
                return name
        if not names:
            return ""
        # Discourse puts whom a message replies to under its author, so two names leave a doubt.
        follows_name = len(names) > 1 and " " not in names[-2] and self._said > 2
        if kind is Kind.STAMP and follows_name and fold(names[-1]) in self._written:
            return ""
        return names[-1]

    def _introduce(self, row: Row) -> None:
        """`Red wrote:` or `Red:` opens a quotation inside a message, and is a header elsewhere."""
        if row.kind is Kind.TEXT:
            is_other = fold(row.name) != fold(self._author)
            quotes = bool(self._author) and is_other and fold(row.name) in self._written
        else:
            inside = bool(self._author or self._quotation) or could_be_name(self._above.name)
            quotes = inside or row.kind is Kind.CITATION
        self._names.clear()
        if quotes:
            self._quotation = self._quotation or _Quotation()
            self._quotation.sources.append(fold(row.name))
            self._quotation.found = False
        else:
            is_name = row.kind is Kind.HEARSAY or looks_like_name(row.name)
            self._above = _Voice(row.name, is_name, row.kind is Kind.HEARSAY)
            self._quotation = None

    def _repeats(self, quotation: _Quotation, words: tuple[str, str]) -> bool:
        """A line is quoted once. If it comes again, the author has made it his own."""
        sources = ("", *quotation.sources)
        if words in quotation.repeated or not any(
            words in self._written.get(source, ()) for source in sources
        ):
            return False
        quotation.repeated.add(words)
        quotation.found = True
        return True


def _wrapped(rows: Sequence[Row], index: int) -> tuple[str, ...]:
    first = rows[index]
    lines = [first.text]
    for row in rows[index + 1 : index + _MAX_WRAPS]:
        if row.kind is not Kind.TEXT or not row.text or row.name not in ("", first.name):
            break
        # A second message of the speaker's goes on only from a line that looks unfinished.
        if row.name and not _UNFINISHED.search(lines[-1]):
            break
        if lines[-1].endswith(("!", "?")) or row.text.startswith(("--", "__")):
            break
        lines.append(row.text)
    return tuple(lines)
