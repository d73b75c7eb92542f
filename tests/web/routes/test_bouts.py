import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

import rudis
from tests.web.harness import RASH, SAFE, Duel


def together(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_a_bout_is_ruled_as_the_referee_rules_it(http, cli):
    duel = Duel(http)
    assert duel.give("Livia", RASH)["waiting_for"] == ["Marcus"]
    assert duel.state()["turn"] == 1
    state = duel.give("Marcus", SAFE)
    ruled = cli("referee", "gladius", "-", "--json", stdin=f"Livia: {RASH}\nMarcus: {SAFE}").json
    assert state["winner"] == "Marcus"
    for key in ("fighters", "finished", "winner", "rounds"):
        assert state[key] == ruled[key]


def test_the_record_of_an_ardor_bout_verifies_during_and_after(http, cli):
    duel = Duel(http, "ardor")
    duel.give("Livia", "engage")
    duel.give("Marcus", "parry")
    assert cli("verify", "-", "--json", stdin=duel.get("/record").text).json["finished"] is False
    end = duel.fight_ardor()
    checked = cli("verify", "-", "--json", stdin=duel.get("/record").text).json
    assert (checked["winner"], checked["exchanges"]) == (end["winner"], end["exchanges"])


def test_an_exposed_fighter_is_answered_for(http):
    duel = Duel(http, "ardor", set={"first.skills.strike": 0, "second.skills.evade": 100})
    duel.give("Livia", "strike head")
    duel.give("Marcus", "evade")
    assert duel.give("Marcus", "strike shin")["exchanges"][1]["orders"][0] == "exposed"


@pytest.mark.parametrize(("game", "order"), [("gladius", RASH), ("ardor", "engage")])
def test_the_creator_may_order_before_the_opponent_joins(http, cli, game, order):
    duel = Duel(http, game, alone=True)
    duel.give("Livia", order)
    assert cli("verify", "-", stdin=duel.get("/record").text).status == 0
    duel.tokens["Marcus"] = duel.join().json()["token"]
    assert duel.state()["waiting_for"] == ["Marcus"]
    duel.give("Marcus", SAFE if game == "gladius" else "block")
    duel.order("Marcus", "yield")
    checked = cli("verify", "-", "--json", stdin=duel.get("/record").text).json
    assert checked["fighters"] == ["Livia", "Marcus"] and checked["finished"]


def test_the_creator_may_take_the_second_seat(http):
    state = Duel(http, "ardor", seat=1).state("Livia")
    assert (state["fighters"], state["seat"]) == (["Marcus", "Livia"], 1)


def test_settings_come_from_rules_sheets_and_set(http):
    fields = {
        "rules": "[weapons]\nmaul = 5",
        "sheets": ['weapon = "maul"\nardor = 3'],
        "set": {"first.ardor": 4, "parry_momentum": 0.1},
    }
    settings = Duel(http, "ardor", **fields).get("/record").json()["settings"]
    assert (settings["first"]["weapon"], settings["first"]["ardor"]) == ("maul", 4)
    assert settings["parry_momentum"] == "0.1"


def test_two_orders_that_arrive_together_both_count_once(http):
    duel = Duel(http)
    for turn in range(1, 16):
        calls = [lambda n=name, t=turn: duel.order(n, SAFE, t, nonce="x") for name in duel.tokens]
        assert [answer.status_code for answer in together(*calls, *calls)] == [200] * 4
        assert len(duel.state()["rounds"]) == turn


def test_a_repeated_order_changes_nothing_and_a_changed_one_is_refused(http):
    duel = Duel(http, set={"wounds_to_win": 3})
    first = duel.give("Livia", RASH)
    assert duel.give("Livia", RASH) == first
    assert duel.order("Livia", SAFE).status_code == 409
    assert duel.order("Livia", RASH, say="Ha!").status_code == 409
    assert duel.state("Livia") == first


def test_a_stale_order_is_refused_but_a_retry_with_its_nonce_is_not(http):
    duel = Duel(http)
    duel.give("Livia", SAFE)
    after = duel.give("Marcus", SAFE, nonce="mine")
    assert duel.give("Marcus", SAFE, turn=1, nonce="mine") == after
    assert duel.order("Marcus", SAFE, 1, nonce="other").status_code == 409
    for turn in (1, 0, -1, 3, 10**30):
        assert duel.order("Livia", SAFE, turn).status_code == 409
    assert duel.state("Marcus") == after


def test_an_order_out_of_turn_or_after_the_end_is_refused(http):
    duel = Duel(http, "ardor")
    assert duel.order("Marcus", "hold").status_code == 409
    assert duel.give("Marcus", "yield")["winner"] == "Livia"
    assert duel.give("Marcus", "yield")["winner"] == "Livia"
    assert duel.order("Livia", "yield").status_code == 409


@pytest.mark.parametrize(
    "order", ["engage, 10 heads", "engage +5", "parry", "strike nose", "out of time", "", "\ud800"]
)
def test_a_bad_order_is_refused_with_its_cause(http, order):
    duel = Duel(http, "ardor")
    body = '{"turn": 1, "order": "%s"}' % ascii(order)[1:-1]  # noqa: UP031
    answer = http.post(f"{duel.path}/orders", content=body, headers=duel.headers("Livia"))
    assert answer.status_code == 422 and answer.json()["cause"]
    assert duel.state()["turn"] == 1


def test_only_a_fighters_own_token_gives_an_order(http):
    duel = Duel(http)
    duel.tokens |= {"invite": duel.invite, "stranger": Duel(http).tokens["Livia"]}
    for name in (None, "invite", "stranger"):
        assert duel.order(name, "nonsense", 7).status_code == 401
    assert duel.get("", "stranger").status_code == 401


def test_an_invite_seats_one_fighter_however_many_race_for_it(http):
    duel = Duel(http, alone=True)
    assert duel.join(invite="guess").status_code == 403
    assert duel.join("LIVIA").status_code == 422
    assert duel.get("/invite", "Livia").json() == {"invite": duel.invite}
    answers = together(*(lambda n=n: duel.join(f"Rival {n}") for n in range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert duel.get("/invite", "Livia").json() == {"invite": None}


def test_a_join_with_a_key_can_be_repeated(http):
    duel = Duel(http, alone=True)
    assert duel.join(key="k" * 32).json()["token"] == duel.join(key="k" * 32).json()["token"]
    assert duel.join(key="j" * 32).status_code == 409


def test_a_withdrawn_challenge_cannot_be_joined(http):
    duel = Duel(http, alone=True)
    duel.give("Livia", "yield")
    assert (duel.join().status_code, duel.rematch("Livia").status_code) == (409, 409)


def test_get_changes_nothing(http, database):
    def dump():
        with closing(sqlite3.connect(database)) as connection:
            return [line for line in connection.iterdump() if duel.id in line]

    duel = Duel(http, alone=True)
    before = dump()
    for part in ("", "/join", "/orders", "/rematch", "/record", "/story", "/invite", "/review"):
        duel.get(f"{part}?invite={duel.invite}&name=Preview&turn=1&order=yield", "Livia")
    assert http.get(f"/b/{duel.id}?invite={duel.invite}").status_code == 200
    assert before and dump() == before
    assert duel.join().status_code == 200


def test_a_rematch_is_one_new_bout_whose_clock_waits_for_both(http):
    duel = Duel(http, turn_limit=600, set={"wounds_to_win": 2})
    assert duel.rematch("Livia").status_code == 409
    old = duel.give("Livia", "yield")
    again = duel.rematch("Livia").json()["id"]
    assert duel.rematch("Livia").json()["id"] == duel.state()["rematch"] == again
    assert http.get(f"/api/bouts/{again}").json()["seconds_left"] is None
    assert duel.rematch("Marcus").json()["id"] == again
    duel.id = again
    new = duel.give("Marcus", SAFE)
    assert new["seconds_left"] > 0 and new["seed"] is None
    assert new["commitment"] != old["commitment"]
    assert duel.get("/record").json()["settings"]["wounds_to_win"] == 2


@pytest.mark.parametrize("style", ["text", "markdown", "bbcode"])
def test_the_story_is_the_records_story(http, tmp_path, style):
    duel = Duel(http)
    duel.give("Livia", RASH, say="[b]For\n*Rome*![/b]")
    duel.give("Marcus", SAFE)
    (tmp_path / "record.json").write_text(duel.get("/record").text)
    told = duel.get(f"/story?format={style}")
    assert told.text == rudis.load(tmp_path / "record.json").story(style) + "\n"
    assert "Rome" in told.text and told.headers["content-type"].startswith("text/plain")
