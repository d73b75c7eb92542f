"""Reading the move of a Gladius order: a direction and a number of paces."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rudis.base.errors import UnclearOrder, listed, nearest
from rudis.base.words import FILLERS, JOINS, NUMBERS, Clause, number, plain, verbs, vocabulary
from rudis.gladius.rules import move_words

_FORWARD = verbs("advance charge approach") | vocabulary("forward forwards fwd ahead closer")
_BACK = verbs("retire retreat withdraw backpedal backstep") | vocabulary(
    "back backs backing backed backward backwards withdrew"
)
_STAND = verbs("stand stay remain halt") | vocabulary("stood stationary motionless unmoving")
_HOLD = verbs("hold keep wait") | vocabulary("held kept still none")
_PLACE = vocabulary("ground position place still firm fast steady distance")
_GIVE = verbs("give cede") | {"gave"}
_PACES = vocabulary("pace paces step steps stride strides")
_MOTION = _PACES | verbs("move step close rush run walk press leap go") | {"movement"}
_SIDEWAYS = verbs("sidestep") | vocabulary("sideways aside half")
# After one of these, `back` and `forward` tell what an arm does and not what the feet do.
_NOT_FEET = verbs("lean look") | vocabulary(
    "sword blade gladius shield arm hand head hair shoulder weight it his her my their the"
)
_ADVERBS = vocabulary("back backward backwards forward forwards ahead closer")
_DIRECTION_WORDS = ("forward", "advance", "retire", "retreat", "back")
_AMOUNTS = {"once": 1, "single": 1, "twice": 2, "couple": 2, "double": 2, "thrice": 3}
_SIZES = vocabulary("full quick long short swift small big careful cautious wary bold of more")

# These give a direction only beside a number: `closes two paces`, but not `closes his eyes`.
_INWARD = verbs("close rush press") | vocabulary("toward towards")

_NEAR = _FORWARD | _BACK | _MOTION
MOVE_WORDS = _NEAR | _STAND | _HOLD | _PLACE | frozenset(_AMOUNTS)
_PLAIN = (
    MOVE_WORDS | FILLERS | JOINS | _SIZES | verbs("take attack guard") | {":", "sword", "shield"}
)


class Footwork(NamedTuple):
    """What an order says about the feet: directions as -1, 0 or 1, and numbers as written."""

    directions: set[int]
    numbers: list[str]
    doubtful: list[str]
    """Unknown words beside a number, any of which might have been meant as its direction."""

    def __bool__(self) -> bool:
        return bool(self.directions or self.numbers)


def find_footwork(clauses: Sequence[Clause]) -> Footwork:
    footwork = Footwork(set(), [], [])
    for clause in clauses:
        words = plain(clause)
        numbers = list(_numbers(words))
        footwork.numbers.extend(numbers)
        if numbers:
            lead = words[: words.index("")] if "" in words else words
            footwork.doubtful.extend(w for w in lead if w not in _PLAIN and number(w) is None)
        footwork.directions.update(_directions(words, counted=bool(numbers)))
    return footwork


def _numbers(words: Sequence[str]) -> Iterator[str]:
    for index, word in enumerate(words):
        before = next((each for each in reversed(words[:index]) if each != "by"), ":")
        after = next((each for each in words[index + 1 :] if each not in _SIZES), "")
        if word in ("a", "an", "another"):
            if after in _PACES and not after.endswith("s"):
                yield "1"
        elif word in NUMBERS or word in _AMOUNTS:
            # In prose a number may count anything: `with one hand`, `at once`.
            if after in _NEAR or before in _NEAR or (before == ":" and not after):
                yield str((NUMBERS | _AMOUNTS)[word])
        elif number(word) is not None:
            yield word


def _directions(words: Sequence[str], *, counted: bool) -> Iterator[int]:
    for index, word in enumerate(words):
        before = words[index - 1] if index else ":"
        rest = words[index + 1 :]
        if word in _ADVERBS and not counted and (before in _NOT_FEET or before == ""):
            continue
        leaves = word == "away" and (counted or before in _MOTION)
        gives_way = leaves or (word in _GIVE and "ground" in rest)
        holds = word in _HOLD and (_PLACE.intersection(rest[:2]) or _bare(before, rest))
        if word in _FORWARD or (counted and word in _INWARD):
            yield 1
        elif word in _BACK or gives_way:
            yield -1
        elif holds or (word in _STAND and before not in _NOT_FEET):
            yield 0


def _bare(before: str, rest: Sequence[str]) -> bool:
    """Whether a word stands as an order's whole move, as in `hold` or `Move: none`."""
    return before in (":", "i", "he", "she", "and") and not any(rest[:1])


def choose_move(footwork: Footwork, words: Sequence[str], allowed: Sequence[int]) -> int:
    """The one move that the footwork can mean. `allowed` supplies a number that is left out."""
    if sideways := _SIDEWAYS.intersection(words):
        raise UnclearOrder(f"there is no such move as '{min(sideways)}'", _choices(allowed))
    if len(footwork.directions) > 1 or len(footwork.numbers) > 1:
        raise UnclearOrder("the order has two moves", "Keep one.")
    direction = next(iter(footwork.directions), None)
    if direction is None and footwork.doubtful and footwork.numbers[0][0] not in "+-":
        meant = (nearest(word, _DIRECTION_WORDS) for word in footwork.doubtful)
        guess = next(filter(None, meant), None)
        mend = f"Did you mean {guess}?" if guess else _choices(allowed)
        raise UnclearOrder("the order does not say which way the fighter moves", mend)
    if footwork.numbers:
        return _counted(direction, footwork.numbers[0])
    if not direction:
        return 0
    fitting = [move for move in allowed if move * direction > 0]
    if len(fitting) > 1:
        raise UnclearOrder("the order does not say how many paces", _choices(fitting))
    return fitting[0] if fitting else direction


def _counted(direction: int | None, written: str) -> int:
    paces = int(written)
    if direction is None:
        return paces
    move = direction * abs(paces)
    if (written[0] in "+-" or direction == 0) and move != paces:
        raise UnclearOrder(f"the order has two moves: its words and {written} differ", "Keep one.")
    return move


def _choices(moves: Sequence[int]) -> str:
    return f"Say {listed(map(move_words, moves))}."
