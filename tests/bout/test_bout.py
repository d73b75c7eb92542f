import itertools
import random

import pytest

from rudis import Bout, IllegalOrder, NotAnOrder, OrderError, RudisError, load_game
from rudis.bout.bout import Entry
from rudis.bout.orders import Stop

GAMES = [
    load_game("gladius", {"wounds_to_win": 3, "attacks.spear": 3}),
    load_game("ardor"),
    load_game("ardor", {"ground": "~,....\n~,12.^\n~,..##", "second.shield": False}),
]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", GAMES)
def test_random_play_ends_and_the_menu_offers_exactly_the_legal_orders(game, seed):
    bout, chance = Bout(game, seed=seed), random.Random(seed)
    while not bout.finished:
        seat = bout.waiting[0]
        options = [[each.words for each in q.options] for q in game.menu(bout.position, seat)]
        offered = [", ".join(words) for words in itertools.product(*options)]
        assert offered == bout.choices(bout.fighters[seat])
        assert game.draw(bout.position, bout.fighters)
        bout.order(bout.fighters[seat], chance.choice(offered))
    twin = Bout(game)
    twin.replay(bout.entries)
    assert twin.story() == bout.story()


def test_a_sealed_order_shows_nowhere():
    bout = Bout("gladius")
    assert bout.order("Red", "forward 2, stab, guard blow") == []
    assert bout.waiting_for == ["Blue"]
    bout.order("Blue", "I yield")
    assert "stab" not in f"{bout.story()} {bout.summary()} {bout.revealed}"


@pytest.mark.parametrize(
    ("name", "text"), [("Red", "1 stab stab"), ("Blue", "3 stab stab"), ("Green", "1 stab stab")]
)
def test_a_refused_order_changes_nothing(name, text):
    bout = Bout("gladius")
    bout.order("Red", "0 stab stab")
    with pytest.raises(IllegalOrder):
        bout.order(name, text)
    assert (len(bout.entries), bout.waiting_for) == (1, ["Blue"])


@pytest.mark.parametrize("game", ["gladius", "ardor"])
@pytest.mark.parametrize(
    "text",
    ["yield", "*yields*", "I give up!", "drops his sword and yields", "I yield, well fought"],
)
def test_a_fighter_may_yield_at_any_time(game, text):
    bout = Bout(game)
    bout.order("Blue", text)
    assert (bout.winner, bout.outcome.ending) == ("Red", "yield")


@pytest.mark.parametrize(
    "text", ["Do you yield?", "Yield, dog!", "I will never yield", "I yield, 1 stab stab"]
)
def test_talk_of_yielding_is_no_yield(text):
    bout = Bout("gladius")
    with pytest.raises(OrderError):
        bout.order("Red", text)
    assert not bout.finished


def test_after_a_yield_nobody_has_the_initiative():
    bout = Bout("ardor")
    bout.order("Red", "hold")
    bout.order("Red", "yield")
    assert bout.summary()["exchanges"][-1]["initiative"] is None


def test_running_out_of_time_loses_unless_both_do():
    both, one = Bout("gladius"), Bout("gladius")
    both.enter(Entry(0, Stop.BOTH_TIME))
    one.enter(Entry(0, Stop.TIME))
    assert (both.finished, both.winner, one.winner) == (True, None, "Blue")
    with pytest.raises(NotAnOrder):
        Bout("gladius").order("Red", "out of time")


def test_an_exposed_player_is_not_asked():
    bout = Bout(load_game("ardor", {"first.skills.strike": 0, "second.skills.evade": 100}), seed=1)
    for name, text in [("Red", "strike head"), ("Blue", "evade"), ("Blue", "engage")]:
        bout.order(name, text)
    assert bout.summary()["exchanges"][-1]["orders"] == ["exposed", "engage"]


def test_a_copy_goes_on_alone():
    bout = Bout("gladius")
    bout.copy().order("Red", "0 stab stab")
    assert (bout.entries, bout.waiting_for) == ([], ["Red", "Blue"])


@pytest.mark.parametrize("names", [["Ann", "ANN"], ["Ann", " "], ["A" * 61, "Bo"], "AB"])
def test_bad_names_are_refused(names):
    with pytest.raises(RudisError):
        Bout("gladius", names)
