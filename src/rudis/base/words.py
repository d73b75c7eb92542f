"""The English that both games' orders share: words, numbers, clauses, negation and yielding."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rudis.base.errors import UnclearOrder
from rudis.base.text import straighten

BREAK = ","
"""Stands for any punctuation between clauses."""


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty"""
NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split())}

JOINS = vocabulary("and then but while whilst &")
SUBJECTS = vocabulary("i he she they we i'll i'm")
FILLERS = SUBJECTS | vocabulary(
    "a an the my his her their its with to at of in on for out up by will ok okay now"
)
NEGATIONS = vocabulary(
    """not no never nor neither without instead rather cannot dont doesnt didnt wont cant
    except refuse refuses refusing forget forgets forgetting fails failing neglects
    feint feints feinting feinted fake fakes faking pretend pretends pretending
    declines unable unguarded undefended defenceless defenseless"""
)
DOUBTS = vocabulary(
    "if unless or either maybe perhaps might otherwise else scratch nvm jk nevermind"
)
# Words that mark a line as a remark about the fight, when it is not a whole order.
REMARKS = vocabulary(
    """nice good great lucky unlucky wow ouch lol haha damn sorry brb should shouldn't could
    would was wasn't were why what how did thought knew forgot hate love ?"""
)

_MARKUP = re.compile(
    r"\[/?(?:[bius]|color|colour|size|font|spoiler|code|center)(?:=[^\]]{0,40})?\]"
    r"|</?(?:[bius]|em|strong)>|\x03\d{0,2}(?:,\d{1,2})?",
    re.IGNORECASE,
)
_TOKEN = re.compile(
    r"""(?P<word>(?:(?<![^\W_])[+-]|\+\ ?|^-\ )?\d+(?:\.\d+)?(?![^\W_])
              | (?:[^\W\d_]{3,}|f)(?=\d(?![^\W_])) | [^\W_]+(?:'[^\W\d_]+)? | [&?:])
      | (?P<pause>[,;./|!()\[\]—\n] | (?<!\w)-|-(?!\w))""",
    re.VERBOSE,
)
_ABBREVIATION = re.compile(r"\b(vs?|def|fwd|atk)\.")
# These look like negations, and deny nothing that a fighter does.
_FLOURISH = re.compile(
    r"\bas if\b|\b(?:without|with no) (?:a |any )?"
    r"(?:word|sound|warning|pause|hesitation|hesitating|fear|mercy|delay|thought|thinking)\b"
)
_DASHED_LABEL = re.compile(r"\b(guard|defen[cs]e) ?(?:[-—] |\()")
_LONG_MINUS = re.compile(r"(?<!\w)—(?=\d)")
_UNABLE = re.compile(r"\btoo \w+ to\b")
_DIGITS = re.compile(r"[+-]?[0-9]+(?:\.[0-9]+)?")
_YIELD = re.compile(
    r"(?P<subject>(?:i|he|she) )?(?:(?:yield|surrender|concede|resign|forfeit)(?P<s>s|ed|d)?"
    r"|give(?P<gives>s)? up)(?: the (?:bout|fight|duel|match|field))?(?: to you| gg)?"
)


def strip_markup(text: str) -> str:
    """Drop BBCode, HTML and IRC styling."""
    return _MARKUP.sub("", text)


def split_words(text: str) -> list[str]:
    """Lower-case words and numbers, with `BREAK` for punctuation."""
    text = straighten(unicodedata.normalize("NFKC", strip_markup(text))).casefold().strip()
    text = _FLOURISH.sub(",", _ABBREVIATION.sub(r"\1", text)).replace("?", "?,")
    text = _DASHED_LABEL.sub(r"\1: ", _UNABLE.sub("unable to", _LONG_MINUS.sub("-", text)))
    return [
        match["word"].replace(" ", "") if match["word"] else BREAK
        for match in _TOKEN.finditer(text)
    ]


