"""Reading a Gladius order, terse or in prose.

Attacks are named in two roles. One that follows a word of guarding in its clause is the guard, and
any other is the attack. With no such word, a terse order gives move, attack and guard by position.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rudis.base.errors import NotAnOrder, UnclearOrder, listed, nearest
from rudis.base.words import (
    DOUBTS,
    FILLERS,
    JOINS,
    MUSINGS,
    REMARKS,
    SUBJECTS,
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
from rudis.gladius.moves import MOVE_WORDS, Footwork, choose_move, find_footwork
from rudis.gladius.rules import Order, move_words
from rudis.gladius.settings import GladiusSettings

_SYNONYMS = {"bash": "blow", "jab": "stab"}
_GUARDS = verbs(
    "guard block parry defend ward stop deflect protect cover catch expect anticipate brace"
) | vocabulary("defence defense def against vs versus shields shielding")
_WATCHING = verbs("watch ready prepare shield") | vocabulary("wary")
_SLAMS = verbs("slam smash ram punch shove")
_GEAR = vocabulary("sword shield")
_SAME = vocabulary("same likewise ditto")
_GAME_WORDS = MOVE_WORDS | _GUARDS | _GEAR | _SAME | verbs("attack thrust") | {"atk"}
_NO_MOVE = re.compile(r"\b(?:no move(?:ment)?|without moving)\b", re.IGNORECASE)
_EXAMPLE = "An order is a move, an attack and a guard, such as: forward 1, stab, guard lunge."


@dataclass
class _Roles:
    attacks: list[str] = field(default_factory=list)
    guards: list[str] = field(default_factory=list)
    guards_same: bool = False


class OrderReader:
    def __init__(self, settings: GladiusSettings) -> None:
        self._terms = Terms(settings.attacks, _SYNONYMS)
        self._moves = sorted({*settings.moves, *settings.opening_moves})

    def read(self, text: str) -> Order:
        clauses = [_name_slams(each) for each in self._terms.clauses(_NO_MOVE.sub("stand", text))]
        words = [word for clause in clauses for word in plain(clause)]
        strange = [word for word in words if not _is_known(word)]
        footwork, roles = find_footwork(clauses), _find_roles(clauses)
        if not roles.guards and _is_terse(clauses, words) and len(roles.attacks) == 2:
            roles.guards.append(roles.attacks.pop())
        if roles.guards_same:
            roles.guards.extend(roles.attacks[:1])
        fighting = [word for clause in clauses if _is_about_fight(clause) for word in plain(clause)]
        if not MUSINGS.isdisjoint(fighting) or _is_talk(words, strange, footwork, roles):
            raise NotAnOrder("this is not an order", _EXAMPLE)

        refuse_hedging(word for word in words if word in DOUBTS)
        refuse_hedging(fighting)
        self._refuse_misspelling(strange, complete=all((footwork, roles.attacks, roles.guards)))
        if not footwork:
            moves = listed(map(move_words, self._moves))
            raise UnclearOrder("the order has no move", f"Add {moves}.")
        return Order(
            choose_move(footwork, words, self._moves),
            self._only("attack", roles.attacks, ""),
            self._only("guard", roles.guards, "guard "),
        )

    def _only(self, role: str, named: Sequence[str], prefix: str) -> str:
        distinct = list(dict.fromkeys(named))
        if len(distinct) > 1:
            raise UnclearOrder(f"the order has two {role}s: {listed(distinct, 'and')}", "Keep one.")
        if not distinct:
            choices = listed(prefix + name for name in self._terms.names)
            raise UnclearOrder(f"the order has no {role}", f"Add {choices}.")
        return distinct[0]

    def _refuse_misspelling(self, strange: Sequence[str], *, complete: bool) -> None:
        """Prose may hold any word, so a whole order is held up only by a scrambled attack."""
        names = self._terms.names
        for word in strange:
            if complete:
                meant = next((name for name in names if _transposed(word, name)), None)
            else:
                meant = nearest(word, [*names, "forward", "stand", "retire", "guard"], 0.75)
            if meant:
                raise UnclearOrder(f"'{word}' is an unknown word", f"Did you mean {meant}?")


def _transposed(word: str, name: str) -> bool:
    swaps = (name[:n] + b + a + name[n + 2 :] for n, (a, b) in enumerate(pairwise(name)))
    return len(word) == len(name) > 3 and word in swaps


def _is_about_fight(clause: Clause) -> bool:
    return any(word.term or word.text in _GAME_WORDS for word in clause)


def _is_known(word: str) -> bool:
    return (
        word in ("", ":")
        or word in _GAME_WORDS
        or word in FILLERS
        or word in JOINS
        or is_negation(word)
        or number(word) is not None
    )


def _name_slams(clause: Clause) -> Clause:
    """`slams his shield into her` is a blow."""
    if "shield" not in plain(clause):
        return clause
    return [Word(w.text, "blow") if not w.term and w.text in _SLAMS else w for w in clause]


def _find_roles(clauses: Sequence[Clause]) -> _Roles:
    roles = _Roles()
    guarding = False
    last_guard = None
    for clause in clauses:
        if last_guard and _continues_guard(clause, last_guard):
            guarding = True
        last_guard = None
        for index, word in enumerate(clause):
            if word.term:
                is_guard = guarding or plain(clause)[index + 1 :] == ["guard"]
                (roles.guards if is_guard else roles.attacks).append(word.term)
                guarding, last_guard = False, word if is_guard else None
            elif guarding and word.text in _SAME:
                roles.guards_same, guarding = True, False
            elif word.text in SUBJECTS:
                guarding = False
            else:
                guarding = guarding or _starts_guard(clause, index)
        # `guard - lunge` is one phrase, in spite of the punctuation.
        guarding = guarding and len(clause) == 1
    return roles


def _starts_guard(clause: Clause, index: int) -> bool:
    word = clause[index].text
    if word in ("for", "of", "from"):
        return not _WATCHING.isdisjoint(plain(clause[:index]))
    if word == "shield" and index + 1 < len(clause):
        # `shield blow` is the attack, but `shield lunge` can only be a guard.
        following = clause[index + 1]
        named = following.term not in (None, "blow") and following.text == following.term
        return named or following.text == ":"
    return word in _GUARDS


def _continues_guard(clause: Clause, guard: Word) -> bool:
    """`against stabs and lunges` guards twice, while `against a stab and lunges` attacks."""
    words = [word for word in clause if word.text not in ("a", "an", "the")]
    if len(words) != 2 or words[0].text not in ("and", "&") or not words[1].term:
        return False
    return words[1].text.endswith("s") == guard.text.endswith("s")


def _is_terse(clauses: Sequence[Clause], words: Sequence[str]) -> bool:
    """Whether the order is a move and then bare names, so that their sequence can be trusted."""
    named = [word for clause in clauses for word in clause if word.term]
    if not named or any(word.text.endswith(("s", "ing", "ed")) and word.text != word.term
                        for word in named):  # fmt: skip
        return False
    first = words.index("")
    return any(w not in _GEAR for w in words[:first]) and all(
        word == "" or word in _GEAR for word in words[first:]
    )


def _is_talk(
    words: Sequence[str], strange: Sequence[str], footwork: Footwork, roles: _Roles
) -> bool:
    """Tell `nice stab!` from an order that has gone wrong."""
    named = len(roles.attacks) + len(roles.guards)
    if footwork and roles.attacks and roles.guards:
        return False
    if not REMARKS.isdisjoint(words):
        return True
    if named:
        return bool(strange) and named + bool(footwork) < 2
    # `back`, `wait` and `2` are said at any table. `forward 2` and `stand` are not.
    if footwork.directions and footwork.numbers and len(strange) < 3:
        return not {"forward", "retire", "advance", "retreat"}.intersection(words)
    return words not in (["stand"], ["retire"], ["forward"], ["guard"])
