"""Text as people save it, and names that are safe to show."""

import codecs
import re
import unicodedata

from rudis.base.errors import RudisError

MAX_LINE = 2_000
MAX_NAME = 60

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r*\n|[\r\u2028\u2029]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
# Controls, line separators, overrides of the writing direction, and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_STRAIGHT = str.maketrans("“”„‘’‚−–‐‑‒\u00a0\u202f", "\"\"\"'''-----  ")


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, and end every line with a line feed."""
    encoding = _wide_encoding(data)
    try:
        text = data.decode(encoding) if encoding else _decode_narrow(data)
    except UnicodeDecodeError:
        text = "\0"
    text = text.rstrip("\x1a")
    if "\0" in text:
        raise RudisError("this is not a text file", "Save it as plain text, best as UTF-8.")
    return tidy(text)


def tidy(text: str) -> str:
    """End every line with a line feed, and drop the invisible marks that pasting leaves."""
    return _LINE_END.sub("\n", _INVISIBLE.sub("", text))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of each Latin letter.
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2:
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) / 2 else None


def _decode_narrow(data: bytes) -> str:
    # Line by line, because a chat log holds whatever encoding each client sent.
    lines = []
    for line in data.split(b"\n"):
        try:
            lines.append(line.decode("utf-8"))
        except UnicodeDecodeError:
            lines.append(line.decode("cp1252", errors="replace"))
    return "\n".join(lines)


def straighten(text: str) -> str:
    """Undo a word processor's quotes, minus signs and spaces."""
    return text.translate(_STRAIGHT)


def unfence(text: str) -> str:
    """Drop the Markdown fence around a file that was copied from a chat. Lines keep their place."""
    return _FENCE.sub("", text) if text.lstrip().startswith("```") else text


def printable(text: str) -> str:
    """Spell out each character that would steer a terminal instead of showing in it."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def excerpt(text: str, length: int = 80) -> str:
    """Enough of a user's text to recognise it in a message."""
    return printable(text if len(text) <= length else text[: length - 3] + "...")


def clean_name(name: str) -> str:
    """A fighter's name as it is stored and shown. Cleaning it again changes nothing."""
    name = printable(" ".join(unicodedata.normalize("NFC", tidy(name)).split()))
    if not name:
        raise RudisError("a fighter's name is empty", "Give a name.")
    if len(name) > MAX_NAME:
        raise RudisError(
            f"the name '{excerpt(name, 30)}' is longer than the limit of {MAX_NAME} characters",
            "Shorten it.",
        )
    return name


def name_key(name: str) -> str:
    """Equal for two spellings of one name."""
    return unicodedata.normalize("NFKC", straighten(printable(" ".join(name.split())))).casefold()


def count(number: int, noun: str) -> str:
    """`1 pace`, `2 paces`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
