"""Reading an Ardor order, terse or in prose.

An order is one action, and may add a target, a signed modifier, a number of heads and a drive.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from rudis.ardor.ground import DIRECTIONS
from rudis.ardor.model import Answer, Attack, Defence, Drive, Hold, Order
from rudis.ardor.settings import ArdorSettings
from rudis.base.errors import NotAnOrder, UnclearOrder, listed, nearest, suggest
from rudis.base.words import (
    DOUBTS,
    FILLERS,
    JOINS,
    REMARKS,
    Clause,
    Terms,
    Word,
    is_negation,
    number,
    plain,
    refuse_hedging,
    verbs,
    vocabulary,
)

T = TypeVar("T")

_ACTIONS = {
    "engage": verbs("engage") | {"engagement"},
    "strike": verbs("strike") | {"struck"},
    "hold": verbs("hold rest") | {"held"},
    "parry": verbs("parry"),
    "block": verbs("block"),
    "evade": verbs("evade dodge") | {"evasion"},
    "exposed": vocabulary("exposed"),
}
_ACTION_OF = {word: action for action, words in _ACTIONS.items() for word in words}
_DEFENCES = {defence.value for defence in Defence}
# These mean a strike only beside a target: `swings at his head`.
_BLOWS = verbs("attack swing cut slash stab thrust hit aim chop lunge counterattack")
_DRIVES = verbs("drive push") | {"drove"}
_COMPASS = {name: name for name in DIRECTIONS} | dict(
    zip(["n", "ne", "e", "se", "s", "sw", "w", "nw"], DIRECTIONS, strict=True)
)
_HEADS = vocabulary("head heads h")
_SYNONYMS = {"chest": "torso", "body": "torso", "leg": "shin", "skull": "head"}
# After one of these, an action is being talked about and not done: `your parry`.
_POINTING = vocabulary("that this your you those")
_OWNERS = vocabulary("the his her their")
_HARMLESS = (
    FILLERS
    | JOINS
    | vocabulary(": him them is am do does modifier mod flips got back ground position")
)
_EXAMPLE = "Say engage, strike and a target, or hold; or answer with parry, block or evade."


@dataclass
class _Parts:
    actions: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    modifiers: list[int] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    drives: list[str] = field(default_factory=list)
    loose_numbers: list[int] = field(default_factory=list)
    strange: list[str] = field(default_factory=list)
    driving: bool = False
    swinging: bool = False
    clean_hold: bool = False


class OrderReader:
    def __init__(self, settings: ArdorSettings) -> None:
        self._terms = Terms(settings.targets, _SYNONYMS)

    def read(self, text: str) -> Order:
        clauses, parts = self._terms.clauses(text), _Parts()
        hedges = []
        for clause in clauses:
            rest = _take_numbers(clause, parts)
            _take_words(rest, parts)
            parts.clean_hold |= _is_clean_hold(plain(rest))
            if any(w.term or w.text in _ACTION_OF or w.text in _DRIVES for w in rest):
                hedges += plain(rest)
            hedges += DOUBTS.intersection(plain(rest))
        if parts.swinging and parts.targets and not parts.actions:
            parts.actions.append("strike")
        if _is_talk([word for clause in clauses for word in plain(clause)], parts):
            raise NotAnOrder("this is not an order", _EXAMPLE)
        refuse_hedging(hedges)
        if parts.loose_numbers:
            loose = parts.loose_numbers[0]
            raise UnclearOrder(
                f"the order does not say what {loose} counts",
                f"Write {loose} heads, or +{loose} for a modifier.",
            )
        return self._assemble(parts)

    def _assemble(self, parts: _Parts) -> Order:
        action, target = _single("actions", parts.actions), _single("targets", parts.targets)
        heads, drive = _single("counts of heads", parts.heads), _single("drives", parts.drives)
        modifier = sum(parts.modifiers)
        flips = bool(parts.modifiers or parts.heads)
        if parts.driving and not drive:
            raise UnclearOrder("the drive has no direction", f"Add {listed(DIRECTIONS)}.")
        if action is None:
            if drive and not flips and not target:
                return Drive(drive)
            raise _no_action(parts.strange)
        if drive and action != "engage":
            raise UnclearOrder(f"a drive cannot go with {action}", "Only an engagement drives.")
        if action in _DEFENCES:
            return Answer(Defence(action), modifier, heads)
        if action == "strike":
            return Attack(target or self._no_target(parts.strange), modifier, heads)
        if target:
            raise UnclearOrder(f"{action} takes no target", f"Drop it, or say strike {target}.")
        if action == "engage":
            return Attack(None, modifier, heads, drive)
        if flips:
            raise UnclearOrder("a hold flips no coins", "Drop the number.")
        return Hold()

    def _no_target(self, strange: Sequence[str]) -> str:
        names = self._terms.names
        if strange:
            word = next((word for word in strange if nearest(word, names)), strange[-1])
            raise UnclearOrder(f"there is no target '{word}'", suggest(word, names))
        raise UnclearOrder("the strike has no target", f"Add {listed(names)}.")


def _take_numbers(clause: Clause, parts: _Parts) -> list[Word]:
    """Note the modifiers and heads of a clause, and return its other words."""
    rest: list[Word] = []
    words = [word for word in clause if word.text != ":"]
    while words:
        word = words.pop(0)
        following = words[0].text if words else ""
        value = 0 if (word.text, following) == ("no", "heads") else number(word.text)
        if word.text.endswith("h") and word.text[:-1].isdecimal():
            parts.heads.append(number(word.text[:-1]) or 0)
        elif value is None:
            rest.append(word)
        elif word.text[0] in "+-" and following != "heads":
            parts.modifiers.append(value)
        elif following in _HEADS:
            parts.heads.append(value)
            words.pop(0)
        elif rest and rest[-1].text == "heads":
            parts.heads.append(value)
            rest.pop()
        elif word.text[0].isdigit() or not following:
            parts.loose_numbers.append(value)
    return rest


def _take_words(clause: Sequence[Word], parts: _Parts) -> None:
    before = ""
    for word in clause:
        action = _ACTION_OF.get(word.text)
        if word.term:
            parts.targets.append(word.term)
        elif action and not _is_mention(before, parts):
            parts.actions.append(action)
        elif word.text in _DRIVES:
            parts.driving = True
        elif word.text in _COMPASS and parts.driving:
            joined = before + word.text  # north-east
            if before in DIRECTIONS and joined in DIRECTIONS:
                parts.drives[-1] = joined
            else:
                parts.drives.append(_COMPASS[word.text])
        elif word.text in _BLOWS:
            parts.swinging = True
        elif word.text in _COMPASS and len(word.text) > 1:
            parts.driving = True
            parts.drives.append(_COMPASS[word.text])
        elif word.text not in _HARMLESS and not is_negation(word.text):
            parts.strange.append(word.text)
        before = word.text


def _is_mention(before: str, parts: _Parts) -> bool:
    """`your parry` is no action, nor is the strike in `parries the strike`."""
    owned = before in _OWNERS or before.endswith("'s")
    return before in _POINTING or (owned and bool(parts.actions))


def _is_talk(words: Sequence[str], parts: _Parts) -> bool:
    """Tell `nice parry!` and `hold on` from orders, and from orders that have gone wrong."""
    if parts.heads and parts.actions:
        return False
    if not REMARKS.isdisjoint(words):
        return True
    if parts.actions == ["hold"]:
        return not parts.clean_hold
    if parts.actions or parts.heads or (parts.driving and (parts.drives or not parts.strange)):
        return False
    if len(parts.strange) == 1 and len(words) <= 4 and _meant(parts.strange):
        return False
    return bool(parts.strange) or not parts.swinging


def _is_clean_hold(words: Sequence[str]) -> bool:
    """`hold` is too common a word to pick out of a clause: `hold on`, `holds his sword high`."""
    others = [word for word in words if word not in _ACTIONS["hold"]]
    return len(others) < len(words) and all(
        word in _HARMLESS - {"on", "up", "a"} or is_negation(word) for word in others
    )


def _meant(strange: Sequence[str]) -> tuple[str, str] | None:
    for word in strange:
        scrambled = (action for action in _ACTIONS if sorted(action) == sorted(word))
        if action := next(scrambled, None) or nearest(word, _ACTIONS, cutoff=0.85):
            return word, action
    return None


def _no_action(strange: Sequence[str]) -> UnclearOrder:
    if slip := _meant(strange):
        return UnclearOrder(f"'{slip[0]}' is an unknown word", f"Did you mean {slip[1]}?")
    return UnclearOrder("the order has no action", _EXAMPLE)


def _single(what: str, found: Sequence[T]) -> T | None:
    distinct = list(dict.fromkeys(found))
    if len(distinct) > 1:
        raise UnclearOrder(f"the order has two {what}: {listed(distinct, 'and')}", "Keep one.")
    return distinct[0] if distinct else None
