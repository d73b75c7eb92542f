"""What surrounds an order without being part of it: speech, corrections and remarks."""

import re
from collections.abc import Iterable

from rudis.base.text import straighten

_ASIDE = re.compile(
    r"""~~[^~]+~~ | \[s\][^\[]*\[/s\] | <s>[^<]*</s>     # struck out
      | \(\([^()]*\)\)                                   # out of character
      | <3 | (?<!\S):3                                   # smileys with digits
      | ^\W*(?:round|exchange|turn)\ ?\d+\ ?[-:.,)]      # a heading""",
    re.VERBOSE | re.IGNORECASE,
)
# Speech ends in punctuation, which tells it from `guard "lunge"`.
_SPEECH = re.compile(r'"[^"]*[!?.,]"')
_NUMBERED = re.compile(r"^\W*1[.)] ([^\d]+(?:\d\W*)?) 2[.)] ([^\d]+) 3[.)] ")
_REMARK = re.compile(
    r"""\? | \b(?: should | shouldn't | could | would | wish | nice\ try | for\ example | is\ like
      | such\ as | (?:last|previous)\ (?:round|time|turn|week|night)
      | (?:i|you|we)\ (?:did|went|said|chose|got) | you\ (?:always|never|just) )\b""",
    re.VERBOSE,
)


def without_asides(text: str) -> str:
    text = _ASIDE.sub(" ", straighten(text))
    return _NUMBERED.sub(r"\1, \2, ", text)


def without_speech(text: str) -> str:
    """What a character does, without what he says."""
    return _SPEECH.sub(",", text)


def is_remark(clause: Iterable[str]) -> bool:
    """Whether a clause that names a move or an attack only talks about it."""
    return bool(_REMARK.search(" ".join(clause)))
