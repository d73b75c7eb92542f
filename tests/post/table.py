"""Two fighters who post to one thread, and the forgeries that tests put into it."""

import random
import re
from itertools import count

from rudis import load_game
from rudis.bout.seals import digest
from rudis.post import keys
from rudis.post.code import MARK, read_code, write_code
from rudis.post.compose import Draft
from rudis.post.posts import pack, unpack
from rudis.post.thread import Thread, check_thread

CODE = re.compile(MARK + "[0-9a-z]+")
FIRST = "forward 2, stab, guard blow"
ANSWER = "stand, lunge, guard lunge"
WAIT = "stand, blow, guard blow"


def fix_keys(monkeypatch, seed=0):
    """Make the coins repeatable, as no option of the product can."""
    numbers = count()
    monkeypatch.setattr(keys, "new_key", lambda: digest("test key", seed, next(numbers)))


def post_in(message):
    return unpack(read_code(CODE.search(message)[0].removeprefix(MARK)))


def code_of(post):
    return write_code(pack(post))


def spoil(message, at=-5):
    """Change one letter of the code."""
    match = CODE.search(message)
    at = (match.end() if at < 0 else match.start()) + at
    return message[:at] + ("2" if message[at] != "2" else "3") + message[at + 1 :]


def check(*messages):
    return check_thread("\n".join(messages))


class Table:
    def __init__(self, game, order, settings=None, names=("Red", "Blue"), named=True, style="text"):
        self.names, self.style = names, style
        draft = Draft.challenge(load_game(game, settings), names[0], names[1] if named else None)
        draft.begin(order)
        self.messages = [draft.finish(style)]

    @property
    def text(self):
        return "\n".join(self.messages) + "\n"

    @property
    def duel(self):
        return Thread(self.text).duel

    def verdict(self):
        return check_thread(self.text)

    def draft(self, seat, order=None):
        """A post that is not yet pasted."""
        draft = Draft.reply(self.duel, self.names[seat])
        draft.begin(order)
        return draft.finish(self.style)

    def post(self, seat, order=None):
        return self.say(self.draft(seat, order))

    def say(self, *messages):
        self.messages += messages
        return self

    def play(self, seed, posts=14):
        """Random legal posts, with most Gladius answers in plain words."""
        chance = random.Random(seed)
        while len(self.messages) < posts and not (duel := self.duel).bout.finished:
            seat = duel.to_post
            draft = Draft.reply(duel, self.names[seat])
            draft.begin(None)
            while draft.wants_order:
                bout = draft.duel.bout
                order = chance.choice(bout.game.orders(bout.position, seat))
                draft.give(order)
            plain = duel.simultaneous and seat == 1 and chance.random() < 0.8
            self.say(f"{self.names[1]}: {order}" if plain else draft.finish(self.style))
        return self