def number(word: str) -> int | None:
    """The value of a number, in digits or in words."""
    if not _DIGITS.fullmatch(word):
        return NUMBERS.get(word)
    if "." in word or len(word) > 6:
        raise UnclearOrder(f"{word[:20]} is not a small whole number", "Check the number.")
    return int(word)


def is_negation(word: str) -> bool:
    return word in NEGATIONS or word.endswith("n't")


def is_grammar(word: str) -> bool:
    """Whether a word shapes the sentence, and so cannot be a name."""
    return word in JOINS or word in DOUBTS or word in NEGATIONS - {"feint"}


def inflections(word: str) -> set[str]:
    """`stab`, `stabs`, `stabbing`, `stabbed`. Wrong forms do no harm: nobody writes them."""
    stems = {word, word.removesuffix("e"), word + word[-1]}
    forms = {word, word + "s", word + "es"} | {s + end for s in stems for end in ("ing", "ed")}
    return forms | {word[:-1] + "ies", word[:-1] + "ied"} if word.endswith("y") else forms


def verbs(words: str) -> frozenset[str]:
    """A vocabulary with every inflection of each word."""
    return frozenset(form for word in words.split() for form in inflections(word))


class Word(NamedTuple):
    """A word as written. `term` is the attack or target that it names, if any."""

    text: str
    term: str | None = None


Clause = list[Word]


class Terms:
    """The names that the settings define, which outrank the fixed vocabulary."""

    def __init__(self, names: Iterable[str], synonyms: Mapping[str, str]) -> None:
        self.names = tuple(names)
        spellings = [(word, name) for word, name in synonyms.items() if name in self.names]
        spellings += [(name, name) for name in self.names]
        exact = {tuple(split_words(spelling)): name for spelling, name in spellings}
        self._phrases = {
            (*phrase[:-1], form): name
            for phrase, name in exact.items()
            for form in inflections(phrase[-1])
        } | exact
        self._longest = max(map(len, self._phrases))
        self._openings = {phrase[0] for phrase in self._phrases}

    def clauses(self, text: str) -> list[Clause]:
        """Split at punctuation. A clause that follows `and` or the like starts with that word."""
        clauses: list[Clause] = [[]]
        for word in self._mark(split_words(text)):
            if word.text == BREAK or word.text in JOINS:
                clauses.append([])
            if word.text != BREAK:
                clauses[-1].append(word)
        return [clause for clause in clauses if clause]

    def _mark(self, words: Sequence[str]) -> Iterator[Word]:
        index = 0
        while index < len(words):
            if words[index] not in self._openings:
                yield Word(words[index])
                index += 1
                continue
            phrases = (tuple(words[index : index + n]) for n in range(self._longest, 0, -1))
            phrase = next((each for each in phrases if each in self._phrases), (words[index],))
            yield Word(" ".join(phrase), self._phrases.get(phrase))
            index += len(phrase)


def plain(clause: Clause) -> list[str]:
    """A clause's words, with a blank for each term so that no vocabulary matches it."""
    return ["" if word.term else word.text for word in clause]


def refuse_hedging(words: Iterable[str]) -> None:
    """Refuse words that say what a fighter does not do, or only might do."""
    for word in words:
        if is_negation(word):
            raise UnclearOrder(f"'{word}' is a negation", "Say only what the fighter does.")
        if word in DOUBTS:
            raise UnclearOrder(
                f"'{word}' leaves the order open", "Say one thing that the fighter does."
            )


def yields(text: str) -> bool:
    """Whether the writer gives up. `Yield!` and `Do you yield?` are said to the opponent."""
    words = split_words(text)
    if "?" in words or any(word in DOUBTS or is_negation(word) for word in words):
        return False
    joined = " ".join(BREAK if word in JOINS else word for word in words)
    clauses = [clause.strip() for clause in joined.split(BREAK) if clause.strip()]
    matches = filter(None, map(_YIELD.fullmatch, clauses))
    alone = len(clauses) == 1 and "!" not in text
    return any(alone or any(match.groups()) for match in matches)
